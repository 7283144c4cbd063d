import { expect, test } from 'vitest';
import { readOne } from '../../../../tooling/testing/placed.ts';

const read = (text, options?) => readOne('csv', text, options);

const CLEAN = [
  { host: 'db', used: '70' },
  { host: 'web', used: '5' },
];
const isTotal = ({ host }) => host === 'Total';

test.each([
  'host,used\ndb  ,70\n\u00a0web," 5 "',
  'host,used\ndb,70\n\uFEFFhost, used\nweb,5',
  '"host","used"\r\ndb,70\r\n\uFEFF"host","used"\r\nweb,5',
  'host | used\ndb   | 70\nweb  | 5',
])('%j gives the clean rows', async (text) => expect((await read(text)).value).toEqual(CLEAN));

test.each([
  ['db,70\nweb,5', 'header: false', 1, { header: false, columns: ['host', 'used'] }],
  ['Disks\n\nhost;used\ndb;70\nweb;5', 'header: 3', 3, { header: 3 }],
  ['Disks, by host\nhost;used\ndb;70\nweb;5', 'header: 2', 2, { header: 2 }],
  ['Disks,\n,\nhost,used\ndb,70\nweb,5', 'header: 3', 3, { header: 3 }],
  ['host,used\ndb,70\nweb,5\nTotal,75', 'row of totals', 4, { skip: isTotal }],
  ['host,used\ndb,70\nweb,5\n,75', 'row of totals', 4, { skip: ({ host }) => !host }],
  ['host,used\ndb,70\nweb,5\nTotal: 2 hosts,75', 'row of totals', 4, { skip: ({ host }) => host.startsWith('Total') }],
  ['host,used\ndb,70\nweb,5\nUsed,Host', 'second header', 4, { skip: ({ host }) => host === 'Used' }],
  ['host,used\n,GB\ndb,70\nweb,5', 'row of units', 2, { skip: ({ host }) => !host }],
  ['host,used\ndb,70\nweb,5\n(2 rows)', 'skip:', 4, { skip: ({ used }) => !used }],
])('%j names its cause and an option, which gives the clean rows', async (text, cause, line, options) => {
  expect(await read(text)).toEqual({ error: expect.stringContaining(cause), line });
  expect((await read(text, options)).value).toEqual(CLEAN);
});

test.each([
  [
    'node-1,open\nnode-2,shut',
    { header: false },
    [
      { 1: 'node-1', 2: 'open' },
      { 1: 'node-2', 2: 'shut' },
    ],
  ],
  ['team,2025\nshop,4', { header: 1 }, [{ team: 'shop', 2025: '4' }]],
  ['team,2025\nshop,4', { columns: ['2025'] }, [{ team: 'shop', 2025: '4' }]],
  ['count,value\ntotal,4', { skip: false }, [{ count: 'total', value: '4' }]],
  ['a,b\n1," 2"', { trim: false }, [{ a: '1', b: ' 2' }]],
  ['host,used\nnew,n/a\ndb,70', {}, [{ host: 'new', used: 'n/a' }, CLEAN[0]]],
  ['host,used', { columns: ['host'] }, []],
  ['host,used', { allowEmpty: true }, []],
])('%j with %j is read', async (text, options, rows) => expect((await read(text, options)).value).toEqual(rows));

test.each([{}, { columns: ['host'] }])(
  'a message in place of an export is missing evidence, with %j',
  async (options) => {
    expect(await read('ERROR: no access', options)).toEqual({ missing: [expect.stringContaining('rows in file')] });
  },
);

test('the secrets of a skipped row are found too', async () => {
  const { secrets } = await read('user,password\nold,hush-1\nnew,hush-2', { skip: ({ user }) => user === 'old' });
  expect(secrets.sort()).toEqual(['hush-1', 'hush-2']);
});

test('a column that the header lacks is an error that names the nearest', async () => {
  const text = 'Host,used\ndb,70';
  const message = 'has no column "host". The nearest is "Host".';
  expect(await read(text, { columns: ['host'] })).toEqual({ error: expect.stringContaining(message), line: 1 });
  const [row] = (await read(text)).value;
  expect(() => row.host).toThrow(message);
  expect('host' in row).toBe(false);
  expect(row).toStrictEqual({ Host: 'db', used: '70' });
  expect(structuredClone(row)).toEqual(JSON.parse(JSON.stringify(row)));
});
