import { attempt } from '../../../model/attempt.ts';

export type Address = { kind: 'remote' | 'unsafe' } | { kind: 'project'; path: string; fragment: string };

function decode(text: string): string {
  if (!/[^ -$&-~]/.test(text)) return text;
  return attempt(() => decodeURIComponent(text).normalize('NFC')) ?? text;
}

export function parseAddress(href: string): Address {
  if (href.startsWith('#')) return { kind: 'project', path: '', fragment: decode(href.slice(1)) };
  if (/^(https?:|ftps?:|mailto:|tel:|ircs?:|xmpp:|\/\/)/i.test(href)) return { kind: 'remote' };
  if (/^\s*(javascript|vbscript|data|file|blob):/i.test(href)) return { kind: 'unsafe' };
  // Whatever else there is gets looked up in the project, so no other scheme reaches a page.
  const [, path = '', fragment = ''] = /^([^#?]*)[^#]*#?(.*)$/s.exec(href) ?? [];
  return { kind: 'project', path: decode(path), fragment: decode(fragment) };
}
