import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import path from 'node:path';
import type { Need } from '../../../model/check.ts';
import { opensSockets, startsPrograms } from '../driver.ts';
import { outermost } from '../../../platform/paths.ts';

const LIBRARIES = ['/usr/lib', '/usr/lib64', '/lib', '/lib64', '/etc/ld.so.cache', '/usr/share/nodejs'];
const PROGRAMS = [
  ...['/usr/bin', '/usr/sbin', '/usr/libexec', '/usr/share', '/usr/include', '/usr/local', '/bin', '/sbin'],
  ...['/etc/alternatives', '/etc/passwd', '/etc/group', '/etc/os-release', '/etc/fonts', '/nix/store'],
];
const NAMES = ['/etc/hosts', '/etc/nsswitch.conf'];
const TRUST = [
  '/etc/ssl/certs',
  '/etc/ssl/cert.pem',
  '/etc/ssl/openssl.cnf',
  '/etc/pki/ca-trust',
  '/etc/pki/tls/certs',
];
const BROWSER = ['/etc/chromium', '/etc/chromium.d', '/var/cache/fontconfig'];

/** Folders of the libraries that this Node has loaded; a build from conda or Nix brings its own. */
function nodeLibraries(): string[] {
  const loaded = readFileSync('/proc/self/maps', 'utf8').match(/\/.*\/lib(64)?\/[^/\n]*\.so[.\d]*$/gm) ?? [];
  return loaded.map((file) => path.dirname(file));
}

/** npm, where it is installed beside this Node. */
export const npmFolder = path.resolve(process.execPath, '../../lib/node_modules/npm');

/** The parts of the host's system that those needs call for. With no needs there is no program but Node. */
export function systemPaths(needs: Need[]): string[] {
  const javaSettings = () =>
    readdirSync('/etc')
      .filter((name) => /^java\b/.test(name))
      .map((name) => `/etc/${name}`);
  const wanted = [
    ...LIBRARIES,
    ...(startsPrograms(needs) ? [...PROGRAMS, ...javaSettings(), npmFolder] : []),
    ...(opensSockets(needs) ? NAMES : []),
    ...(needs.includes('network') ? ['/etc/resolv.conf', ...TRUST] : []),
    ...(needs.includes('browser') ? BROWSER : []),
    ...nodeLibraries(),
    process.execPath,
  ];
  return outermost(wanted.filter((file) => existsSync(file)));
}

/** Where a folder such as /lib is a link into /usr, what it points at. */
export const mergedTarget = (file: string): string | undefined =>
  path.dirname(file) === '/' && lstatSync(file).isSymbolicLink() ? readlinkSync(file) : undefined;
