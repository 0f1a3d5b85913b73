import { awsError } from './support/fake-s3';
import { snapshot } from './support/query';
import { killed, World } from './support/world';

const [FIRST, SECOND] = ['id,bay,cost\n1,7,4\n2,8,5\n', 'id,bay,cost\n3,8,6\n'];
const upload = (content) => (world) => world.put('a.csv', content);
const rebuild = (pipeline, settings) => (world) => {
  world.deploy({ privacy: { columns: { cost: { type: 'drop' } } }, ...pipeline }, settings);
  return { lakewash: 'rebuild' };
};
const BY_BAY = { output: { partitionBy: ['bay'] } };
const REPLACE = { mode: 'replace' };

async function loaded(pipeline = {}, settings = {}) {
  const world = new World(pipeline, settings);
  world.put('a.csv', FIRST);
  world.put('b.csv', SECOND);
  await world.execute({ lakewash: 'backfill' });
  return world;
}

/** Gives what a query sees after each catalog call from now on. The first call of each kind loses its answer. */
function watch(world) {
  const [seen, lost] = [[], new Set()];
  world.onWrite = (operation, _input, moment) => {
    if (moment !== 'after' || !(operation in world.glue)) return;
    seen.push(snapshot(world));
    if (lost.size < 2 && !lost.has(operation) && lost.add(operation)) throw new Error('Connection reset');
  };
  return seen;
}

test.each([
  ['a wider column', {}, {}, upload('id,bay,cost\n1,7,2.5\n')],
  ['a wider partition column', BY_BAY, {}, upload('id,bay,cost\n1,7b,4\n2,8,5\n')],
  ['a replace with partitions', BY_BAY, REPLACE, upload('id,bay,cost\n1,8,4\n2,9,5\n')],
  ['a rebuild', {}, {}, rebuild({})],
  ['a rebuild into other partitions', {}, {}, rebuild(BY_BAY)],
  ['a rebuild into another format', {}, {}, rebuild({ output: { format: 'jsonl' } })],
  ['a rebuild into no partitions', BY_BAY, {}, rebuild({}, REPLACE)],
  ['a rebuild into the first partitions', {}, REPLACE, rebuild({}, { mode: 'append' })],
])('%s shows the old table, then the new one, and nothing between', async (_name, pipeline, settings, change) => {
  const world = await loaded(pipeline, settings);
  const before = await world.rows();
  const seen = watch(world);
  expect(await world.execute(change(world))).toBe('Done');

  const after = await world.rows();
  expect(after).not.toEqual(before);
  const shown = await Promise.all(seen.map((moment) => world.rows(moment)));
  const switched = shown.findIndex((rows) => JSON.stringify(rows) !== JSON.stringify(before));
  expect(shown).toEqual(shown.map((_rows, at) => (at < switched ? before : after)));
  expect([Object.keys(world.glue.entries), world.glue.table.TableType]).toEqual([['things'], 'EXTERNAL_TABLE']);
  expect(world.leftovers()).toEqual([]);
});

test('a replaced table appears whole the first time too', async () => {
  const world = new World(BY_BAY, REPLACE);
  const seen = watch(world);
  await world.upload('a.csv', FIRST);
  const listed = seen.filter(({ table }) => table);
  expect(new Set(listed.map(({ parts }) => parts.length))).toEqual(new Set([2]));
});

test('a switch keeps the comment and parameters that people gave the table', async () => {
  const world = await loaded();
  const Parameters = { ...world.glue.table.Parameters, comment: 'Costs by bay', team: 'stock' };
  world.glue.table.Parameters = { ...Parameters };
  await world.upload('c.csv', 'id,cost\n4,2.5\n');
  expect(world.glue.table.Parameters).toEqual(Parameters);
});

test.each(['BatchCreatePartition', 'UpdateTable'])(
  'a catalog that refuses %s on a view still gets the new table',
  async (refused) => {
    const world = await loaded();
    const warn = jest.spyOn(process, 'emitWarning').mockImplementation();
    world.onWrite = (operation, { TableName, TableInput }) => {
      const isView = world.glue.entries[TableName ?? TableInput?.Name]?.table.TableType === 'VIRTUAL_VIEW';
      if (isView && operation === refused) throw awsError('InvalidInputException');
    };
    expect(await world.upload('c.csv', 'id,cost\n4,2.5\n')).toBe('Done');
    expect((await world.column('cost')).map(Number)).toEqual([4, 5, 6, 2.5]);
    expect(Object.keys(world.glue.entries)).toEqual(['things']);
    expect(warn).toHaveBeenCalledWith(expect.stringMatching(/db\.things is changed in place/));
    warn.mockRestore();
  },
);

test("someone's table of the stand-in's name is left alone", async () => {
  const world = await loaded();
  const before = await world.rows();
  world.glue.CreateTable({ TableInput: { Name: 'things__switching' } });
  expect(await world.upload('c.csv', 'id,cost\n4,2.5\n')).toMatch(/things__switching was not made by this pipeline/);
  expect([await world.rows(), world.glue.entries.things__switching.table.VersionId]).toEqual([before, '0']);
});

test('a deletion does not bring a dropped table back without its other loads', async () => {
  const world = await loaded();
  world.glue.table = undefined;
  await world.execute(world.delete('b.csv'));
  await world.upload('c.csv', 'id\n4\n');
  expect(await world.column('id')).toEqual(['1', '2', '4']);
});

describe('an execution that has ended', () => {
  const recovery = (execution, status) => ({ lakewash: 'recover', execution, status });

  test.each(['ABORTED', 'FAILED'])('as %s gives up the table at once', async (status) => {
    const world = await loaded();
    world.onStep = (name) => {
      if (name === 'commit') throw killed();
    };
    await expect(world.upload('c.csv', 'id\n4\n')).rejects.toThrow('Killed');
    const ended = world.execution;
    world.onStep = undefined;

    await world.execute(recovery('another execution', status));
    expect(await world.column('id')).toEqual(['1', '2', '3']);
    await world.execute(recovery(ended, status));
    expect(await world.column('id')).toEqual(['1', '2', '3', '4']);
    expect(world.leftovers()).toEqual([]);
  });

  test('is waited for while its function still commits', async () => {
    const world = await loaded();
    const order = [];
    let recovering;
    world.onWrite = async (operation) => {
      if (operation !== 'BatchCreatePartition' || recovering) return;
      recovering = world
        .step('enqueue', { input: recovery(world.execution, 'ABORTED') })
        .then(() => order.push('freed'));
      await new Promise((resolve) => setTimeout(resolve, 100));
      order.push('committing');
    };
    await world.upload('c.csv', 'id\n4\n');
    await recovering;
    expect(order).toEqual(['committing', 'freed']);
  });

  test('gets no lease for a function that starts late', async () => {
    const world = await loaded();
    world.onStep = async (name) => {
      if (name !== 'plan') return;
      world.onStep = undefined;
      await world.step('enqueue', { input: recovery(world.execution, 'ABORTED') });
    };
    await world.upload('c.csv', 'id\n4\n');
    expect(await world.column('id')).toEqual(['1', '2', '3']);
    await world.execute({ lakewash: 'sweep' });
    expect(await world.column('id')).toEqual(['1', '2', '3', '4']);
  });
});
