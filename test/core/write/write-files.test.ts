import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { literal } from '../../../lib/core/engine/sql';
import { catalogNames } from '../../../lib/core/write/catalog-names';
import { fileWith } from '../../support/files';
import { csvOf, query, wash } from '../../support/wash';

const numbers = (count) => Array.from({ length: count }, (_unused, at) => at);

test('JSON Lines holds exact bare numbers, ISO dates and nulls', async () => {
  const { texts } = await wash('big,amount,day,gap\n9007199254740993,123456789012345678.91,2025-03-09,\n');
  expect(texts).toEqual(['{"big":9007199254740993,"amount":123456789012345678.91,"day":"2025-03-09","gap":null}\n']);
});

test('values that text formats lack are written without loss', async () => {
  const path = fileWith('input.parquet', '');
  await query(
    `COPY (SELECT 0.1::FLOAT AS f, 'nan'::DOUBLE AS n, -0.25::DECIMAL(2,2) AS d, [1, 2] AS l) TO ${literal(path)}`,
  );
  expect((await wash('', {}, { inputs: [path] })).rows).toEqual([{ f: 0.1, n: 'nan', d: -0.25, l: [1, 2] }]);
  expect((await wash('', { output: { format: 'csv' } }, { inputs: [path] })).texts).toEqual([
    'f,n,d,l\n0.1,nan,-0.25,"[1,2]"\n',
  ]);
});

test('decimals in JSON Lines keep their digits, and are valid JSON', async () => {
  const path = fileWith('input.parquet', '');
  const values = '7::DECIMAL(9,0) a, 5::DECIMAL(9,2) b, [-0.5::DECIMAL(16,16)] c, 0.5::DECIMAL(38,38) d';
  await query(`COPY (SELECT ${values}) TO ${literal(path)}`);
  expect((await wash('', {}, { inputs: [path] })).texts).toEqual([
    `{"a":7,"b":5.00,"c":[-0.5${'0'.repeat(15)}],"d":"0.5${'0'.repeat(37)}"}\n`,
  ]);
});

test('a missing value in a CSV of one column is still a row', async () => {
  expect((await wash('n\n1\n""\n2\n', { output: { format: 'csv' } })).texts).toEqual(['n\n1\n""\n2\n']);
});

test.each([
  [1, 10, 1],
  [3, 10, 3],
  [5, 2, 2],
  [3, 0, 1],
])('files: %i over %i rows gives %i files, in row order', async (files, count, expected) => {
  const { rows, report } = await wash(['n', ...numbers(count)].join('\n'), { output: { files } });
  expect(report.files).toHaveLength(expected);
  expect(rows.map((row) => row.n)).toEqual(numbers(count));
});

test('rows keep their order within each partition', async () => {
  const input = ['rowid,bucket', ...numbers(300_000).map((n) => `${n},${n % 3}`)].join('\n');
  const { out, report } = await wash(input, { output: { format: 'parquet', partitionBy: ['BUCKET'] } });
  expect(report.files.map((file) => file.split('/')[1])).toEqual(['bucket=0', 'bucket=1', 'bucket=2']);
  const [{ strays, total }] = await query(
    `SELECT count_if(rowid <> file_row_number * 3 + bucket) AS strays, count(*) AS total FROM read_parquet(${literal(join(out, 'data/*/*'))})`,
  );
  expect([strays, total]).toEqual(['0', '300000']);
});

test('partition folders hold escaped, masked values', async () => {
  const { report } = await wash('n,tag,email\n1,../a=b,kit@example.com\n2,,kit@example.com\n', {
    output: { partitionBy: ['tag', 'email'] },
  });
  expect(report.files.map((file) => file.split('/').slice(1, -1))).toEqual([
    ['tag=..%2Fa%3Db', 'email=%23%23%23%23'],
    ['tag=__HIVE_DEFAULT_PARTITION__', 'email=%23%23%23%23'],
  ]);
});

test.each([
  ['a\n1\n', /Leave at least one/],
  ['a,n\n__HIVE_DEFAULT_PARTITION__,1\n', /"a" holds the text that names the folder/],
])('partitioning %j is refused', async (input, message) => {
  await expect(wash(input, { output: { partitionBy: ['a'] } })).rejects.toThrow(message);
});

test('CSV takes a delimiter and compression', async () => {
  const { out, report } = await wash('a,b\n1,x;y\n', {
    output: { format: 'csv', delimiter: ';', compression: 'gzip' },
  });
  expect(report.files[0]).toMatch(/\.csv\.gz$/);
  expect(gunzipSync(readFileSync(join(out, report.files[0]))).toString()).toBe('a;b\n1;"x;y"\n');
});

describe('formulas in CSV', () => {
  const dangerous = ['=1+1', '+cmd|x', '-2+3', '@SUM(A1)', ' =A1'];
  const harmless = ['-5', '+1.5e3', '+44 20 7946 0958', '-', 'a=b'];
  const input = csvOf('=head', [...dangerous, ...harmless]);
  const lines = async (output) => {
    const { texts, report } = await wash(input, { privacy: { mask: false }, output: { format: 'csv', ...output } });
    return { lines: texts[0].trimEnd().split('\n'), notes: report.notes.join() };
  };

  test('get an apostrophe and are counted', async () => {
    expect(await lines({})).toEqual({
      lines: [...['=head', ...dangerous].map((text) => `'${text}`), ...harmless],
      notes: expect.stringContaining('6 cells that a spreadsheet would run'),
    });
  });

  test.each([[{ escapeFormulas: false }], [{ table: 'db.t' }]])('are left alone under %j', async (output) => {
    expect((await lines(output)).lines.slice(1)).toEqual([...dangerous, ...harmless]);
  });
});

describe('catalog names', () => {
  test('are legal and distinct', async () => {
    const { rows } = await wash('Unit Price,unit_price,UNIT-PRICE,2nd,Größe é,名前\n1,2,3,4,5,6\n', {
      output: { table: 'db.t' },
    });
    expect(Object.keys(rows[0])).toEqual([
      'unit_price',
      'unit_price_2',
      'unit_price_3',
      'col_2nd',
      expect.stringMatching(/^gro_e_e_\w{8}$/),
      expect.stringMatching(/^col_\w{8}$/),
    ]);
  });

  test('do not change when a column is appended', () => {
    expect(catalogNames(['a b', 'a-b', 'a_b_2'])).toEqual([...catalogNames(['a b', 'a-b']), 'a_b_2_2']);
  });

  test('reach into nested values', async () => {
    const path = fileWith('input.parquet', '');
    await query(`COPY (SELECT [{'Unit Price': 1}] AS "Line Items") TO ${literal(path)}`);
    const { rows, report } = await wash('', { output: { table: 'db.t' } }, { inputs: [path] });
    expect(rows).toEqual([{ line_items: [{ unit_price: 1 }] }]);
    expect(report.columns[0].type).toBe('array<struct<unit_price:int>>');
  });
});
