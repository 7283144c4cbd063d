import { existsSync, readdirSync } from 'node:fs';
import os from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { Sample } from './measure.ts';
import { FORMATS, type Format, upheldProject, writeFiles } from './projects.ts';
import { generateSpec } from './spec.ts';
import { type Subject, subjectsFor } from './subjects.ts';
import { subjectTable, targetTable } from './tables.ts';
import { subjectsOf, TARGETS } from './targets.ts';
import { removeWorkspaces } from './workspace.ts';

interface Options {
  rows?: string[];
  size: number;
  repeats: number;
  seed: number;
  peers: boolean;
  write?: string;
  format: Format;
  checks?: true;
}

function positive(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

async function benchmark({ rows, size, repeats, seed, peers }: Options): Promise<void> {
  const targets = TARGETS.filter(({ row }) => rows?.includes(row) ?? true);
  const wanted = targets
    .flatMap(subjectsOf)
    .filter((subject) => peers || !/^(Antora|Starlight|conftest)/.test(subject));
  const samples = new Map<Subject, Sample[]>(wanted.map((subject) => [subject, []]));
  const subjects = subjectsFor(size, seed);
  // Subjects take turns, so that a busy spell on the machine slows them alike.
  for (let round = 1; round <= repeats; round++) {
    for (const [subject, runs] of samples) {
      const sample = await subjects[subject]();
      runs.push(sample);
      console.error(`${round}/${repeats}  ${subject}: ${sample.seconds.toFixed(2)} s`);
    }
  }
  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GB`;
  const machine = `${os.availableParallelism()} cores (${os.cpus()[0]?.model}), ${memory}, ${os.type()}`;
  console.log(`\n${size} requirements, medians of ${repeats}, on ${machine}, Node ${process.version}\n`);
  console.log(`${subjectTable(samples)}\n\n${targetTable(targets, samples)}`);
}

const program = new Command('npm run bench --')
  .description('Time Upheld, Antora and Starlight on the same generated spec.')
  .addOption(new Option('--rows <name...>', 'run only these').choices([...new Set(TARGETS.map(({ row }) => row))]))
  .option('--size <count>', 'requirements', positive, 10_000)
  .option('--repeats <count>', 'runs of each subject', positive, 3)
  .option('--seed <number>', 'of the generator', positive, 1)
  .option('--no-peers', 'time only Upheld')
  .option('--write <folder>', 'only write the Upheld project, into a new folder')
  .addOption(new Option('--format <format>', 'with --write').choices(FORMATS).default('md'))
  .option('--checks', 'with --write: add a check for each requirement')
  .parse();
const options = program.opts<Options>();

if (options.write) {
  if (existsSync(options.write) && readdirSync(options.write).length) program.error(`${options.write} is not empty.`);
  writeFiles(options.write, upheldProject(generateSpec(options.size, options.seed), options.format, !!options.checks));
} else {
  process.once('exit', removeWorkspaces).once('SIGINT', () => process.exit(130));
  await benchmark(options);
}
