import type { PhrasingContent, RootContent } from 'mdast';
import { type Diagnostic, type Place, problem, Refusal } from '../../model/diagnostic.ts';

/** One item of a catalogue. It becomes a requirement, unless it is withdrawn. */
export interface Control {
  kind: 'control';
  id: string;
  title: PhrasingContent[];
  statement: RootContent[];
  /** It only sums up its children, so it has no clauses of its own. */
  isSummary?: boolean;
  /** The catalogue's own word for it, such as "Retired". */
  withdrawn?: string | undefined;
  parents: string[];
  tags: string[];
  /** Finding a line takes a second parse, so it is done only for a fault. */
  place: () => Place;
}

export type Entry =
  | Control
  | { kind: 'heading'; id?: string; title: PhrasingContent[]; depth: number }
  | { kind: 'prose'; content: RootContent[] };

export interface CataloguePage {
  /** Its group's ID, or else its title. The file is named after this. */
  name: string;
  title: PhrasingContent[];
  entries: Entry[];
}

/** What every format is read into. A link to `#ID` leads to that control or group. */
export interface Catalogue {
  format: 'OSCAL' | 'Gemara' | 'CSV';
  title: PhrasingContent[];
  introduction?: RootContent[];
  pages: CataloguePage[];
  /** The label of each parameter that has no value. */
  blanks?: Map<string, string>;
  warnings: Diagnostic[];
}

export const GET_IT_AGAIN = 'If the file was cut short, download or export it again.';

export const badCatalogue = (message: string, hint: string, place?: Place): Refusal =>
  new Refusal(problem('bad-catalogue', `${message} Nothing was changed.`, hint, place));

export const controlsOf = ({ pages }: Pick<Catalogue, 'pages'>): Control[] =>
  pages.flatMap(({ entries }) => entries.filter((entry) => entry.kind === 'control'));

/** `AC-2(1)` is no valid ID, and becomes `AC-2.1`. */
export const asId = (written: string): string =>
  written
    .normalize('NFC')
    .replace(/[\u2010-\u2013]/g, '-')
    .replace(/\s*[([]/g, '.')
    .replace(/[)\]]/g, '')
    .replace(/[^\p{L}\p{M}\p{N}._:/-]+/gu, '-')
    .replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{M}\p{N}]+$/gu, '');

export const asTag = (written: string): string =>
  written
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}.]+/gu, '-')
    .replace(/^[.-]+|[.-]+$/g, '');

/** The names of the properties and columns that say which level a control belongs to. */
export const isLevel = (name: string): boolean =>
  /(?:^|[^a-z])(?:level|priority|tier|baseline|applicability|maturity)(?:$|[^a-z])/i.test(name);

export const isWithdrawn = (state: string): boolean =>
  /^(?:withdrawn|retired|deleted|obsolete|rejected)$/i.test(state.trim());
