import type { ConventionSetting } from '../../../model/config.ts';
import { type Diagnostic, type Place, problem } from '../../../model/diagnostic.ts';
import { didYouMean } from '../../../model/nearest.ts';

/** For each convention, a quick sign that a text may use it. The most distinctive come first. */
export const SIGNS = {
  openspec: /^#+ Requirement:/m,
  'spec-kit': /[-*+.] +(?:\[.\] )?\*\*?N?FR-/,
  oft: /(?:^`?|\boft-sid=["']?)[a-z]+~[^~\s]+~\d/im,
  doorstop: /^---\n(?:.+\n)*?normative: (?:true|false)\n/,
  ogc: /^identifier::|^\[requirement\b.*\b(?:label|identifier)=/m,
  'ogc:tables': /\|\s*\*+Requirement\b[^|]*\|\s*\*+\/?req\//,
  anchor: /\[[#[](norm:|req[:_-])/i,
  heading: /^[#=]+ +(?:\d[\d.]* )?(?:(?:\S+ )?Requirement \S*\d|\[?[A-Z][\w.-]*\d)/m,
  table: /\|\s*\*\*?[\p{L}\d][^\s*]*\*/u,
};

export type ConventionName = Exclude<keyof typeof SIGNS, `${string}:${string}`> | 'sections';

export const isSections = (setting: ConventionSetting): boolean =>
  typeof setting === 'string' ? setting === 'sections' : 'sections' in setting;

export function splitConvention(setting: string): { name: string; argument: string } {
  const [name = '', ...rest] = setting.split(':');
  return { name, argument: rest.join(':') };
}

export function conventionFault(setting: ConventionSetting, at: Place): Diagnostic | undefined {
  if (typeof setting !== 'string') return undefined;
  const { name, argument } = splitConvention(setting);
  if (name === 'anchor') {
    const hint = 'Name the prefix of the anchors after a colon, as in anchor:norm:';
    return argument ? undefined : problem('unknown-convention', 'The convention "anchor" needs a prefix.', hint, at);
  }
  const names = [...Object.keys(SIGNS), 'heading:folder', 'sections'];
  if (names.includes(setting)) return undefined;
  const hint = didYouMean(setting, names, `The conventions are ${names.join(', ')}.`);
  return problem('unknown-convention', `There is no convention "${setting}".`, hint, at);
}

/** The settings that are worth trying on a text. */
export const conventionsSuggestedBy = (text: string): string[] =>
  Object.entries(SIGNS).flatMap(([name, sign]) => {
    const match = sign.exec(text);
    return match ? (match[1] ? `${name}:${match[1]}` : name) : [];
  });
