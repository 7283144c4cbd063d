import type { XmlElement } from '../../readers.ts';

const within = (element: XmlElement, names: RegExp): number =>
  element.children.reduce((sum, child) => sum + Number(names.test(child.name)) + within(child, names), 0);

const stated = ({ attributes }: XmlElement, name: string) => Number(attributes[name]) || 0;

/** pytest counts each subtest, and lists only the test around it. Its other totals show whether all of those passed. */
const lacksOnlyPasses = (suite: XmlElement) =>
  stated(suite, 'failures') + stated(suite, 'errors') <= within(suite, /^(failure|error)$/) &&
  stated(suite, 'skipped') <= within(suite, /^skipped$/);

/** Names the cases that a report counts and does not list. `total` gives the totals that Node writes as comments. */
export function shortfallOf(root: XmlElement, total: (name: string) => number | undefined, file: string) {
  const isPytest = root.attributes.name === 'pytest tests';

  function tally(element: XmlElement): { listed: number; unlisted: number } {
    let listed = Number(element.name === 'testcase');
    let unlisted = 0;
    for (const child of element.children.map(tally)) {
      listed += child.listed;
      unlisted += child.unlisted;
    }
    const isCounted = /^testsuites?$/.test(element.name) && !(isPytest && lacksOnlyPasses(element));
    return { listed, unlisted: Math.max(unlisted, isCounted ? stated(element, 'tests') - listed : 0) };
  }

  const { listed, unlisted } = tally(root);
  // Node writes a test that has subtests as a suite, and an empty describe() as a case.
  const byNode = (total('tests') ?? 0) + (total('suites') ?? 0) - listed - within(root, /^testsuite$/);
  const lacking = Math.max(unlisted, byNode);
  return lacking > 0
    ? `the rest of ${file}, which lists ${listed} of the ${listed + lacking} cases that it counts`
    : undefined;
}
