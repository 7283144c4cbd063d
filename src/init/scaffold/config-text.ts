import { stringify } from 'yaml';
import type { Config, Reading } from '../../model/config.ts';

const MORE = `
# site: { url: https://example.com/spec/ }   # where the site is published, for citations
# sandbox: { require: os }                   # refuse to run checks without a real sandbox
# tests: [reports/**/*.xml]                  # JUnit cases that name an [id] count as checks
`;

/** The keys that are worth writing down. */
export const writtenReading = ({ spec, conventions, clauses, asciidoc }: Reading): Partial<Reading> => ({
  spec,
  ...(conventions.length > 0 && { conventions }),
  ...(clauses && { clauses }),
  ...(asciidoc && { asciidoc }),
});

export const configText = (config: Config): string =>
  stringify({ title: config.title, ...writtenReading(config) }, { singleQuote: true }) + MORE;
