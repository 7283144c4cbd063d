import type { HLJSApi, LanguageFn } from 'highlight.js';
import { memoize } from '../../model/memoize.ts';

/** Some grammars are slow on long input. */
const LONGEST_HIGHLIGHTED = 20_000;

// A grammar declares its aliases only once it is loaded.
const ALIASES: Record<string, string> = {
  adoc: 'asciidoc',
  'c++': 'cpp',
  cjs: 'javascript',
  console: 'shell',
  cs: 'csharp',
  docker: 'dockerfile',
  golang: 'go',
  html: 'xml',
  js: 'javascript',
  jsonc: 'json',
  jsx: 'javascript',
  kt: 'kotlin',
  md: 'markdown',
  mjs: 'javascript',
  proto: 'protobuf',
  ps1: 'powershell',
  py: 'python',
  rb: 'ruby',
  rs: 'rust',
  sh: 'bash',
  toml: 'ini',
  ts: 'typescript',
  tsx: 'typescript',
  yml: 'yaml',
  zsh: 'bash',
};

const highlighterOf = memoize(async (language: string): Promise<HLJSApi | undefined> => {
  const grammar = (await import(/* @vite-ignore */ `highlight.js/lib/languages/${language}`).catch(() => undefined)) as
    { default: LanguageFn } | undefined;
  if (!grammar) return undefined;
  const { default: highlighter } = await import('highlight.js/lib/core');
  highlighter.registerLanguage(language, grammar.default);
  return highlighter;
});

/** Code as HTML with `hljs-*` classes, unless its language is unknown or it is too long. Loads only that grammar. */
export async function highlightCode(code: string, name: string): Promise<string | undefined> {
  if (code.length > LONGEST_HIGHLIGHTED) return undefined;
  const language = (Object.hasOwn(ALIASES, name) && ALIASES[name]) || name;
  if (language === 'typescript' || language === 'javascript') {
    return (await import('./script.ts')).highlightLines(`${code}\n`).join('\n');
  }
  return (await highlighterOf(language))?.highlight(code, { language, ignoreIllegals: true }).value;
}
