import type { SandboxInfo } from '../../../model/sandbox.ts';
import { page, paintFor, section, type TerminalOptions } from '../../wording/layout.ts';
import { oneLine } from '../../wording/plain-text.ts';

export function renderPreflight(info: SandboxInfo, options: TerminalOptions): string {
  const { backend, image, preflight = [], caches = {}, env = [] } = info;
  const paint = paintFor(options);
  const results = (granted: boolean, mark: string) =>
    preflight
      .filter((result) => result.granted === granted)
      .map(({ probe, need, detail }) => `${mark} ${probe}${need ? ` (${need})` : ''}: ${paint.dim(oneLine(detail))}`);
  return page([
    [`Sandbox: ${paint.bold(backend)}${image ? `, image ${oneLine(image)}` : ''}`],
    section(paint.bold('Granted'), results(true, paint.green('✓'))),
    section(paint.bold('Denied'), results(false, paint.cyan('✗'))),
    section(
      paint.bold('Caches'),
      Object.entries(caches).map(([name, folder]) => `${name}=${oneLine(folder)}`),
    ),
    section(
      paint.bold('Variables passed in'),
      env.map((name) => oneLine(name)),
    ),
  ]);
}
