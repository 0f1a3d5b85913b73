import { CreateTableCommand, GetTableCommand, GlueClient, UpdateTableCommand } from '@aws-sdk/client-glue';
import { Duration } from 'aws-cdk-lib';
import { LoadMode } from '../../lib';
import { cloudForEachTest } from './checked-cloud';
import { DeployedPipeline } from './harness/deployed-pipeline';
import { failOneItemOfEachBatchWrite } from './harness/faults';
import { clientSettings } from './harness/moto';

let cloud;
cloudForEachTest((opened) => {
  cloud = opened;
});

const deploy = (spec, props) =>
  DeployedPipeline.deploy(cloud, spec, { replacedFileRetention: Duration.seconds(0), ...props });
const glue = (command) => new GlueClient(clientSettings('moto')).send(command);
const catalogEntry = async () => (await glue(new GetTableCommand({ DatabaseName: 'lake', Name: 'uploads' }))).Table;

test('a column that is a decimal, then empty, then whole, has one type', async () => {
  const pipeline = await deploy();
  for (const row of ['1,2.5', '2,', '3,4']) await pipeline.load(`${row[0]}.csv`, `id,cost\n${row}\n`);
  expect(await pipeline.select('id, CAST(cost AS double)')).toEqual([
    [1, 2.5],
    [2, null],
    [3, 4],
  ]);
  const defined = cloud.calls.flatMap(({ input }) => [input.TableInput ?? [], input.PartitionInputList ?? []].flat());
  const costs = defined.map(({ StorageDescriptor }) => StorageDescriptor.Columns.find(({ Name }) => Name === 'cost'));
  expect(costs).toEqual(Array(4).fill(costs[0]));
});

test('text then a number, a number then text, and nothing then a date, all read back', async () => {
  const pipeline = await deploy();
  await pipeline.load('first.csv', 'id,sku,code,due\n1,A17,42,\n');
  await pipeline.load('second.csv', 'id,sku,code,due\n2,42,A17,2026-05-09\n');
  expect(await pipeline.types()).toMatchObject({ sku: 'varchar', code: 'varchar', due: 'date' });
  expect(await pipeline.select('id, sku, code, due')).toEqual([
    [1, 'A17', '42', null],
    [2, '42', 'A17', '2026-05-09'],
  ]);
  expect(await pipeline.leftovers()).toEqual([]);
});

test("a later upload is read with the table's date order and decimal mark", async () => {
  const pipeline = await deploy();
  await pipeline.load('first.csv', 'id;day;price\n1;25/03/2026;3,50\n');
  await pipeline.load('second.csv', 'id;day;price\n2;04/05/2026;1,250\n');
  expect(await pipeline.select('id, day, CAST(price AS double)')).toEqual([
    [1, '2026-03-25', 3.5],
    [2, '2026-05-04', 1.25],
  ]);
});

test.each(['parquet', 'jsonl', 'csv'])('a %s table gives back every kind of value', async (format) => {
  const pipeline = await deploy({ output: { format } });
  const header = 'id,text,Unit Price,unit_price,UNIT-PRICE,ok,day,at,big';
  const rows = [
    '1,"first\nsecond, ""é""",1,2,3,true,2026-03-09,2026-03-09 14:05:06.789,123456789012345678.91',
    '2,ok,,,,,,,',
  ];
  await pipeline.load('kinds.csv', [header, ...rows].join('\n'));
  expect((await pipeline.select('*')).map((row) => row.slice(0, -1))).toEqual([
    [
      1,
      'first\nsecond, "é"',
      1,
      2,
      3,
      true,
      '2026-03-09',
      '2026-03-09 14:05:06.789',
      expect.stringMatching(/^123456789012345678\.910*$/),
    ],
    [2, 'ok', null, null, null, null, null, null, null],
  ]);
});

test('nested values are masked in place, and a later upload may add a field', async () => {
  const pipeline = await deploy();
  await pipeline.load('first.jsonl', '{"id":"a1","owner":{"mails":["kit@example.com"]},"qty":2}\n');
  await pipeline.load('second.jsonl', '{"id":"a2","owner":{"tier":3,"mails":[]},"qty":5}\n');
  expect(await pipeline.select('id, owner.mails, owner.tier, qty')).toEqual([
    ['a1', ['####'], null, 2],
    ['a2', [], 3, 5],
  ]);
});

