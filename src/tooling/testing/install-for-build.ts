// Installs what Upheld's own checks run on. Without it they are blocked, and the build cannot tell whether its gate holds.
import { installForOwnChecks } from './install-programs.ts';

installForOwnChecks();
