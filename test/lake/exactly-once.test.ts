import { awsError } from './support/fake-s3';
import { World } from './support/world';

const THREE = 'id,qty\n1,5\n2,6\n3,7\n';

test('an upload becomes a masked partition of a new table', async () => {
  const world = new World();
  expect(await world.upload('a.csv', 'Row Id,note\n1,write to kit@example.com\n2,fine\n')).toBe('Done');

  expect(await world.rows()).toEqual([
    { row_id: '1', note: 'write to ####' },
    { row_id: '2', note: 'fine' },
  ]);
  expect(world.glue.table.PartitionKeys).toEqual([{ Name: 'lakewash_load', Type: 'string' }]);
  expect(world.events).toMatchObject([
    { type: 'Load Succeeded', table: 'db.things', source: 'a.csv', rows: { written: 2 }, findings: { EMAIL: 1 } },
    { type: 'Personal Data Found', columns: [{ column: 'note', entity: 'EMAIL', late: false }] },
  ]);
  expect(world.s3.objects.has(world.events[0].report.slice('s3://'.length))).toBe(true);
  expect(world.leftovers()).toEqual([]);
  const visible = [
    world.payloads,
    world.events,
    world.s3.paths('work/').map((path) => `${world.s3.objects.get(path).body}`),
  ];
  expect(JSON.stringify(visible)).not.toContain('kit@');
});

test('a repeated event changes nothing', async () => {
  const world = new World();
  const event = world.put('a.csv', THREE);
  await world.execute(event);
  const before = structuredClone([world.glue, world.s3.paths('clean/'), world.events]);

  expect(await world.execute(event)).toBe('Done');
  expect(structuredClone([world.glue, world.s3.paths('clean/'), world.events])).toEqual(before);
});

test('a re-upload replaces the rows, and a late event does not bring the old ones back', async () => {
  const world = new World();
  const first = world.put('a.csv', THREE);
  await world.execute(first);
  await world.upload('a.csv', 'id,qty\n9,1\n');
  await world.execute(first);

  expect(await world.column('id')).toEqual(['9']);
  expect(world.leftovers()).toEqual([]);
});

test('replaced files stay for running queries until their time is up', async () => {
  const world = new World({}, { keepReplacedSeconds: 3600 });
  await world.upload('a.csv', THREE);
  await world.upload('a.csv', 'id,qty\n9,1\n');
  expect(world.s3.paths('clean/')).toHaveLength(2);

  jest.useFakeTimers({ now: Date.now() + 3601_000, advanceTimers: true, doNotFake: ['nextTick', 'setImmediate'] });
  await world.execute({ lakewash: 'sweep' }).finally(jest.useRealTimers);
  expect(world.leftovers()).toEqual([]);
  expect(world.s3.paths('work/t/reports/')).toHaveLength(2);
});

test('executions at once give every row once, and every column', async () => {
  const world = new World();
  const events = [world.put('a.csv', 'id,a\n1,x\n'), world.put('b.csv', 'id,b\n2,y\n'), world.put('c.csv', 'id\n3\n')];
  await Promise.all([...events, ...events].map((event) => world.execute(event)));

  expect(await world.rows()).toMatchObject([
    { id: '1', a: 'x', b: null },
    { id: '2', a: null, b: 'y' },
    { id: '3', a: null, b: null },
  ]);
  expect(world.events).toHaveLength(3);
  expect(world.leftovers()).toEqual([]);
});

test.each(['plan', 'survey', 'wash', 'commit', 'finish'])(
  'an overwrite just before %s wins in the end',
  async (step) => {
    for (const isVersioned of [true, false]) {
      const world = new World();
      if (!isVersioned) world.s3.versioned.clear();
      world.onStep = async (name) => {
        if (name !== step) return;
        world.onStep = undefined;
        await world.upload('a.csv', 'id,qty\n9,1\n');
      };
      expect(await world.upload('a.csv', THREE)).toBe('Done');
      expect(await world.column('id')).toEqual(['9']);
      expect(world.leftovers()).toEqual([]);
    }
  },
);

test.each([
  ['May report (2).csv', 'in/May+report+%282%29.csv'],
  ['a+b.csv', 'in/a%2Bb.csv'],
  ['50%.csv', 'in/50%25.csv'],
])('%s is loaded once under its true key, however the event spells it', async (name, encoded) => {
  for (const keys of [[encoded], [`in/${name}`, encoded]]) {
    const world = new World();
    const event = world.put(name, THREE);
    for (const key of keys) await world.execute({ ...event, detail: { object: { key } } });
    expect(world.events).toMatchObject([{ type: 'Load Succeeded', source: name }]);
  }
});

