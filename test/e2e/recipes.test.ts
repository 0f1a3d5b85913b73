import { readdirSync, readFileSync } from 'node:fs';
import { Duration, Size } from 'aws-cdk-lib';
import { parse } from 'yaml';
import { LoadMode } from '../../lib';
import { runPipeline } from '../../lib/core/run/run';
import { withSession } from '../../lib/core/session';
import { parsePipeline } from '../../lib/core/spec/pipeline';
import { fileWith, folderWith } from '../support/files';
import { cloudForEachTest } from './checked-cloud';
import { DeployedPipeline } from './harness/deployed-pipeline';
import { crash, firstTries } from './harness/faults';

let cloud;
cloudForEachTest((opened) => {
  cloud = opened;
});

/** Athena keeps no order, so this reads the files one by one, in name order. */
async function inFileOrder(pipeline, columns) {
  const rows = [];
  for (const [path] of await pipeline.select('DISTINCT "$path"')) {
    rows.push(...(await pipeline.select(columns, `WHERE "$path" = '${path}'`)));
  }
  return rows;
}

describe('the orders walkthrough, deployed', () => {
  const FOLDER = 'examples/orders/orders';
  const STATES = ['Texas', 'California', 'New York', 'Ohio'];
  const example = parse(readFileSync('examples/orders/pipeline.yaml', 'utf8'));
  const files = readdirSync(FOLDER).map((name) => [name, readFileSync(`${FOLDER}/${name}`, 'utf8')]);
  const orders = files.flatMap(([_name, text]) => text.trim().split('\n').slice(1)).map((line) => line.split(','));
  const kept = orders.filter((cells) => cells[3] > 0).map((cells) => [Number(cells[0]), cells[6]]);
  const sorted = STATES.flatMap((state) => kept.filter((order) => order[1] === state));

  async function load(output) {
    const pipeline = await DeployedPipeline.deploy(
      cloud,
      { ...example, output: { ...example.output, ...output } },
      { mode: LoadMode.REPLACE, replacedFileRetention: Duration.seconds(0) },
    );
    const [first, ...others] = await Promise.all(files.map(([name, text]) => pipeline.upload(name, text)));
    await pipeline.enqueue(...others);
    await pipeline.process(first);
    return pipeline;
  }

  test('three files become the one CSV that a local run writes, and a table in the listed order', async () => {
    const pipeline = await load({ files: 1 });
    expect(Object.keys(await pipeline.types())).toEqual([
      'order_id',
      'order_date',
      'product',
      'amount',
      'city',
      'state_name',
    ]);
    expect(await pipeline.select('count(DISTINCT "$path")')).toEqual([[1]]);
    expect(kept.length).toBeLessThan(orders.length);
    expect(await inFileOrder(pipeline, 'order_id, state_name')).toEqual(sorted);

    const local = folderWith();
    await withSession({}, (session) => runPipeline(session, [FOLDER], local, parsePipeline(example)));
    const published = await cloud.list(`${pipeline.announced('succeeded')[0].files}csv/`);
    expect(await Promise.all(published.map((url) => cloud.read(url)))).toEqual([
      readFileSync(`${local}/data/part-00000-00000.csv`, 'utf8'),
    ]);
  });

  test('or at most two files', async () => {
    const pipeline = await load({ files: 2 });
    expect(await cloud.list(`${pipeline.announced('succeeded')[0].files}csv/`)).toHaveLength(2);
    expect(await inFileOrder(pipeline, 'order_id, state_name')).toEqual(sorted);
  });

  test('or a partition for each state', async () => {
    const pipeline = await load({ partitionBy: ['state_name'] });
    expect(await pipeline.select('order_id, state_name')).toEqual(kept);
    expect(await pipeline.select('count(DISTINCT "$path")')).toEqual([[STATES.length]]);
  });
});

