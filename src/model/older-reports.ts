// All that Upheld knows of the reports of earlier releases. Apart from this, a report has only gained fields.
import type { JudgedRequirement, Report } from './report.ts';

interface OlderReading {
  id: string;
  hash: string;
  formerHash?: string | undefined;
}

/** The first release hashed the flat text. Where a present reading has that as its former hash, the text is the same. */
export function withPresentHashes(report: Report, present: OlderReading[]): Report {
  // Only the first release lists no proof files.
  if (report.proofFiles) return report;
  const readings = new Map(present.map((reading) => [reading.id, reading]));
  function rehashed(requirement: JudgedRequirement): JudgedRequirement {
    const reading = readings.get(requirement.id);
    return reading?.formerHash === requirement.hash ? { ...requirement, hash: reading.hash } : requirement;
  }
  return { ...report, requirements: report.requirements.map(rehashed) };
}

/** An earlier release read specs and evidence by rules that may have changed since. */
export const isOlder = ({ run }: Report, version: string): boolean =>
  run.upheld.localeCompare(version, 'en', { numeric: true }) < 0;
