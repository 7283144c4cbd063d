import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redactor, spanFinder } from './redaction.ts';

const secret = `pä"ss\\wo/rd it's\nnew line`;

test.each([
  ['as it is', secret],
  ['in JSON', JSON.stringify(secret).slice(1, -1)],
  ['in JSON twice', JSON.stringify(JSON.stringify(secret).slice(1, -1)).slice(1, -1)],
  ['in ASCII-only JSON', String.raw`p\u00e4\"ss\\wo\/rd it's\nnew line`],
  ['pretty-printed', secret.replace(/["\\]/g, '\\$&')],
  ['inspected', inspect(secret).slice(1, -1)],
  ['wrapped in YAML', `pä"ss\\wo/rd\r\n    it''s\r\n\r\n    new line`],
  ['in a query', String(new URLSearchParams({ a: secret })).slice(2)],
  ['in a URL', encodeURIComponent(secret)],
])('hides a secret %s', (_how, spelling) => {
  expect(redactor([secret])(`got <${spelling}>.`)).toBe('got <[redacted]>.');
});

test.each([
  ['1', '1 of 10 in v1.1', '1 of 10 in v1.1'],
  ['1', '{"pin": 1, "other": 11}', '{"pin": [redacted], "other": 11}'],
  ['on', '"on"', '"[redacted]"'],
  ['on', 'only on Monday', 'only on Monday'],
  ['true', 'it is true that', 'it is true that'],
  ['prod', 'prod is not production', '[redacted] is not production'],
  ['731', 'expected 731 to be 7310', 'expected [redacted] to be 7310'],
  ['hunter2', 'xhunter2x', 'x[redacted]x'],
  ['token-123', String.raw`C:\token-123`, String.raw`C:\[redacted]`],
  [' ', 'a b', 'a b'],
  ['', 'a b', 'a b'],
])('with the secret %j, %j becomes %j', (value, text, expected) => {
  expect(redactor([value])(text)).toBe(expected);
});

test('hides what is left of a secret in text that was cut', () => {
  const redact = redactor(['correct-horse-battery']);
  expect(redact('got correct-hor…')).toBe('got [redacted]…');
  expect(redact('..."horse-bat"... is not valid JSON')).toBe('..."[redacted]"... is not valid JSON');
  expect(redact('…rse-battery, then')).toBe('…[redacted], then');
});

test('overlapping secrets make one span', () => {
  expect(spanFinder(['abcdefg', 'defghij'])('x abcdefghij y')).toEqual([[2, 12]]);
});

test('redacting twice changes nothing more', () => {
  const redact = redactor(['redact', 'hunter2']);
  expect(redact(redact('hunter2'))).toBe('[redacted]');
});

test('any secret is gone from the JSON that holds it', () => {
  const anything = fc.string({ unit: fc.constantFrom(...'antu0é"\'\\/\n\t $😀') });
  const property = fc.property(anything, anything, (start, end) => {
    const value = `${start}XYZW${end}QQ`;
    const once = JSON.stringify({ value });
    expect(redactor([value])(`${value} ${once} ${JSON.stringify(once)}`)).not.toContain('XYZW');
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});
