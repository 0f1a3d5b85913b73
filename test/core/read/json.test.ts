import fc from 'fast-check';
import { readAs } from './support';

const readJson = (content, source, more) => readAs('in.json', content, source, more);

test.each([
  ['an array', '[{"id":1,"tree":"oak"},{"tree":"elm","id":2}]'],
  [
    'an indented array with a comma after its last item',
    '\ufeff[\n {\n  "id": 1,\n  "tree": "oak"\n },\n {"id":2,"tree":"elm"},\n]',
  ],
  ['lines', '{"id":1,"tree":"oak"}\r\n\n{"ID":2,"tree ":"\\u0065lm"}'],
  ['objects with nothing between them', '{"id":1,"tree":"oak"}{"id":2,"tree":"elm"}'],
  ['indented objects', '{\n"id":1,"tree":"oak"}\n{\n"id":2,"tree":"elm"}'],
])('%s', async (_how, content) => {
  const table = {
    names: ['id', 'tree'],
    rows: [
      ['1', 'oak'],
      ['2', 'elm'],
    ],
  };
  expect(await readJson(content)).toMatchObject(table);
  expect(await readAs('no-extension', content)).toMatchObject(table);
});

test.each([
  [['90071992547409931234'], 'decimal(38,0)', ['90071992547409931234']],
  [['{"a":123456789012345678.91}'], 'struct<a:decimal(38,2)>', ['{"a":123456789012345678.91}']],
  [['1.250', '1e5', 'NaN', '"n/a"'], 'double', ['1.25', '100000.0', null, null]],
  [['0E-18', '0.333333333333333301'], 'decimal(38,18)', ['0.000000000000000000', '0.333333333333333301']],
  [['0E-8', '2'], 'bigint', ['0', '2']],
  [['"42"', '""', 'null', 'NaN'], 'string', ['42', '', null, null]],
  [['4.20', '"4.2.1"', 'true'], 'string', ['4.20', '4.2.1', 'true']],
  [['"cut \\ud83d"', '"\\ude00\\ud83d\\ud83d\\ude00"'], 'string', ['cut \ufffd', '\ufffd\ufffd😀']],
  [['["\\ud83d\\n"]'], 'array<string>', ['["\ufffd\\n"]']],
  [['"2025-03-09"'], 'date', ['2025-03-09']],
  [['[1,2.5]', '[]'], 'array<double>', ['[1.0,2.5]', '[]']],
  [['{"a":1}', '{"b":["x"]}'], 'struct<a:bigint,b:array<string>>', ['{"a":1,"b":null}', '{"a":null,"b":["x"]}']],
  [['{"a":1}', '[2]', '3'], 'string', ['{"a":1}', '[2]', '3']],
  [['[1,{"a":2}]'], 'array<string>', ['["1","{\\"a\\":2}"]']],
  [['[4.20,"x",0.1234567890123456789]'], 'array<string>', ['["4.20","x","0.1234567890123456789"]']],
  [['""', '[1]', '"N/A"'], 'array<bigint>', [null, '[1]', null]],
  [['{}'], 'map<string,string>', ['{}']],
  [['{"a":1,"A":2}'], 'map<string,bigint>', ['{"a":1,"A":2}']],
  [['{"n":1}', '{"kit@example.com":2}'], 'map<string,bigint>', ['{"n":1}', '{"kit@example.com":2}']],
  [['{"104":{"ok":true}}'], 'map<string,struct<ok:boolean>>', ['{"104":{"ok":true}}']],
])('%j is %s', async (written, type, values) => {
  const { types, rows } = await readAs('in.jsonl', written.map((value) => `{"x":${value}}`).join('\n'));
  expect([types, rows.flat()]).toEqual([[type], values]);
});

test('keys that are data reach neither the survey nor the schema', async () => {
  const { open, names, rows } = await readJson('{"id":1,"kit@example.com":"a","by":{"bo@example.com":1}}');
  expect(names).toEqual(['id', 'by', 'entries']);
  expect(rows[0][2]).toBe('{"kit@example.com":"a"}');
  expect(JSON.stringify(open.survey)).not.toContain('@');
});

test('a nested column takes a given type, or refuses it', async () => {
  const source = { columns: { x: 'map<string,int>' } };
  expect((await readJson('{"x":{"alice":1}}\n{}', source)).rows).toEqual([['{"alice":1}'], [null]]);
  await expect(readJson('{"x":{"alice":"one"}}', source)).rejects.toThrow('cannot hold');
});

test('a number inside a column of a given type keeps every digit', async () => {
  const { rows } = await readJson('{"x":[123456789012345.678]}\n{}', { columns: { x: 'array<decimal(20,3)>' } });
  expect(rows[0]).toEqual(['[123456789012345.678]']);
});

test("GeoJSON's features are its rows, whatever else describes the layer", async () => {
  const layer = '{"type":"FeatureCollection","name":"trees","features":[{"id":1},{"id":2}]}';
  expect((await readAs('in.geojson', layer)).rows).toEqual([['1'], ['2']]);
});

test('an object with very many keys is a map', async () => {
  const lines = Array.from({ length: 300 }, (_, at) => `{"x":{"k${at}":${at}}}`);
  expect((await readJson(lines.join('\n'))).types).toEqual(['map<string,bigint>']);
});

test('columns that appear late, repeated keys and bare items lose nothing', async () => {
  const { names, rows } = await readJson('[{"a":1},{},{"b":2,"c":3,"b":4},5]');
  expect(names).toEqual(['a', 'b', 'c', 'b_2', 'value']);
  expect(rows.map((row) => row.join())).toEqual(['1,,,,', ',,,,', ',2,3,4,', ',,,,5']);
});

