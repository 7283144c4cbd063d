import { zipSync } from 'fflate';

let count = 0;
/** Every planted secret holds "hush", and each is planted once, so that no place is covered by what another teaches. */
const long = () => `hush${++count}Qz7-vK`;
const short = () => `hush${++count}`;
const githubToken = () => `ghp_${long().replace('-', '').padEnd(36, 'x')}`;
const privateKey = () =>
  `-----BEGIN PRIVATE KEY-----\nMIIE${long().replace('-', '')}AAAAAAAA\n-----END PRIVATE KEY-----`;

/** Every form that a secret may have in structured data, beside one setting that must stay readable. */
const everyForm = () => ({
  open: 'shownopenly',
  db: { POSTGRES_PASSWORD: long(), pwd: short(), apiKey: long(), pin: long() },
  list: [`API_TOKEN=${long()}`, `DB_PASS=${short()}`, `PIN=${long()}`],
  pairs: [
    { name: 'CLIENT_SECRET', value: long() },
    { name: 'TOKEN', value: short() },
  ],
  fallback: { password: `\${PASSWORD:-${long()}}` },
  manifest: { kind: 'Secret', data: { one: btoa(long()) }, stringData: { two: long(), three: short() } },
  output: { value: long(), sensitive: true },
  shapes: [`postgres://app:${long()}@db/app`, `Bearer ${long()}`, githubToken(), privateKey()],
});

const toToml = (value) =>
  Array.isArray(value)
    ? `[${value.map(toToml).join(', ')}]`
    : typeof value === 'object'
      ? `{ ${Object.entries(value).map(([key, item]) => `${key} = ${toToml(item)}`)} }`
      : JSON.stringify(value);

const json = (data = everyForm()) => JSON.stringify(data);
const yaml = () =>
  Object.entries(everyForm())
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join('');
const csv = () => `user,Password,pin\nana,${long()},${long()}\nbo,${short()},${long()}\n`;
const settings = () => `DEBUG=false\nSTRIPE_SECRET_KEY=${long()}\nDB_PASS=${short()}\nURL=amqp://a:${long()}@q\n`;
const xml = () =>
  `<a token="${long()}"><password>${short()}</password><add key="ApiKey" value="${long()}"/>
  <property><name>db.password</name><value>${long()}</value></property></a>`;

const terraform = () => `variable "db_password" { default = "${long()}" }
variable "seed" {
  default   = "${long()}"
  sensitive = true
}
resource "database" "main" {
  password = "${short()}"
  token    = var.live ? "${long()}" : null
  url      = "mysql://app:${long()}@\${var.host}/app"
}
`;
const dockerfile = () => `FROM alpine
ARG NPM_TOKEN=${long()}
ENV DB_PASSWORD ${long()}
ENV MODE=live API_KEY="${long()}" PASS=${short()}
RUN login --password ${long()} && fetch https://a:${long()}@b/c
RUN echo 'root:${long()}' | chpasswd && docker login -u a -p ${long()} b && mysql -uroot -p${long()} app
CMD ["serve", "--token", "${long()}"]
`;

const manifests = () => `apiVersion: v1
kind: Secret
metadata: { name: db }
data: { one: ${btoa(long())} }
stringData:
  two: ${short()}
  three: |
    ${long()}
    ${long()}
---
apiVersion: v1
kind: SecretList
items: [{ metadata: { name: listed }, stringData: { four: ${long()} } }]
---
apiVersion: v1
kind: Pod
metadata: { name: web }
spec:
  containers:
    - name: app
      args: [--token, ${long()}, --password=${short()}]
      env: [{ name: DB_PASSWORD, value: ${short()} }, { name: URL, value: 'redis://:${long()}@cache' }]
`;
const compose = () => `services:
  db:
    command: serve --requirepass ${long()}
    environment: [POSTGRES_PASSWORD=${short()}, 'API_TOKEN=\${TOKEN:-${long()}}', PIN=${long()}]
  web:
    build: { args: { NPM_TOKEN: ${long()} } }
    environment: { SECRET_KEY_BASE: ${long()}, DB_PASS: '${short()}$$x' }
`;
const workflow = () => `on: push
env: { DEPLOY_TOKEN: ${long()} }
jobs:
  deploy:
    container: { image: a, credentials: { username: a, password: ${short()} } }
    steps:
      - { uses: a/b@v1, with: { api-key: ${long()} } }
      - run: TOKEN=${long()} make deploy
      - run: 'curl -H "Authorization: Bearer ${long()}" https://a'
`;

