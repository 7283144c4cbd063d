import type { JudgedSignOff, SignOffDetail } from '../../model/sign-off.ts';
import { count } from './layout.ts';

export const signOffParticulars = ({ attachments, about, key, file }: JudgedSignOff): string[] => [
  ...attachments.map(({ path, sha256 }) => `attached: ${path}, SHA-256 ${sha256}`),
  ...about.map(({ glob, files }) => `reviewed: ${glob} (${count(files, 'file')})`),
  `recorded in ${file}${key ? `, with the key ${key}` : ''}`,
];

/** Who must act, and how; nothing where no one must. */
export function describeNextSignature({ next, until, given }: SignOffDetail): string[] {
  if (!next) return [];
  const who = next.who.join(given.some(({ state }) => state === 'rejected') ? ' and ' : ' or ');
  return [`${who} must sign${until ? ` again by ${until}` : ''}: ${next.command}`];
}
