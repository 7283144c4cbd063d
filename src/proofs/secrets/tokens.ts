import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Span } from '../../model/redaction.ts';
import type { Sighting } from './shapes.ts';

/** `shapes.ts` finds the same secrets without hiding a whole URL or file, and no comment may turn hiding off. */
const UNUSED_RULES = /-(basicauth|database-connection-string|privatekey|gcp|filter-comments)$/;
/** An account's number is no secret, and the range that comes with a secret access key is that of its name. */
const UNUSED_FINDINGS = /^AWS(AccountID|SecretAccessKey)$/;

/** Every token has such a run, and little else does. */
const CANDIDATE = /(?<![\w-])[\w-]{16}/;

let found: { kind: string; span: Span }[] = [];

// The rules are called directly, since secretlint's own runner is asynchronous and keeps a profile of every call.
const context = {
  createTranslator: () => (kind: string) => kind,
  report: ({ message, range }: { message: string; range: Span }) => found.push({ kind: message, span: range }),
};
const scanners = rules
  .filter(({ meta }) => !UNUSED_RULES.test(meta.id))
  .map((rule) => rule.create(context as never, { enableIDScanRule: true } as never));

/** The tokens of services that secretlint knows. */
export function tokensIn(text: string): Sighting[] {
  if (!CANDIDATE.test(text)) return [];
  // The letter of an escaped line break would join the token to the line before.
  const source = { content: text.replace(/\\[nrt]/g, '  '), filePath: 'text', ext: '' };
  found = [];
  for (const scanner of scanners) void scanner.file?.(source as never);
  return found
    .filter(({ kind }) => !UNUSED_FINDINGS.test(kind))
    .map(({ kind, span }) => ({ value: text.slice(...span), origin: 'shape', cause: `the shape of ${kind}`, span }));
}
