import { memoize } from '../../../../model/memoize.ts';
import { Unresolved } from '../../unresolved/unresolved.ts';
import { Lines, splitLines, type WithLines } from '../lines.ts';
import { UNKNOWN, UNSET, type VariableValue } from './expand.ts';
import { imageOf, originsOf, partsOf } from './images.ts';
import { type Instruction, instructionOf, sourceOf, type Text } from './instruction.ts';
import { invalid, type Statement, statementOf, statementsOf } from './statements.ts';
import { readerOf } from '../placed-reader.ts';

/** What a stage has come to, and hands on to one that builds on it. */
interface State {
  variables: Map<string, VariableValue>;
  /** The names that `ENV` has set. */
  environment: Set<string>;
  user?: { name: Text; line: number } | undefined;
  /** What `ONBUILD` leaves for the next stage. */
  triggers: Statement[];
}

/** The arguments that the builder sets. */
const AUTOMATIC = /^(TARGET|BUILD)(PLATFORM|OS|OSVERSION|ARCH|VARIANT|STAGE)$/;

const known = (value: Text) => (value instanceof Unresolved ? UNKNOWN : value);

function apply(
  state: State,
  { keyword, variables, value, line }: Instruction,
  global: (name: string) => VariableValue,
) {
  // With a blank user, as from `ARG NAME=`, a container runs as root.
  if (keyword === 'USER') state.user = { name: value === '' ? 'root' : value, line };
  if (keyword !== 'ARG' && keyword !== 'ENV') return;
  for (const { name, value: given } of variables) {
    const next = given === undefined ? global(name) : known(given);
    const earlier = state.variables.get(name);
    if (next === UNSET && earlier !== undefined) continue;
    // Docker's builders disagree on whether an ARG replaces an ENV.
    const isDisputed = keyword === 'ARG' && state.environment.has(name) && next !== earlier;
    state.variables.set(name, isDisputed ? UNKNOWN : next);
    if (keyword === 'ENV') state.environment.add(name);
  }
}

/** The statements above the first `FROM`, and then those of each stage. */
function sections(statements: Statement[]): Statement[][] {
  const all: Statement[][] = [[]];
  for (const statement of statements) {
    if (statement.keyword === 'FROM') all.push([]);
    else if (all.length === 1 && statement.keyword !== 'ARG')
      throw invalid('only ARG may come before FROM', statement.line);
    all.at(-1)?.push(statement);
  }
  if (all.length === 1) throw invalid('it has no FROM', 1);
  return all;
}

function headOf({ args, line }: Instruction): { from: Text; name: string | undefined } {
  const [from = '', as, name] = args;
  if (args.length !== 1 && (args.length !== 3 || String(as).toUpperCase() !== 'AS')) {
    throw invalid('FROM takes an image, or an image with AS and a name', line);
  }
  if (from === '') throw invalid('the image of FROM is blank', line);
  return { from, name: name && sourceOf(name).toLowerCase() };
}

/** One `ENV` or `LABEL` often goes on over many lines, with a variable on each. */
function noteVariableLines(instructions: Instruction[], written: string[], lines: Lines): void {
  for (const [index, { line, variables }] of instructions.entries()) {
    const own = written.slice(line - 1, (instructions[index + 1]?.line ?? Infinity) - 1);
    for (const variable of variables) {
      const isSetBy = (word: string) => word.replaceAll('"', '').startsWith(`${variable.name}=`);
      const at = own.findIndex((text) => !/^\s*#/.test(text) && text.split(/\s+/).some(isSetBy));
      if (at > 0) lines.item(variable, line + at);
    }
  }
}

function parse(text: string, file: string): WithLines {
  const { statements, escape } = statementsOf(text);
  const [preamble = [], ...bodies] = sections(statements);
  const lines = new Lines();
  const globals: State = { variables: new Map(), environment: new Set(), triggers: [] };
  const global = (name: string) => globals.variables.get(name) ?? (AUTOMATIC.test(name) ? UNKNOWN : UNSET);
  const states = new Map<string, State>();

  function run(statement: Statement, owner: string, state: State): Instruction {
    const lookUp = state === globals ? global : (name: string) => state.variables.get(name) ?? UNKNOWN;
    const instruction = lines.item(instructionOf(statement, owner, { lookUp, escape }), statement.line);
    apply(state, instruction, global);
    if (statement.keyword !== 'ONBUILD') return instruction;
    const trigger = statementOf(statement.rest, statement.line);
    state.triggers.push(trigger);
    if (/^(ARG|ENV)$/.test(trigger.keyword)) {
      instruction.variables = instructionOf(trigger, `${owner} ONBUILD`, { lookUp, escape }).variables;
    }
    return instruction;
  }

  function stageOf([opening, ...body]: Statement[], isLast: boolean) {
    const { line } = opening as Statement;
    const { from, name } = headOf(run(opening as Statement, file, globals));
    if (name && states.has(name)) throw invalid('two stages have one name', line);
    const id = `${file} ${name ?? (isLast ? 'final stage' : `stage from ${partsOf(sourceOf(from)).name}`)}`;
    const parent = typeof from === 'string' ? states.get(from.toLowerCase()) : undefined;
    const state: State = {
      variables: new Map(parent?.variables),
      environment: new Set(parent?.environment),
      user: parent?.user,
      triggers: [],
    };
    for (const trigger of parent?.triggers ?? []) run(trigger, id, state);
    const instructions = [run(opening as Statement, id, globals), ...body.map((one) => run(one, id, state))];
    if (name) states.set(name, state);
    const why = 'no USER sets it, so it is whatever the base image has';
    const user = state.user?.name ?? (from === 'scratch' ? 'root' : new Unresolved('', { why, line, name: 'USER' }));
    const stage = lines.item({ id, name, from, instructions, user, setsUser: state.user !== undefined }, line);
    lines.key(stage, 'user', state.user?.line ?? line);
    return stage;
  }

  const above = preamble.map((statement) => run(statement, file, globals));
  const stages = bodies.map((body, at) => stageOf(body, at === bodies.length - 1));
  const allNames = new Set(states.keys());
  const earlierNames = new Set<string | undefined>();
  const images = stages.flatMap(({ id, name, from, instructions }) => {
    const used = instructions.flatMap((instruction, at) => {
      // FROM can name only an earlier stage. COPY can name any, also by its number.
      const isOwn = (origin: string) =>
        origin === 'scratch' || (at === 0 ? earlierNames.has(origin) : allNames.has(origin) || /^\d+$/.test(origin));
      return (at === 0 ? [from] : originsOf(instruction))
        .filter((origin) => !isOwn(sourceOf(origin).toLowerCase()))
        .map((origin) => lines.item(imageOf(origin, id), instruction.line));
    });
    earlierNames.add(name);
    return used;
  });
  const instructions = [...above, ...stages.flatMap((stage) => stage.instructions)];
  const placed = lines.placed({ stages, final: stages.at(-1), instructions, images });
  const placeVariables = memoize(() => noteVariableLines(instructions, splitLines(text), lines));
  return {
    value: placed.value,
    lineOf(keys) {
      placeVariables(undefined);
      return placed.lineOf(keys);
    },
  };
}

export const dockerfile = readerOf({ parse, lacking: () => undefined });
