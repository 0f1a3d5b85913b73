import { requireCatalogable, requireReadable } from '../../lib/lake/catalog-entries';
import { withinLimits } from '../../lib/lake/steps/schedule';
import { admitFiles } from '../../lib/lake/steps/size-limits';
import { World } from './support/world';

/** Counts the calls of each handler. */
function counting(world) {
  const calls = {};
  world.onStep = (name) => {
    calls[name] = (calls[name] ?? 0) + 1;
  };
  return calls;
}

const statuses = (world, names) => names.map((name) => world.record(name).status);

describe('a batch in which the load that shapes the table fails', () => {
  const NAMES = ['a.csv', 'b.csv', 'c.csv', 'd.csv'];
  const pipeline = { rules: 'Rules = [ ColumnValues "qty" > 0 ]' };

  test('is decided in one round when the others would shape it alike', async () => {
    const world = new World(pipeline);
    for (const name of NAMES) world.put(name, `qty\n${name === 'c.csv' ? 1 : -1}\n`);
    const calls = counting(world);
    await world.execute({ lakewash: 'backfill' });
    expect([statuses(world, NAMES), calls.commit]).toEqual([['FAILED', 'FAILED', 'SUCCEEDED', 'FAILED'], 1]);
  });

  test('washes no load more than twice when they would not', async () => {
    const world = new World(pipeline);
    const extras = ['x', 'y', 'x', 'y', 'x', 'y'];
    for (const [at, extra] of extras.entries()) world.put(`${at}.csv`, `qty,${extra}\n-1,1\n`);
    let washes = 0;
    world.onWrite = (_operation, { Key }, when) => when === 'after' && Key?.includes('/receipt/') && washes++;
    await world.execute({ lakewash: 'backfill' });
    expect([world.events.filter(({ type }) => type === 'Load Failed').length, washes]).toEqual([6, 12]);
  });
});

test('an execution that has used up its rounds asks for another, if work is waiting', async () => {
  const world = new World();
  const finish = () => world.step('finish', { run: 'a', turn: 99, failed: 0 });
  expect([(await finish()).next, world.events]).toEqual(['leave', []]);
  await world.step('enqueue', { input: world.put('a.csv', 'id\n1\n') });
  expect([(await finish()).next, world.events]).toEqual(['leave', [{ type: 'Work Waiting', table: 'db.things' }]]);
});

test('a load of very many small objects is shared among functions', async () => {
  const world = new World({}, { mode: 'replace' });
  for (let at = 0; at <= 2000; at++) world.put(`${at}.csv`, 'id\n1\n');
  world.s3.pageSize = 1000;
  const progress = await world.step('enqueue', { input: { lakewash: 'backfill' } });
  expect((await world.step('plan', progress)).tasks).toEqual([0, 1]);
});

test('clean-up does not list the files that were committed', async () => {
  const world = new World();
  const list = jest.spyOn(world.s3, 'ListObjectsV2');
  world.onStep = (name) => name === 'finish' && list.mockClear();
  await world.upload('a.csv', 'id\n1\n');
  expect(JSON.stringify(list.mock.results)).not.toContain('part-');
});

test('a commit of many partitions gets further with every try', async () => {
  const world = new World({ output: { partitionBy: ['bay'] } });
  await world.upload('a.csv', 'id,bay\n1,east\n');
  const record = world.record('a.csv');
  const partitions = Array.from({ length: 1500 }, (_unused, at) => `bay=${at}/`);
  const changes = ['b', 'c', 'd'].map((id) => ({ after: { ...record, id, live: { ...record.live, partitions } } }));
  const state = JSON.parse(world.s3.objects.get('work/t/table.json').body);
  const commit = { version: 1, state, changes, withdrawn: [], events: [], tickets: [], requeue: [] };
  world.s3.put('work/t/commit.json', JSON.stringify(commit));

  let calls;
  world.onStep = () => {
    calls = 0;
  };
  world.onWrite = (operation, _input, when) => {
    if (when === 'before' && operation === 'BatchCreatePartition' && ++calls > 20) throw new Error('Timed out');
  };
  expect([await world.execute({ lakewash: 'sweep' }), world.glue.partitions.size]).toEqual(['Done', 4501]);
});

describe('past a limit', () => {
  test('a rebuild fails one load, not thousands', () => {
    const loads = Array.from({ length: 20_100 }, (_unused, id) => ({ id, cut: { result: [{ bytes: 1 }] } }));
    expect(withinLimits({ loads, replacesAll: true, requeue: [] }).loads).toMatchObject([
      { cut: { message: expect.stringMatching(/at most 20,000 slices/) } },
    ]);
  });

  test('columns are refused before the catalog refuses the commit', () => {
    const columns = (count) => Array(count).fill({ name: 'a'.repeat(70), type: { kind: 'string' } });
    expect(requireCatalogable(columns(4000), {})).toHaveLength(4000);
    expect(() => requireCatalogable(columns(4500), {})).toThrow(/4,500 columns/);
  });

  test('the partitions of all slices are refused as on one machine', () => {
    expect(() => requireReadable(Array(10_001).fill('bay=1/'), {})).toThrow(/more than 10,000 partitions/);
  });

  test("a slice's files are refused", () => {
    expect(() => admitFiles(2500, 400)).not.toThrow();
    expect(() => admitFiles(2501, 400)).toThrow(/1,000,000 files.*Sort by the partitionBy columns/);
  });
});
