import { createHash } from 'node:crypto';
import { nextBaseline } from '../../verdict/accept/next-baseline.ts';

export function requirement(id, fields = {}) {
  const text = fields.text ?? 'It MUST work.';
  const hash = createHash('sha256').update(text).digest('hex');
  const place = { file: 'spec/a.md', line: 1, url: `spec/a/#${id}`, document: 'spec/a.md' };
  return {
    id,
    title: '',
    ...place,
    hash,
    text,
    clauses: [text],
    tags: [],
    was: [],
    refines: [],
    references: [],
    ...fields,
  };
}

export const result = (outcome, fields = {}) => ({
  requirements: ['a'],
  name: 'one',
  file: 'checks/a.check.ts',
  line: 1,
  outcome,
  assertions: [],
  receipts: [],
  missing: outcome === 'partial' || outcome === 'missing' ? ['item'] : [],
  ...(outcome === 'blocked' && { blocked: 'network' }),
  ...fields,
});

/** What `judge` takes: by default one requirement, `a`, with no check and no baseline. */
export const caseOf = ({ config, ...fields } = {}) => ({
  requirements: [requirement('a')],
  results: [],
  checkFiles: [],
  codeTags: [],
  config: { approvers: [], waivers: [], decisions: [], ...config },
  filters: [],
  today: '2027-01-15',
  ci: true,
  frozen: false,
  ...fields,
});

export const accepted = (fields, reason = 'Agreed') => nextBaseline(caseOf(fields), reason).baseline;
