import type { Hooks } from '../../commands/command.ts';

const REDRAW_MS = 80;

/** Does the work with a counter on one line of a terminal, which it clears afterwards. Elsewhere it shows nothing. */
export async function withProgress<T>(work: (hooks: Hooks) => Promise<T>, unit = 'checks') {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return work({});
  const draw = (text: string) => {
    stderr.cursorTo(0);
    stderr.write(text);
    stderr.clearLine(1);
  };
  let text = 'Reading the specs…';
  draw(text);
  const timer = setInterval(() => draw(text), REDRAW_MS);
  try {
    return await work({ onProgress: ({ done, total }) => (text = `${done} of ${total} ${unit}…`) });
  } finally {
    clearInterval(timer);
    draw('');
  }
}
