/** What a reader of the site or the dossier needs to know, each in a sentence or two. */
export const TERMS = {
  Pass: "All the requirement's checks passed, and together they cover every clause.",
  Partial:
    'Part of the requirement is proven and no check failed. Evidence is missing, a clause has no check, or its text has changed.',
  Gap: 'Nothing proves the requirement yet, or a check failed.',
  Clause: 'One thing that a requirement demands, usually a sentence with MUST.',
  Check:
    'A small program that reads evidence, such as a config file, and compares it with what the requirement demands.',
  'Sign-off':
    "A named person's approval or rejection, for what no program can judge. “Signed” means that it was verified with that person's key.",
  Waiver: 'Permission to go ahead until a date, though the requirement does not pass. It changes no status.',
  Gate: 'The step in CI that fails when a requirement gets worse than the team last recorded. Gaps that the team has already recorded do not make CI fail.',
};
