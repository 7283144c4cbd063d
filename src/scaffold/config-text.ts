import { stringify } from 'yaml';
import type { Config } from '../model/config.ts';

const MORE = `
# site: { url: https://example.com/spec/ }   # where the site is published, for citations
# sandbox: { require: os }                   # refuse to run checks without a real sandbox
# tests: [reports/**/*.xml]                  # JUnit cases that name an [id] count as checks
`;

export const configText = ({ title, spec, conventions }: Pick<Config, 'title' | 'spec' | 'conventions'>): string =>
  stringify({ title, spec, ...(conventions.length > 0 && { conventions }) }, { singleQuote: true }) + MORE;
