import { Lacking, Malformed } from './malformed.ts';

/** What Jinja, Go templates, ERB and scripts that replace `%%NAME%%` put in a file. */
export const TEMPLATE_MARK = /\{\{[^{}]*\}\}|\{%[^%]*%\}|<%[^%]*%>|%%\w+%%/;

/** A file that does not parse because of such marks is not broken. It is yet to be rendered. */
export function unlessTemplate<T>(text: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    const line = text.split('\n', error.line ?? 0).at(-1) ?? '';
    if (TEMPLATE_MARK.test(line) || /^[ \t]*\{[{%]/m.test(text)) throw new Lacking('the rendered text of the template');
    throw error;
  }
}
