import { COLLECTION_STYLE, EVENT_ID, getScalarValue, SCALAR_STYLE } from 'js-yaml-5';
import type { AliasEvent, DocumentDirective, DocumentEvent, Event } from 'js-yaml-5';
import type { MappingEvent, ScalarEvent, SequenceEvent } from 'js-yaml-5';
import { LIMITS } from '../../limits.ts';
import { Unresolved } from '../../unresolved/unresolved.ts';
import type { Lines } from '../lines.ts';
import { Malformed, overLimit } from '../malformed.ts';
import { duplicateKey, setField, tooManyValues } from '../../plain-data.ts';
import { type Dialect, TEMPLATE } from './dialect.ts';
import type { Syntax } from './events.ts';
import { type Mapping, type Merge, mergedEntries, unresolvedSource } from './merges.ts';
import { lineIndex, startOf } from './offsets.ts';
import { mayBeTyped, READINGS, type Version } from './scalars.ts';
import { kindOf, kindsOf } from './tags.ts';

type NodeEvent = ScalarEvent | SequenceEvent | MappingEvent;

const AMBIGUOUS = 'YAML 1.1 and 1.2 read it differently; quote it, or give the reader the option version';
const TO_CLOSING_BRACKET = /(?:[\s,:?]|#.*)*[\]}]/y;

/** Makes values from the events of one file. An alias is the same object as its anchor. */
export class Builder {
  aliases = 0;
  hasUnresolved = false;

  private readonly lineAt: (offset: number) => number;
  private readonly text: string;
  private readonly events: Event[];
  private readonly dialect: Dialect;
  private readonly lines: Lines | undefined;
  private readonly anchors = new Map<string, { value: unknown; size: number }>();
  private readonly path: string[] = [];
  private directives: DocumentDirective[] = [];
  private version: Version | undefined;
  private next = 0;
  /** Where the latest node ends. */
  private end = 0;
  /** How many values there are once aliases are expanded. */
  private values = 0;

  constructor({ text, events }: Syntax, dialect: Dialect, lines?: Lines) {
    this.text = text;
    this.events = events;
    this.dialect = dialect;
    this.lines = lines;
    this.version = dialect.version;
    this.lineAt = lineIndex(text);
  }

  /** The documents that hold something; a stray `---` makes none. */
  documents(): unknown[] {
    const documents: unknown[] = [];
    for (let count = 1; this.next < this.events.length; count++, this.next++) {
      if (count > LIMITS.yamlDocuments) throw overLimit(LIMITS.yamlDocuments, 'YAML documents');
      this.open(this.events[this.next++] as DocumentEvent);
      const start = this.start();
      const value = this.node();
      if (value !== null) this.lines?.key(documents, documents.length, this.lineAt(start));
      if (value !== null) documents.push(value);
    }
    return documents;
  }

  private open({ directives }: DocumentEvent): void {
    this.anchors.clear();
    this.directives = directives;
    const declared = directives.find((one) => one.kind === 'yaml')?.version;
    // As YAML 1.1 has it, a version also holds for the documents that follow.
    if (declared && !this.dialect.isFixed) this.version = /^1\.[01]$/.test(declared) ? '1.1' : '1.2';
  }

  /** Where the next node starts. */
  private start(): number {
    return startOf(this.events[this.next] as NodeEvent | AliasEvent) ?? this.end;
  }

  private unresolved(source: string, start: number, why: string): Unresolved {
    this.hasUnresolved = true;
    return new Unresolved(source, { why, line: this.lineAt(start), name: this.path.join('.') });
  }

  private node(): unknown {
    const start = this.start();
    const event = this.events[this.next++] as NodeEvent | AliasEvent;
    if (event.type === EVENT_ID.ALIAS) return this.alias(event).value;
    const before = this.values++;
    // Until its end an anchor has no size, so an alias inside it expands for ever.
    const anchor = event.anchorStart < 0 ? undefined : { value: undefined as unknown, size: Infinity };
    if (anchor) this.anchors.set(this.text.slice(event.anchorStart, event.anchorEnd), anchor);
    this.end = Math.max(this.end, event.tagEnd, event.anchorEnd);
    let value = event.type === EVENT_ID.SCALAR ? this.scalar(event, start) : this.collection(event, start);
    if (event.tagStart >= 0) value = this.tagged(event, value);
    if (anchor) Object.assign(anchor, { value, size: this.values - before });
    return value;
  }

  private alias({ anchorStart, anchorEnd }: AliasEvent) {
    const anchor = this.anchors.get(this.text.slice(anchorStart, anchorEnd));
    if (!anchor) throw new Malformed('is not valid YAML: an alias has no anchor.', this.lineAt(anchorStart));
    if (++this.aliases > LIMITS.yamlAliases) throw overLimit(LIMITS.yamlAliases, 'YAML aliases');
    if ((this.values += anchor.size) > LIMITS.values) throw tooManyValues();
    this.end = anchorEnd;
    return anchor;
  }

  private kinds({ tagStart, tagEnd }: NodeEvent): string[] {
    return kindsOf(this.text.slice(tagStart, tagEnd), this.directives);
  }

  private tagged(event: NodeEvent, value: unknown): unknown {
    const kinds = this.kinds(event);
    if (value instanceof Unresolved ? kinds.length > 0 : kinds.includes(kindOf(value))) return value;
    const why = `it has the tag ${this.text.slice(event.tagStart, event.tagEnd)}`;
    return this.unresolved(this.text.slice(event.tagStart, this.end).trimEnd(), event.tagStart, why);
  }

  private textOf(event: ScalarEvent): string {
    const isQuoted = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
    this.end = Math.max(this.end, event.valueEnd + (isQuoted ? 1 : 0));
    return getScalarValue(this.text, event);
  }

  private scalar(event: ScalarEvent, start: number): unknown {
    const text = this.textOf(event);
    const isText = event.tagStart < 0 ? event.style !== SCALAR_STYLE.PLAIN : this.kinds(event).includes('string');
    if (isText || !mayBeTyped(text)) {
      const why = this.dialect.whyUnknown?.(text);
      return why ? this.unresolved(text, start, why) : (this.dialect.unescape?.(text) ?? text);
    }
    const value = READINGS[this.version ?? '1.2'](text);
    if (!this.version && !Object.is(value, READINGS['1.1'](text))) return this.unresolved(text, start, AMBIGUOUS);
    const why = value === text && this.dialect.whyUnknown?.(text);
    return why ? this.unresolved(text, start, why) : value;
  }

  private collection(event: SequenceEvent | MappingEvent, start: number): unknown {
    this.end = Math.max(this.end, event.start + 1);
    return event.type === EVENT_ID.SEQUENCE ? this.list(event) : this.mapping(event, start);
  }

  /** Whether the collection ends here. If so, this moves past its end. */
  private closes({ type, style, start }: SequenceEvent | MappingEvent): boolean {
    if (this.events[this.next]?.type !== EVENT_ID.POP) return false;
    this.next++;
    if (style === COLLECTION_STYLE.FLOW && this.text[start] === (type === EVENT_ID.MAPPING ? '{' : '[')) {
      TO_CLOSING_BRACKET.lastIndex = this.end;
      if (TO_CLOSING_BRACKET.test(this.text)) this.end = TO_CLOSING_BRACKET.lastIndex;
    }
    return true;
  }

  private child(key: string): unknown {
    this.path.push(key);
    const value = this.node();
    this.path.pop();
    return value;
  }

  private list(event: SequenceEvent): unknown[] {
    const list: unknown[] = [];
    while (!this.closes(event)) {
      this.lines?.key(list, list.length, this.lineAt(this.start()));
      list.push(this.child(String(list.length)));
    }
    return list;
  }

  /** A key is read as YAML 1.2 whatever the version, so that `on` stays a word. A list or a mapping gives nothing. */
  private key(): string | undefined {
    const event = this.events[this.next] as NodeEvent | AliasEvent;
    if (event.type === EVENT_ID.SCALAR && event.anchorStart < 0 && event.tagStart < 0) {
      this.next++;
      this.values++;
      const text = this.textOf(event);
      return event.style === SCALAR_STYLE.PLAIN && mayBeTyped(text) ? String(READINGS['1.2'](text) ?? '') : text;
    }
    const value = this.node();
    if (value instanceof Unresolved) return value.source;
    return typeof value === 'object' && value !== null ? undefined : String(value ?? '');
  }

  private mapping(event: MappingEvent, start: number): unknown {
    const mapping: Mapping = {};
    const merges: Merge[] = [];
    let isTemplate = false;
    while (!this.closes(event)) {
      const keyStart = this.start();
      const name = this.key();
      const key = name ?? this.text.slice(keyStart, this.end);
      isTemplate ||= name === undefined && this.text.startsWith('{{', event.start);
      if (key === '<<' && this.text.startsWith('<<', this.end - 2)) {
        merges.push(this.merge(mapping, keyStart));
        continue;
      }
      // `1` and `"1"` are different keys to YAML, but become one property.
      if (Object.hasOwn(mapping, key)) throw duplicateKey(this.lineAt(keyStart));
      this.lines?.key(mapping, key, this.lineAt(keyStart));
      setField(mapping, key, this.child(key));
    }
    if (isTemplate) return this.unresolved(this.text.slice(start, this.end), start, TEMPLATE);
    return merges.length === 0 ? mapping : this.withMerges(mapping, merges, start);
  }

  private merge(mapping: Mapping, start: number): Merge {
    const value = this.child('<<');
    const keysAbove = this.version === 'go2' ? Object.keys(mapping) : [];
    return { value, line: this.lineAt(start), source: this.text.slice(start, this.end).trimEnd(), keysAbove };
  }

  private withMerges(mapping: Mapping, merges: Merge[], start: number): unknown {
    const unknown = unresolvedSource(merges);
    if (unknown)
      return this.unresolved(this.text.slice(start, this.end).trimEnd(), start, 'it merges in an unknown value');
    for (const [key, { value, from }] of mergedEntries(mapping, merges, this.path, this.version === 'go2')) {
      this.hasUnresolved ||= value instanceof Unresolved;
      this.lines?.key(mapping, key, this.lines.lineOfKey(from, key) ?? this.lineAt(start));
      setField(mapping, key, value);
    }
    return mapping;
  }
}
