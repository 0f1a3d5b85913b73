import { World } from './support/world';

const numbers = (values) => values.map((value) => value && Number(value));

async function loaded(uploads, pipeline = {}) {
  const world = new World(pipeline);
  for (const [at, content] of uploads.entries()) expect(await world.upload(`${at}.csv`, content)).toBe('Done');
  return world;
}

test('ordinary uploads keep one type, and rewrite nothing', async () => {
  const world = await loaded(['id,cost\n1,2.5\n', 'id,cost\n2,\n', 'id,cost\n3,4\n']);
  expect(numbers(await world.column('cost'))).toEqual([2.5, null, 4]);
  expect(world.s3.paths('clean/').join()).not.toContain('rewritten');
  expect(world.glue.table.VersionId).toBe('0');
});

test.each([
  ['a whole number meets a fraction', ['4', '2.5'], /decimal|double/, [4, 2.5]],
  ['an empty column gets a value', ['', '7'], /bigint/, [null, 7]],
  ['text is followed by a number', ['A17', '42'], /string/, ['A17', '42']],
  ['a number is followed by text', ['42', 'A17'], /string/, ['42', 'A17']],
  [
    'a date meets a time',
    ['2025-03-09', '2025-03-10 08:30:00'],
    /timestamp/,
    ['2025-03-09 00:00:00', '2025-03-10 08:30:00'],
  ],
])('the table has one type after %s, with the sources gone', async (_name, cells, type, values) => {
  for (const format of ['parquet', 'jsonl']) {
    const world = await loaded([`id,sku\n1,${cells[0]}\n`], { output: { format } });
    world.delete('0.csv');
    expect(await world.upload('1.csv', `id,sku\n2,${cells[1]}\n`)).toBe('Done');

    expect(world.types().sku).toMatch(type);
    const stored = await world.column('sku');
    expect(typeof values[1] === 'number' ? numbers(stored) : stored).toEqual(values);
    expect(world.leftovers()).toEqual([]);
  }
});

test('only the loads that hold a widened column are rewritten, partitions and all', async () => {
  const uploads = ['id,state\n1,KS\n', 'id,state,cost\n2,KS,4\n3,a=b,5\n4,,6\n', 'id,state,cost\n5,MO,2.5\n'];
  const world = await loaded(uploads, { output: { partitionBy: ['state'] } });

  expect(numbers(await world.column('cost'))).toEqual([null, 4, 5, 6, 2.5]);
  expect(await world.column('state')).toEqual(['KS', 'KS', 'a=b', '__HIVE_DEFAULT_PARTITION__', 'MO']);
  expect(uploads.map((_text, at) => world.record(`${at}.csv`).live.folder.includes('rewritten'))).toEqual([
    false,
    true,
    false,
  ]);
});

test('a struct gains fields and wider ones', async () => {
  const world = new World();
  await world.upload('a.jsonl', '{"id":1,"size":{"w":1}}\n');
  expect(await world.upload('b.jsonl', '{"id":2,"size":{"w":1.5,"h":2}}\n')).toBe('Done');
  const sizes = await world.column('size');
  expect(sizes.map(({ w, h }) => numbers([w, h]))).toEqual([
    [1, null],
    [1.5, 2],
  ]);
});

test('a list that has only been empty takes the type of its first elements', async () => {
  const world = new World();
  await world.upload('a.jsonl', '{"id":1,"box":{"w":1,"parts":[]}}\n');
  expect(await world.upload('b.jsonl', '{"id":2,"box":{"w":2,"parts":[{"n":3}]}}\n')).toBe('Done');
  expect(world.types().box).toBe('struct<w:bigint,parts:array<struct<n:bigint>>>');
  expect((await world.column('box')).map(({ parts }) => parts)).toEqual([[], [{ n: '3' }]]);
});

test('a first upload with no rows decides nothing', async () => {
  const world = await loaded(['id,year\n', 'id,year\n1,2025\n'], { output: { partitionBy: ['year'] } });
  expect([world.types().id, world.glue.table.PartitionKeys[0].Type]).toEqual(['bigint', 'bigint']);
  expect(await world.rows()).toEqual([{ id: '1', year: '2025' }]);
});

test('the date order and decimal mark of earlier loads are reused', async () => {
  const world = await loaded(['id;day;price\n1;25/03/2025;3,50\n', 'id;day;price\n2;01/02/2025;1,250\n']);
  expect(await world.column('day')).toEqual(['2025-03-25', '2025-02-01']);
  expect(numbers(await world.column('price'))).toEqual([3.5, 1.25]);
});

