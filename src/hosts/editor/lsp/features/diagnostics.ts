import type { Diagnostic as Shown } from 'vscode-languageserver';
import type { CheckResult } from '../../../../model/check.ts';
import { CONFIG_FILE } from '../../../../model/config.ts';
import { type Diagnostic, isProblem, type Place, problem, warning } from '../../../../model/diagnostic.ts';
import { distinct, groupBy } from '../../../../model/group-by.ts';
import { didYouMean } from '../../../../model/nearest.ts';
import {
  byItem,
  describeFailure,
  type ShownFailure,
  describeUnproven,
  failuresOf,
  subjectsSuffix,
  unprovenSubjects,
  isOnDisk,
} from '../../../../outputs/wording/failures.ts';
import { describeHidden } from '../../../../outputs/wording/hidden.ts';
import { verifyQuotes } from '../../../../commands/editing.ts';
import { lineSpan, rangeOf } from '../files.ts';
import { DiagnosticSeverity } from '../libraries.bundle.ts';
import { type Quote, type Span, spansOfWord } from '../mentions/mention.ts';
import type { EditorResults } from '../results.ts';
import type { View } from '../view.ts';

/** Each suggestion reads every ID. */
const MOST_SUGGESTIONS = 10;
const LIST_HINT = 'Run `upheld list` to see the IDs.';

export interface Fault extends Diagnostic {
  /** The very word at fault. Without it, the whole line is. */
  span?: Span | undefined;
}

/** Narrows a diagnostic from its line to the ID or the word that it quotes. */
function narrowed(view: View, diagnostic: Diagnostic, file: string): Fault {
  const { start, end, content } = lineSpan(view.files.text(file), diagnostic.line);
  const { message } = diagnostic;
  const named = view
    .scan(file)
    .mentions.find(
      (one) =>
        one.start >= start && one.end <= end && !view.byId.has(one.id) && spansOfWord(message, one.id).length > 0,
    );
  const [quoted] = [...message.matchAll(/"([^"]+)"/g)].flatMap(([, word = '']) => spansOfWord(content, word));
  return { ...diagnostic, span: named ?? (quoted && { start: start + quoted.start, end: start + quoted.end }) };
}

function lostQuotes(view: View, quote: Quote): Fault[] {
  const check = { covers: [quote.text], outcome: 'pass' } as CheckResult;
  return quote.ids.flatMap((id) => {
    const requirement = view.byId.get(id);
    const message = requirement && verifyQuotes(requirement, check).error?.message;
    return message ? { ...problem('lost-quote', message, 'Quote the requirement as it reads now.'), span: quote } : [];
  });
}

/** What a run would say of the IDs in a check file or in code tags, found without running anything. */
function namingFaults(view: View, file: string): Fault[] {
  const { mentions, quotes } = view.scan(file);
  const isOpen = view.files.open.has(file);
  const unselected = new Set(view.project.unselected?.map(({ id }) => id));
  const unknown = mentions.filter(
    ({ id, role }) => (role === 'check' || role === 'tag') && !view.byId.has(id) && !unselected.has(id),
  );
  const faults = unknown.map((span, index): Fault => {
    const isSuggested = isOpen && index < MOST_SUGGESTIONS;
    const heir = isSuggested && view.project.requirements.find(({ was }) => was.includes(span.id));
    const hint = heir ? `It is now "${heir.id}".` : didYouMean(span.id, isSuggested ? view.byId.keys() : [], LIST_HINT);
    const message = `This ${span.role} names "${span.id}", but no requirement has that ID.`;
    return {
      ...(span.role === 'tag' ? warning('unknown-tag', message, hint) : problem('unknown-id', message, hint)),
      span,
    };
  });
  return [...faults, ...quotes.flatMap((quote) => lostQuotes(view, quote))];
}

/** A failure is marked in the evidence, and at the assertion that found it. */
function checkFaults(check: CheckResult, hint: string): Fault[] {
  const whose = [
    check.subjects && check.name + subjectsSuffix(check),
    check.target && `on ${check.target}`,
    ...describeHidden(check),
  ];
  const noted = (...notes: (string | undefined)[]) => [...notes, ...whose].filter(Boolean).join('\n');
  const faultAt = (place: Place, failure: ShownFailure) =>
    problem('check-failed', noted(describeFailure(failure), failure.assertion?.message), hint, place);
  const failures = failuresOf(check).flatMap((failure) => [
    faultAt(failure.assertion?.file ? failure.assertion : check, failure),
    ...byItem(failure).flatMap((part) => (part.at && isOnDisk(part.at, check) ? faultAt(part.at, part) : [])),
  ]);
  const { error } = check;
  return [
    ...failures,
    ...(error ? [problem('check-failed', error.message, hint, error.file ? error : check)] : []),
    ...unprovenSubjects(check).map((subject) =>
      warning('check-failed', noted(describeUnproven(subject)), hint, isOnDisk(subject, check) ? subject : check),
    ),
  ];
}

/** Failed assertions and errors, for as long as their file is as it ran. */
function runFaults(view: View, results: EditorResults): Fault[] {
  const faults = [...results.known.values()].flatMap((known) => {
    const hint = results.isCurrent(known) ? '' : 'This is out of date: run the checks again.';
    const found = (known.judged?.checks ?? []).flatMap((check) => checkFaults(check, hint));
    const lines = (text = '') => text.replace(/\r\n/g, '\n').trimEnd();
    return [...groupBy(found, ({ file = '' }) => file)].flatMap(([file, inFile]) =>
      known.texts.has(file) && lines(known.texts.get(file)) === lines(view.files.text(file).getText()) ? inFile : [],
    );
  });
  // A check of several requirements fails once.
  return distinct(faults);
}

/** By file. A fault of the whole project goes to its config. */
export function faultsOf(view: View, results: EditorResults): Map<string, Fault[]> {
  // Tags are read from the buffers instead.
  const read = view.project.diagnostics.filter(({ code }) => code !== 'unknown-tag');
  const naming = view.byId.size > 0 ? view.filesOf('check', 'source') : [];
  const faults = [
    ...read.map((one) => narrowed(view, one, one.file ?? CONFIG_FILE)),
    ...naming.flatMap((file) => namingFaults(view, file).map((fault) => ({ ...fault, file }))),
    ...runFaults(view, results),
  ];
  return groupBy(faults, ({ file = CONFIG_FILE }) => file);
}

export function shownAs(view: View, file: string, fault: Fault): Shown {
  const text = view.files.text(file);
  return {
    range: rangeOf(text, fault.span ?? lineSpan(text, fault.line)),
    severity: isProblem(fault) ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: 'upheld',
    code: fault.code,
    message: `${fault.message} ${fault.hint}`.trim(),
  };
}
