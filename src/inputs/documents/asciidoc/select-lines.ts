import type { SourceLine } from '../draft.ts';

const TAG_DIRECTIVE = /\b(tag|end)::(\S+?)\[\](?=$|\s)/;

const valuesOf = (list: string) =>
  list
    .split(/[,;]/)
    .map((value) => value.trim())
    .filter(Boolean);

function byNumbers(lines: SourceLine[], list: string): SourceLine[] {
  const ranges = valuesOf(list).map((range) => {
    const [from = '', to = from] = range.split('..');
    return { from: Number(from), to: to === '' || Number(to) < 0 ? Infinity : Number(to) };
  });
  return lines.filter(({ line }) => ranges.some(({ from, to }) => line >= from && line <= to));
}

function byTags(lines: SourceLine[], list: string) {
  const named = new Map(valuesOf(list).map((tag) => [tag.replace(/^!/, ''), !tag.startsWith('!')]));
  const [everything, wildcard, [first]] = [named.get('**'), named.get('*'), named.keys()];
  named.delete('**');
  named.delete('*');
  const choices = [...named.values()];
  const untagged = everything ?? (wildcard === undefined ? !choices.includes(true) : first === '*' && !wildcard);
  const otherTags = wildcard ?? (everything === false && choices[0] === false ? true : undefined);

  const open: { tag: string; selected: boolean }[] = [];
  const missing = new Set([...named.keys()].filter((tag) => named.get(tag)));
  const selected = lines.filter(({ text }) => {
    const [, edge, tag] = (text.includes('::') && TAG_DIRECTIVE.exec(text)) || [];
    const current = open.at(-1);
    if (tag === undefined) return current?.selected ?? untagged;
    missing.delete(tag);
    if (edge === 'end') {
      const index = open.findLastIndex((region) => region.tag === tag);
      if (index >= 0) open.splice(index, 1);
    } else if (named.has(tag)) open.push({ tag, selected: named.get(tag) === true });
    else if (otherTags !== undefined) open.push({ tag, selected: otherTags && current?.selected !== false });
    return false;
  });
  return { selected, missingTags: [...missing] };
}

/** Applies an include's `lines`, `tag` or `tags`. Asciidoctor's own filter forgets where each line came from. */
export function selectLines(lines: SourceLine[], { lines: numbers, tags, tag = tags }: Record<string, string>) {
  if (numbers) return { selected: byNumbers(lines, numbers), missingTags: [] };
  return tag ? byTags(lines, tag) : { selected: lines, missingTags: [] };
}
