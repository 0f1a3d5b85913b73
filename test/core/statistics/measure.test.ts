import fc from 'fast-check';
import { Engine } from '../../../lib/core/engine/engine';
import { literal } from '../../../lib/core/engine/sql';
import { countDuplicateRows } from '../../../lib/core/statistics/duplicate-rows';
import { measure } from '../../../lib/core/statistics/measure';
import { columnOf, csv, profile, times } from '../profile/support';

let engine;
beforeAll(async () => {
  engine = await Engine.open();
});
afterAll(() => engine.close());

const relationOf = async (sql) => ({ sql, columns: await engine.describe(sql) });
const valuesSql = (values, type) => `SELECT unnest([${values.map(literal)}]::${type}[]) AS x`;
const statisticsOf = async (sql) => (await measure(engine, await relationOf(sql))).columns[0];

/** The engine's own aggregates over the rows, which share no code with the profile. */
async function independently(sql, x = 'x::DOUBLE') {
  const moment = (power) => `avg((x - m) ** ${power})`;
  const aggregates = {
    min: 'min(x)',
    max: 'max(x)',
    sum: 'fsum(x)',
    mean: 'favg(x)',
    median: 'median(x)',
    variance: 'var_samp(x)',
    standardDeviation: 'stddev_samp(x)',
    medianAbsoluteDeviation: 'mad(x)',
    skewness: `${moment(3)} / nullif(${moment(2)}, 0) ** 1.5`,
    kurtosis: `${moment(4)} / nullif(${moment(2)}, 0) ** 2 - 3`,
    zerosCount: 'count_if(x = 0)',
    zScoreOutliersCount: 'count_if(abs(x - m) > 3 * coalesce(s, 0))',
    interquartileRange: 'quantile_cont(x, 0.75) - quantile_cont(x, 0.25)',
    ...Object.fromEntries([5, 25, 75, 95].map((point) => [`percentile${point}`, `quantile_cont(x, ${point / 100})`])),
  };
  const selected = Object.entries(aggregates).map(([name, aggregate]) => `(${aggregate})::DOUBLE AS "${name}"`);
  const [row] = await engine.rows(`
    WITH cells AS (SELECT ${x} AS x FROM (${sql}))
    SELECT ${selected} FROM cells, (SELECT favg(x) AS m, stddev_samp(x) AS s FROM cells)`);
  return row;
}

function expectToAgree(statistics, expected) {
  for (const [name, value] of Object.entries(expected)) {
    const agrees =
      value === null ? !(name in statistics) : Math.abs(statistics[name] - value) <= 1e-9 * (1 + Math.abs(value));
    expect({ name, found: statistics[name], value, agrees }).toMatchObject({ agrees: true });
  }
}

test('statistics of numbers agree with an independent calculation', () => {
  const quarters = fc.oneof(fc.integer({ min: -4, max: 4 }), fc.integer({ min: -1e6, max: 1e6 })).map((n) => n / 4);
  const property = fc.asyncProperty(
    fc.array(quarters, { minLength: 1, maxLength: 60, size: 'max' }),
    async (values) => {
      const sql = valuesSql([...values, null], 'DOUBLE');
      const statistics = await statisticsOf(sql);
      expectToAgree(statistics, await independently(sql));

      const counts = [...new Set(values)].map((value) => ({ value, count: values.filter((v) => v === value).length }));
      counts.sort((a, b) => b.count - a.count || a.value - b.value);
      expect(statistics).toMatchObject({
        missingValuesCount: 1,
        distinctValuesCount: counts.length,
        uniqueValuesCount: counts.filter(({ count }) => count === 1).length,
        mostCommonValues: counts.slice(0, 50),
        mode: counts[0].value,
      });
      const shares = counts.map(({ count }) => count / values.length);
      expect(statistics.entropy).toBeCloseTo(-shares.reduce((sum, share) => sum + share * Math.log(share), 0), 10);
      for (const [at, { bucket, count }] of statistics.valueDistribution.entries()) {
        const isLast = at === statistics.valueDistribution.length - 1;
        expect(values.filter((v) => v >= bucket[0] && (isLast ? v <= bucket[1] : v < bucket[1]))).toHaveLength(count);
      }
    },
  );
  return fc.assert(property, { seed: 6, numRuns: 40 });
});

test('they agree when the values fill many pages', async () => {
  const sql = 'SELECT ((hash(i) % 300)::BIGINT * (hash(i + 1) % 700)::BIGINT - 500) AS x FROM range(60000) AS t(i)';
  const statistics = await statisticsOf(sql);
  expect(statistics.distinctValuesCount).toBeGreaterThan(20_000);
  expectToAgree(statistics, await independently(sql));
  const scores = statistics.zScoreOutliersSample.map(({ zScore }) => zScore);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  expect(statistics.zScoreOutliersSample[0].value).toBe(statistics.max);
  expect(scores).toHaveLength(50);
});

test('text is measured by its length in characters, however long', async () => {
  const long = 'é'.repeat(9000);
  const sql = valuesSql(['b', 'añb', 'añb', '😀😀', 'a', '', null, `${long}1`, `${long}2`, `${long}2`], 'VARCHAR');
  const statistics = await statisticsOf(sql);
  expectToAgree(statistics, await independently(sql, "length(nullif(x, ''))::DOUBLE"));
  expect(statistics).toMatchObject({ measured: 'length', missingValuesCount: 2, distinctValuesCount: 6, max: 9001 });
});

test('equally common texts are listed in order, whatever order they came in', async () => {
  const { mostCommonValues } = await statisticsOf("SELECT 'v' || (999 - i) AS x FROM range(900) AS t(i)");
  expect(mostCommonValues.map(({ value }) => value)).toEqual(Array.from({ length: 50 }, (_, at) => `v${100 + at}`));
});

