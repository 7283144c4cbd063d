import { linesIn, parsers } from './formats/parsers.ts';
import { LIMITS } from './limits.ts';
import type { Reader } from './reading.ts';
import { unshared } from './stores/known-files.ts';
import { receiptPath } from './stores/store.ts';

export const text: Reader = async (reading, name) => {
  const { session, files, options } = reading;
  const file = await files.one(name);
  const label = files.store.label(file);
  const { text } = await files.text(file);
  session.empty.sawNothing(`text in ${label}`, options, text);
  await reading.keepSecretsInText(file, text);
  await reading.validate([text], () => label);
  return text;
};

export const data =
  (format: keyof typeof linesIn): Reader =>
  async (reading, name) => {
    const { session, files } = reading;
    const file = await files.one(name);
    const label = files.store.label(file);
    const { text, sha256 } = await files.text(file);
    const parsed = reading.parseText(file, text, await parsers[format]());
    session.parsedFrom?.(parsed, { file: label, size: text.length, lines: () => linesIn[format](text) });
    reading.keepSecretsIn(file, parsed, { sha256, readAs: format });
    return reading.deliver(label, parsed);
  };

export const glob: Reader = async ({ session, files, options }, patterns) => {
  const found = await files.glob(patterns);
  return session.empty.sawMatches(found, files.nameOf(patterns), options);
};

export const sha256: Reader = async ({ session, files }, name) => {
  const file = await files.one(name);
  const digest = await files.store.digest(file);
  session.receipt({ kind: 'read', path: receiptPath(files.store, file), ...digest });
  session.empty.sawContent();
  return digest.sha256;
};

export const bytes: Reader = async ({ files, keepSecretsInText }, name) => {
  const file = await files.one(name);
  const { content } = await files.bytes(file, LIMITS.fileBytes);
  const mayHoldSecrets = content.length <= LIMITS.textBytes && !content.includes(0);
  if (mayHoldSecrets) await keepSecretsInText(file, new TextDecoder().decode(content));
  return unshared(content);
};
