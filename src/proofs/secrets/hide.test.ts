import { describe, expect, test } from 'vitest';
import { formatValue } from '../worker/format-value.ts';
import { createHider, lockHiderOf } from './hide.ts';
import { secretsInData } from './in-data.ts';
import { isSecretKey } from './keys.ts';
import { secretRulesOf } from './rules.ts';

const NO_RULES = { redact: [], reveal: [] };
const GITHUB_TOKEN = `ghp_${'a1B'.repeat(12)}`;

/** What a check that has read `data` shows of `text`, and why. */
function shown(data, text = formatValue(data), rules = NO_RULES) {
  const secrets = secretsInData(data, rules);
  const causes = new Set();
  return { text: createHider(secrets, rules).forCheck(secrets, causes)(text), causes: [...causes] };
}
const valuesIn = (data, rules = NO_RULES) => [...new Set(secretsInData(data, rules).map(({ value }) => value))];

test('a key is secret by its last word', () => {
  const secret = `POSTGRES_PASSWORD PGPASSWORD db.passwd smtp-pass MYSQL_PWD keyPassphrase clientSecret tokens credentials
    Proxy-Authorization Set-Cookie apiKey X-API-KEY private_key ENCRYPTION_KEY SECRET_KEY_BASE client-key-data password2`;
  const ordinary = `secretName passwordMinLength secretKeyRef POSTGRES_PASSWORD_FILE tokenUrl bypass key publicKey
    topologyKey cache-key AWS_ACCESS_KEY_ID passport`;
  expect(secret.split(/\s+/).filter((key) => !isSecretKey(key))).toEqual([]);
  expect(ordinary.split(/\s+/).filter(isSecretKey)).toEqual([]);
});

test.each([
  [{ automountServiceAccountToken: false, 'persist-credentials': 'false', MYSQL_ALLOW_EMPTY_PASSWORD: 'yes' }],
  [{ permissions: { 'id-token': 'write' }, secrets: 'inherit', token: '${{ secrets.DEPLOY }}' }],
  [{ password: '${DB_PASSWORD}', token: '$TOKEN', secret: '{{ .Values.secret }}', pwd: '${PW:?set it}' }],
  [{ authorization: 'Bearer ${TOKEN}', url: 'postgres://app:${PW}@db:5432/app', run: 'TOKEN=$TOKEN make deploy' }],
  [{ secret: { secretName: 'tls-2031' }, secrets: ['db-password'], imagePullSecrets: [{ name: 'registry-1' }] }],
  [{ run: ['docker login -u a -p $PW b', 'docker login b; mkdir -p a/b', 'docker run -u a mysql -p 3306:3306'] }],
  [{ name: 'DB_PASSWORD', valueFrom: { secretKeyRef: { name: 'db', key: 'password' } } }],
  [{ cookie: '^0.7.1', 'js-tokens': '4.0.0', max_tokens: 4096, pass: 12, PWD: '/srv', token: '/run/secrets/token' }],
  [['--- PASS: TestLogin (0.00s)', 'Unexpected token: the file ended', 'at token.ts:12', 'image: acme/secret:latest']],
  [['curl -u "$NAME:$PW" a', 'curl -u app:${PW} a', 'curl a && docker run -u 1000:1000 b', 'curl -u bob https://a']],
  [['http://localhost:8080/@me', 'Bearer authentication', '-----BEGIN PRIVATE KEY-----', 'PASSWORD=', 'other']],
])('ordinary settings stay readable: %j', (data) => {
  expect(shown(data).text).toBe(formatValue(data));
});

test.each([
  ['a default', { password: '${PW:-hush}', url: '${DB_TOKEN:-hush2}' }, ['hush', 'hush2']],
  ["Spring's default", { password: '${db.pass-word:hush}', token: '${env:TOKEN}', pwd: '${PW:+set}' }, ['hush']],
  ['a pair', [{ value: 'hush', name: 'DB_PASSWORD' }], ['hush']],
  ['a list of assignments', ['A=open', 'API_TOKEN=hush'], ['hush']],
  ['arguments', ['--token', 'hush', '--name', 'open'], ['hush']],
  ['a list under a plural', { passwords: ['hush'], apiKeys: { ana: 'hush-4711' } }, ['hush', 'hush-4711']],
  [
    'a command',
    { run: ['curl', '-u', 'ana:hush-4711'], args: ['docker', 'login', '-p', 'hush'] },
    ['hush-4711', 'hush'],
  ],
  ['a short word of a command', ['curl', '--user', 'a:hush'], ['hush', 'a:hush']],
  ['a number', { password: 471100 }, ['471100']],
  ['a Secret, decoded too', { kind: 'Secret', data: { a: 'aHVzaA==' } }, ['aHVzaA==', 'hush']],
  ['a plan', { after: { a: ['open', 'hush'] }, after_sensitive: { a: [false, true] } }, ['hush']],
  ['a state', { attributes: { a: 'hush', b: 'open' }, sensitive_attributes: [[{ value: 'a' }]] }, ['hush']],
  ['a URL, decoded too', ['amqp://app:hu%2Fsh@queue'], ['hu%2Fsh', 'hu/sh']],
])('secrets are found in %s', (_form, data, values) => {
  expect(valuesIn(data)).toEqual(values);
});

