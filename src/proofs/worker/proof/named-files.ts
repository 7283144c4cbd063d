import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { attempt } from '../../../model/attempt.ts';
import { pathWithin } from '../../../platform/paths.ts';

const MOST_FILES = 200;
const LARGEST_SCRIPT = 2 ** 20;
const WORD = /[\p{L}\p{N}_.@/\\-]+/gu;
/** Where each of these programs looks up what to run. */
const RECIPES: Record<string, string> = {
  npm: 'package.json',
  pnpm: 'package.json',
  yarn: 'package.json',
  make: 'Makefile',
  just: 'justfile',
};

const statOf = (file: string) => attempt(() => statSync(file));

function wordsIn(file: string): string[] {
  const stats = statOf(file);
  return stats?.isFile() && stats.size <= LARGEST_SCRIPT ? (readFileSync(file, 'utf8').match(WORD) ?? []) : [];
}

const entriesOf = (folder: string) => readdirSync(folder).map((name) => path.join(folder, name));

interface Command {
  root: string;
  /** The folder that it runs in. */
  folder: string;
  words: string[];
}

/**
 * The project files that a command names, also by way of the scripts under `proofs` that it leads to. What a program
 * opens cannot be seen, so names are the best guide.
 */
export function filesNamedBy({ root, folder, words }: Command, isProof: (file: string) => boolean) {
  const proof = new Set<string>();
  const evidence = new Set<string>();

  function visit(target: string): void {
    const file = pathWithin(root, target);
    const stats = file && proof.size < MOST_FILES && !proof.has(file) && statOf(target);
    if (!stats) return;
    if (stats.isDirectory()) {
      // A folder of rules counts, but not the whole of `proofs`, which a script names to find its neighbours.
      if (isProof(`${file}/rule`) && file.includes('/')) for (const entry of entriesOf(target)) visit(entry);
    } else if (!isProof(file)) evidence.add(file);
    else {
      proof.add(file);
      const written = new Set(wordsIn(target));
      for (const word of written) visit(path.resolve(folder, word));
      const names = new Set([...written].map((word) => path.basename(word)));
      for (const neighbour of entriesOf(path.dirname(target))) {
        const { base, name } = path.parse(neighbour);
        if ((names.has(base) || names.has(name)) && statOf(neighbour)?.isFile()) visit(neighbour);
      }
    }
  }

  const recipe = Object.hasOwn(RECIPES, words[0] ?? '') && RECIPES[words[0] as string];
  const inRecipe = recipe ? wordsIn(path.join(folder, recipe)) : [];
  for (const word of [...words, ...words.flatMap((one) => one.match(WORD) ?? [])]) visit(path.resolve(folder, word));
  for (const target of inRecipe.map((word) => path.resolve(folder, word))) {
    if (isProof(pathWithin(root, target) ?? '')) visit(target);
  }
  return { proof: [...proof], evidence: [...evidence] };
}
