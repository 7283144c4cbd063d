import type { Span } from '../../model/redaction.ts';
import type { Secret } from '../../model/secret.ts';
import { literalsOf } from './values.ts';
import { attempt } from '../../model/attempt.ts';

/** A secret, with its place in the text that was searched. */
export interface Sighting extends Secret {
  span: Span;
}

interface Shape {
  cause: string;
  /** Its first group is the secret. */
  pattern: RegExp;
  valuesOf(text: string): string[];
}

const percentDecoded = (text: string) => attempt(() => decodeURIComponent(text)) ?? text;

const SHAPES: Shape[] = [
  {
    cause: 'a private key',
    // Up to its last line or, where it was cut short, for as long as Base64 follows.
    pattern:
      /-----BEGIN [A-Z\d ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\+[nr])*((?=[\w+/'])[^]{1,20000}?(?=(?:\s|\\+[nr])*-----END )|(?:[\w+/=]{16,}(?:\s|\\+[nr])*)+[\w+/=]*)/dg,
    valuesOf: (body) => (/[A-Za-z\d+/]{8}/.test(body) ? [body] : []),
  },
  {
    cause: 'a password in a URL',
    pattern: /:\/\/[^\s:@/"']{0,256}:(?!\d+[/?#])([^\s"'<>@]{1,512}(?:@[^\s"'<>@/,]{0,256}(?=@)){0,4})@/dg,
    valuesOf: (password) => literalsOf(password).flatMap((one) => [...new Set([one, percentDecoded(one)])]),
  },
  {
    cause: 'a password given to curl',
    pattern:
      /\bcurl\s(?:\\\r?\n|[^\n;&|]){0,1000}?(?<=\s)(?:-[a-zA-Z]*[uU]\s*|--(?:proxy-)?user[\s=]+)["']?[^\s:"'-][^\s:"']{0,256}:([^\s"';&|]{1,512})/dg,
    valuesOf: literalsOf,
  },
  {
    cause: 'a password given to chpasswd',
    pattern: /\becho +["']?[\w${}.-]{1,64}:([^\s"'|]{1,512})["']? *\| *(?:sudo +)?chpasswd\b/dg,
    valuesOf: literalsOf,
  },
  {
    cause: 'a password given with -p',
    pattern:
      /\b(?:(?:sshpass|(?:docker|podman|registry|az) +login\b[^\n;&|]{0,300}?) +-p +|(?:mysql|mariadb)\w*(?: [^\n;&|]{0,300}?)? -u[^\n;&|]{1,300}? -p)["']?([^\s"';&|]{1,512})/dg,
    valuesOf: (password) => (password.startsWith('$') ? [] : literalsOf(password)),
  },
  {
    cause: 'a bearer token',
    pattern: /\bBearer[ \t]+([\w.~+/-]{7,}[\w~+/-]=*)/dgi,
    valuesOf: (token) => (/\d|[a-z][A-Z]|[A-Z]{2}[a-z]|[a-z]{20}/.test(token) ? [token] : []),
  },
  {
    cause: 'a JSON Web Token',
    pattern: /(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]+)/dg,
    valuesOf: (token) => [token],
  },
];

const HINT = /PRIVATE KEY|:\/\/[^\s/]{0,256}:|bearer|eyJ|curl\s|chpasswd| -p/i;

/** The secrets that show what they are, with no key beside them. Services' tokens are left to `tokens.ts`. */
export function shapesIn(text: string): Sighting[] {
  if (!HINT.test(text)) return [];
  return SHAPES.flatMap(({ cause, pattern, valuesOf }) =>
    [...text.matchAll(pattern)].flatMap((match) => {
      const span = match.indices?.[1] as Span;
      return valuesOf(match[1] ?? '').map((value): Sighting => ({ value, origin: 'shape', cause, span }));
    }),
  );
}
