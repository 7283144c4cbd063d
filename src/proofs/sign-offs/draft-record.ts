import { realpathSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { attempt } from '../../model/attempt.ts';
import { type Diagnostic, problem, Refusal, usage, warning } from '../../model/diagnostic.ts';
import { SIGN_OFF_FILES } from '../../model/sign-off.ts';
import { didYouMean } from '../../model/nearest.ts';
import type { Requirement } from '../../model/requirement.ts';
import { selectorMatcher } from '../../model/selector.ts';
import type { SignedConfig, SignOff } from '../../model/sign-off-record.ts';
import { runGit } from '../../platform/git/git.ts';
import { isInside, projectPath } from '../../platform/project-files.ts';
import { boundHash, filesAbout, hashesOf } from './bound-files.ts';
import { configTerms } from './signed-config.ts';
import { selectionTerms } from './signed-selections.ts';
import type { Snapshot } from '../../inputs/snapshot/snapshot.ts';
import { someOf } from '../../model/some-of.ts';

export interface SignFlags {
  as: string;
  note?: string;
  reject?: boolean;
  expires?: string;
  attach?: string[];
  about?: string[];
  key?: string;
  target?: string;
  /** Signs this person's waivers and exclusions, in place of requirements. */
  config?: boolean;
}

const authorship = ({ config }: Snapshot, { as }: SignFlags) => ({
  ...(config.project !== undefined && { project: config.project }),
  by: as,
  date: new Date().toISOString(),
});

function attachmentPath(root: string, given: string): string {
  const file = attempt(() => realpathSync(given));
  if (file === undefined) {
    const hint = 'Give its path relative to the working folder.';
    throw new Refusal(problem('unreadable-file', `The attachment ${given} is not there.`, hint));
  }
  if (!isInside(root, file)) {
    const hint = 'Move it into the project and commit it, so that every run can see that it is unchanged.';
    throw new Refusal(problem('outside-root', `The attachment ${given} lies outside the project.`, hint));
  }
  const inProject = projectPath(root, file);
  if (!picomatch.isMatch(inProject, SIGN_OFF_FILES, { nocase: true })) return inProject;
  throw usage(`${inProject} would be read as a sign-off.`, 'Move the attachment to another folder.');
}

function reviewed(root: string, given: string) {
  const glob = given.replace(/^\.\//, '');
  const leaves = path.isAbsolute(glob) || glob.split('/').includes('..');
  const files = leaves ? [] : filesAbout(root, glob);
  if (files.length > 0) return { glob, files: hashesOf(files, (file) => boundHash(root, file)) };
  const hint = "Write it from the project's root, with forward slashes, and in quotes.";
  throw new Refusal(problem('no-match', `--about "${given}" matches no file of the project.`, hint));
}

function assertExpiry(expires: string, today: string): void {
  const isDay = /^\d{4}-\d\d-\d\d$/.test(expires) && new Date(expires).toJSON()?.startsWith(expires);
  if (!isDay) throw usage(`--expires ${expires} is not a date.`, 'Write it as YYYY-MM-DD.');
  if (expires < today) throw usage(`--expires ${expires} has passed.`, 'Give its last valid day, in UTC.');
}

export function draftSignOff(project: Snapshot, chosen: Requirement[], flags: SignFlags): SignOff {
  const { root, config } = project;
  const { reject, expires, target, attach = [], about = [] } = flags;
  const note = flags.note?.replaceAll('\r\n', '\n').trim();
  if (!note) throw usage('A sign-off needs a note.', 'Say with --note what you looked at, and what you found.');
  if (reject && expires !== undefined) throw usage('A rejection does not expire.', 'Drop --expires, or --reject.');
  if (expires !== undefined) assertExpiry(expires, new Date().toISOString().slice(0, 10));
  if (target !== undefined && !Object.hasOwn(config.targets, target)) {
    throw usage(
      `Unknown target "${target}".`,
      didYouMean(target, Object.keys(config.targets), 'Name one of `targets`.'),
    );
  }
  const attached = attach.map((given) => attachmentPath(root, given));
  return {
    ...authorship(project, flags),
    ...{ verdict: reject ? 'reject' : 'approve', note, ...(expires && { expires }), ...(target && { target }) },
    requirements: chosen.map(({ id, hash, text }) => ({ id, hash, text })),
    ...(attach.length > 0 && { attachments: hashesOf(attached, (file) => boundHash(root, file)) }),
    ...(about.length > 0 && { about: about.map((glob) => reviewed(root, glob)) }),
  };
}

export function draftSignedConfig(project: Snapshot, flags: SignFlags): SignedConfig {
  const stray = (['reject', 'expires', 'attach', 'about', 'target'] as const).find((flag) => flags[flag] !== undefined);
  if (stray) throw usage(`--${stray} does not go with --config.`, 'The entries are signed as the config words them.');
  if (flags.key === undefined) throw usage('--config needs a key.', 'Give --key FILE.');
  if (project.config.project === undefined)
    throw usage('The config names no project to sign for.', 'Set `project` and `signers`.');
  const terms = configTerms(flags.as, project.config, project.requirements);
  const selections = selectionTerms(project);
  if (terms.waivers.length + terms.notApplicable.length + selections.length === 0) {
    throw usage(
      `No waiver or notApplicable entry is by ${flags.as}.`,
      'Write the entry first, with that name as its `by`.',
    );
  }
  const note = flags.note?.trim();
  return {
    ...authorship(project, flags),
    ...(note && { note }),
    ...terms,
    ...(selections.length > 0 && { selections }),
  };
}

/** Why a sign-off that is about to be written would not count. */
export async function draftNotices(
  { root, config }: Snapshot,
  chosen: Requirement[],
  signOff: SignOff,
): Promise<Diagnostic[]> {
  const { by, target, attachments = {}, about = [] } = signOff;
  const rules = config.signOffs
    .filter((rule) => rule.by.includes(by) && (!target || (rule.targets?.includes(target) ?? true)))
    .map(({ match }) => selectorMatcher(match));
  const unasked = chosen.filter((one) => !rules.some((matches) => matches(one))).map(({ id }) => id);
  const bound = [attachments, ...about.map(({ files }) => files)].flatMap(Object.keys);
  const ignored =
    bound.length > 0 ? (await runGit(root, ['check-ignore', '-z', '--stdin'], { input: bound.join('\0') })).stdout : '';
  const notices: Diagnostic[] = [];
  if (unasked.length > 0) {
    const message = `No rule of signOffs asks ${by} to sign ${someOf(unasked)}, so the sign-off does not count for that.`;
    notices.push(warning('sign-off-unruled', message, 'Add a rule that names you in `by`.'));
  }
  if (ignored) {
    const message = `Git ignores ${someOf(ignored.split('\0').filter(Boolean))}, so the sign-off will not count in a checkout without them.`;
    notices.push(warning('sign-off-ignored-files', message, 'Commit them, or narrow --about.'));
  }
  return notices;
}
