export interface TestCase {
  name: string;
  /** The innermost suite's name; empty for a case right under the root. */
  suite: string;
  /** The names of all the suites around it, outermost first. */
  suites: string[];
  classname: string;
  outcome: 'passed' | 'failed' | 'skipped';
  /** Why it failed or was skipped. */
  message: string;
  /** Its own properties and those of its suites. A name may repeat, so each has a list. */
  properties: Record<string, string[]>;
  /** The file that holds the test, where the report says. */
  testFile?: string;
  /** The report, and the case's line in it. */
  file: string;
  line: number;
}

/** The name of the case that stands for a failure which the report records outside any case. */
export const WHOLE_SUITE = '(the suite itself)';