test('markers and hidden files are no loads', async () => {
  const world = new World();
  for (const name of ['_SUCCESS', 'day/', '.tmp/a.csv']) expect(await world.upload(name, '')).toBe('Done');
  expect(world.events).toEqual([]);
});

test('a bad upload fails alone and once, and leaves the rows of the upload before it', async () => {
  const world = new World();
  await world.upload('a.csv', THREE);
  const bad = world.put('a.csv', Buffer.from('ville\nOrl\xe9ans\n', 'latin1'));
  world.put('b.csv', 'id,qty\n4,8\n');

  expect(await world.execute({ lakewash: 'backfill' })).toBe('LoadFailed');
  expect(await world.column('id')).toEqual(['1', '2', '3', '4']);
  expect(world.record('a.csv')).toMatchObject({ status: 'FAILED', error: expect.stringMatching(/a\.csv.*encoding/s) });
  expect(await world.execute(bad)).toBe('Done');
  expect(world.events.filter(({ type }) => type === 'Load Failed')).toHaveLength(1);
});

test('a file that crashes its function does not take its batch with it', async () => {
  const world = new World();
  for (const name of ['a', 'b', 'c']) world.put(`${name}.csv`, `name\n${name}\n`);
  world.onStep = (name, { run, turn, task }) => {
    const jobs = world.s3.objects.get(`work/t/rounds/${run}-${turn}/task/${task}.json`);
    if (name === 'survey' && jobs.body.includes('b.csv')) throw new Error('Out of memory');
  };

  expect(await world.execute({ lakewash: 'backfill' })).toBe('LoadFailed');
  expect(['a', 'b', 'c'].map((name) => world.record(`${name}.csv`).status)).toEqual([
    'SUCCEEDED',
    'FAILED',
    'SUCCEEDED',
  ]);
});

test('an object that may not be read fails alone, and an outage fails nothing', async () => {
  const world = new World();
  for (const name of ['a', 'b']) world.put(`${name}.csv`, `name\n${name}\n`);
  const head = world.s3.HeadObject.bind(world.s3);
  const failWith = (error) => {
    world.s3.HeadObject = (input) => (input.Key === 'in/a.csv' ? Promise.reject(error) : head(input));
  };
  failWith(awsError('SlowDown', 503));
  expect([await world.execute({ lakewash: 'backfill' }), world.events]).toEqual(['StepFailed: SlowDown', []]);

  failWith(awsError('Unknown', 403));
  expect(await world.execute({ lakewash: 'sweep' })).toBe('LoadFailed');
  expect(world.record('a.csv').error).toMatch(/a\.csv: access was denied/);
  expect(await world.column('name')).toEqual(['b']);
});

test('a file that no receipt lists is never published', async () => {
  const world = new World();
  world.onStep = (name) => {
    const [file] = world.s3.paths('clean/');
    if (name === 'reconcile') world.s3.put(file.replace('part-', 'stray-'), world.s3.objects.get(file).body);
  };
  await world.upload('a.csv', THREE);
  expect(await world.rows()).toHaveLength(3);
});

describe('deletions', () => {
  test('take the rows out, unless the object expired or is back', async () => {
    const world = new World();
    for (const id of [1, 2, 3]) await world.upload(`${id}.csv`, `id\n${id}\n`);
    await world.execute(world.delete('1.csv'));
    await world.execute(world.delete('2.csv', 'Lifecycle Expiration'));
    const late = world.delete('3.csv');
    await world.upload('3.csv', 'id\n4\n');
    await world.execute(late);

    expect(await world.column('id')).toEqual(['2', '4']);
    expect(world.record('1.csv').status).toBe('REMOVED');
    expect(world.leftovers()).toEqual([]);
  });

  test('of an upload that never had rows leave the table alone', async () => {
    const world = new World({}, { mode: 'replace' });
    await world.upload('a.csv', THREE);
    world.deploy({}, { mode: 'append' });
    expect(await world.upload('b.csv', THREE)).toBe('LoadFailed');
    await world.execute(world.delete('b.csv'));
    expect([world.record('b.csv').status, await world.column('id')]).toEqual(['REMOVED', ['1', '2', '3']]);
  });

  test('are not undone by a late upload event, and not implied by one', async () => {
    const world = new World();
    const [gone, expired] = [world.put('1.csv', 'id\n1\n'), world.put('2.csv', 'id\n2\n')];
    await world.execute({ lakewash: 'backfill' });
    await world.execute(world.delete('1.csv'));
    world.delete('2.csv');
    await world.execute(gone);
    await world.execute(expired);
    expect(await world.column('id')).toEqual(['2']);
  });
});