describe('steps over the whole table, on a load that is cut into slices', () => {
  // Each row comes twice, far apart.
  const DISTINCT = 1500;
  const ids = Array.from({ length: 2 * DISTINCT }, (_unused, at) => (at * 7) % DISTINCT);
  const csv = `id,shop,note\n${ids.map((id) => `${id},s${id % 3},mail kit${id}@example.com\n`).join('')}`;
  const deploy = (spec) =>
    DeployedPipeline.deploy(cloud, spec, { sliceSize: Size.kibibytes(40), maxUnsplitSize: Size.kibibytes(80) });

  afterEach(() => expect(cloud.invocations.filter(({ step }) => step === 'reconcile').length).toBeGreaterThan(1));

  test('duplicates are removed and rows sorted across slices', async () => {
    const sort = { expressions: [{ sourceColumn: 'id', ordering: 'DESCENDING' }] };
    const pipeline = await deploy({ recipe: [{ removeDuplicates: { sourceColumn: 'id' } }, { sort }] });
    await pipeline.load('twice.csv', csv);
    const expected = Array.from({ length: DISTINCT }, (_unused, at) => [DISTINCT - 1 - at, 'mail ####']);
    expect(await inFileOrder(pipeline, 'id, note')).toEqual(expected);
    expect(pipeline.announced('succeeded')[0].rows).toMatchObject({ written: DISTINCT, removed: DISTINCT });
    expect(await pipeline.leftovers()).toEqual([]);
  });

  test('a join to a dataset and a grouping give one row for each key', async () => {
    const datasets = { shops: fileWith('shops.csv', 'code,region\ns0,north\ns1,south\ns2,south\n') };
    const join = { secondaryDatasetName: 'shops', joinType: 'INNER_JOIN', joinKeys: [{ key: 'shop', value: 'code' }] };
    const count = { sourceColumnName: 'id', targetColumnName: 'orders', functionName: 'COUNT' };
    const groupBy = { sourceColumns: ['region'], groupByAggFunctionOptions: [count], useNewDataFrame: true };
    const pipeline = await deploy({ datasets, recipe: [{ join }, { groupBy }] });
    await pipeline.load('twice.csv', csv);
    expect(await pipeline.select('region, orders')).toEqual([
      ['north', 1000],
      ['south', 2000],
    ]);
  });

  test('a mode, a rule and an exact profile come out right though every wash crashes once', async () => {
    const pipeline = await deploy({
      recipe: [{ fillWithMode: { sourceColumn: 'shop' } }],
      rules: `Rules = [ DistinctValuesCount "id" = ${DISTINCT} ]`,
      output: { data: false, profile: true },
    });
    const isFirstTry = firstTries(new Set());
    crash(cloud, (step, event) => step === 'wash' && isFirstTry(step, event));
    await pipeline.load('twice.csv', csv);
    const [{ report }] = pipeline.announced('succeeded');
    const { profile } = JSON.parse(await cloud.read(report.replace(/html$/, 'json')));
    expect(profile).toMatchObject({ totalRows: 2 * DISTINCT, duplicateRowsCount: DISTINCT });
    expect(profile.columns[0]).toMatchObject({ distinctValuesCount: DISTINCT, median: (DISTINCT - 1) / 2 });
    expect(await cloud.list(`${pipeline.settings.home}shuffles/`)).toEqual([]);
  });

  test('a uniqueness rule sees copies in different slices, and the load is not published', async () => {
    const pipeline = await deploy({ rules: 'Rules = [ IsUnique "id" ]' });
    const once = ids.slice(0, DISTINCT).map((id) => `${id},mail kit${id}@example.com ${'.'.repeat(40)}\n`);
    await pipeline.load('day.csv', 'id,note\n1,fine\n');
    const event = await pipeline.upload('day.csv', `id,note\n${once.join('')}${once[0]}`);
    expect(await pipeline.deliver(event)).toMatchObject({ status: 'FAILED', error: 'LoadFailed' });
    const [{ report }] = pipeline.announced('ruleFailed');
    expect(await cloud.read(report)).toContain('IsUnique');
    expect(await pipeline.select('id, note')).toEqual([[1, 'fine']]);
    expect(await pipeline.leftovers()).toEqual([]);
  });
});

test('a recipe sees true values, what it makes of them stays masked, and rows that fail a rule are held back', async () => {
  const pipeline = await DeployedPipeline.deploy(cloud, {
    recipe: [{ splitColumnSingleDelimiter: { sourceColumn: 'ssn', pattern: '-', limit: 2 } }],
    rules: 'Rules = [ ColumnValues "amount" > 0 labels=["onFailure"="quarantine"] ]',
  });
  await pipeline.load('day.csv', 'id,amount,ssn,note\n1,5,536-22-8714,ok\n2,-5,536-22-8715,ask kit@example.com\n');
  expect(await pipeline.select('id, ssn_1, ssn_2, ssn_3')).toEqual([[1, '####', '####', '####']]);
  expect(pipeline.announced('succeeded')).toMatchObject([{ rows: { read: 2, written: 1, rejected: 1 } }]);
  const [held] = await cloud.list(`${pipeline.settings.home}quarantine/`);
  expect(await cloud.read(held)).toContain('kit@example.com');
});

test('a job with no data output checks and profiles, and makes no table', async () => {
  const spec = { rules: 'Rules = [ RowCount = 1 ]', output: { data: false, profile: true } };
  const pipeline = await DeployedPipeline.deploy(cloud, spec);
  await pipeline.load('day.csv', 'id,email\n1,kit@example.com\n');
  const [{ report }] = pipeline.announced('succeeded');
  expect(await cloud.read(report)).toContain('RowCount');
  await pipeline.load('next.csv', 'id,email\n2,none\n');
  expect(pipeline.announced('personalData')).toMatchObject([{ columns: [{ column: 'email', entity: 'EMAIL' }] }]);
  expect(await cloud.list(pipeline.settings.data)).toEqual([]);
  expect(cloud.calls.map(({ operation }) => operation)).not.toContain('CreateTable');
});
