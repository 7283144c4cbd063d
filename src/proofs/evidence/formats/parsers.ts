import { Malformed } from './malformed.ts';

export type Parser = (text: string) => unknown;

/** Remembers the import, since asking the module loader again costs more than parsing a small file. */
export function lazily<T>(load: () => Promise<T>): () => Promise<T> {
  let loaded: Promise<T> | undefined;
  return () => (loaded ??= load());
}

/** Names what a failed export or a paste from a chat leaves, where the parser would only call it invalid. */
export function namingCauses<T>(text: string, parse: (text: string) => T): T {
  if (!/\S/.test(text)) throw new Malformed('is empty.', 1);
  if (/^\s*```/.test(text)) throw new Malformed('starts with a Markdown code fence. Remove the fences.', 1);
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    const lines = text.split('\n', error.line ?? 0);
    // YAML takes `key:` and a no-break space for a text, and fails only on a later line.
    const swallowed = lines.findIndex((line) => /^[\s-]*[\w.-]+:\u00a0/.test(line));
    if (/[\u00a0“”]/.test(lines.at(-1) ?? '')) error.message += ' That line holds a no-break space or a curly quote.';
    else if (swallowed >= 0) error.message += ` Line ${swallowed + 1} has a no-break space after its colon.`;
    throw error;
  }
}

const parser = (load: () => Promise<Parser>) =>
  lazily<Parser>(async () => {
    const parse = await load();
    return (text) => namingCauses(text, parse);
  });

export const decoding = lazily(() => import('./text.ts'));

export const parsers = {
  json: parser(async () => (await import('./json.ts')).parse),
  yaml: parser(async () => (await import('./yaml/documents.ts')).parse),
  yamlDocuments: parser(async () => (await import('./yaml/documents.ts')).parseDocuments),
  toml: parser(async () => (await import('./toml.ts')).parse),
  csv: parser(async () => (await import('./csv/table.ts')).parse),
};

export const linesIn = {
  json: async (text: string) => (await import('../places/in-json.ts')).linesInJson(text),
  toml: async (text: string) => (await import('../places/in-toml.ts')).linesInToml(text),
};
