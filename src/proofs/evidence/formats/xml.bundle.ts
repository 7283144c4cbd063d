import { isUtf8 } from 'node:buffer';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { SaxesParser } from 'saxes';
import { LIMITS } from '../limits.ts';
import { LineTree } from '../places/line-tree.ts';
import type { LineOf } from '../places/origin.ts';
import type { XmlElement } from '../readers.ts';
import { Malformed, overLimit } from './malformed.ts';
import { tooDeep } from '../plain-data.ts';

export interface PlacedElement extends XmlElement {
  children: PlacedElement[];
  line?: number;
}

interface XmlReading {
  /** Elements that are left out with all that they hold. */
  without?: string[];
  /** For what a test runner wrote around a program's raw output: lines are kept, stray bytes and long texts are not. */
  isReport?: boolean;
}

const CHUNK = 2 ** 18;
const LONGEST_REPORT_TEXT = 2 ** 20;

/** XML forbids control characters, yet runners such as Node's copy a test's coloured output into the report. */
// eslint-disable-next-line no-control-regex
const CONTROLS = /(?:\x1b|&#0*27;|&#x0*1b;)(?:\[[\d;]*m)?|[\x00-\x08\x0b\x0c\x0e-\x1f]/gi;
const BAD_CHARACTER = /^(disallowed character|malformed character entity)\.$/;

/** A slice keeps its whole chunk in memory, and this copy does not. */
const detached = (text: string) => (text.length < 13 ? text : ` ${text}`.slice(1));

class Parser extends SaxesParser {
  isReport = false;

  /** The line of the tag whose name was just read. A line end right after the name has been read too. */
  get tagLine(): number {
    return this.line - Number(this.column === 0);
  }

  override fail(message: string): this {
    if (this.isReport && BAD_CHARACTER.test(message)) return this;
    // What follows a colon quotes the source.
    throw new Malformed(`is not valid XML: ${message.replace(/(:.*|\.)$/s, '')}.`, this.line);
  }

  /** The library gathers a text whole before it hands it over, which a log of 200 MB would not survive. */
  keepAtMost(length: number): void {
    const pending = this as unknown as { text: string };
    if (pending.text.length > length) pending.text = detached(pending.text.slice(0, length));
  }
}

function decoderFor(bytes: Uint8Array, isReport: boolean) {
  // Past the declaration, a web page in a log could be taken for the file's own encoding.
  const maxBytes = Math.max(bytes.subarray(0, 1024).indexOf(0x3e) + 1, 6);
  const encoding = getEncoding(bytes, { defaultEncoding: 'utf-8', maxBytes });
  if (encoding === 'UTF-8' && (bytes.subarray(0, 2).includes(0) || !(isReport || isUtf8(bytes)))) {
    throw new Malformed('is not valid UTF-8, and declares no other encoding. Save it as UTF-8.', 1);
  }
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new Malformed('declares an encoding that cannot be read. Save it as UTF-8.', 1);
  }
}

/** Reads a piece at a time, so that what is left out takes no memory. */
export function parseXml(bytes: Uint8Array, { without = [], isReport = false }: XmlReading = {}) {
  const parser = Object.assign(new Parser(), { isReport });
  const top: PlacedElement = { name: '', attributes: {}, text: '', children: [] };
  const open = [top];
  const comments: string[] = [];
  let [elements, attributeCount, characters, ignored, line] = [0, 0, 0, 0, 1];

  function kept(text: string): string {
    if ((characters += text.length) > LIMITS.xmlCharacters) throw overLimit(LIMITS.xmlCharacters, 'characters of text');
    return detached(isReport ? text.replace(CONTROLS, '') : text);
  }

  function addText(text: string): void {
    const element = open.at(-1) as PlacedElement;
    if (ignored === 0 && (element.text || /\S/.test(text))) element.text += kept(text);
  }

  parser.on('doctype', (text) => {
    if (text.includes('<!ENTITY')) throw new Malformed('declares an XML entity, which is refused.', parser.line);
  });
  parser.on('opentagstart', () => (line = parser.tagLine));
  parser.on('opentag', ({ name, attributes }) => {
    if (open.length + ignored > LIMITS.depth) throw tooDeep(line);
    if (ignored > 0 || without.includes(name)) return void ignored++;
    const entries = Object.entries(attributes).map(([key, value]) => [key, kept(value as string)]);
    if (++elements > LIMITS.xmlElements) throw overLimit(LIMITS.xmlElements, 'XML elements');
    if ((attributeCount += entries.length) > LIMITS.xmlAttributes) throw overLimit(LIMITS.xmlAttributes, 'attributes');
    const element: PlacedElement = {
      name: detached(name),
      attributes: Object.fromEntries(entries),
      text: '',
      children: [],
    };
    if (isReport) element.line = line;
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => {
    if (ignored > 0) return void ignored--;
    const element = open.pop() as PlacedElement;
    element.text = element.text.trim();
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('comment', (text) => isReport && ignored === 0 && text.length < 40 && comments.push(kept(text).trim()));

  const decoder = decoderFor(bytes, isReport);
  for (let at = 0; at < bytes.length; at += CHUNK) {
    parser.write(decoder.decode(bytes.subarray(at, at + CHUNK), { stream: true }));
    if (ignored > 0 || isReport) parser.keepAtMost(ignored > 0 ? 0 : LONGEST_REPORT_TEXT);
  }
  parser.write(decoder.decode()).close();
  return { root: top.children[0] as PlacedElement, comments };
}

/** For the root that `parseXml` gives. An element's text has the element's line. */
export function linesInXml(bytes: Uint8Array): LineOf {
  const parser = new Parser();
  const top = new LineTree(1);
  const open = [top];
  const part = (name: string) => (open.at(-1) as LineTree).child(name, (open.at(-1) as LineTree).line);
  parser.on('opentagstart', () => {
    const siblings = part('children');
    open.push(siblings.child(siblings.size, parser.tagLine));
  });
  parser.on('attribute', ({ name }) => part('attributes').child(name, parser.line));
  parser.on('closetag', () => open.pop());
  parser.write(decoderFor(bytes, false).decode(bytes)).close();
  return (keys) => top.lineOf(['children', '0', ...keys]);
}
