import fc from 'fast-check';
import { Engine } from '../../../lib/core/engine/engine';
import { identifier, literal, raise } from '../../../lib/core/engine/sql';
import { withWideWriter } from '../../../lib/core/engine/wide-writer';
import { athenaType, parseAthenaType, sqlType } from '../../../lib/core/table/data-type';

let engine;
beforeAll(async () => {
  engine = await Engine.open();
});
afterAll(() => engine.close());

test('any text stays text as a name or a value', async () => {
  for (const text of fc.sample(fc.string({ unit: fc.constantFrom(...`'"\\;-$?{}\n é`), minLength: 1 }), {
    seed: 1,
    numRuns: 50,
  })) {
    expect(await engine.rows(`SELECT ${literal(`${text}\0`)} AS ${identifier(text)}`)).toEqual([
      { [text]: `${text}\0` },
    ]);
  }
});

test('a function sees every cell once, short, long, repeated or null', async () => {
  let seen = 0;
  const reverse = engine.textFunction((text) => {
    seen++;
    return [...text].reverse().join('');
  });
  const cells = `SELECT CASE WHEN range % 7 > 0 THEN repeat('aé', range % 40) || range % 5 END AS cell FROM range(100000)`;
  const table = await engine.materialize(cells);
  expect(
    await engine.count(
      `SELECT count_if(reverse(cell) IS DISTINCT FROM result) FROM (SELECT cell, ${reverse('cell')} AS result FROM ${table})`,
    ),
  ).toBe(0);
  expect(seen).toBe(await engine.count(`SELECT count(cell) FROM ${table}`));
});

test('an answer that is not UTF-8 stops the query instead of passing for "unchanged"', async () => {
  const broken = engine.cellFunction((_batch, answer) => answer(0, Uint8Array.of(0xff)));
  await expect(engine.rows(`SELECT coalesce(${broken(`'secret'`)}, 'secret')`)).rejects.toThrow(/not valid UTF-8/);
});

test("a handler's error stops a streamed query too", async () => {
  const failing = engine.textFunction((text) => {
    if (text === '900000') throw new Error('handler failed');
    return text;
  });
  const drain = async (sql) => {
    for await (const chunk of engine.chunks(sql)) expect(chunk.rowCount).toBeGreaterThan(0);
  };
  await expect(drain(`SELECT ${failing('range::VARCHAR')} FROM range(1000000)`)).rejects.toThrow('handler failed');
  await expect(
    drain(`SELECT CASE WHEN range = 900000 THEN ${raise('late fault')} ELSE range END FROM range(1000000)`),
  ).rejects.toThrow('late fault');
});

test('errors never quote a cell', async () => {
  await expect(engine.rows(`SELECT 'kit@example.com'::INT`)).rejects.toThrow(
    /^The engine stopped \(Conversion error\)\.$/,
  );
  await expect(engine.rows(`SELECT ${raise('Say why.')}`)).rejects.toMatchObject({
    name: 'UserError',
    message: 'Say why.',
  });
});

test.each([
  'string',
  'decimal(12,2)',
  'array<array<int>>',
  'map<string,array<date>>',
  'struct<a b:decimal(3,1),c:struct<d:binary>>',
])('the type %s survives the engine', async (text) => {
  const [column] = await engine.describe(`SELECT NULL::${sqlType(parseAthenaType(text))} AS value`);
  expect(athenaType(column.type)).toBe(text);
});

test('a long IN list keeps the row order', async () => {
  const numbers = await engine.materialize('SELECT range AS n FROM range(800000)');
  const flagged = await engine.materialize(`SELECT n, n IN (1, 3, 5, 7, 9, 11, 13, 17) AS listed FROM ${numbers}`);
  expect(await engine.count(`SELECT count_if(n <> rowid) FROM ${flagged}`)).toBe(0);
});

test('only a wide copy that holds no rows gets more memory, and only while it runs', async () => {
  const own = await Engine.open({ threads: 2, memoryMb: 640 });
  const limit = async () => (await own.tuples(`SELECT current_setting('memory_limit')`))[0][0];
  const file = literal(own.scratch.file('.parquet'));
  await own.run(`COPY (FROM range(10)) TO ${file}`);
  const during = (sql, columns) =>
    withWideWriter(own, `COPY (${sql}) TO ${literal(own.scratch.file('.parquet'))}`, columns, limit);
  expect([
    await during(`FROM read_parquet(${file})`, 60),
    await during(`FROM read_parquet(${file})`, 10),
    await during(`FROM read_parquet(${file})`, 1000),
    await during(`FROM read_parquet(${file}) ORDER BY 1`, 60),
    await limit(),
  ]).toEqual(['960.0 MiB', ...Array(4).fill('640.0 MiB')]);
  own.close();
});
