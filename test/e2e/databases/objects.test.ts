import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CreateSecretCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { fileWith, folderWith } from '../../support/files';
import { isWrite, jsonReply } from '../harness/calls';
import { Cloud } from '../harness/cloud';
import { clientSettings } from '../harness/moto';
import { awsEnvironment } from '../harness/servers';
import { query } from '../harness/trino';
import { createShop, createTable, createTopCustomers, SERDES } from './catalog';
import { PASSWORD } from './servers';
import { cli, useServers } from './support';

const servers = useServers('postgres');
let cloud;
beforeEach(async () => {
  cloud = await Cloud.open();
  await createShop(cloud);
});
afterEach(() => cloud.close());

const lakewash = (...args) => cli(args, { ...awsEnvironment('admin'), PGPASSWORD: '' });
const putAll = (files) => Promise.all(Object.entries(files).map(([key, text]) => cloud.put(`s3://raw/${key}`, text)));

async function rowsOf(input) {
  const out = folderWith();
  const { status, stderr } = await lakewash('run', input, '--out', out, '--format', 'jsonl', '--no-mask');
  if (status !== 0) return `${status}: ${stderr}`;
  const lines = readFileSync(join(out, 'data/part-00000-00000.jsonl'), 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

test('s3:// reads an object, a folder with its partitions, a glob or the start of names, to the last page', async () => {
  await putAll({
    'in/day=1/a+b (2).csv': 'qty\n1\n',
    'in/day=2/c.csv': 'qty\n2\n',
    'in/_SUCCESS': '',
    'input.jsonl': '{"qty":3}',
  });
  cloud.onCall = (call, next) =>
    next(call.operation === 'ListObjectsV2' ? { ...call, url: `${call.url}&max-keys=1` } : call);
  expect(await rowsOf('s3://raw/in')).toEqual([
    { qty: 1, day: 1 },
    { qty: 2, day: 2 },
  ]);
  expect(cloud.calls.filter(({ operation }) => operation === 'ListObjectsV2')).toHaveLength(3);
  expect(await rowsOf('s3://raw/in/day=1/a+b (2).csv')).toEqual([{ qty: 1 }]);
  expect(await rowsOf('s3://raw/in/*/c.csv')).toEqual([{ qty: 2, day: 2 }]);
  expect(await rowsOf('s3://raw/inp')).toEqual([{ qty: 3 }]);
  expect(await rowsOf('s3://raw/out/')).toMatch(/^2: .*holds no data files/);
  expect(await rowsOf('s3://absent/in/')).toMatch(/^2: .*there is no such bucket/);
});

test("glue:// follows a table's SerDe, declared types and registered partitions", async () => {
  await putAll({
    'hive/day=1/000000_0': '7\x01"big\x011.50\n8\x01\\N\x01\\N\n',
    'hive/day=9/000000_0': '0\x01not registered\x010\n',
    'elsewhere/000000_0': '9\x01a,b\x012\n',
    'quoted/a.csv': `id;label\n1;'a;b'\n2;'it''s'\n`,
    'events/a': '{"ID":"5","tags":["x"]}\n',
  });
  const partitions = { 's3://raw/hive/day=1/': ['01'], 's3://raw/elsewhere': ['__HIVE_DEFAULT_PARTITION__'] };
  const columns = { id: 'string', label: 'varchar(9)', price: 'decimal(5,2)' };
  await createTable('hive', { serde: SERDES.hive, columns, keys: { day: 'string' }, partitions });
  await createTable('quoted', {
    serde: SERDES.csv,
    options: { separatorChar: ';', quoteChar: "'" },
    columns: { number: 'int', text: 'string' },
    parameters: { 'skip.header.line.count': '1' },
  });
  await createTable('events', { serde: SERDES.json, columns: { id: 'bigint', tags: 'array<string>' } });
  await createTable('columns', { serde: SERDES.orc, columns });
  await createTable('frozen', { serde: SERDES.parquet, columns, parameters: { table_type: 'ICEBERG' } });

  // One partition on each page.
  cloud.onCall = async (call, next) => {
    if (call.operation !== 'GetPartitions') return next(call);
    const { Partitions } = JSON.parse((await next(call)).body);
    return jsonReply(
      call.input.NextToken
        ? { Partitions: Partitions.slice(1) }
        : { Partitions: Partitions.slice(0, 1), NextToken: 'more' },
    );
  };
  expect(await rowsOf('glue://shop/hive')).toEqual([
    { id: '9', label: 'a,b', price: 2, day: null },
    { id: '7', label: '"big', price: 1.5, day: '01' },
    { id: '8', label: null, price: null, day: '01' },
  ]);
  expect(await rowsOf('glue://shop/Quoted')).toEqual([
    { number: 1, text: 'a;b' },
    { number: 2, text: "it's" },
  ]);
  expect(await rowsOf('glue://shop/events')).toEqual([{ ID: 5, tags: ['x'] }]);
  expect(await rowsOf('glue://shop/columns')).toMatch(/^2: .*OrcSerde, which cannot be read/);
  expect(await rowsOf('glue://shop/frozen')).toMatch(/^2: .*iceberg format/);
  expect(await rowsOf('glue://shop/absent')).toMatch(/^2: .*has no table shop.absent/);
});

test('the top-customers walkthrough: a catalog table is profiled and checked', async () => {
  await createTopCustomers(cloud);
  const suggested = fileWith('rules.json', (await lakewash('suggest', 'glue://shop/customer')).stdout);
  expect(await lakewash('check', 'glue://shop/customer', '--rules', suggested)).toMatchObject({ status: 0 });
  const { status, stdout } = await lakewash(
    'profile',
    'glue://shop/customer',
    '--rules',
    'examples/top-customers/rules.json',
    '--json',
  );
  const { sampleSize, rules } = JSON.parse(stdout);
  const rows = readFileSync('examples/top-customers/customers.csv', 'utf8').trim().split('\n').length - 1;
  expect({ status, sampleSize }).toEqual({ status: 1, sampleSize: rows });
  expect(rules.rulesetResults[0].ruleResults.map((rule) => rule.status)).toEqual(['SUCCEEDED', 'FAILED', 'SUCCEEDED']);
  expect(stdout).not.toContain('@example.com');
});

test('an s3:// output replaces only its own files, and a failed upload leaves them', async () => {
  const write = (text, ...flags) => lakewash('run', fileWith('a.csv', text), '--out', 's3://raw/out', ...flags);
  await putAll({ 'out/report.json': '{}', 'out/notes.txt': 'mine' });
  expect(await write('qty\n1\n')).toMatchObject({ status: 2, stderr: expect.stringContaining('--overwrite') });
  await write('qty\n1\n', '--overwrite');
  const listings = new Set();
  cloud.onCall = async (call, next) => {
    const reply = await next(call);
    if (isWrite(call)) listings.add(`${await cloud.list('s3://raw/out/data/')}`);
    return reply;
  };
  const { files } = JSON.parse((await write('qty,email\n2,kit@example.com\n', '--json')).stdout);
  expect([...listings]).toEqual([`s3://raw/out/${files[0]}`]);

  const denied = { ...jsonReply({}, 403), body: Buffer.from('<Error><Code>AccessDenied</Code></Error>') };
  cloud.onCall = async (call, next) =>
    call.operation === 'PutObject' && call.url.includes('qty%3D4') ? denied : next(call);
  const failed = await write('qty,note\n3,a\n4,b\n', '--partition-by', 'qty');
  expect(failed).toMatchObject({ status: 2, stderr: expect.stringContaining('access was denied') });
  expect(await rowsOf('s3://raw/out')).toEqual([{ qty: 2, email: '####' }]);
  expect(await cloud.read('s3://raw/out/notes.txt')).toBe('mine');
  expect((await lakewash('run', 's3://raw/out', '--out', 's3://raw/out/')).stderr).toContain(
    'both an input and earlier output',
  );
});

test('with --table, an s3:// output is registered, and a later run replaces it', async () => {
  const write = (text, table = 'shop.people') =>
    lakewash(
      'run',
      fileWith('a.csv', text),
      '--out',
      's3://raw/people',
      '--table',
      table,
      '--partition-by',
      'state',
      '--json',
    );
  await write('Order Qty,state\n1,KS\n2,MT\n');
  const { files } = JSON.parse((await write('Order Qty,state,email\n3,KS,kit@example.com\n')).stdout);
  expect(await query('SELECT * FROM shop.people')).toEqual([{ order_qty: 3, email: '####', state: 'KS' }]);
  expect(await cloud.list('s3://raw/people/data/')).toEqual([`s3://raw/people/${files[0]}`]);
  expect(await rowsOf('glue://shop/people')).toEqual([{ order_qty: 3, email: '####', state: 'KS' }]);
  expect(await write('qty,state\n1,KS\n', 'shop.other')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("another job's"),
  });
  expect(await write('qty,state\n1,KS\n', 'absent.people')).toMatchObject({ status: 2 });
});

test('with --table, CSV is written as it is elsewhere, and the table reads its line breaks', async () => {
  const csv = 'id,text\n1,"first\nsecond"\n2,ok\n';
  const flags = ['--out', 's3://raw/notes', '--table', 'shop.notes', '--format', 'csv', '--json'];
  const { files } = JSON.parse((await lakewash('run', fileWith('a.csv', csv), ...flags)).stdout);
  expect(await cloud.read(`s3://raw/notes/${files.find((file) => file.endsWith('.csv'))}`)).toBe(csv);
  expect(await query('SELECT * FROM shop.notes ORDER BY id')).toEqual([
    { id: 1, text: 'first\nsecond' },
    { id: 2, text: 'ok' },
  ]);
});

test('a password comes from a named secret', async () => {
  const { postgres } = servers;
  const url = postgres.url(await postgres.create('CREATE TABLE t (id int)'), 't');
  await new SecretsManagerClient(clientSettings('gateway')).send(
    new CreateSecretCommand({ Name: 'shop', SecretString: PASSWORD }),
  );
  expect(await lakewash('run', url, '--secret', 'shop', '--out', `${url}2`, '--out-secret', 'shop')).toMatchObject({
    status: 0,
  });
  expect((await lakewash('scan', url, '--secret', 'absent')).stderr).toContain('The secret absent: it does not exist');
});
