import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { listFiles } from '../../../lib/core/read';
import { fileWith, folderWith } from '../../support/files';
import { engine, parquet, readAs, readFiles, readPath } from './support';

describe('listing', () => {
  const namesIn = async (folder, pattern = '') =>
    (await listFiles(join(folder, pattern))).map(({ name }) => name.slice(folder.length + 1));
  const empty = (...names) => folderWith(Object.fromEntries(names.map((name) => [name, ''])));

  test('a folder is in natural order, without markers and hidden files', async () => {
    const folder = empty(
      'p10.csv',
      'p2.csv',
      'a/p1.csv',
      '_SUCCESS',
      '.p.csv.crc',
      '_tmp/x.csv',
      '~$b.xlsx',
      '_k=1/x.csv',
      'README.txt',
    );
    expect(await namesIn(folder)).toEqual(['_k=1/x.csv', 'a/p1.csv', 'p2.csv', 'p10.csv']);
  });

  test("of a run's output, only the data is read", async () => {
    expect(await namesIn(empty('report.json', 'report.html', 'quarantine/a.jsonl', 'data/a.csv'))).toEqual([
      'data/a.csv',
    ]);
  });

  test.each(['t/_delta_log/0.json', '.hoodie/x', 'metadata/v1.metadata.json'])(
    'a table with a log such as %s is read only through a glob',
    async (log) => {
      const folder = empty(log, 't/a.parquet');
      await expect(namesIn(folder)).rejects.toThrow('deleted and outdated rows');
      expect(await namesIn(folder, '**/*.parquet')).toEqual(['t/a.parquet']);
    },
  );

  test('globs, and names that only look like them', async () => {
    const folder = empty('May (2).csv', 'b[1].csv', 'c.txt', 'y=1/d.csv');
    expect(await namesIn(folder, '*(2).csv')).toEqual(['May (2).csv']);
    expect(await namesIn(folder, 'b[1].csv')).toEqual(['b[1].csv']);
    expect(await listFiles(join(folder, 'y=*'))).toMatchObject([{ partition: { y: '1' } }]);
    await expect(listFiles(join(folder, '*.json'))).rejects.toThrow('No file matches');
    await expect(listFiles(join(folder, 'none.csv'))).rejects.toThrow('does not exist');
  });
});

test.each([
  ['in.orc', 'ORC', /ORC file.*Parquet/],
  ['in.XLS', Buffer.from('d0cf11e0', 'hex'), /\.xls.*Save it as/],
  ['in.xls', '\ufeff\r\n<TABLE border=1>', /\.html file/],
  ['in.gz', gzipSync(gzipSync('a,b')), /compressed gzip file/],
  ['in.md', 'x', /\.md file.*source\.format/],
  ['in.csv', '%PDF-1.7', /\.pdf file/],
  ['in.parquet', 'PAR1\x15 and no more', /Parquet: it is damaged/],
  ['in.parquet.gz', gzipSync('PAR1'), /Unpack it first/],
  ['in.csv', '', /is empty/],
])('%s holding %j is refused', async (name, content, message) => {
  await expect(readAs(name, content)).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringMatching(message),
  });
});

test("SAP's .xls is UTF-16 text", async () => {
  const text = '\ufeffMENGE\tDATUM\r\n1.234,5-\t31.01.2025\r\n  12,0 \t00.00.0000\r\n';
  expect((await readAs('in.XLS', Buffer.from(text, 'utf16le'))).rows.map(String)).toEqual([
    '-1234.5,2025-01-31',
    '12.0,',
  ]);
});

test('zstd text is read, and refused when it is cut short', async () => {
  const path = engine.scratch.file('.csv.zst');
  await engine.run(`COPY (SELECT md5(range::VARCHAR) AS x FROM range(30000)) TO '${path}'`);
  expect((await readPath(path)).rows).toHaveLength(30_000);
  await expect(readAs('in.csv.zst', readFileSync(path).subarray(0, -9))).rejects.toThrow('cut short');
});

test('a file that unpacks to far more than its size is refused', async () => {
  const packed = Buffer.concat(Array(80).fill(gzipSync(`1,${'x'.repeat(9998)}\n`.repeat(100))));
  await expect(readAs('in.csv.gz', packed)).rejects.toThrow('more than 500 times');
});

test('files of any format are one dataset, matched by name and in order', async () => {
  const large = `ID,b\n${'3,x\n'.repeat(70_000)}`;
  const folder = folderWith({
    '1.csv': 'id;a\n1;2025-03-09',
    '2.parquet': await parquet(`SELECT DATE '2025-03-10' AS a, 2::INT AS id`),
    '3.csv': large,
    '4.csv': '',
    '5.jsonl': '{"id":4.5,"c":[1]}',
  });
  const { names, types, rows, notes } = await readPath(folder);
  expect([names, types]).toEqual([
    ['id', 'a', 'b', 'c'],
    ['double', 'date', 'string', 'array<bigint>'],
  ]);
  expect([...rows.slice(0, 3), rows.at(-1)].map(String)).toEqual([
    '1.0,2025-03-09,,',
    '2.0,2025-03-10,,',
    '3.0,,x,',
    '4.5,,,[1]',
  ]);
  expect(notes).toContain('1 empty file');
});

