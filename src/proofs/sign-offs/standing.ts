import type { SignOffRule } from '../../model/config.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Requirement } from '../../model/requirement.ts';
import { addDays, type JudgedSignOff } from '../../model/sign-off.ts';
import type { FiledRecord, SignOff } from '../../model/sign-off-record.ts';
import { sha256 } from '../../platform/project-files.ts';
import { wordDiff } from '../../verdict/compare/text-diff.ts';

/** The signer's clock may be a little ahead of the one that judges. */
const CLOCK_SLACK = 10 * 60_000;
const MOST_CHANGED = 10;

/** Who may sign, and for what. With a base, it is the base's. */
export interface Authority {
  approvers: string[];
  project?: string | undefined;
  /** Only what is signed counts. */
  signed: boolean;
}

export interface Question {
  rule: SignOffRule;
  requirement: Pick<Requirement, 'id' | 'hash' | 'text'>;
  authority: Authority;
  /** The moment of the run. */
  now: string;
}

type Filed = FiledRecord<SignOff>;
type State = JudgedSignOff['state'];

/** Why a record cannot be taken for its author's word on this project, if it cannot. */
export function doubtOf({ signature, record }: FiledRecord, { project, signed }: Authority): State | undefined {
  if (signature === 'bad') return 'bad-signature';
  if (signature === 'unverified') return 'unverified';
  if (signature === 'absent') return 'unsigned';
  return record.project !== project && (signed || record.project !== undefined) ? 'other-project' : undefined;
}

const isOfText = ({ record }: Filed, { id, hash }: Question['requirement']) =>
  record.requirements.some((one) => one.id === id && one.hash === hash);

const lastDayOf = ({ date, expires }: SignOff, { validDays }: SignOffRule) =>
  [expires, validDays === undefined ? undefined : addDays(date, validDays)].sort()[0];

function setAside(filed: Filed, { authority, now }: Question): State | undefined {
  const { verdict, date } = filed.record;
  const isEarly = verdict === 'approve' && Date.parse(date) > Date.parse(now) + CLOCK_SLACK;
  return doubtOf(filed, authority) ?? (isEarly ? 'future' : undefined);
}

function stateOf(filed: Filed, { rule, requirement, authority, now }: Question): State {
  const { by, verdict } = filed.record;
  if (!rule.by.includes(by)) return 'unauthorised';
  if (verdict === 'reject') return 'rejected';
  if (!authority.approvers.includes(by)) return 'unauthorised';
  if (!isOfText(filed, requirement)) return 'other-text';
  if (filed.changed.length > 0) return 'files-changed';
  return (lastDayOf(filed.record, rule) ?? now) < now.slice(0, 10) ? 'expired' : 'current';
}

function judged(filed: Filed, question: Question): JudgedSignOff {
  const { file, record, signature, key, changed } = filed;
  const { by, verdict, date, note, attachments = {}, about = [] } = record;
  const { id, hash, text } = question.requirement;
  const state = setAside(filed, question) ?? stateOf(filed, question);
  const until = verdict === 'approve' ? lastDayOf(record, question.rule) : undefined;
  const read = state === 'other-text' ? record.requirements.find((one) => one.id === id) : undefined;
  const before = read?.text !== undefined && read.hash !== hash && sha256(read.text) === read.hash && read.text;
  return {
    ...{ file, by, verdict, date, note, ...(until && { until }) },
    attachments: Object.entries(attachments).map(([path, digest]) => ({ path, sha256: digest })),
    about: about.map(({ glob, files }) => ({ glob, files: Object.keys(files).length })),
    ...{ signed: signature === 'good', ...(key && { key }), state },
    ...(before && { diff: wordDiff(before, text) }),
    ...(state === 'files-changed' && { changed: changed.slice(0, MOST_CHANGED) }),
  };
}

const rejects = ({ record }: Filed) => record.verdict === 'reject';

/** Of two at the same moment, a rejection is the later. */
const newestFirst = (a: Filed, b: Filed) =>
  Date.parse(b.record.date) - Date.parse(a.record.date) || Number(rejects(b)) - Number(rejects(a));

/** One person's sign-off that stands, with any later one that is set aside and any whose signature is in doubt. */
function ofOnePerson(all: Filed[], question: Question): Filed[] {
  const sound = all.filter((one) => !setAside(one, question));
  const rejection = sound.findIndex(rejects);
  const approvals = rejection < 0 ? sound : sound.slice(0, rejection);
  const standing = approvals.find((one) => isOfText(one, question.requirement)) ?? sound[0];
  const later = sound[0] ? all.slice(0, all.indexOf(sound[0])) : all;
  return all.filter((one) => one === standing || later.includes(one) || /^(bad|unverified)$/.test(one.signature));
}

/** What the sign-offs that bear on a requirement amount to, under one rule. */
export function standingSignOffs(bearing: Filed[], question: Question): JudgedSignOff[] {
  const byPerson = groupBy(bearing.toSorted(newestFirst), ({ record }) => record.by);
  const standing = [...byPerson.keys()].sort().flatMap((person) => ofOnePerson(byPerson.get(person) ?? [], question));
  const given = standing.map((one) => judged(one, question));
  // One key under two names is one person.
  const keys = new Set<string>();
  for (const one of given.filter(({ state }) => state === 'current')) {
    if (one.key && keys.has(one.key)) one.state = 'same-key';
    if (one.key) keys.add(one.key);
  }
  return given;
}
