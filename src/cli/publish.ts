import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { messageOf, problem, Refusal } from '../model/diagnostic.ts';
import type { Evaluation } from '../pipeline.ts';
import { renderReport, REPORTER_NAMES } from '../reporters/reporters.ts';
import { renderTerminal } from '../reporters/terminal.ts';
import { didYouMean } from '../spelling/nearest.ts';
import type { Flags } from './flags.ts';
import { print, printJson, styleOf } from './output.ts';

interface Destination {
  name: (typeof REPORTER_NAMES)[number];
  /** Absent for standard output. */
  file?: string;
}

function parseReporter(given: string): Destination {
  const [, word = '', file] = /^([^=]*)(?:=(.+))?$/s.exec(given) ?? [];
  const name = REPORTER_NAMES.find((known) => known === word);
  if (name) return file === '-' ? { name } : { name, file };
  const hint = didYouMean(word, REPORTER_NAMES, `Write NAME or NAME=FILE, with one of ${REPORTER_NAMES.join(', ')}.`);
  throw new Refusal(problem('usage', `Unknown reporter "${given}".`, hint));
}

function writeOutput(file: string, text: string, write: typeof appendFileSync = writeFileSync): void {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    write(file, text);
  } catch (error) {
    throw new Refusal(problem('unwritable', `${file} cannot be written: ${messageOf(error)}`, 'Name another file.'));
  }
}

/** Checks the reporter flags at once. The result sends a report to each, and gives the exit code. */
export function preparePublisher({ json, reporter = [] }: Flags): (evaluation: Evaluation) => Promise<number> {
  const asked = reporter.map(parseReporter);
  const onStdout = asked.filter(({ name, file }) => !file && name !== 'github' && !(json && name === 'json'));
  if (onStdout.length + Number(!!json) > 1) {
    throw new Refusal(problem('usage', 'Two reports would share standard output.', 'Use --reporter NAME=FILE.'));
  }
  const destinations = [...asked.filter(({ name, file }) => file || name === 'github'), ...onStdout];
  if (process.env.GITHUB_ACTIONS === 'true' && !asked.some(({ name }) => name === 'github'))
    destinations.push({ name: 'github' });
  const forPeople = json || onStdout.length > 0 ? process.stderr : process.stdout;

  return async ({ project, report }) => {
    const context = { repositoryPrefix: project.repositoryPrefix, siteUrl: project.config.site.url };
    if (!json) print(forPeople, renderTerminal(report, styleOf(forPeople)));
    for (const { name, file } of destinations) {
      const text = await renderReport(name, report, context);
      if (file) writeOutput(file, text);
      else print(name === 'github' ? forPeople : process.stdout, text);
      const summary = name === 'github' && process.env.GITHUB_STEP_SUMMARY;
      if (summary) writeOutput(summary, await renderReport('markdown', report, context), appendFileSync);
    }
    if (json) printJson(report);
    return report.gate.exitCode;
  };
}
