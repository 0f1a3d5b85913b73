import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { profileRelation } from '../../../lib/core/profile';
import { mergeProfile, profileBucket, profileSlice } from '../../../lib/core/profile/in-parts';
import { openSession } from '../../../lib/core/session';
import { parsePipeline } from '../../../lib/core/spec/pipeline';

let session;
beforeAll(async () => {
  session = await openSession();
});
afterAll(() => session.engine.close());

/** A table of `count` rows. Each column is SQL over the row's number `i` and a seeded whole number `r`. */
async function tableOf(columns, count, seed = 0) {
  const selected = Object.entries(columns).map(
    ([name, sql]) => `${sql.replace(/\br\b/g, `(hash(i, ${seed}, '${name}') >> 8)::BIGINT`)} AS "${name}"`,
  );
  const table = await session.engine.materialize(`SELECT ${selected} FROM range(${count}) AS t(i)`);
  return { sql: `FROM ${table}`, columns: await session.engine.describe(`FROM ${table}`), count };
}

const pick = (...values) => `[${values}][r % ${values.length} + 1]`;
const edgesOf = (shares, size) => [0, ...shares.map((share) => Math.floor(share * size)).sort((a, b) => a - b), size];

/** Cuts the rows, and then the keys, at these shares of their number. */
async function profileInParts({ sql, columns, count }, pipeline, sliceCuts, bucketCuts) {
  const { engine } = session;
  const files = new Map();
  const store = {
    upload: async (name, path) => void files.set(name, readFileSync(path)),
    read: async (name, range) => files.get(name).subarray(range?.start, range?.end),
  };
  const [slices, buckets] = [sliceCuts.length + 1, bucketCuts.length + 1];
  const rowEdges = edgesOf(sliceCuts, count);
  const keyed = [];
  for (let slice = 0; slice < slices; slice++) {
    const rows = `${sql} WHERE rowid >= ${rowEdges[slice]} AND rowid < ${rowEdges[slice + 1]}`;
    const counts = await profileSlice(session, { sql: rows, columns }, pipeline, { store, slice });
    keyed.push(`SELECT *, ${counts.key} AS key FROM (${counts.sql})`);
  }
  const all = await engine.materialize(
    `SELECT *, dense_rank() OVER (ORDER BY key) AS place FROM (${keyed.join(' UNION ALL ')})`,
  );
  const keyEdges = edgesOf(bucketCuts, await engine.count(`SELECT max(place) FROM ${all}`));
  for (let bucket = 0; bucket < buckets; bucket++) {
    const own = `SELECT col, num, txt, n FROM ${all} WHERE place > ${keyEdges[bucket]} AND place <= ${keyEdges[bucket + 1]}`;
    await profileBucket(session, own, pipeline, { store, bucket, slices });
  }
  return mergeProfile(session, pipeline, { store, slices, buckets });
}

/** These come from sums of doubles, whose last digits depend on the order of adding. */
const SUMMED = /^(sum|mean|variance|standardDeviation|skewness|kurtosis|zScore|zScoreDistribution|correlations)$/;

function nearly(expected, isSummed = false) {
  if (typeof expected === 'number' && isSummed) return expect.closeTo(expected, 9 - Math.log10(1 + Math.abs(expected)));
  if (typeof expected !== 'object') return expected;
  if (Array.isArray(expected)) return expected.map((item) => nearly(item, isSummed));
  const entries = Object.entries(expected);
  return Object.fromEntries(
    entries.map(([key, item]) => [key, nearly(item, key !== 'count' && (isSummed || SUMMED.test(key)))]),
  );
}

async function expectSameInParts(table, spec, sliceCuts, bucketCuts) {
  const pipeline = parsePipeline(spec);
  const asJson = (profile) => JSON.parse(JSON.stringify(profile));
  const whole = asJson(await profileRelation(session, table, pipeline));
  expect(asJson(await profileInParts(table, pipeline, sliceCuts, bucketCuts))).toEqual(nearly(whole));
  return whole;
}

