import { readFileSync } from 'node:fs';
import type { EvidencePlace } from '../../../model/check.ts';
import { formatPlace } from '../../../model/diagnostic.ts';
import type { Excerpt } from '../../../model/excerpt.ts';
import { groupBy } from '../../../model/group-by.ts';
import { memoize } from '../../../model/memoize.ts';
import { splitLines } from '../../evidence/formats/lines.ts';
import { decoding } from '../../evidence/formats/parsers.ts';
import type { LineOf, Origin, ParsedFile } from '../../evidence/places/origin.ts';
import { isObject } from '../../evidence/plain-data.ts';
import type { Offence } from '../failure-list.ts';
import { callersOf, ownCode } from '../stack.ts';
import type { Visit } from '../subject-tally.ts';
import { excerptMaker } from './excerpts.ts';
import { fieldOf, OriginIndex, type Spot } from './origin-index.ts';
import { ReadTrace } from './read-trace.ts';
import { type FailedExpect, offenderFinder, suspectsOf } from './suspects.ts';

const MIB = 2 ** 20;
/** Of the files of one check. A run that counts must not run out of memory or time for the sake of a place. */
const KEPT_BYTES = { traced: 64 * MIB, counting: 4 * MIB };
const MOST_EXCERPTS = 2000;

/** Something that is given its place once the check has ended. */
export interface Placeable {
  at?: EvidencePlace;
}

/** Finds the lines of evidence behind the failures of one run of one check. Whatever goes wrong here costs only a place. */
export class PlaceFinder {
  readonly trace: ReadTrace | undefined;

  private readonly root: string;
  private readonly index: OriginIndex;
  private readonly contents = new Map<string, Uint8Array>();
  private readonly linesOfSource = memoize((file: string) => readFileSync(file, 'utf8').split('\n'));
  private readonly wanted: [Placeable, Spot][] = [];
  private readonly room: { contents: number; sources: number };

  constructor(root: string, isTraced: boolean) {
    this.root = root;
    this.trace = isTraced ? new ReadTrace() : undefined;
    this.index = new OriginIndex(this.trace);
    const bytes = KEPT_BYTES[isTraced ? 'traced' : 'counting'];
    this.room = { contents: bytes, sources: bytes };
  }

  sawFile(file: string, content: Uint8Array): void {
    if (this.contents.has(file) || content.length > this.room.contents) return;
    this.room.contents -= content.length;
    this.contents.set(file, content);
  }

  parsedFrom(value: unknown, source: ParsedFile): void {
    if (source.size > this.room.sources) return;
    this.room.sources -= source.size;
    this.index.add(value, source);
  }

  /** `assertion` is absent past those that a result keeps. */
  blame(assertion: Placeable | undefined, offences: Offence[], cause: Origin | FailedExpect): void {
    const isExpect = 'matcher' in cause;
    const spot = this.firstSpot(() => (isExpect ? suspectsOf(cause, () => this.sourceLine()) : [cause]));
    const originsOf = isExpect && offences.some(({ offender }) => offender) ? offenderFinder(cause) : undefined;
    const spots = offences.map(
      ({ offender }) => offender && this.firstSpot(() => originsOf?.(offender.value, offender.index) ?? []),
    );
    if (assertion) this.want(assertion, spots[0] ?? spot);
    // What is true of the first item says nothing of where another is.
    offences.forEach(({ failure, offender }, index) => this.want(failure, offender ? spots[index] : spot));
  }

  /** An item that the check made itself, such as an entry of a mapping, is where its first part is. */
  placeSubject(subject: Placeable, { item, list, index, outer }: Visit): void {
    const parts = isObject(item) ? Object.keys(item).map((key) => fieldOf(item, key)) : [];
    const entry = Array.isArray(item) ? this.trace?.readOfEntry(item) : undefined;
    const origins: Origin[] = [
      [list, index],
      ...(entry ? [[entry.holder, entry.key] as const] : []),
      ...[item, ...parts, outer?.item].filter(isObject).map((one): Origin => [one]),
    ];
    this.want(
      subject,
      this.firstSpot(() => origins),
    );
  }

  /** Works out every place that was asked for, until the time is up. */
  async settle(secrets: string[], deadline: number): Promise<Excerpt[]> {
    const linesBySource = new Map<ParsedFile, LineOf | undefined>();
    const places = new Map<string, EvidencePlace>();
    for (const [placed, spot] of this.wanted) {
      if (Date.now() > deadline) break;
      if ('source' in spot && !linesBySource.has(spot.source)) {
        linesBySource.set(spot.source, await orNothing(async () => spot.source.lines()));
      }
      const line = 'source' in spot ? linesBySource.get(spot.source)?.(spot.keys) : spot.line;
      if (line === undefined) continue;
      placed.at = { file: 'source' in spot ? spot.source.file : spot.file, line };
      if (places.size < MOST_EXCERPTS) places.set(formatPlace(placed.at), placed.at);
    }
    return places.size > 0 ? this.excerptsAt([...places.values()], secrets) : [];
  }

  private async excerptsAt(places: EvidencePlace[], secrets: string[]): Promise<Excerpt[]> {
    const { decodeText } = await decoding();
    const excerptOf = excerptMaker(secrets);
    const excerpts: Excerpt[] = [];
    for (const [file, inFile] of groupBy(places, (place) => place.file)) {
      const content = this.contents.get(file);
      const lines = content && (await orNothing(async () => splitLines(decodeText(content).trimEnd())));
      if (lines) excerpts.push(...inFile.map((place) => excerptOf(place, lines)));
    }
    return excerpts;
  }

  private want(placed: Placeable, spot: Spot | undefined): void {
    if (spot) this.wanted.push([placed, spot]);
  }

  private firstSpot(origins: () => Iterable<Origin>): Spot | undefined {
    try {
      for (const origin of origins()) {
        const spot = this.index.spotOf(origin);
        if (spot) return spot;
      }
    } catch {
      // The check's own objects may throw when they are looked at.
    }
    return undefined;
  }

  /** The line of the check that is making an assertion. */
  private sourceLine(): string {
    const site = callersOf(this.sourceLine, 15).find((one) => ownCode(this.root, one.getFileName() ?? ''));
    const file = site?.getFileName();
    if (!site || !file) return '';
    return this.linesOfSource(file)[(site.getLineNumber() ?? 0) - 1] ?? '';
  }
}

const orNothing = <T>(work: () => Promise<T>): Promise<T | undefined> => work().catch(() => undefined);