test('rules see the columns of the upload, not those of the table', async () => {
  const world = await loaded(['id,cost\n1,4\n'], { rules: 'Rules = [ ColumnExists "cost" ]' });
  expect(await world.upload('b.csv', 'id\n2\n')).toBe('LoadFailed');
  expect(world.events.at(-1).type).toBe('Rule Failed');
  expect(await world.column('id')).toEqual(['1']);
});

test('names that collide in the catalog keep their columns in later uploads', async () => {
  const world = await loaded(['Unit Price,unit_price\n1,2\n', 'unit_price,Unit Price\n4,3\n', 'unit_price\n6\n']);
  expect((await world.rows()).map(Object.values)).toEqual([
    ['1', '2'],
    ['3', '4'],
    [null, '6'],
  ]);
});

test('a conflict is refused, naming the column, and the table still reads', async () => {
  const world = await loaded(['id,day\n1,25/03/2025\n']);
  expect(await world.upload('b.csv', 'id,day\n2,03/26/2025\n')).toBe('LoadFailed');
  expect(world.record('b.csv').error).toMatch(/"day"/);
  expect(await world.column('day')).toEqual(['2025-03-25']);
});

test.each([
  ['id,ratio\n2,Infinity\n', /"ratio" holds NaN or infinity/],
  ['id,_col0\n2,5\n', /"_col0" for a column's position/],
])('a JSON table refuses what Athena would misread: %j', async (content, message) => {
  const pipeline = { source: { columns: { ratio: 'double' } }, output: { format: 'jsonl' } };
  const world = await loaded(['id,ratio\n0,\n1,0.5\n'], pipeline);
  expect(await world.upload('b.csv', content)).toBe('LoadFailed');
  expect(world.record('b.csv').error).toMatch(message);
  expect(await world.column('ratio')).toEqual([null, 0.5]);
});

test('a partition value that queries would take for null is refused', async () => {
  const world = await loaded(['id,bay\n1,N\n2,a\\N\n'], { output: { partitionBy: ['bay'] } });
  expect(await world.upload('b.csv', 'id,bay\n3,east\n4,\\N\n')).toBe('LoadFailed');
  expect(world.record('b.csv').error).toMatch(/"bay" holds \\N.*source\.missingValues/);
  world.deploy({ source: { missingValues: ['\\N'] }, output: { partitionBy: ['bay'] } });
  expect(await world.execute({ lakewash: 'backfill' })).toBe('Done');
  expect(await world.column('bay')).toEqual(['N', 'a\\N', 'east', '__HIVE_DEFAULT_PARTITION__']);
});

test('so is one that would stop every query', async () => {
  const pipeline = { source: { columns: { ratio: 'double' } }, output: { partitionBy: ['bay', 'ratio'] } };
  const world = await loaded(['id,bay,ratio\n1,inf,0.5\n'], pipeline);
  expect(await world.upload('b.csv', 'id,bay,ratio\n2,east,Infinity\n')).toBe('LoadFailed');
  expect(world.record('b.csv').error).toMatch(/"ratio" holds bytes, NaN or infinity/);
});

test('a rewrite never rounds a number, even inside a list', async () => {
  const world = new World();
  await world.upload('a.jsonl', '{"sizes":[9007199254740993]}\n');
  expect(await world.upload('b.jsonl', '{"sizes":[1.5e300]}\n')).toBe('LoadFailed');
  expect(await world.column('sizes')).toEqual([['9007199254740993']]);
});

test('a rewrite that cannot finish fails the new load and changes nothing else', async () => {
  const world = await loaded(['id,cost\n1,4\n']);
  world.onStep = (name) => {
    if (name === 'rewrite') throw new Error('Timed out');
  };
  expect(await world.upload('b.csv', 'id,cost\n2,2.5\n')).toBe('LoadFailed');
  expect(await world.rows()).toEqual([{ id: '1', cost: '4' }]);
  expect(world.leftovers()).toEqual([]);
});

test('a failed load leaves no column behind, even from the same batch', async () => {
  const world = new World();
  world.put('a.csv', 'id,lakewash_load\n1,x\n');
  world.put('b.csv', 'id\n2\n');
  expect(await world.execute({ lakewash: 'backfill' })).toBe('LoadFailed');
  expect(await world.rows()).toEqual([{ id: '2' }]);
});

describe('personal columns', () => {
  const EMAILS = 'id,ref\n2,kit@example.com\n3,ana@example.com\n4,bo@example.com\n';
  const storedText = ({ s3 }) => `${s3.paths('work/').map((path) => s3.objects.get(path).body)}`;

  test('stay personal in a later upload that would not show it', async () => {
    const world = await loaded([EMAILS, 'id,ref\n5,kit at home\n']);
    expect(await world.column('ref')).toEqual(Array(4).fill('####'));
  });

  test('stay personal in a replaced table, even after a run that lacks them', async () => {
    const world = new World({}, { mode: 'replace' });
    for (const content of [EMAILS, 'id\n5\n', 'id,ref\n6,kit at home\n']) await world.upload('a.csv', content);
    expect(await world.column('ref')).toEqual(['####']);
  });

  describe('of a job without data', () => {
    const CHECKS = { output: { data: false, profile: true } };
    const personalEvents = ({ events }) => events.flatMap(({ columns = [] }) => columns);
    const DOORS = `id,ref\n${'1,blue door\n'.repeat(30)}`;

    test('stay personal in later profiles, and in a table that comes later', async () => {
      const world = await loaded([EMAILS, 'id\n5\n', DOORS], CHECKS);
      expect(storedText(world)).not.toContain('blue door');
      expect(personalEvents(world)).toEqual([{ column: 'ref', entity: 'EMAIL', late: false }]);
      world.deploy({});
      await world.upload('new.csv', DOORS);
      expect(await world.column('ref')).toEqual(Array(30).fill('####'));
    });

    test.each([
      ['masked', {}],
      ['dropped', { privacy: { actions: { EMAIL: { type: 'drop' } } } }],
    ])('that prove so late and are %s have their earlier profiles made again', async (_name, privacy) => {
      const world = new World({ ...CHECKS, ...privacy });
      await world.upload('a.csv', DOORS);
      await world.upload('b.csv', 'id,ref\n2,\n');
      expect(storedText(world)).toContain('blue door');
      expect(await world.upload('c.csv', EMAILS)).toBe('Done');

      expect(storedText(world)).not.toContain('blue door');
      expect(personalEvents(world)).toEqual([{ column: 'ref', entity: 'EMAIL', late: true }]);
      expect(world.s3.paths(`work/t/reports/${world.record('a.csv').report}`)).toHaveLength(2);
    });

    test('inside a nested column stay so after a load that lacks the field', async () => {
      const world = new World(CHECKS);
      const rows = (owner) => `${JSON.stringify({ owner })}\n`.repeat(30);
      const owners = [{ ref: 'kit@example.com' }, { size: 2 }, { ref: 'kit@example.com' }];
      for (const [at, owner] of owners.entries()) await world.upload(`${at}.jsonl`, rows(owner));
      expect(personalEvents(world)).toEqual([{ column: 'owner', entity: 'EMAIL', late: false }]);
    });

    test('are not taken for another column with the same catalog name', async () => {
      const row = '1,kit@example.com,blue door\n';
      const world = await loaded(Array(2).fill(`id,Work Ref,work_ref\n${row.repeat(30)}`), CHECKS);
      expect(personalEvents(world)).toEqual([{ column: 'work_ref', entity: 'EMAIL', late: false }]);
    });

    test('are learnt from loads that fail a rule too', async () => {
      const world = new World({ ...CHECKS, rules: 'Rules = [ RowCount > 99 ]' });
      expect(await world.upload('a.csv', DOORS)).toBe('LoadFailed');
      expect(storedText(world)).toContain('blue door');
      await world.upload('b.csv', EMAILS);
      await world.upload('c.csv', DOORS);
      expect(storedText(world)).not.toContain('blue door');
    });

    test('are forgotten by a rebuild', async () => {
      const world = new World(CHECKS);
      await world.upload('a.csv', EMAILS);
      await world.upload('a.csv', DOORS);
      await world.execute({ lakewash: 'rebuild' });
      expect(storedText(world)).toContain('blue door');
    });
  });

  test('that prove so late are masked in earlier loads, whose files go at once', async () => {
    const world = new World({}, { keepReplacedSeconds: 3600 });
    await world.upload('a.csv', 'id,ref\n1,kit at home\n');
    expect(await world.column('ref')).toEqual(['kit at home']);
    await world.upload('b.csv', EMAILS);

    expect(await world.column('ref')).toEqual(Array(4).fill('####'));
    expect(world.events.at(-1)).toMatchObject({ columns: [{ column: 'ref', entity: 'EMAIL', late: true }] });
    expect(world.leftovers()).toEqual([]);
  });

  test.each([
    ['a load', {}, { output: { profile: true } }],
    ['a load under an earlier pipeline', {}, {}],
    ['a load that failed a rule', { rules: 'Rules = [ RowCount < 9 ]' }, {}],
  ])('that prove so late take the profile of %s with them', async (_name, first, second) => {
    const world = await loaded(['id,ref\n1,gate\n'], { output: { profile: true } });
    world.deploy({ ...first, output: { profile: true } });
    await world.upload('a.csv', `id,ref\n${'1,blue door\n'.repeat(30)}`);
    world.deploy(second);
    expect(storedText(world)).toContain('blue door');
    await world.upload('b.csv', EMAILS);
    expect(storedText(world).includes('blue door')).toBe(false);
    expect([world.record('a.csv').report, world.s3.paths('work/t/reports/').length]).toEqual([undefined, 2]);
  });

  test('that prove so late keep the tokens that earlier loads already had', async () => {
    const first = 'id,ref\n0,kit@example.com\n1,none given\n1,ask later\n1,by post\n1,no reply\n';
    const world = await loaded([first, EMAILS], { privacy: { action: { type: 'hash' } } });
    const rows = await world.rows();
    expect(rows.find(({ id }) => id === '0').ref).toBe(rows.find(({ id }) => id === '2').ref);
    expect(JSON.stringify(rows)).not.toMatch(/none given|kit@/);
  });

  test('that prove so late and are dropped are emptied in earlier loads', async () => {
    const world = await loaded(['id,ref\n1,kit at home\n', EMAILS], {
      privacy: { actions: { EMAIL: { type: 'drop' } } },
    });
    expect(await world.column('ref')).toEqual(Array(4).fill(null));
    expect(world.events.at(-1)).toMatchObject({ columns: [{ column: 'ref', entity: 'EMAIL', late: true }] });
  });

  test('inside a nested column are masked late too, and its other fields are left alone', async () => {
    const world = new World({ privacy: { action: { type: 'hash' } } });
    const row = (id, ref) => `${JSON.stringify({ id, Owner: { 'Work Ref': ref, email: 'a@example.com' } })}\n`;
    await world.upload('a.jsonl', row(1, 'kit at home'));
    await world.upload('b.jsonl', ['b', 'c', 'd'].map((name) => row(2, `${name}@example.org`)).join(''));

    const owners = await world.column('owner');
    expect(JSON.stringify(owners)).not.toContain('kit');
    expect(new Set(owners.map(({ email }) => email)).size).toBe(1);
  });
});

describe('the catalog entry', () => {
  test('of a table that lakewash did not make is never altered', async () => {
    const world = new World();
    const theirs = { Name: 'things', Parameters: {}, VersionId: '3' };
    world.glue.table = { ...theirs };
    expect(await world.upload('a.csv', 'id\n1\n')).toBe('LoadFailed');
    expect(world.record('a.csv').error).toMatch(/db\.things was not made by this pipeline/);
    expect([world.glue.table, world.s3.paths('clean/')]).toEqual([theirs, []]);
  });

  test("keeps a person's comments, made even in the middle of an update", async () => {
    const world = await loaded(['id,cost\n1,4\n']);
    world.onWrite = (operation) => {
      if (operation !== 'UpdateTable') return;
      world.onWrite = undefined;
      const TableInput = structuredClone({ ...world.glue.table, Description: 'Ours' });
      TableInput.StorageDescriptor.Columns[1].Comment = 'In dollars';
      world.glue.UpdateTable({ TableInput, VersionId: TableInput.VersionId });
    };
    await world.upload('b.csv', 'id,cost,more\n2,2.5,x\n');
    expect(world.glue.table).toMatchObject({
      Description: 'Ours',
      StorageDescriptor: { Columns: [{ Name: 'id' }, { Name: 'cost', Comment: 'In dollars' }, { Name: 'more' }] },
    });
  });

  test('comes back whole with the next load after someone drops it', async () => {
    const world = await loaded(['id\n1\n']);
    world.glue.table = undefined;
    world.glue.partitions.clear();
    await world.upload('b.csv', 'id\n2\n');
    expect(await world.column('id')).toEqual(['1', '2']);
  });

  test('gets every partition, past the batch limits and through per-item errors', async () => {
    const world = new World({ output: { partitionBy: ['bay'] } });
    const bays = (count) => `id,bay\n${Array.from({ length: count }, (_row, at) => `${at},b${at}\n`).join('')}`;
    jest.spyOn(world.glue, 'BatchCreatePartition').mockImplementationOnce(({ PartitionInputList }) => ({
      Errors: [
        { PartitionValues: PartitionInputList[0].Values, ErrorDetail: { ErrorCode: 'InternalServiceException' } },
      ],
    }));
    await world.upload('a.csv', bays(110));
    expect(world.glue.partitions.size).toBe(110);
    await world.upload('a.csv', bays(2));
    expect(await world.column('bay')).toEqual(['b0', 'b1']);
  });
});
