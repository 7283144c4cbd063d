import { earlierTexts } from '../inputs/history/earlier-texts.ts';
import type { EarlierText } from '../model/cited-text.ts';
import type { Secret } from '../model/secret.ts';
import type { HistoryLimit } from '../platform/git/file-changes.ts';
import { createHider } from '../proofs/secrets/hide.ts';
import { secretsInProse } from '../proofs/secrets/in-prose.ts';
import { secretRulesOf, givenSecrets } from '../proofs/secrets/rules.ts';
import type { Evaluation } from './evaluate.ts';

/**
 * The earlier texts of the requirements, fit to be shown. A text may have been changed to take a secret out of it, so
 * these are searched for secrets, though today's spec is not.
 */
export async function shownEarlierTexts(
  { project, secrets = [] }: Pick<Evaluation, 'project' | 'secrets'>,
  limit: HistoryLimit,
): Promise<EarlierText[]> {
  const texts = await earlierTexts(project, limit);
  const quoted = texts.flatMap(({ words }) => words ?? []);
  if (quoted.length === 0) return texts;
  const rules = secretRulesOf(project);
  const guessed = quoted.flatMap(({ title, text }) => secretsInProse(`${title}\n${text}`, rules));
  const today = project.requirements.map(({ title, text }) => `${title}\n${text}`).join('\n');
  const takenOut = ({ value }: Secret) => !today.includes(value);
  const { hide } = createHider([...secrets, ...givenSecrets(project), ...guessed.filter(takenOut)], rules);
  for (const words of quoted) Object.assign(words, { title: hide(words.title), text: hide(words.text) });
  return texts;
}