test.each([
  ['{"a":1}\n{"a":"secret\n{"a":3}', /line 2: the JSON is not valid/],
  ['[\n{"a":1},\n{"a":secret}]', /line 3: the JSON is not valid/],
  ['[{"a":1},{"a":2}', /ends inside its JSON array/],
  ['{"a":"\\ud80"}', /line 1: the JSON is not valid/],
  ['[\n{"a":1 // secret\n}]', /line 2: JSON allows no comments/],
  ['{"a":{"secret":1,"secret":2}}', /same key twice/],
  [`{"a":${'['.repeat(100_000)}`, /nested more than 32 deep/],
])('bad input %# is refused', async (content, message) => {
  const error = await readJson(content).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'UserError', message: expect.stringMatching(message) });
  expect(error.message).not.toContain('secret');
});

test('quarantine takes only the broken lines', async () => {
  const read = await readJson('{"a":\n{"a":1}\n7\n{"a":2}\n{"a":3', { badRows: 'quarantine' });
  expect(read).toMatchObject({ rows: [['1'], ['2']], rejected: 3 });
});

test('a later load may fill places that were empty, and add fields', async () => {
  const { schema } = await readJson('{"x":{"a":null,"b":[],"c":{},"d":"text"}}');
  const { types } = await readJson('{"x":{"a":1,"b":[true],"c":{"k":1},"d":2,"e":2.5}}', {}, { earlier: schema });
  expect(types).toEqual(['struct<a:bigint,b:array<boolean>,c:struct<k:bigint>,d:string,e:double>']);
});

test('generated records come back the same, across many windows', async () => {
  const text = fc.string({ unit: 'binary' }).map((value) => `${value}z`);
  const record = fc.record({
    n: fc.integer(),
    t: text,
    o: fc.record({ l: fc.array(text), b: fc.option(fc.boolean()) }),
  });
  const records = JSON.parse(JSON.stringify(fc.sample(record, { seed: 4, numRuns: 4000 })));
  const escaped = JSON.stringify(records, null, 1).replace(
    /[^\0-~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  for (const content of [escaped, records.map((item) => JSON.stringify(item)).join('\n')]) {
    const { rows } = await readJson(content);
    expect(rows.map(([n, t, o]) => ({ n: Number(n), t, o: JSON.parse(o) }))).toEqual(records);
  }
});

describe('an object around the rows', () => {
  const list = '[{"id":1},{"id":2}]';
  const table = { names: ['id'], rows: [['1'], ['2']] };

  test.each([
    `{"data":${list}}`,
    `\ufeff{\n "count": 2,\n "next": null,\n "results": ${list},\n "_links": [{"rel": "self"}]\n}\n`,
    `{"@odata.context":"x","value":${list}}`,
    `{"data":{"users":${list},"pageInfo":{"hasNextPage":false}}}`,
  ])('%s', async (content) => {
    expect(await readJson(content)).toMatchObject({ ...table, notes: expect.stringMatching(/list inside/) });
  });

  test('may be longer than the window', async () => {
    const rows = Array.from({ length: 30_000 }, (_, id) => ({ id, tree: 'érable' }));
    expect((await readJson(JSON.stringify({ rows, total: 1 }))).rows).toHaveLength(30_000);
  });

  test('is a row when it is a record, one of several, or in JSON Lines', async () => {
    const order = await readJson(`{"order":7,"items":${list}}`);
    expect(order).toMatchObject({ names: ['order', 'items'], notes: expect.stringMatching(/source.rowsAt/) });
    expect((await readJson(`{"data":${list}}\n{"data":${list}}`)).names).toEqual(['data']);
    expect((await readAs('in.jsonl', `{"data":${list}}`)).names).toEqual(['data']);
  });

  test('source.rowsAt decides outright', async () => {
    expect(await readJson(`{"order":7,"a":{"b":${list},"c":1}}`, { rowsAt: 'a.b' })).toMatchObject(table);
    expect((await readJson(`{"data":${list}}`, { rowsAt: '' })).names).toEqual(['data']);
    await expect(readJson(`{"data":${list}}`, { rowsAt: 'rows' })).rejects.toThrow(/source.rowsAt.*"rows"/);
  });
});

test.each([
  ['array<int>', '[1,2.0,null]', '[1,2,null]', '[1,2.5]'],
  ['struct<a:decimal(4,1)>', '{"a":1.5}', '{"a":1.5}', '{"a":1.55}'],
  ['map<string,array<bigint>>', '{"k":[3]}', '{"k":[3]}', '{"k":[3.1]}'],
  ['array<date>', '["2025-03-09"]', '["2025-03-09"]', '["2025-03-09 10:00:00"]'],
])('a given %s rounds nothing inside it', async (type, fitting, read, rounded) => {
  const readValue = (value) => readJson(`{"id":1,"x":${value}}\n{"id":2}`, { columns: { x: type } });
  expect((await readValue(fitting)).rows.map((row) => row[1])).toEqual([read, null]);
  await expect(readValue(rounded)).rejects.toThrow(/"x" has a value that .* cannot hold/);
});

test('keys that are people never become names of fields or columns', async () => {
  const nested = await readJson('{"scores":{"alice":3,"bob":4}}\n{"scores":{"priya":1,"john.smith":2}}');
  expect(nested.types).toEqual(['map<string,bigint>']);
  const byPerson = '{"alice":{"age":3},"marta_okonkwo":{"age":4}}';
  expect((await readAs('in.jsonl', byPerson)).names).toEqual(['entries']);
  expect((await readJson(byPerson)).names).toEqual(['person', 'age']);
  const fields = await readJson('{"a":{"min":1,"max":2,"val":3},"b":{"max_price":1,"grant_type":2,"julia":3}}');
  expect(fields.types).toEqual([expect.stringMatching(/^struct/), expect.stringMatching(/^struct/)]);
});
