import { memoize } from '../../../model/memoize.ts';
import type { WorkerSetup } from '../../../model/worker-protocol.ts';
import { pathWithin } from '../../../platform/paths.ts';
import { moduleAt } from '../stack.ts';

/** What a check file has imported so far. */
export interface Imports {
  imported: Set<string>;
  hasPackage: boolean;
}

const patternOf = memoize((source: string) => new RegExp(source, 'i'));

/** Gathers the files that turn out to be part of a check's proof while it runs. */
export class UsedProof {
  readonly files = new Set<string>();
  private readonly root: string;
  private readonly checkFile: string;
  private readonly imports: Imports;
  private readonly include: RegExp[];
  private readonly exclude: RegExp[];
  private importsSeen = 0;
  private hasOtherModule = false;

  constructor({ view, proofs }: WorkerSetup, checkFile: string, imports: Imports) {
    this.imports = imports;
    this.root = view.root;
    this.checkFile = checkFile;
    this.include = proofs.include.map(patternOf);
    this.exclude = proofs.exclude.map(patternOf);
  }

  /** Takes a project path. */
  matches(file: string): boolean {
    return this.include.some((pattern) => pattern.test(file)) && !this.exclude.some((pattern) => pattern.test(file));
  }

  isUnderProofs(absolute: string): boolean {
    const file = pathWithin(this.root, absolute);
    return file !== undefined && this.matches(file);
  }

  /** Whether an assertion can come from other code than that under `proofs`. If not, no stack need be looked at. */
  get mayReachOut(): boolean {
    const { imported, hasPackage } = this.imports;
    if (this.importsSeen < imported.size) {
      this.importsSeen = imported.size;
      this.hasOtherModule = [...imported].some((file) => !this.matches(file));
    }
    return hasPackage || this.hasOtherModule;
  }

  /** A member of an archive goes with its archive, which was read first. */
  sawRead(file: string): void {
    if (this.matches(file) && !file.includes('!/')) this.files.add(file);
  }

  /**
   * Takes the calls that led to an assertion or a declaration, innermost first. Those up to the check's own code are
   * proof. Code that only calls back into the check, as the product under test may, is not.
   */
  sawCalls(sites: NodeJS.CallSite[]): void {
    for (const site of sites) {
      const file = moduleAt(this.root, site.getFileName() ?? '');
      if (file === this.checkFile || (file !== undefined && this.matches(file))) return;
      if (file !== undefined) this.files.add(file);
    }
  }
}
