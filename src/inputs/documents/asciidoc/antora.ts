import path from 'node:path';
import { problem, Refusal } from '../../../model/diagnostic.ts';
import type { Source } from '../source.ts';
import type { Attributes } from './read-asciidoc.ts';

/** A component of Antora: a folder with `antora.yml` and `modules/`. */
export interface Component {
  name: string;
  folder: string;
}

interface Descriptor {
  name?: string;
  version?: string;
  asciidoc?: { attributes?: object };
}

const LAYOUT = /^(?:(.*)\/)?modules\/([^/]+)\/(?:(pages|partials|examples)\/.+|[^/]+)$/;
const RESOURCE =
  /^(?:[^@:$/]+@)?(?:(?:([^:$/]+):)?([^:$/]*):)?(?:(page|partial|example|image|attachment)\$\/?)?([^:]+)$/;

/** The component that a file lies in, and the attributes that Antora would give it. */
export async function componentOf(
  file: string,
  read: (file: string) => Source,
): Promise<{ component?: Component; attributes: Attributes }> {
  const [whole, folder = '.', module = ''] = LAYOUT.exec(file) ?? [];
  const descriptor = path.posix.join(folder, 'antora.yml');
  const { text, fault } = whole ? read(descriptor) : {};
  if (fault && fault.code !== 'unreadable-file') throw new Refusal(fault);
  if (text === undefined) return { attributes: {} };
  const document = (await import('../yaml.bundle.ts')).parseDocument(text, { schema: 'failsafe' });
  const [error] = document.errors;
  if (error) {
    const message = `${descriptor} is not valid YAML: ${error.message.split('\n')[0]}`;
    const at = { file: descriptor, line: error.linePos?.[0].line ?? 1 };
    throw new Refusal(problem('unparsable-document', message, 'Correct it; its pages cannot be read without it.', at));
  }
  const { name, version, asciidoc } = (document.toJS() ?? {}) as Descriptor;
  const own = Object.entries(asciidoc?.attributes ?? {}).flatMap(([key, value]) =>
    typeof value === 'string' ? [[key, /^(?:false|null|~)$/.test(value) ? false : value]] : [],
  );
  const attributes = {
    partialsdir: 'partial$',
    examplesdir: 'example$',
    'page-module': module,
    'page-component-name': String(name),
    'page-component-version': version ?? '',
    'site-gen-antora': '',
    ...(Object.fromEntries(own) as Attributes),
  };
  return { component: { name: String(name), folder }, attributes };
}

/** The project path of a resource ID such as `ops:partial$stop.adoc`, as written in `from`, a file of `own`. */
export function resourcePath(
  id: string,
  family: string,
  from: string,
  own: Component,
  otherFolders?: Map<string, string>,
): string | undefined {
  const [, component = own.name, module, named = family, name] = RESOURCE.exec(id) ?? [];
  const [, , ownModule = 'ROOT', ownFamily = 'pages'] = LAYOUT.exec(from) ?? [];
  const folder = component === own.name ? own.folder : otherFolders?.get(component);
  if (name === undefined || folder === undefined) return undefined;
  const within = name.startsWith('./') ? path.posix.dirname(from.split(`/${ownModule}/${ownFamily}/`)[1] ?? '') : '';
  return path.posix.join(
    folder,
    'modules',
    module === undefined ? ownModule : module || 'ROOT',
    `${named}s`,
    within,
    name,
  );
}
