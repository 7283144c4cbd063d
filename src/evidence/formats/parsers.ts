export type Parser = (text: string) => unknown;

/** Remembers the import, since asking the module loader again costs more than parsing a small file. */
export function lazily<T>(load: () => Promise<T>): () => Promise<T> {
  let loaded: Promise<T> | undefined;
  return () => (loaded ??= load());
}

export const parsers = {
  json: lazily<Parser>(async () => (await import('./json.ts')).parse),
  yaml: lazily<Parser>(async () => (await import('./yaml.ts')).parse),
  yamlDocuments: lazily<Parser>(async () => (await import('./yaml.ts')).parseDocuments),
  toml: lazily<Parser>(async () => (await import('./toml.ts')).parse),
};

export type Format = keyof typeof parsers;
