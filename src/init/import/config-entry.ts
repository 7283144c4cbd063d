import { isDeepStrictEqual } from 'node:util';
import { Document, isMap, isNode, parseDocument, visit } from 'yaml';
import type { Standard } from '../../model/config.ts';

const STYLE = { singleQuote: true, lineWidth: 0 };

function entryLines(name: string, entry: Partial<Standard>, indent: string): string {
  const document = new Document({ [name]: entry });
  visit(document, {
    Collection(_, node, above) {
      node.flow = above.length > 3;
    },
  });
  return document.toString(STYLE).replace(/^(?=.)/gm, indent);
}

/** A new entry is put between the lines that are there, where the config's form allows it. */
function inserted(text: string, document: Document, name: string, entry: Partial<Standard>): string {
  const standards = document.get('standards', true);
  const ended = text.replace(/(?<=[^\n])$/, '\n');
  if (!isMap(standards) || !standards.range) {
    const keyed = document.has('standards') ? ended : `${ended}standards:\n`;
    return keyed.replace(/^standards:.*\n/m, (line) => line + entryLines(name, entry, '  '));
  }
  const [start] = standards.range;
  const last = standards.items.at(-1)?.value;
  const end = ended.indexOf('\n', (isNode(last) ? (last.range?.[1] ?? start) : start) - 1) + 1;
  const indent = ' '.repeat(start - text.lastIndexOf('\n', start) - 1);
  return ended.slice(0, end) + entryLines(name, entry, indent) + ended.slice(end);
}

/** The config's text with these keys set for a standard. Its comments and line ends stay. */
export function withStandard(saved: string, name: string, entry: Partial<Standard>): string {
  if (Object.keys(entry).length === 0) return saved;
  const mark = saved.startsWith('\uFEFF') ? '\uFEFF' : '';
  const text = saved.slice(mark.length).replaceAll('\r\n', '\n');
  const document: Document = parseDocument(text);
  const added = inserted(text, document, name, entry);

  if (!isMap(document.get('standards'))) document.set('standards', document.createNode({}));
  // A name such as 27001 is a number to YAML.
  const { items } = document.get('standards') as { items: { key: unknown }[] };
  const key = items.find((pair) => String(pair.key) === name)?.key ?? name;
  for (const [setting, value] of Object.entries(entry))
    document.setIn(['standards', key, setting], document.createNode(value, { flow: true }));
  const tried = parseDocument(added);
  const isRight = tried.errors.length === 0 && isDeepStrictEqual(tried.toJS(), document.toJS());
  const result = isRight ? added : document.toString(STYLE);
  return mark + (saved.includes('\r\n') ? result.replaceAll('\n', '\r\n') : result);
}
