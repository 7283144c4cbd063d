import { type Diagnostic, warning } from '../../model/diagnostic.ts';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n((?:.*\n)*?)\1[ \t]*(?=\n|$)/;
const FIRST_KEY = /^\s*(?:#.*\n\s*)*[\w-]+\s*[:=]/;

interface FrontMatter {
  /** The text with its front matter blanked, so that lines keep their numbers. */
  body: string;
  fields?: Record<string, unknown>;
  fault?: Diagnostic;
}

async function parseFields(fence: string, text: string): Promise<unknown> {
  if (fence === '+++') return (await import('smol-toml')).parse(text);
  return (await import('./yaml.bundle.ts')).parse(text, { logLevel: 'error' });
}

/** What is not a mapping stays in the body: it may be prose between two rules. */
export async function splitFrontMatter(file: string, text: string): Promise<FrontMatter> {
  const [whole, fence, fields] = FRONT_MATTER.exec(text) ?? [];
  if (!whole || !fence || fields === undefined || (fields.trim() && !FIRST_KEY.test(fields))) return { body: text };
  try {
    const data = (await parseFields(fence, fields)) ?? {};
    if (typeof data !== 'object') return { body: text };
    return { body: whole.replace(/.+/g, '') + text.slice(whole.length), fields: data as Record<string, unknown> };
  } catch {
    const message = `The front matter is not valid ${fence === '+++' ? 'TOML' : 'YAML'}, so it is shown as text.`;
    const hint = 'Quote any value that holds a colon.';
    return { body: text, fault: warning('bad-front-matter', message, hint, { file, line: 1 }) };
  }
}
