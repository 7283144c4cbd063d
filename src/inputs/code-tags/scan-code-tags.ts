import { findFiles, readProjectFile } from '../../platform/project-files.ts';
import { type Diagnostic, diagnosticsOf, warning } from '../../model/diagnostic.ts';
import type { CodeTag } from '../../model/requirement.ts';
import { didYouMean } from '../../model/nearest.ts';

const LARGEST_SOURCE = 8 * 2 ** 20;
/** Looking for the nearest ID reads them all, so only the first unknown ones get a suggestion. */
const MOST_SUGGESTIONS = 200;

const TAG = /@relation[({]([^(){}]{1,2000})[)}]|(?<![\w.])r\[(impl|verify)[ \t]([^\]\r\n]{1,2000})\]/g;

function tagsOf([, relation, verb, ids = '']: RegExpExecArray): Pick<CodeTag, 'requirement' | 'role'>[] {
  if (relation === undefined) {
    const role = verb === 'verify' ? 'verifies' : 'implements';
    return (ids.match(/[^\s,]+/g) ?? []).map((id) => ({ requirement: id.replace(/\+\d+$/, ''), role }));
  }
  // A long tag goes on behind the next line's comment sign.
  const parts = relation.split(',').map((part) => part.replace(/^\s*\n[\s/*#;!-]*/, '').trim());
  // The end of a range repeats its start, and Prisma's attribute of the same name has no IDs.
  if (parts.some((part) => /^scope\s*=\s*range_end$|^["']|^\w+:\s/.test(part))) return [];
  const role = parts.some((part) => /^role\s*=\s*["']?(verif|test)/i.test(part)) ? 'verifies' : 'implements';
  return parts.filter((part) => part && !part.includes('=')).map((requirement) => ({ requirement, role }));
}

export function tagsIn(file: string, text: string): CodeTag[] {
  let [line, counted] = [1, 0];
  return [...text.matchAll(TAG)].flatMap((match) => {
    line += text.slice(counted, match.index).match(/\r\n?|\n/g)?.length ?? 0;
    counted = match.index;
    return tagsOf(match).map(({ requirement, role }) => ({
      requirement: requirement.normalize('NFC'),
      role,
      file,
      line,
    }));
  });
}

/** Finds mentions of requirements in source files of any language. */
export function scanCodeTags(root: string, patterns: string[], knownIds: Set<string>) {
  const tags: CodeTag[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const file of findFiles(root, patterns)) {
    try {
      const bytes = readProjectFile(root, file, LARGEST_SOURCE);
      if (bytes.includes(0)) continue;
      for (const tag of tagsIn(file, bytes.toString())) {
        if (knownIds.has(tag.requirement)) tags.push(tag);
        else {
          const candidates = diagnostics.length < MOST_SUGGESTIONS ? knownIds : [];
          const hint = didYouMean(tag.requirement, candidates, '`upheld list` shows the IDs.');
          diagnostics.push(
            warning('unknown-tag', `This tag names "${tag.requirement}", but no requirement has that ID.`, hint, tag),
          );
        }
      }
    } catch (error) {
      // A tag earns no status, so a file that cannot be read stops nothing.
      diagnostics.push(...diagnosticsOf(error).map((fault): Diagnostic => ({ ...fault, severity: 'warning' })));
    }
  }
  return { tags, diagnostics };
}
