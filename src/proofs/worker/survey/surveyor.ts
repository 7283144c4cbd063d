import { createHash } from 'node:crypto';
import type { Receipt } from '../../../model/check.ts';
import type { SandboxView } from '../../../model/sandbox.ts';
import type { Demand, ExpectCall, Survey, SurveyedGlob } from '../../../model/survey.ts';
import { unnoticed } from '../../evidence/unresolved/unresolved-values.ts';
import { moduleAt } from '../stack.ts';
import { patternsIn, watchPatterns } from './patterns.ts';
import { schemaDemands } from './schema-demands.ts';

const LONGEST_EXPECTED = 2000;
const MOST_FAILED_VALUES = 20;

const digestOf = (text: string) => createHash('sha256').update(text).digest('hex');
const bigintAsText = (_: string, value: unknown) => (typeof value === 'bigint' ? `${value}n` : value);
const placeOf = (site?: NodeJS.CallSite) =>
  `${site?.getFileName()}:${site?.getLineNumber()}:${site?.getColumnNumber()}`;

/** What a matcher was given, and how it went. */
interface Match {
  matcher: string;
  actual: unknown;
  args: unknown[];
  expected: string;
  passed: boolean;
}

/** Records the survey of one run. Unless it is to be `whole`, it notes only which calls of `expect` fail. */
export class Surveyor {
  readonly failedCalls = new Set<string>();
  private readonly view: SandboxView;
  private readonly whole: boolean;
  private readonly demands = new Map<string, Demand>();
  private readonly calls = new Map<string, ExpectCall>();
  private readonly files = new Map<string, number>();
  private readonly values = new Map<string, string>();
  private readonly sought = new Map<string, boolean>();
  private readonly globs = new Map<string, SurveyedGlob>();
  private readonly namedFiles = new Set<string>();
  private readonly stopWatching: (() => void) | undefined;

  constructor(view: SandboxView, whole: boolean) {
    this.view = view;
    this.whole = whole;
    const onPattern = (expected: string) => this.demand({ kind: 'pattern', name: '', expected });
    this.stopWatching = whole ? watchPatterns(view.root, onPattern) : undefined;
  }

  /** Takes the calls that led to an `expect`, innermost first. */
  expectCall(sites: NodeJS.CallSite[]): ExpectCall {
    const index = sites.findIndex((site) => moduleAt(this.view.root, site.getFileName() ?? ''));
    const own = sites[index];
    const file = moduleAt(this.view.root, own?.getFileName() ?? '') ?? '';
    // What lies beyond an await or Upheld's own code depends on how many items came before.
    const outer = sites.slice(index + 1).find((site) => site.getFileName());
    const isPlainCall = outer && !outer.isAsync() && moduleAt(this.view.root, outer.getFileName() ?? '');
    const id = placeOf(own);
    const caller = isPlainCall ? placeOf(outer) : '';
    const line = own?.getLineNumber() ?? 1;
    const call = this.calls.get(id + caller) ?? { id, caller, file, line, sawValue: false, held: false, failedOn: [] };
    this.calls.set(id + caller, call);
    return call;
  }

  matched(call: ExpectCall, { matcher, actual, args, expected, passed }: Match): void {
    if (!passed) this.failedCalls.add(call.id);
    if (!this.whole) return;
    if (actual !== undefined) {
      call.sawValue = true;
      call.held ||= passed;
      const isPlain = typeof actual !== 'object' && typeof actual !== 'function';
      if (!passed && isPlain && call.failedOn.length < MOST_FAILED_VALUES) call.failedOn.push(String(actual));
    }
    const searchesText = typeof actual === 'string' && /\bto(Match|Contain)$/.test(matcher);
    if (searchesText) this.demand({ kind: 'pattern', name: matcher, expected });
    else this.demand({ kind: 'assertion', name: matcher, expected, call: call.id });
    for (const pattern of searchesText ? [] : patternsIn(args))
      this.demand({ kind: 'pattern', name: '', expected: pattern });
  }

  receipt(receipt: Receipt): void {
    if (receipt.kind === 'read') this.files.set(receipt.path, receipt.size);
    else if (receipt.kind === 'exists') this.sought.set(receipt.path, receipt.exists);
    else if (receipt.kind === 'page') this.demand({ kind: 'program', name: 'page', expected: receipt.path });
    else if (receipt.kind === 'glob' && receipt.tracked) this.glob({ ...receipt, exclusions: [] });
  }

  glob({ pattern, exclusions, matches }: SurveyedGlob): void {
    this.globs.set(JSON.stringify([pattern, exclusions]), { pattern, exclusions, matches });
  }

  /** Each word is a demand of its own, so that a command may gain some. */
  ran(command: string, args: string[], evidence: string[]): void {
    for (const word of ['', ...args]) this.demand({ kind: 'program', name: command, expected: word });
    for (const file of evidence) this.namedFiles.add(file);
  }

  parsed(file: string, value: unknown): void {
    if (this.whole) this.values.set(file, digestOf(unnoticed(() => JSON.stringify(value, bigintAsText)) ?? ''));
  }

  validated(schemas: unknown[]): void {
    if (this.whole) for (const demand of schemaDemands(schemas)) this.demand(demand);
  }

  finish(subjects: string[]): Survey | undefined {
    this.stopWatching?.();
    if (!this.whole) return undefined;
    return {
      demands: [...this.demands.values()],
      calls: [...this.calls.values()],
      files: Object.fromEntries(this.files),
      values: Object.fromEntries(this.values),
      sought: Object.fromEntries(this.sought),
      globs: [...this.globs.values()],
      namedFiles: [...this.namedFiles],
      subjects,
    };
  }

  private demand(given: Omit<Demand, 'count'>): void {
    if (!this.whole) return;
    // A folder in scratch has another name in every run.
    const text = given.expected.replaceAll(this.view.scratch, '<scratch>').replace(/(<scratch>[\\/]\w+)-\w{6}/g, '$1');
    const expected = text.length > LONGEST_EXPECTED ? `${text.slice(0, LONGEST_EXPECTED)}… ${digestOf(text)}` : text;
    const key = JSON.stringify([given.kind, given.name, expected, given.call]);
    const demand = this.demands.get(key) ?? { ...given, expected, count: 0 };
    demand.count++;
    this.demands.set(key, demand);
  }
}
