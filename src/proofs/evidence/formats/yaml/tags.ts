import type { DocumentDirective } from 'js-yaml-5';

const STANDARD = 'tag:yaml.org,2002:';

/** The standard tags that leave a node's meaning plain, by the kind of node that each fits. */
const KINDS: Record<string, string[]> = {
  str: ['string'],
  timestamp: ['string'],
  int: ['number', 'bigint'],
  float: ['number', 'bigint'],
  bool: ['boolean'],
  null: ['null'],
  map: ['mapping'],
  set: ['mapping'],
  seq: ['list'],
  omap: ['list'],
  pairs: ['list'],
};

function fullName(tag: string, directives: DocumentDirective[]): string {
  if (tag.startsWith('!<')) return tag.slice(2, -1);
  const handle = /^![\w-]*!/.exec(tag)?.[0] ?? '!';
  const declared = directives.find((one) => one.kind === 'tag' && one.handle === handle);
  const prefix = declared?.kind === 'tag' ? declared.prefix : handle === '!!' ? STANDARD : handle;
  return prefix + tag.slice(handle.length);
}

/** The kinds of value that a tag allows. A tool's own tag allows none, since only that tool knows what it makes. */
export function kindsOf(tag: string, directives: DocumentDirective[]): string[] {
  if (tag === '!') return ['string', 'mapping', 'list'];
  const name = fullName(tag, directives);
  const type = name.startsWith(STANDARD) ? name.slice(STANDARD.length) : '';
  return Object.hasOwn(KINDS, type) ? (KINDS[type] as string[]) : [];
}

export function kindOf(value: unknown): string {
  if (value === null) return 'null';
  if (typeof value !== 'object') return typeof value;
  return Array.isArray(value) ? 'list' : 'mapping';
}
