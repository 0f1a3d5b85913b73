import fc from 'fast-check';
import { folderWith } from '../../support/files';
import { readAs, readPath } from './support';

const read = async (content, source) => {
  const { names, rows } = await readAs('in.json', content, source);
  return [names, ...rows].map(String);
};

test.each([
  '{"id":{"0":1,"1":2},"tree":{"0":"oak","1":null}}',
  '\ufeff{\r\n "0": {\r\n  "id": 1,\r\n  "tree": "oak"\r\n },\r\n "1": {"id": 2, "tree": null}\r\n}\r\n',
  '{"columns":["id","tree"],"index":[0,1],"data":[[1,"oak"],[2,null]]}',
  '{"rows":[[1,"oak"],[2]],"headers":["id","tree"],"total":2}',
  '{"id":[1,2],"tree":["oak",NaN]}',
  '[["id","tree"],[1,"oak"],[2,null]]',
  '["id","tree"]\n[1,"oak"]\n[2,null]\n',
  '{"range":"A1:B3","majorDimension":"ROWS","values":[["id","tree"],["1","oak"],["2"]]}',
])('%s is a table', async (content) => {
  expect(await read(content)).toEqual(['id,tree', '1,oak', '2,']);
});

test.each([
  '{"n":{"02134":1,"7":2}}',
  '{"02134":{"n":1},"7":{"n":2}}',
  '{"columns":["n"],"index":["02134",7],"data":[[1],[2]]}',
])('the row labels of %s are a column', async (content) => {
  expect(await read(content)).toEqual(['index,n', '02134,1', '7,2']);
});

test('labelled rows may have very many columns', async () => {
  const row = Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`c${at}`, at]));
  expect((await readAs('in.json', JSON.stringify({ 0: row, 1: row }))).names).toEqual(Object.keys(row));
});

test('lists without a header are numbered, and source.header decides outright', async () => {
  expect(await read('[["oak",1],["elm",2,3]]')).toEqual(['Column_1,Column_2,Column_3', 'oak,1,', 'elm,2,3']);
  expect(await read('[["ida@example.com"],[3]]')).toEqual(['Column_1', 'ida@example.com', '3']);
  expect(await read('[["tree"],["oak"]]')).toEqual(['Column_1', 'tree', 'oak']);
  expect(await read('[["tree"],["oak"]]', { header: true })).toEqual(['tree', 'oak']);
});

test('an object of objects with names on both sides is one row, until source.orient says otherwise', async () => {
  const content = '{"low":{"left":1,"right":2},"high":{"left":3,"right":4}}';
  expect(await readAs('in.json', content)).toMatchObject({
    names: ['low', 'high'],
    notes: expect.stringMatching(/source.orient/),
  });
  expect(await read(content, { orient: 'columns' })).toEqual(['index,low,high', 'left,1,3', 'right,2,4']);
  expect(await read(content, { orient: 'index' })).toEqual(['index,left,right', 'low,1,2', 'high,3,4']);
});

test.each([
  ['{"a":{"0":1,"1":2},"b":{"0":1,"2":2}}', 1],
  ['{"a":[1,2],"b":[1]}', 1],
  ['{"id":7,"a":[1,2],"b":[1,2]}', 1],
  ['{"a":{"0":1,"1":2,"2":3}}\n{"a":{"0":1}}', 2],
  ['[[1,2],3]', 2],
  ['[1,2,3]', 3],
  ['[]\n[{"a":1},{"a":2},{"a":3}]', 3],
])('%s is not taken apart', async (content, count) => {
  const { rows, notes } = await readAs('in.json', content);
  expect(rows).toHaveLength(count);
  expect(notes).not.toMatch(/JSON as a table/);
});

test('columns with different rows are noted, or refused under source.orient', async () => {
  const content = '{"a":{"0":1,"1":2},"b":{"1":1}}';
  expect((await readAs('in.json', content)).notes).toMatch(/would be a table/);
  await expect(read(content, { orient: 'columns' })).rejects.toThrow(/source.orient.*the same rows/);
});

test.each(['{"a":{"0":1,"1":', '{"0":{"a":1},"1":{"a":2}} x', '[[1],[2]] x', '[[1],[2]'])(
  '%s is refused',
  async (content) => {
    await expect(read(content)).rejects.toThrow(/line 1/);
  },
);

test('every layout of a generated table gives the same rows', async () => {
  const record = fc.record({ n: fc.integer(), t: fc.string({ unit: 'binary' }).map((text) => `${text}z`) });
  const records = Array(7)
    .fill(fc.sample(record, { seed: 9, numRuns: 1500 }))
    .flat();
  const column = (name) => records.map((row) => row[name]);
  const layouts = [
    { n: { ...column('n') }, t: { ...column('t') } },
    { n: column('n'), t: column('t') },
    { ...records },
    { columns: ['n', 't'], data: records.map(({ n, t }) => [n, t]) },
  ];
  const expected = await read(JSON.stringify(records));
  for (const layout of layouts) expect(await read(JSON.stringify(layout, null, 1))).toEqual(expected);
});

describe('values tagged with their types', () => {
  test('from mongoexport', async () => {
    const lines = [
      '{"_id":{"$oid":"6b38"},"at":{"$date":"2025-03-09T00:00:00Z"},"o":{"n":[{"$numberLong":"9007199254740993"}]}}',
      '{"_id":{"$oid":"6b39"},"at":{"$date":{"$numberLong":"-86400000"}},"o":{"n":[2]},"r":{"$ref":"x"}}',
    ];
    expect(await readAs('in.json', lines.join('\n'))).toMatchObject({
      types: ['string', 'timestamp', 'struct<n:array<bigint>>', 'struct<$ref:string>'],
      rows: [
        ['6b38', '2025-03-09 00:00:00', '{"n":[9007199254740993]}', null],
        ['6b39', '1969-12-31 00:00:00', '{"n":[2]}', '{"$ref":"x"}'],
      ],
    });
  });

  test("from DynamoDB's export, without its manifests, or its scan", async () => {
    const item =
      '{"pk":{"S":"7"},"qty":{"N":"2.5"},"x":{"NULL":true},"m":{"M":{"l":{"L":[{"BOOL":true}]},"s":{"NS":["1"]}}}}';
    const table = { names: ['pk', 'qty', 'x', 'm'], rows: [['7', '2.5', null, '{"l":[true],"s":[1]}']] };
    const exported = { 'data/a.json': `{"Item":${item}}`, 'manifest-files.json': '{"a":1}', 'manifest-files.md5': 'x' };
    expect(await readPath(folderWith(exported))).toMatchObject(table);
    expect(await readAs('in.json', `{"Items":[${item}],"Count":1,"ConsumedCapacity":null}`)).toMatchObject(table);
  });

  test.each([
    ['{"$numberDouble":"nan"}', 'nan'],
    ['{"NULL":"x"}', '{"NULL":"x"}'],
    [`${'{"$date":'.repeat(30)}null${'}'.repeat(30)}`, `${'{"$date":'.repeat(30)}null${'}'.repeat(30)}`],
  ])('a tag around an unexpected value loses nothing (%#)', async (value, kept) => {
    expect((await readAs('in.jsonl', `{"x":${value}}`)).rows).toEqual([[kept]]);
  });

  test('a field that only looks like a tag stays', async () => {
    expect((await readAs('in.jsonl', '{"size":{"S":"2"},"id":1}')).rows).toEqual([['{"S":"2"}', '1']]);
  });
});
