import { check } from '../../../api.ts';
import { evidencePlacesOf } from '../../../model/failure.ts';
import type { JudgedRequirement, Report } from '../../../model/report.ts';
import type { Requirement } from '../../../model/requirement.ts';
import { isWaived, lookOf, wordOf } from '../../../outputs/site/appearance.ts';
import { lastAccepted, type Project } from '../../../commands/editing.ts';
import type { Workspace } from './workspace.ts';

interface Known {
  /** Absent for one that does not apply. */
  judged?: JudgedRequirement;
  /** The count of edits that it is true of. */
  edits: number;
  /** The files with failures, as they ran. */
  texts: Map<string, string>;
}

/** What the runs that were asked for found. Any edit outdates it all, since any file can be evidence. */
export class EditorResults {
  readonly known = new Map<string, Known>();
  readonly #workspace: Workspace;
  #latest = new AbortController();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  isCurrent({ edits }: Known): boolean {
    return edits === this.#workspace.edits;
  }

  /** Runs the saved files. A newer run cancels this one. */
  async run(select: string[], cancelled: AbortSignal): Promise<{ report: Report; isCurrent: boolean }> {
    const { setting, files } = this.#workspace;
    this.#latest.abort();
    const signal = AbortSignal.any([(this.#latest = new AbortController()).signal, cancelled]);
    files.forget();
    const edits = files.unsaved().size > 0 ? -1 : this.#workspace.edits;
    const report = await check({ ...setting, select, signal });
    if (select.length === 0 || report.gate.verdict === 'invalid') this.known.clear();
    const places = report.requirements.flatMap(({ checks }) => checks.filter(({ outcome }) => outcome !== 'pass'));
    const named = places
      .flatMap((one) => [one, one.error, ...one.assertions, ...evidencePlacesOf(one)])
      .flatMap((place) => (place?.file && !place.file.includes('!/') ? place.file : []));
    const texts = new Map(named.map((file) => [file, files.saved(file).getText()]));
    for (const judged of report.requirements) this.known.set(judged.id, { judged, edits, texts });
    for (const { id } of report.excluded ?? []) this.known.set(id, { edits, texts });
    return { report, isCurrent: edits === this.#workspace.edits };
  }

  /** A few words, which never give an old status as a present one. */
  describe(requirement: Requirement, { baseline }: Project): string {
    const known = this.known.get(requirement.id);
    if (known) {
      const { judged } = known;
      const word = judged ? wordOf(lookOf(judged)) + (isWaived(judged) ? ', waived' : '') : 'not applicable';
      return this.isCurrent(known) ? word : `out of date (was ${word})`;
    }
    const accepted = lastAccepted(requirement, baseline);
    if (!accepted) return 'not checked';
    const isSame = this.#workspace.edits === 0 && accepted.entry.hash === requirement.hash;
    return `${isSame ? 'not checked' : 'out of date'} (last accepted as ${accepted.status})`;
  }
}
