import { expect, test } from 'vitest';
import { readersOn } from '../../../../tooling/testing/evidence.ts';
import { EmptyEvidence } from '../../empty/empty-evidence.ts';
import { readOne } from '../../../../tooling/testing/placed.ts';

const read = (text) => readOne('hcl', text, { unresolved: 'keep' });

const FIREWALL = `region = "north" # a comment
resource "firewall" web {
  /* open = true */
  tags = {
    team = "shop"
    cost = var.cost
  }
  rule { port = 443 }
  dynamic "rule" {
    for_each = var.ports
    content {
      port = rule.value
      from = ["10.0.0.0/8",
        "0.0.0.0/0"]
    }
  }
}
`;

test.each([FIREWALL, `\uFEFF${FIREWALL.replaceAll('\n', '\r\n')}`])(
  'blocks nest, and a dynamic one has its own type %#',
  async (text) => {
    const rule = { id: 'file resource.firewall.web.rule', type: 'rule', labels: [], blocks: [] };
    expect((await read(text)).value).toEqual({
      attributes: { region: 'north' },
      blocks: [
        {
          id: 'file resource.firewall.web',
          type: 'resource',
          labels: ['firewall', 'web'],
          attributes: { tags: { team: 'shop', cost: { unresolved: 'var.cost' } } },
          blocks: [
            { ...rule, attributes: { port: 443 } },
            {
              ...rule,
              attributes: { port: { unresolved: 'rule.value' }, from: ['10.0.0.0/8', '0.0.0.0/0'] },
              forEach: { unresolved: 'var.ports' },
            },
          ],
        },
      ],
    });
  },
);

test.each([
  ['-1.5e3 # a comment', -1500],
  ['9007199254740993', 9007199254740993n],
  ['(\nnull\n)', null],
  ['"a\\n\\u00e9 $${b} %%{c} $5 # d"', 'a\né ${b} %{c} $5 # d'],
  ['<<-END\n    a\\n\n\n      b\n    END', 'a\\n\n\n  b\n'],
  ['<<END\n END not yet\nEND', ' END not yet\n'],
  ['{ a: true, "b.c" = [], null = 1, for_each = 2 }', { a: true, 'b.c': [], null: 1, for_each: 2 }],
])('%j is a literal', async (written, value) => {
  expect((await read(`a = ${written}\n`)).value.attributes.a).toEqual(value);
});

test.each([
  'true && var.x',
  '!true',
  'a.b[0].c.*.d[*].0',
  'x ? "a" : "b"',
  '"${lookup(m, "k")}-a"',
  '"%{ if a }b%{ else }c%{ endif }"',
  '<<END\n${a}\nEND',
  'provider::cloud::arn(\n a,\n b...\n)',
  '[for k, v in m : v if k != ""]',
  '{\n for v in l :\n v.k => v...\n}',
  '{ (var.key) = true }',
  '[1, 2][0]',
])('%j is unresolved', async (written) => {
  expect((await read(`a = ${written}\n// why\nb = 1`)).value.attributes).toEqual({ a: { unresolved: written }, b: 1 });
});

test.each([
  ['a = 1\na = 2', 'a key twice', 2],
  ['a = 1 b = 2', 'a new line is expected', 1],
  ['\nb {\n a = 1\n', 'never closed', 2],
  ['a = 1\n}', 'an attribute or a block', 2],
  ['a =\nb = 1', 'a value is expected', 1],
  ['a = "b\nc"', 'not closed on its line', 1],
  ['a = [\n1\n2]', '"," or "]"', 3],
  ['a = <<END\nb', 'heredoc is never closed', 1],
  ['a = "\\d"', 'no known escape', 1],
  ['a = "%{ if b }"', '"endif" is missing', 1],
  ['{ "resource": {} }', 'evidence.json()', 1],
  [`a = ${'['.repeat(10_000)}`, 'nests deeper', 1],
  [`a = ${'-'.repeat(10_000)}`, 'nests deeper', 1],
])('bad input %# is refused', async (text, cause, line) => {
  expect(await read(text)).toEqual({ error: expect.stringContaining(cause), line });
});

test.each(['', '# all gone\n'])('%j is missing evidence, unless another file has something', async (text) => {
  const empty = new EmptyEvidence();
  const { evidence } = readersOn({ 'variables.tf': text, 'main.tf': 'locals {}' }, { empty });
  await evidence.hcl('variables.tf');
  expect(empty.missing()).toEqual([expect.stringContaining('attributes or blocks in variables.tf')]);
  await evidence.hcl('main.tf');
  expect(empty.missing()).toEqual([]);
});

test('a value is at its own line, and an absent key at its block', async () => {
  const { lineOf } = await read(FIREWALL);
  expect(await lineOf('blocks/0/attributes/tags/cost')).toBe(6);
  expect(await lineOf('blocks/0/attributes/tags/absent')).toBe(4);
  expect(await lineOf('blocks/0/attributes/absent')).toBe(2);
  expect(await lineOf('blocks/0/blocks/1/attributes/from/1')).toBe(14);
});

test('what a dynamic block holds depends on its for_each, and its neighbours do not', async () => {
  const { value, missing } = await readOne('hcl', FIREWALL);
  const [plain, dynamic] = value.blocks[0].blocks;
  expect(plain.attributes.port).toBe(443);
  expect(missing).toEqual([]);
  expect(dynamic.attributes.from).toContain('0.0.0.0/0');
  expect(missing).toEqual([expect.stringContaining('resource.firewall.web.rule.for_each')]);
  expect((await read(FIREWALL.replace('var.ports', '[]'))).value.blocks[0].blocks).toHaveLength(1);
});

const LOGGED = `resource "bucket" "files" {
  versioning { enabled = true }
  dynamic "logging" {
    for_each = var.logs ? [1] : []
    content { target = "audit" }
  }
}`;

test.each(['some', 'find', 'findLast', 'findIndex', 'findLastIndex', 'filter', 'map'])(
  'a dynamic block that %s() picks depends on its for_each, and one that it passes over does not',
  async (method) => {
    const { value, missing } = await readOne('hcl', LOGGED);
    const { blocks } = value.blocks[0];
    blocks[method](({ type }) => type === 'versioning');
    expect(missing).toEqual([]);
    blocks[method](({ type }) => type === 'logging');
    expect(missing).toEqual([expect.stringContaining('resource.bucket.files.logging.for_each')]);
  },
);

test("the data of Terraform's Kubernetes Secret is secret", async () => {
  const { secrets } = await readOne(
    'hcl',
    'resource "kubernetes_secret" "db" {\n  data = { address = "hush-4711" }\n}',
  );
  expect(secrets).toEqual(['hush-4711']);
});
