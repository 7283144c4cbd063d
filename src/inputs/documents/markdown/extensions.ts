import type { Extension as TreeExtension } from 'mdast-util-from-markdown';
import type { Construct, Extension } from 'micromark-util-types';
import { calloutFromMarkdown, calloutSyntax } from './callouts.ts';
import { ruleFromMarkdown, ruleSyntax } from './rule-syntax.ts';

export type Pair = [Extension, TreeExtension];
const COLON = 58;
/** Chinese, Japanese and Korean, with their punctuation. */
const CJK = String.raw`[\u1100-\u11ff\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\u{20000}-\u{3ffff}]`;
const besideCjk = (sign: string) => new RegExp(`${CJK}${sign}|${sign}${CJK}`, 'u');

/** Each extension slows every line, so a file gets only those whose signs it holds. */
const EXTENSIONS: { sign: RegExp; load: () => Promise<Pair>; loaded?: Promise<Pair> }[] = [
  {
    sign: /:::/,
    async load() {
      // Only containers: the inline and leaf forms would eat `localhost:8080`.
      const [container] = (await import('micromark-extension-directive')).directive().flow?.[COLON] as [Construct];
      return [{ flow: { [COLON]: container } }, (await import('mdast-util-directive')).directiveFromMarkdown()];
    },
  },
  {
    sign: /\|[ \t]*:?-|-:?[ \t]*\||^[ \t>]*(?::-+:?|-+:)[ \t]*$/m,
    load: async () => [
      (await import('micromark-extension-gfm-table')).gfmTable(),
      (await import('mdast-util-gfm-table')).gfmTableFromMarkdown(),
    ],
  },
  {
    sign: /~~/,
    load: async () => [
      (await import('micromark-extension-gfm-strikethrough')).gfmStrikethrough({ singleTilde: false }),
      (await import('mdast-util-gfm-strikethrough')).gfmStrikethroughFromMarkdown(),
    ],
  },
  // CommonMark wants a space beside the punctuation that ends an emphasis, which these scripts never write.
  {
    sign: besideCjk(String.raw`\*`),
    load: async () => [(await import('micromark-extension-cjk-friendly')).cjkFriendlyExtension(), {}],
  },
  {
    sign: besideCjk('~~'),
    async load() {
      const { gfmStrikethroughCjkFriendly } = await import('micromark-extension-cjk-friendly-gfm-strikethrough');
      return [gfmStrikethroughCjkFriendly({ singleTilde: false }), {}];
    },
  },
  {
    sign: /\[\^/,
    load: async () => [
      (await import('micromark-extension-gfm-footnote')).gfmFootnote(),
      (await import('mdast-util-gfm-footnote')).gfmFootnoteFromMarkdown(),
    ],
  },
  {
    sign: /\[[ xX]\]\s/,
    load: async () => [
      (await import('micromark-extension-gfm-task-list-item')).gfmTaskListItem(),
      (await import('mdast-util-gfm-task-list-item')).gfmTaskListItemFromMarkdown(),
    ],
  },
  {
    sign: /https?:\/\/|www\.|\w@\w/i,
    load: async () => [
      (await import('micromark-extension-gfm-autolink-literal')).gfmAutolinkLiteral(),
      (await import('mdast-util-gfm-autolink-literal')).gfmAutolinkLiteralFromMarkdown(),
    ],
  },
  { sign: /(?:!!!|\?\?\?\+?) ?\w|===[!+]* +"/, load: () => Promise.resolve([calloutSyntax, calloutFromMarkdown]) },
  { sign: /r\[/, load: () => Promise.resolve([ruleSyntax, ruleFromMarkdown]) },
];

export async function extensionsFor(source: string): Promise<Pair[]> {
  const needed = EXTENSIONS.filter(({ sign }) => sign.test(source));
  return Promise.all(needed.map((extension) => (extension.loaded ??= extension.load())));
}
