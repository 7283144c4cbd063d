import { attempt } from '../../model/attempt.ts';
import { idOfPermalinkFolder } from '../../model/permalink.ts';

export interface Citation {
  line: number;
  link: string;
  /** What stands before `r/`: the site's address, or a relative path. */
  site: string;
  id: string;
  /** The start of the text's hash, where the link carries one. */
  hash?: string;
  /** Counted from 1. */
  clause?: number;
}

/** What ends a link in Markdown, AsciiDoc, HTML, JSON or prose. */
const LINK = /[^\s<>()[\]{}"'`|\\*“”‘’]+/g;
const PERMALINK = /^((?:[^?#]*\/)?)r\/([^/?#]+)(?:\/(?:index\.html)?)?(?:\?([^#]*))?(?:#.*)?$/;
const LONGEST_LINK = 4_000;

/** A stray `%` makes it a dead link, which the caller reports. */
const decode = (folder: string): string =>
  attempt(() => idOfPermalinkFolder(decodeURIComponent(folder)).normalize('NFC')) ?? folder;

/** Each link that has the form of a permalink, in text of any format. */
export function findCitations(text: string): Citation[] {
  return text.split(/\r\n?|\n/).flatMap((content, index) =>
    (content.match(LINK) ?? [])
      .flatMap((word) => word.split(/(?=https?:\/\/)/))
      .filter((word) => word.length <= LONGEST_LINK && word.includes('r/'))
      .flatMap((word) => {
        const link = word.replace(/^(link:|href=)|[.,;:!?_~]+$/g, '');
        const [, site = '', folder, query = ''] = PERMALINK.exec(link) ?? [];
        if (!folder) return [];
        const hash = /(?:^|[&;])h=([a-z\d]*)/i.exec(query)?.[1];
        const clause = Number(/[&;]c=(\d+)/.exec(query)?.[1] ?? 0);
        const pins = { ...(hash !== undefined && { hash }), ...(clause > 0 && { clause }) };
        return { line: index + 1, link, site, id: decode(folder), ...pins };
      }),
  );
}
