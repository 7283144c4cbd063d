import { type Dialect, TEMPLATE } from '../../formats/yaml/dialect.ts';
import { isValidYaml, type YamlFile } from '../../formats/yaml/reader.ts';
import { Unresolved } from '../../unresolved/unresolved.ts';

const HELM = /\{\{[^{}]*(?<![\w)])\.(Values|Release|Chart|Capabilities)\b/;
/** What ytt fills in stands in comments, so such a template is valid YAML with null in its place. */
const YTT = /^#@ ?load\(/m;
/** Braces where a key or a value would start. Inside a text they may be meant for Prometheus or Argo. */
const BARE_BRACES = /^[ \t]*(- +)?([\w./-]+: +)?\{[{%]/m;
/** One word with a blank that envsubst, Flux or Jinja would fill in, such as `web:${TAG}`. */
const PLACEHOLDER = /^[^\s{]*(\{\{[^{}\n]*\}\}|(?<=\$)\{[^{}\n]*\})\S*$|^\$[A-Z_]\w*$/;

export const DIALECT: Dialect = {
  name: 'kubernetes',
  version: 'go2',
  isFixed: true,
  whyUnknown(text) {
    if (!text.includes('{') && !text.startsWith('$')) return undefined;
    if (HELM.test(text)) return TEMPLATE;
    return PLACEHOLDER.test(text) ? 'it holds a placeholder; fill that in first' : undefined;
  },
};

export const unrendered = (file: string): string =>
  `the objects of the template ${file} (render it, as with helm template, and read the output)`;

export function holdsTemplate(value: unknown): boolean {
  if (value instanceof Unresolved) return value.details.why === TEMPLATE;
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsTemplate);
}

/** Whether a file is a template as a whole, and if so whether Kubernetes objects may come of it. */
export function templateKind(source: YamlFile, isInChart: () => boolean): 'manifest' | 'other' | undefined {
  const { text } = source;
  if (!/\{[{%]|#@/.test(text)) return undefined;
  if (YTT.test(text)) return /^kind:/m.test(text) ? 'manifest' : 'other';
  if (!/\{[{%]/.test(text)) return undefined;
  if (isInChart()) return 'manifest';
  const isHelm = HELM.test(text);
  if (!(isHelm || BARE_BRACES.test(text)) || isValidYaml(source, DIALECT)) return undefined;
  return isHelm || /^\s*kind:/m.test(text) ? 'manifest' : 'other';
}