test('a column that proves personal late is masked in earlier loads, and stays masked in later ones', async () => {
  const pipeline = await deploy();
  await pipeline.load('first.csv', 'id,contact\n1,front desk\n');
  expect(await pipeline.select('contact')).toEqual([['front desk']]);
  const mails = [2, 3, 4, 5, 6].map((id) => `${id},kit${id}@example.com\n`);
  await pipeline.load('second.csv', `id,contact\n${mails.join('')}`);
  await pipeline.load('third.csv', 'id,contact\n7,kit at example\n');
  expect(await pipeline.select('contact, count(*)', 'GROUP BY 1')).toEqual([['####', 7]]);
  expect(pipeline.announced('personalData')).toMatchObject([
    { columns: [{ column: 'contact', entity: 'EMAIL', late: true }] },
  ]);
  expect(await pipeline.leftovers()).toEqual([]);
});

test('a re-upload that cannot be read is refused, says why, and leaves the earlier rows', async () => {
  const pipeline = await deploy();
  await pipeline.load('day.csv', 'id,note\n1,fine\n');
  const event = await pipeline.upload('day.csv', Buffer.from('id,note\n2,Orléans kit@example.com\n', 'latin1'));
  expect(await pipeline.deliver(event)).toMatchObject({ status: 'FAILED', error: 'LoadFailed' });
  expect(pipeline.announced('failed')).toMatchObject([
    { error: expect.stringMatching(/day\.csv.*line 2.*encoding/is) },
  ]);
  expect(await pipeline.select('id, note')).toEqual([[1, 'fine']]);
  expect(await pipeline.leftovers()).toEqual([]);
});

test('a table that lakewash did not create is left alone', async () => {
  const pipeline = await deploy();
  const TableInput = { Name: 'uploads', StorageDescriptor: { Columns: [{ Name: 'theirs', Type: 'int' }] } };
  await glue(new CreateTableCommand({ DatabaseName: 'lake', TableInput }));
  const before = await catalogEntry();
  expect(await pipeline.deliver(await pipeline.upload('day.csv', 'id\n1\n'))).toMatchObject({ error: 'LoadFailed' });
  expect(await catalogEntry()).toEqual(before);
  expect(await cloud.list(pipeline.settings.data)).toEqual([]);
});

test("someone's edit between the pipeline's read and its update of the table is kept", async () => {
  const pipeline = await deploy();
  await pipeline.load('first.csv', 'id\n1\n');
  const replies = [];
  cloud.onCall = async (call, next) => {
    if (call.operation !== 'UpdateTable') return next(call);
    if (replies.length === 0) {
      const { Name, TableType, Parameters, PartitionKeys, StorageDescriptor } = await catalogEntry();
      const TableInput = { Name, TableType, Parameters, PartitionKeys, StorageDescriptor, Description: 'Ours' };
      await glue(new UpdateTableCommand({ DatabaseName: 'lake', TableInput }));
    }
    replies.push(await next(call));
    return replies.at(-1);
  };
  await pipeline.load('second.csv', 'id,extra\n2,x\n');
  expect(replies.map(({ status }) => status)).toEqual([400, 200]);
  expect((await catalogEntry()).Description).toBe('Ours');
  expect(await pipeline.select('id, extra')).toEqual([
    [1, null],
    [2, 'x'],
  ]);
});

test('more partitions than a batch holds are created, moved and deleted, though items of the batches fail', async () => {
  const pipeline = await deploy({ output: { partitionBy: ['bin'] } });
  const bins = (from, count) => Array.from({ length: count }, (_unused, at) => `b${from + at}`);
  const csv = (id, values) => `id,bin\n${values.map((bin) => `${id},${bin}\n`).join('')}`;
  await pipeline.load('bins.csv', csv(1, bins(100, 105)));
  expect(await pipeline.select('count(DISTINCT bin), sum(id)')).toEqual([[105, 105]]);

  const hit = failOneItemOfEachBatchWrite(cloud);
  const later = [...bins(200, 10), 'c/d=e 5%', 'é'];
  await pipeline.load('bins.csv', csv(2, [...later, '']));
  expect(hit).toEqual(new Set(['BatchCreatePartition', 'BatchUpdatePartition', 'BatchDeletePartition']));
  expect(await pipeline.select('bin, id')).toEqual([...later, null].map((bin) => [bin, 2]));
  expect(await pipeline.leftovers()).toEqual([]);
});

test('replace mode makes the table afresh from the whole prefix', async () => {
  const pipeline = await deploy({}, { mode: LoadMode.REPLACE });
  await pipeline.upload('a.csv', 'id,size\n1,10\n');
  await pipeline.load('b.csv', 'id,size\n2,20\n');
  expect(await pipeline.select('*')).toEqual([
    [1, 10],
    [2, 20],
  ]);
  await cloud.delete(`${pipeline.settings.source}a.csv`);
  await pipeline.load('b.csv', 'id,size\n3,large\n');
  expect(await pipeline.select('*')).toEqual([[3, 'large']]);
  expect(await pipeline.leftovers()).toEqual([]);
});