const COLUMNS = {
  few: 'nullif(r % 4, 3)',
  skewed: '(r % 1000) ** 3 / 7 - 1e6',
  odd: `${pick("'nan'", "'inf'", "'-inf'", "'-0'", "'0'", "'0.1'", 'NULL')}::DOUBLE`,
  huge: '9007199254740990 * (i % 2) + r % 9',
  price: '(r % 500 / 100)::DECIMAL(20, 2)',
  constant: '0.1::FLOAT',
  day: "DATE '2024-01-01' + (i // 9)::INT",
  moment: "TIMESTAMP '2024-01-01' + to_microseconds(r % 1000)",
  flag: 'r % 3 = 0',
  empty: 'NULL::VARCHAR',
  town: pick("'Ely'", "'ELY'", "' Ely'", "'Évry'", "'😀'", "'～'", "'N/A'", "'unknown'", "''", 'NULL'),
  code: "lpad((r % 90)::VARCHAR, 4, '0')",
  note: pick("'mail kit@example.com'", "'fine'", "repeat('long ', 2000) || i % 3"),
  email: "'kit' || r % 9 || '@example.com'",
  ssn: '536228714 + r % 50 * 10000',
  list: '[r % 2, NULL]',
  bytes: 'encode((r % 3)::VARCHAR)',
};

test('any slices and any buckets give the profile of one machine', () => {
  const cuts = fc.array(
    fc.nat(20).map((twentieths) => twentieths / 20),
    { maxLength: 4 },
  );
  const property = fc.asyncProperty(
    fc.subarray(Object.keys(COLUMNS), { minLength: 1 }),
    fc.oneof(fc.nat(3), fc.integer({ min: 20, max: 900 }), fc.integer({ min: 501, max: 900 })),
    fc.nat(),
    fc.boolean(),
    cuts,
    cuts,
    async (names, count, seed, mask, sliceCuts, bucketCuts) => {
      const table = await tableOf(Object.fromEntries(names.map((name) => [name, COLUMNS[name]])), count, seed);
      await expectSameInParts(table, { privacy: { mask } }, sliceCuts, bucketCuts);
    },
  );
  return fc.assert(property, { seed: 7, numRuns: 10 });
});

test('so do many pages of numbers, much text, repeated rows and first rows that span slices', async () => {
  const columns = {
    stage: "CASE WHEN i < 20000 THEN 'early' ELSE 'late' END",
    amount: 'CASE WHEN i % 5000 = 7 THEN 1e7 + i ELSE (i // 2) * 7919 % 30011 / 8 END',
    town: "CASE WHEN i < 8 THEN ['Wichitta', 'Wichta', 'Wihcita', 'WICHITA'][i // 2 + 1] ELSE 'Wichita' END",
    note: "repeat('so ', 80) || i // 2 || CASE WHEN i // 2 % 3 = 0 THEN ' kit@example.com' ELSE '' END",
  };
  const whole = await expectSameInParts(
    await tableOf(columns, 40_000),
    {},
    [0.01, 0.01, 0.3, 0.7],
    [0.4, 0.45, 0.5, 0.9],
  );
  expect(whole.insights.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining([
      'unlikeFirstRows',
      'duplicateRows',
      'personalData',
      'spellings',
      'misspellings',
      'outliers',
    ]),
  );
  expect(whole.columns[3].approximate).toEqual(['entity']);
});

test('so do numbers that differ only in their last digits', async () => {
  await expectSameInParts(await tableOf({ id: '9007199254740990 + r % 9' }, 99), {}, [0.3], [0.92, 0.95, 0.97]);
});

test('with masking off, a column is judged by the first values of all slices, and its numbers are not shown', async () => {
  const columns = { ssn: 'CASE WHEN i >= 50 THEN 536228714 + i END', visits: 'i', calls: '2 * i' };
  const whole = await expectSameInParts(await tableOf(columns, 100), { privacy: { mask: false } }, [0.5], [0.6]);
  expect(whole.columns[0]).toMatchObject({ personal: 'USA_SSN', distinctValuesCount: 50 });
  expect(JSON.stringify(whole)).not.toMatch(/536,?228/);
  expect(whole.columns[1].correlations).toEqual({ visits: 1, calls: 1 });
});