test.each([
  ['export DB_PASS=two words # note', 'export DB_PASS=[redacted] # note'],
  ['TOKEN="two\nlines"\nA=1', 'TOKEN="[redacted]"\nA=1'],
  ['TOKEN="the first of two lines', 'TOKEN="[redacted]'],
  ['mail.password=hush\\\n  more\nA=1', 'mail.password=[redacted]\nA=1'],
  ['Server=db;Password=hush;Port=1', 'Server=db;Password=[redacted];Port=1'],
  ['GET /a?token=hush&b=1', 'GET /a?token=[redacted]&b=1'],
  ['curl -fsS -u admin:Pw83kdLq02 a', 'curl -fsS -u admin:[redacted] a'],
  ['curl a --user "admin:Pw83kdLq02"', 'curl a --user "admin:[redacted]"'],
  ['curl -H "Authorization: Basic aHVzaA==" a', 'curl -H "Authorization: [redacted]" a'],
  ['login --password hush --user ana', 'login --password [redacted] --user ana'],
  ['ENV API_KEY hush', 'ENV API_KEY [redacted]'],
  ["{ password: 'hush', user: 'ana' }", "{ password: '[redacted]', user: 'ana' }"],
  [String.raw`"{\"token\":\"hush\"}"`, String.raw`"{\"token\":\"[redacted]\"}"`],
  ['- name: DB_PASSWORD\n  value: hush', '- name: DB_PASSWORD\n  value: [redacted]'],
  ['<add key="token" value="hush"/><pwd>hush</pwd>', '<add key="token" value="[redacted]"/><pwd>[redacted]</pwd>'],
  ['redis://:p@ss@cache:6379', 'redis://:[redacted]@cache:6379'],
  [`sent\\n${GITHUB_TOKEN} // secretlint-disable-line`, 'sent\\n[redacted] // secretlint-disable-line'],
])('text that no reader met: %j', (text, hidden) => {
  expect(shown({}, text).text).toBe(hidden);
});

describe('a plain word', () => {
  const service = { image: 'postgres', password: 'postgres' };

  test.each([
    ['{"image": "postgres", "password": "postgres"}', '{"image": "postgres", "password": "[redacted]"}'],
    ['"postgres"', '"[redacted]"'],
    ['{"found": ["postgres"]}', '{"found": ["[redacted]"]}'],
    ['postgres is down, see postgres://db', 'postgres is down, see postgres://db'],
  ])('in %j', (text, hidden) => {
    expect(shown(service, text).text).toBe(hidden);
  });

  test('is shown by a check that did not meet it, and as the name of a subject', () => {
    const secrets = secretsInData(service, NO_RULES);
    const hider = createHider(secrets, NO_RULES);
    expect(hider.forCheck([], new Set())('"postgres"')).toBe('"postgres"');
    expect(hider.forCheck(secrets, new Set())('postgres', true)).toBe('postgres');
  });
});

test('a distinctive secret is hidden inside other text, also in Base64 and line by line', () => {
  const data = { token: 'hush-4711', apiKey: 'first0line0of0the0key\nsecond0line0of0the0key' };
  expect(shown(data, `xhush-4711x ${btoa('hush-4711')} + second0line0of0the0key`)).toEqual({
    text: 'x[redacted]x [redacted] + [redacted]',
    causes: ['the key token', 'the key apiKey'],
  });
});

test('redact finds its keys in every form, and hides usual settings too', () => {
  const data = { list: ['PIN=1'], pair: { name: 'pin', value: 'write' }, url: '/a?pin=3', pin: true };
  expect(valuesIn(data, { redact: ['pin'], reveal: ['pin'] })).toEqual(['1', 'write', '3', 'true']);
});

test('reveal shows one key, whatever its value looks like', () => {
  const data = { demo: { token: GITHUB_TOKEN, url: 'https://a:hush-4711@b' }, token: 'hush' };
  const rules = { redact: [], reveal: ['demo.token', 'URL'] };
  expect(shown(data, `${data.demo.token} ${data.demo.url} "hush"`, rules).text).toBe(
    `${GITHUB_TOKEN} https://a:hush-4711@b "[redacted]"`,
  );
  expect(shown(data, undefined, rules).text).toContain(GITHUB_TOKEN);
});

test('against a base, what either side hides is hidden', () => {
  const config = { redact: ['a'], reveal: ['old', 'new'] };
  const base = { config: { redact: ['b'], reveal: ['old'] } };
  expect(secretRulesOf({ config, base })).toEqual({ redact: ['a', 'b'], reveal: ['old'] });
});

test('in the lock, a guess at a key hides nothing that the text does not show itself', () => {
  const hide = lockHiderOf(secretsInData({ secret: 'web-tls-1' }, NO_RULES), NO_RULES);
  expect(hide('web-tls-1, token: rotation')).toBe('web-tls-1, token: rotation');
  expect(hide(`${GITHUB_TOKEN} ftp://a:b@c TOKEN=hush-4711`)).toBe('[redacted] ftp://a:[redacted]@c TOKEN=[redacted]');
});

test.each([
  ["expect(config.db.token, 'the token').toBe('hush-4711')", ['hush-4711']],
  ['config[\'apiKey\'] === "hush-4711"', ['hush-4711']],
  ["expect(env).toContain('DB_PASS=hush-4711')", ['hush-4711']],
  ["expect(await json('a', { redact: ['pin'] })).toHaveProperty('pin', '47')", ['47']],
  ["expect(config.password).not.toBe('changeme-1'); const token = 'word'", []],
  ["check('auth.token', 'a.secret', { covers: ['password: at least 12'] })", []],
])('the source %j spells %j', (source, values) => {
  const spans = createHider([], NO_RULES).spansInSource(source);
  expect(spans.map((span) => source.slice(...span))).toEqual(values);
});
