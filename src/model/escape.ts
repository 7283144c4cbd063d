const SPECIAL = /[&<>"]/;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Safe in text and in an attribute in double quotes. */
export const escapeHtml = (text: string): string =>
  SPECIAL.test(text) ? text.replace(/[&<>"]/g, (mark) => ENTITIES[mark] ?? mark) : text;

export const encodePath = (file: string): string => file.split('/').map(encodeURIComponent).join('/');

/** One argument of a command that a user may paste into a shell. */
export const shellWord = (word: string): string =>
  /^[\w./:@-][\w./:@=-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
