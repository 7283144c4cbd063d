import type { HLJSApi, LanguageFn } from 'highlight.js';
import type { Slots } from './slots.ts';
import { isElement, type Placed } from './tree.ts';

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

const highlighters = new Map<string, Promise<HLJSApi | undefined>>();

async function loadHighlighter(language: string): Promise<HLJSApi | undefined> {
  const grammar = (await import(/* @vite-ignore */ `highlight.js/lib/languages/${language}`).catch(() => undefined)) as
    { default: LanguageFn } | undefined;
  if (!grammar) return undefined;
  const { default: highlighter } = await import('highlight.js/lib/core');
  highlighter.registerLanguage(language, grammar.default);
  return highlighter;
}

/** Colours code blocks, loading only the grammars that they name. */
export async function highlight(elements: Placed[], slots: Slots): Promise<void> {
  for (const { node, parent } of elements) {
    if (node.tagName !== 'code' || !isElement(parent, 'pre')) continue;
    const name = /\blanguage-([a-z][\w+-]*)/i.exec(String(node.properties.className))?.[1]?.toLowerCase();
    if (!name) continue;
    const language = (Object.hasOwn(ALIASES, name) && ALIASES[name]) || name;
    if (!highlighters.has(language)) highlighters.set(language, loadHighlighter(language));
    const highlighter = await highlighters.get(language);
    if (!highlighter) continue;
    for (const child of node.children) {
      if (child.type !== 'text' || child.value.length > LONGEST_HIGHLIGHTED || child.value.includes('\0')) continue;
      child.value = slots.hold(highlighter.highlight(child.value, { language, ignoreIllegals: true }).value);
    }
  }
}