test.each(['small.csv', 'large.csv', 'a.jsonl', 'a.parquet'])(
  'partition folders above %s are columns',
  async (name) => {
    const contents = {
      'small.csv': 'n\n1',
      'large.csv': `n\n${'1\n'.repeat(140_000)}`,
      'a.jsonl': '{"n":1}',
      'a.parquet': await parquet('SELECT 1::BIGINT AS n'),
    };
    const folder = folderWith({
      [`year=2024/at=a%2Fb [*]/${name}`]: contents[name],
      [`year=2025/at=__HIVE_DEFAULT_PARTITION__/${name}`]: contents[name],
    });
    const { types, rows } = await readPath(folder);
    expect(types).toEqual(['bigint', 'bigint', 'string']);
    expect([rows[0], rows.at(-1)]).toEqual([
      ['1', '2024', 'a/b [*]'],
      ['1', '2025', null],
    ]);
  },
);

test('many small files with changing columns are a few scans', async () => {
  const files = Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`${at}.csv`, `id,c${at % 20}\n${at},x`]));
  const { open, schema, rows } = await readPath(folderWith(files));
  expect(rows.map(([id]) => Number(id))).toEqual([...Array(300).keys()]);
  expect((await open.relation(schema)).sql.match(/read_csv/g).length).toBeLessThan(10);
});

test('files with the same header each keep their own units, escapes and notes', async () => {
  const bodies = ['1,a', 'kg,\n2,b\n3,c', '4,"d\\"e"', '5,"f\\"', '6,g\nSource: our own count'];
  const { rows } = await readPath(
    folderWith(Object.fromEntries(bodies.map((body, at) => [`${at}.csv`, `n,t\n${body}\n`]))),
  );
  expect(rows.map(String)).toEqual(['1,a', '2,b', '3,c', '4,d"e', '5,f\\', '6,g']);
});

test('a first row is not taken for a header beside files that have none', async () => {
  const folder = folderWith({ '000000_0': '1,oak\n2,elm\n', '000001_0': 'x7,ash\nx8,fir\n' });
  await expect(readPath(folder)).rejects.toThrow('000000_0 seems to have no header');
  expect((await readPath(folder, { header: false })).rows).toHaveLength(4);
});

test.each([
  ['sqlcmd', 'id,name\r\n--,----\r\n1,oak\r\n2,elm\r\n\r\n(2 rows affected)\r\n'],
  ['psql', ' id | name \n----+------\n  1 | oak\n  2 | elm\n(2 rows)\n\n'],
])("the rule below %s's header is no row", async (_tool, text) => {
  expect((await readAs('in.txt', text)).rows.map(String)).toEqual(['1,oak', '2,elm']);
});

test("an origin's settings apply, under the user's own", async () => {
  const source = {
    format: 'csv',
    delimiter: '|',
    names: ['a', 'b'],
    missingValues: ['\\N'],
    columns: { a: 'int', b: 'int' },
  };
  const file = { path: fileWith('x', '1|2\n\\N|3'), name: 'part.unknown', source };
  expect(await readFiles([file], { columns: { b: 'string' } })).toMatchObject({
    types: ['int', 'string'],
    rows: [
      ['1', '2'],
      [null, '3'],
    ],
  });
});