describe('replace mode', () => {
  test('switches columns and rows in one catalog call', async () => {
    const world = new World({}, { mode: 'replace' });
    await world.upload('a.csv', 'id,cost\n1,4\n');
    const calls = [];
    world.onWrite = (operation, _input, when) => when === 'after' && operation in world.glue && calls.push(operation);
    await world.upload('b.csv', 'id,cost\n2,2.5\n');

    expect(calls).toEqual(['UpdateTable']);
    expect((await world.column('cost')).map(Number)).toEqual([4, 2.5]);
    await world.execute(world.delete('a.csv'));
    expect(await world.column('id')).toEqual(['2']);
    await world.execute(world.delete('b.csv'));
    expect(await world.rows()).toEqual([]);
    expect(world.leftovers()).toEqual([]);
  });

  test('keeps the old table when any file is bad', async () => {
    const world = new World({}, { mode: 'replace' });
    await world.upload('a.csv', THREE);
    expect(await world.upload('b.orc', 'ORC')).toBe('LoadFailed');
    expect(await world.execute(world.delete('b.orc'))).toBe('Done');
    expect(await world.rows()).toHaveLength(3);
    expect(world.record('').status).toBe('SUCCEEDED');
  });

  test('drops the partitions that no longer have rows', async () => {
    const world = new World({ output: { partitionBy: ['State'] } }, { mode: 'replace' });
    await world.upload('a.csv', 'id,State\n1,KS\n2,a/b\n');
    await world.upload('a.csv', 'id,State\n2,a/b\n3,\n');
    expect(await world.column('state')).toEqual(['a/b', '__HIVE_DEFAULT_PARTITION__']);
  });
});

describe('a rebuild', () => {
  test('redoes every load under the new pipeline', async () => {
    const world = new World();
    await world.upload('a.csv', 'id,city,qty\n1,Olathe,5\n');
    world.deploy({ privacy: { columns: { qty: { type: 'drop' } } }, output: { partitionBy: ['city'] } });
    expect(await world.upload('b.csv', 'id,city,qty\n2,Salina,6\n')).toBe('LoadFailed');
    expect(world.record('b.csv').error).toMatch(/another partitionBy.*--rebuild/);

    expect(await world.execute({ lakewash: 'rebuild' })).toBe('Done');
    expect(await world.rows()).toEqual([
      { id: '1', city: 'Olathe' },
      { id: '2', city: 'Salina' },
    ]);
    expect(world.leftovers()).toEqual([]);
  });

  test('is refused whole when a source is gone', async () => {
    const world = new World();
    for (const id of [1, 2]) await world.upload(`${id}.csv`, `id,qty\n${id},5\n`);
    const before = await world.rows();
    world.delete('1.csv');
    world.deploy({ privacy: { columns: { qty: { type: 'drop' } } } });

    expect(await world.execute({ lakewash: 'rebuild' })).toBe('LoadFailed');
    expect(world.record('1.csv').error).toMatch(/source is gone/);
    expect(await world.rows()).toEqual(before);
  });

  test('changes the mode, either way', async () => {
    const world = new World();
    for (const id of [1, 2]) await world.upload(`${id}.csv`, `id\n${id}\n`);
    for (const mode of ['replace', 'append']) {
      world.deploy({}, { mode });
      expect(await world.execute({ lakewash: 'rebuild' })).toBe('Done');
      expect(await world.column('id')).toEqual(['1', '2']);
      expect(world.leftovers()).toEqual([]);
    }
  });
});

test('a job without data writes a report and no table', async () => {
  const world = new World({ output: { data: false } });
  expect(await world.upload('a.csv', THREE)).toBe('Done');
  expect([world.glue.table, world.s3.paths('clean/')]).toEqual([undefined, []]);
  expect(world.s3.paths('work/t/reports/')).toHaveLength(2);
});

test('a job without data can be given data later, but never takes rows out', async () => {
  const world = new World({ output: { data: false } });
  await world.upload('a.csv', THREE);
  expect(world.record('a.csv').live.rows).toBe(0);
  world.deploy({});
  await world.upload('b.csv', 'id,qty\n4,1\n');
  expect(await world.upload('c.csv', 'id,qty\n5,2.5\n')).toBe('Done');
  await world.execute({ lakewash: 'backfill' });

  world.deploy({ output: { data: false } });
  expect(await world.upload('a.csv', THREE)).toBe('LoadFailed');
  expect(await world.column('id')).toEqual(['1', '2', '3', '4', '5']);
});

test('what a later release stored is left alone', async () => {
  const world = new World();
  world.s3.put('work/t/table.json', '{"version":2}');
  expect(await world.upload('a.csv', THREE)).toMatch(/StepFailed.*later lakewash/);
});