test('shapes show the layout of codes and the case of words', async () => {
  const values = ['AB-12', 'CD-34', 'Olathe', 'Örebro', 'Wichita', 'KS', '€5'];
  expect((await statisticsOf(valuesSql(values, 'VARCHAR'))).mostCommonShapes).toEqual([
    { shape: 'Aa+', count: 3 },
    { shape: 'AA-99', count: 2 },
    { shape: '*9', count: 1 },
    { shape: 'AA', count: 1 },
  ]);
});

test('placeholders, NaN and infinities are there but not valid', async () => {
  const text = await statisticsOf(valuesSql(['N/A', ' not available ', '  ', 'None', 'x', ''], 'VARCHAR'));
  expect(text).toMatchObject({ validValuesCount: 2, missingValuesCount: 1 });
  const numbers = await statisticsOf(valuesSql([1, 3, NaN, Infinity, -Infinity], 'DOUBLE'));
  expect(numbers).toMatchObject({ validValuesCount: 2, distinctValuesCount: 5, min: 1, max: 3, mean: 2 });
  const dates = await statisticsOf(valuesSql(['2025-03-09', 'infinity'], 'DATE'));
  expect(dates).toMatchObject({ validValuesCount: 1, max: '2025-03-09' });
});

test('numbers that a double cannot tell apart are counted apart, and shown exactly', async () => {
  for (const [type, values] of [
    ['BIGINT', ['9007199254740992', '9007199254740993']],
    ['DECIMAL(38,2)', ['123456789012345678.91', '123456789012345678.92']],
    ['TIMESTAMP', ['9999-12-31 23:59:59.000001', '9999-12-31 23:59:59.000002']],
  ]) {
    const { mostCommonValues } = await statisticsOf(valuesSql(values, type));
    expect(mostCommonValues).toEqual(values.map((value) => ({ value, count: 1 })));
  }
});

test('a statistic that overflows is left out', async () => {
  const result = await profile(csv({ a: ['1.7e308', '-1.7e308', '1.5e308'], b: [1, 2, 4] }));
  expect(columnOf(result, 'a')).toMatchObject({ min: -1.7e308, max: 1.7e308, median: 1.5e308 });
  expect(JSON.stringify(result)).not.toContain('null');
});

test('dates, times and booleans keep their own spelling', async () => {
  const result = await profile(
    csv({
      day: ['1969-12-30', '1970-01-02', '1970-01-02'],
      at: ['2025-03-09 10:00:00.25', '2025-03-09 10:00:01', '2025-03-10 00:00:00'],
      paid: ['true', 'false', 'true'],
    }),
  );
  expect(columnOf(result, 'day')).toMatchObject({ min: '1969-12-30', median: '1970-01-02', measured: 'date' });
  expect(columnOf(result, 'day').valueDistribution.map(({ count }) => count)).toEqual([1, 0, 0, 2]);
  expect(columnOf(result, 'at')).toMatchObject({ min: '2025-03-09 10:00:00.25', max: '2025-03-10 00:00:00' });
  expect(columnOf(result, 'paid').mostCommonValues[0]).toEqual({ value: true, count: 2 });
});

test('an empty column is all missing, with no minimum or mean', async () => {
  const clicks = columnOf(await profile('id,clicks\n1,\n2,\n'), 'clicks');
  expect(clicks).toMatchObject({ missingValuesCount: 2, validValuesCount: 0, distinctValuesCount: 0 });
  expect(Object.keys(clicks).filter((key) => /min|max|mean|entropy/.test(key))).toEqual([]);
});

test('a file with no rows has columns and no insights', async () => {
  const result = await profile('id,name\n');
  expect(result).toMatchObject({ sampleSize: 0, duplicateRowsCount: 0, insights: [] });
  expect(result.columns).toHaveLength(2);
});

const MIXED = `SELECT i % 7 AS a, nullif(i % 5, 0) / 2 AS b, repeat('x', i % 4) AS c, DATE '2025-01-01' + (i % 9)::INT AS d,
  i % 2 = 0 AS e, [i % 3] AS f, encode((i % 6)::VARCHAR) AS g FROM range(500) AS t(i)`;

test('a column has the same statistics in a wide table', async () => {
  const narrow = await measure(engine, await relationOf(MIXED));
  const wide = await measure(engine, await relationOf(`FROM (SELECT ${times(6, '*')} FROM (${MIXED}))`));
  expect(wide.columns).toHaveLength(42);
  for (const [at, column] of wide.columns.entries())
    expect(column).toEqual({ ...narrow.columns[at % 7], name: column.name });
});

test.each([0, 30])('columns may have the names that the queries use, beside %i others', async (others) => {
  const names = [
    'col',
    'v',
    'n',
    'num',
    'txt',
    'source',
    'hashed',
    '__proto__',
    ...times(others, 0).map((_, at) => `c${at}`),
  ];
  const rows = [0, 0, 100].map((start) => names.map((_, at) => start + at));
  const result = await profile([names, ...rows].join('\n'));
  expect(result.duplicateRowsCount).toBe(1);
  expect(result.columns.map(({ name, mode }) => [name, mode])).toEqual(names.map((name, at) => [name, at]));
});

test('duplicate rows are rows less distinct rows, with missing cells alike', async () => {
  const sql = "FROM (VALUES (1, NULL), (1, NULL), (1, NULL), (NULL, 'a'), (1, 'a'), (1, 'a'), (2, 'a')) AS t(a, b)";
  expect(await countDuplicateRows(engine, await relationOf(sql))).toBe(3);
  expect((await profile('a,b\n1,x\n,y\n,y\n')).duplicateRowsCount).toBe(1);
});