describe('Parquet', () => {
  const NIL = '00000000-0000-0000-0000-000000000000';
  const readAll = async (...queries) => {
    const files = {};
    for (const [at, query] of queries.entries()) files[`${at}.parquet`] = await parquet(query);
    return readPath(folderWith(files));
  };

  test('types that Athena lacks take the nearest that it has', async () => {
    const { types, rows } = await readAll(
      `SELECT 255::UTINYINT a, TIMESTAMPTZ '2025-03-09 10:00:00+02' b, TIME '10:00' c, {k: [1::UBIGINT]} d, false e, encode('é') f, '\\xFF'::BLOB g`,
    );
    expect(types).toEqual([
      'smallint',
      'timestamp',
      'string',
      'struct<k:array<decimal(20,0)>>',
      'boolean',
      'string',
      'binary',
    ]);
    expect(rows[0]).toEqual([
      '255',
      '2025-03-09 08:00:00',
      '10:00:00',
      expect.stringContaining('[1'),
      'false',
      'é',
      '\\xFF',
    ]);
  });

  test.each([
    ['1::INT', '2::BIGINT', 'bigint', ['1', '2']],
    ['1.25::DECIMAL(4,2)', '1.125::DECIMAL(9,3)', 'decimal(38,3)', ['1.250', '1.125']],
    ['1', "'a'", 'string', ['1', 'a']],
    ['{a: 1}', "{b: 'x'}", 'struct<a:int,b:string>', ['{"a":1,"b":null}', '{"a":null,"b":"x"}']],
    ['[1]', '2', 'string', ['[1]', '2']],
    ['NULL', '{a: true}', 'struct<a:boolean>', [null, '{"a":true}']],
    ['[NULL]', '[1]', 'array<int>', ['[null]', '[1]']],
    ["TIME '01:02'", `'${NIL}'::UUID`, 'string', ['01:02:00', NIL]],
  ])('%s in one file and %s in another are %s', async (first, second, type, values) => {
    const { types, rows } = await readAll(`SELECT ${first} AS x`, `SELECT ${second} AS x`);
    expect([types, rows.flat()]).toEqual([[type], values]);
  });

  test.each([
    ['2.5', 'double', ['1.0', '2.5']],
    ['007', 'string', ['1', '007']],
    ['N/A', 'int', ['1', null]],
  ])('an int, and %s in a CSV file after it, are %s', async (cell, type, values) => {
    const folder = folderWith({ 'a.parquet': await parquet('SELECT 1 AS x'), 'b.csv': `x\n${cell}` });
    const { types, rows } = await readPath(folder);
    expect([types, rows.flat()]).toEqual([[type], values]);
  });

  test('a column called file_index does not move rows to another partition', async () => {
    const file = await parquet('SELECT 1 AS file_index');
    const { rows } = await readPath(folderWith({ 'k=a/0.parquet': file, 'k=b/0.parquet': file }));
    expect(rows.map(String)).toEqual(['1,a', '1,b']);
  });

  test('a variant is JSON text', async () => {
    expect((await readAll(`SELECT {a: 'x y'}::VARIANT AS v`)).rows).toEqual([['{"a":"x y"}']]);
  });

  test('a whole number that a double would change is refused', async () => {
    await expect(readAll('SELECT 9007199254740993 AS x', 'SELECT 0.5::DOUBLE AS x')).rejects.toThrow(
      'double cannot hold',
    );
  });

  test('firstRows stops inside a file', async () => {
    expect((await readAs('in.parquet', await parquet('FROM range(10)'), {}, { firstRows: 2 })).rows).toEqual([
      ['0'],
      ['1'],
    ]);
  });
});

test('Parquet time stamps with nanoseconds keep them, unless the type is given', async () => {
  const fine = `'2025-03-09 10:00:00.123456789'::TIMESTAMP_NS`;
  const file = await parquet(`SELECT ${fine} AS a, [{'at': ${fine}}] AS b, '2025-03-09'::TIMESTAMP_NS AS c`);
  expect(await readAs('in.parquet', file)).toMatchObject({
    types: ['string', 'array<struct<at:string>>', 'timestamp'],
    rows: [['2025-03-09 10:00:00.123456789', '[{"at":"2025-03-09 10:00:00.123456789"}]', '2025-03-09 00:00:00']],
  });
  const given = await readAs('in.parquet', file, { columns: { a: 'timestamp' } });
  expect(given.rows[0][0]).toBe('2025-03-09 10:00:00.123456');
  expect(given.notes).toMatch(/"a": times cut to microseconds/);
});

test('Parquet time stamps in nanoseconds with a zone are time stamps in UTC', async () => {
  const file = await parquet(`SELECT '2025-03-09 10:00:00+02'::TIMESTAMPTZ_NS AS a`);
  expect(await readAs('in.parquet', file)).toMatchObject({ types: ['timestamp'], rows: [['2025-03-09 08:00:00']] });
});

describe("Parquet's INT96 time stamps", () => {
  const read = async (...times) => {
    const columns = times.map((time, at) => `${time} AS t${at}`);
    const file = await parquet(`SELECT ${columns}`, 'COMPRESSION uncompressed, WRITE_TIMESTAMP_AS_INT96 true');
    // The engine writes no nanoseconds.
    const at = file.indexOf(Buffer.from(BigInt64Array.of(36_000_123_456_000n).buffer));
    if (at >= 0) file.writeBigInt64LE(36_000_123_456_789n, at);
    return readAs('in.parquet.snappy', file);
  };
  const [fine, plain, far] = [
    `TIMESTAMP '2025-03-09 10:00:00.123456'`,
    `TIMESTAMP '2025-03-09'`,
    `TIMESTAMP '9999-12-31'`,
  ];

  test('keep their nanoseconds, and their far dates', async () => {
    expect(await read(fine, plain)).toMatchObject({
      types: ['string', 'timestamp'],
      rows: [['2025-03-09 10:00:00.123456789', '2025-03-09 00:00:00']],
    });
    expect(await read(far, `[${far}]`)).toMatchObject({
      rows: [['9999-12-31 00:00:00', '["9999-12-31 00:00:00"]']],
      notes: '',
    });
  });

  test('lose nanoseconds, with a note, only beside far dates', async () => {
    expect(await read(fine, far)).toMatchObject({
      rows: [['2025-03-09 10:00:00.123456', '9999-12-31 00:00:00']],
      notes: expect.stringMatching(/Cut the nanoseconds from 1 column/),
    });
  });
});
