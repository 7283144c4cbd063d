import { FAILSAFE_SCHEMA, loadAll, mergeTag, nullCoreTag, YAMLException } from 'js-yaml-5';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { isNode, parseDocument } from 'yaml';
import type { Place, Refusal } from '../../model/diagnostic.ts';
import { parse as parseJson } from '../../proofs/evidence/formats/json.ts';
import { lineCounter, Malformed } from '../../proofs/evidence/formats/malformed.ts';
import { badCatalogue, GET_IT_AGAIN } from './catalogue.ts';

/** Every value stays as it is written, so that the ID 1.10 does not become 1.1. */
const AS_WRITTEN = FAILSAFE_SCHEMA.withTags(nullCoreTag, mergeTag);
const DEEPEST = 100;
/** No file without aliases comes near this many reads for each of its characters. */
const READS_PER_CHARACTER = 20;

type Path = (string | number)[];

interface DataFile {
  file: string;
  text: string;
  readsLeft: number;
}

const isJson = (file: string) => /\.json$/i.test(file);
const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The line of a value or, where it is absent, of the nearest one around it. */
function lineOf({ file, text }: DataFile, path: Path): number {
  const json = isJson(file) ? parseTree(text) : undefined;
  const yaml = json ? undefined : parseDocument(text, { schema: 'failsafe' });
  for (let length = path.length; length > 0; length--) {
    const steps = path.slice(0, length);
    const node: unknown = yaml?.getIn(steps, true);
    const offset = json ? findNodeAtLocation(json, steps)?.offset : isNode(node) ? node.range?.[0] : undefined;
    if (offset !== undefined) return lineCounter(text)(offset);
  }
  return 1;
}

/** A value of a JSON or YAML file that knows its place, and refuses to be read as another type. */
export class Field {
  readonly #value: unknown;
  readonly #path: Path;
  readonly #source: DataFile;

  constructor(value: unknown, path: Path, source: DataFile) {
    this.#value = value;
    this.#path = path;
    this.#source = source;
    if (path.length > DEEPEST || source.readsLeft-- < 0) {
      throw this.fault('The catalogue nests or repeats its parts too often.', 'Write its YAML aliases out.');
    }
  }

  get exists(): boolean {
    return this.#value !== undefined && this.#value !== null;
  }

  get keys(): string[] {
    return isMapping(this.#value) ? Object.keys(this.#value) : [];
  }

  place = (): Place => ({ file: this.#source.file, line: lineOf(this.#source, this.#path) });

  fault(message: string, hint = GET_IT_AGAIN): Refusal {
    return badCatalogue(message, hint, this.place());
  }

  #notA(type: string): Refusal {
    const name = this.#path.findLast((step) => typeof step === 'string') ?? 'the file';
    return this.fault(`Expected ${type} in "${name}".`, `Compare it with the format's schema. ${GET_IT_AGAIN}`);
  }

  /** The first of these keys that it has, since formats rename them between versions. */
  get(name: string, ...formerNames: string[]): Field {
    if (this.exists && !isMapping(this.#value)) throw this.#notA('a mapping');
    const mapping = (this.#value ?? {}) as Record<string, unknown>;
    const key = [name, ...formerNames].find((one) => Object.hasOwn(mapping, one));
    return new Field(key === undefined ? undefined : mapping[key], [...this.#path, key ?? name], this.#source);
  }

  /** The items under a key. Empty where it is absent. */
  list(name: string, ...formerNames: string[]): Field[] {
    const list = this.get(name, ...formerNames);
    if (!list.exists) return [];
    if (!Array.isArray(list.#value)) throw list.#notA('a list');
    return list.#value.map((item, index) => new Field(item, [...list.#path, index], this.#source));
  }

  /** Its OSCAL properties that have this name. */
  props(name: string): Field[] {
    return this.list('props').filter((item) => item.get('name').text() === name);
  }

  /** Empty where it is absent. */
  text(): string {
    if (!this.exists) return '';
    if (typeof this.#value === 'object') throw this.#notA('a text');
    return String(this.#value as string).trim();
  }

  /** The text under a key that `owner` must have. */
  required(key: string, owner: string): string {
    const text = this.get(key).text();
    if (!text) throw this.fault(`${owner} has no ${key}.`);
    return text;
  }
}

/** YAML that is cut short is often still valid. A last line that stops amid a sentence gives it away. */
const endsAmidSentence = (text: string) =>
  /^\s+(?!#|- |[\w-]+: )\S.*[\p{L},] ?$/u.test(text.slice(text.lastIndexOf('\n') + 1));

function parseYaml(text: string): unknown {
  const lastLine = text.split('\n').length;
  const documents = loadAll(text, { schema: AS_WRITTEN }).filter((document) => document !== null);
  if (documents.length > 1) throw new Malformed('holds several YAML documents.');
  if (endsAmidSentence(text)) throw new Malformed('ends in the middle of a sentence.', lastLine);
  return documents[0];
}

export function parseData(file: string, text: string): Field {
  try {
    const value = isJson(file) ? parseJson(text) : parseYaml(text);
    if (value === undefined) throw new Malformed('is empty.');
    return new Field(value, [], { file, text, readsLeft: (text.length + 100) * READS_PER_CHARACTER });
  } catch (error) {
    if (error instanceof YAMLException) {
      const line = error.mark && error.mark.line + 1;
      throw badCatalogue(`${file} is not valid YAML: ${error.reason}.`, GET_IT_AGAIN, { file, line });
    }
    if (!(error instanceof Malformed)) throw error;
    throw badCatalogue(`${file} ${error.message}`, GET_IT_AGAIN, { file, line: error.line });
  }
}
