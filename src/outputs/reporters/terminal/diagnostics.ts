import { type Diagnostic, formatPlace, isProblem } from '../../../model/diagnostic.ts';
import { count, indent, page, type Paint } from '../../wording/layout.ts';
import { oneLine, printable } from '../../wording/plain-text.ts';
import { groupBy } from '../../../model/group-by.ts';

const SHOWN_PER_CODE = { error: 50, warning: 10 };

function describe(diagnostic: Diagnostic, paint: Paint): string[] {
  const { severity, code, message, hint, file } = diagnostic;
  const label = isProblem(diagnostic) ? paint.red(severity) : paint.yellow(severity);
  const [first, ...rest] = printable(message).split('\n');
  const place = file ? `${oneLine(formatPlace(diagnostic))}: ` : '';
  return [
    `${place}${paint.bold(label)}: ${first} ${paint.dim(`[${oneLine(code)}]`)}`,
    ...indent([...rest, ...(hint ? `${paint.cyan('hint')}: ${printable(hint)}`.split('\n') : [])]),
  ];
}

/** Errors come last, where a terminal leaves them in view. */
export function diagnosticLines(diagnostics: Diagnostic[], paint: Paint): string[] {
  return (['warning', 'error'] as const).flatMap((severity) => {
    const limit = SHOWN_PER_CODE[severity];
    const matching = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    return [...groupBy(matching, ({ code }) => code)].flatMap(([code, group]) => [
      ...group.slice(0, limit).flatMap((diagnostic) => describe(diagnostic, paint)),
      ...(group.length > limit
        ? [`… and ${count(group.length - limit, `more ${severity}`)} [${oneLine(code)}]; --json lists them all`]
        : []),
    ]);
  });
}

export const renderDiagnostics = (diagnostics: Diagnostic[], paint: Paint): string =>
  page([diagnosticLines(diagnostics, paint)]);