export const testReport = (id) => `<testsuite>
  <properties><property name="token" value="${long()}"/></properties>
  <testcase name="[${id}] sends ${githubToken()}">
    <failure message="refused hush${count - 1}Qz7-vK at ftp://a:${short()}@b with password=${long()}"/>
  </testcase>
  <testcase name="[${id}] waits"><skipped message="no Bearer ${long()}"/></testcase>
</testsuite>`;

/** Each source: a file, what it holds, and how a check reads it, given as `file`. */
export const plantedSources = () => [
  ['a.json', json(), 't.evidence.json(file)'],
  ['a.yaml', yaml(), 't.evidence.yaml(file)'],
  ['many.yaml', `${yaml()}---\n${yaml()}`, 't.evidence.yamlDocuments(file)'],
  ['a.toml', `all = ${toToml(everyForm())}`, 't.evidence.toml(file)'],
  ['a.csv', csv(), 't.evidence.csv(file)'],
  ['a.xml', xml(), 't.evidence.xml(file)'],
  ['cases.xml', testReport('other'), 't.evidence.junit(file)'],
  [
    'a.sarif',
    json({
      version: '2.1.0',
      runs: [{ tool: { driver: { name: 'a' } }, results: [{ ruleId: 'r', message: { text: `token=${long()}` } }] }],
    }),
    't.evidence.sarif(file)',
  ],
  [
    'sbom.json',
    json({ spdxVersion: 'SPDX-2.3', packages: [{ name: `https://a:${long()}@b/c` }] }),
    't.evidence.sbom(file)',
  ],
  ['a.jsonl', `${json()}\n${json()}\n`, 't.evidence.jsonLines(file)'],
  ['a.ini', `[db]\npassword = ${long()}\npwd = ${short()}\n`, 't.evidence.ini(file)'],
  ['prod.env', `${settings()}TOKEN=\${TOKEN:-${long()}}\n`, 't.evidence.dotenv(file)'],
  [
    'a.properties',
    `db.password ${long()}\nmail.pass: ${short()}\ntoken=\${TOKEN:${long()}}\n`,
    't.evidence.properties(file)',
  ],
  ['a.tf', terraform(), 't.evidence.hcl(file)'],
  ['Dockerfile', dockerfile(), 't.evidence.dockerfile(file)'],
  ['pods.yaml', manifests(), 't.evidence.kubernetes(file)'],
  ['compose.yaml', compose(), 't.evidence.compose(file)'],
  ['ci.yaml', workflow(), 't.evidence.workflows(file)'],
  ['rendered.yaml', yaml(), "t.evidence.of('rendered.yaml', fs.readFileSync(file, 'utf8')).yaml('rendered.yaml')"],
  ['text.env', settings(), 't.evidence.text(file)'],
  ['text.yaml', yaml(), 't.evidence.text(file)'],
  ['text.csv', csv(), 't.evidence.text(file)'],
  ['text.xml', xml(), 't.evidence.text(file)'],
  ['text.pem', privateKey(), 't.evidence.text(file)'],
  ['bytes.json', json(), 't.evidence.bytes(file).then((bytes) => JSON.parse(Buffer.from(bytes)))'],
  ['a.zip', zipSync({ 'in.json': Buffer.from(json()) }), "t.evidence.zip(file).then((zip) => zip.json('in.json'))"],
  ['broken.json', `{"token": "${long()}", oops`, 't.evidence.json(file)'],
  ['output.json', json(), "t.run('cat', [file]).then(({ stdout }) => JSON.parse(stdout))"],
  ['output.env', settings(), "t.run('cat', [file]).then(({ stdout }) => stdout)"],
  ['unread.env', settings(), "fs.readFileSync(file, 'utf8')"],
];
