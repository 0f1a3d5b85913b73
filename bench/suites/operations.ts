import { Masker } from '../../lib/core/mask/masker';
import { applyRecipe } from '../../lib/core/recipe';
import { findOperation } from '../../lib/core/recipe/operations';
import { type Session, withSession } from '../../lib/core/session';
import { parsePipeline } from '../../lib/core/spec/pipeline';
import { columnList, type Relation } from '../../lib/core/table/relation';
import { EVERY_STEP, OTHER } from '../../test/core/recipe/cases';
import { seconds as inSeconds, median, type Results, type Suite } from '../measure';

/** The columns of the tests' table, with values that seldom repeat, so that no cache flatters an operation. */
const rowsSql = (
  rows: number,
) => `SELECT i AS id, 'élan-VITAL, Ω' || i || '-x' AS word, nullif(h % 2000, 7) - 500 AS n, nullif(h % 99991, 3) / 8 AS x,
  h % 60 AS spike, CASE WHEN i % 50 = 0 THEN '?' ELSE CAST(h % 99991 AS VARCHAR) END AS dirty, ['é', 'b', 'c', 'd'][i % 5] AS kind,
  DATE '2020-01-01' + CAST(h % 2000 AS INT) AS day, CAST(make_timestamp(h * 1000000) AS VARCHAR) AS time,
  '(212) ' || (200 + h % 800) || '-' || (1000 + i % 9000) AS phone, concat_ws('.', 10, i >> 16, (i >> 8) & 255, i & 255) AS ip,
  'https://www.example.com/?q=' || i AS url, '{"a":' || i || ',"b":{"c":"é"}}' AS json, ['é', CAST(i AS VARCHAR)] AS tags,
  {a: i, b: {c: 'é'}} AS rec, MAP {'é': i, 'b': 2} AS dict
  FROM (SELECT range AS i, CAST(hash(range) % 1000000000 AS BIGINT) AS h FROM range(${rows}))`;

const ROWS = 1_000_000;
const SLOWEST = 6;
/** Below this, a time is mostly noise. */
const MEASURABLE_SECONDS = 0.02;

const REORDERING = ['sort', 'join', 'union', 'groupBy', 'transpose', 'delete'];

async function relationOf({ engine }: Session, sql: string): Promise<Relation> {
  return { sql, columns: await engine.describe(sql) };
}

/** Seconds to apply one step to `id` and the columns that it names, and to store the result. */
async function timeStep(session: Session, table: Relation, step: object): Promise<number> {
  const text = JSON.stringify(step);
  const columns = table.columns.filter(
    ({ name }) => name === 'id' || new RegExp(`\\b${name}\\b|"${name.slice(0, 2)}\\."`).test(text),
  );
  const input = { sql: `SELECT ${columnList(columns)} FROM (${table.sql})`, columns };
  const pipeline = parsePipeline({ recipe: [step], privacy: { mask: false } });
  const started = performance.now();
  const { relation, release } = await applyRecipe(session, input, pipeline, new Masker(session, pipeline.privacy), {
    openDataset: () => relationOf(session, OTHER),
  });
  const seconds = (performance.now() - started) / 1000;
  if (!REORDERING.includes(Object.keys(step)[0]!) && relation.columns.some(({ name }) => name === 'id')) {
    const misplaced = `SELECT count(*) FROM (FROM (${relation.sql}) QUALIFY id < lag(id) OVER ())`;
    if ((await session.engine.count(misplaced)) > 0) throw new Error(`${text} changed the order of the rows.`);
  }
  await release();
  return seconds;
}

/** Each operation's time, which is that of its slowest test case. */
async function timeEach(session: Session, rows: number): Promise<Map<string, number>> {
  const table = await relationOf(session, `FROM ${await session.engine.materialize(rowsSql(rows))}`);
  const times = new Map<string, number>();
  for (const step of EVERY_STEP) {
    const { name } = findOperation(Object.keys(step)[0]!)!;
    times.set(name, Math.max(times.get(name) ?? 0, await timeStep(session, table, step)));
    if (process.env.LAKEWASH_DEBUG) console.error(rows, name, times.get(name)!.toFixed(3));
  }
  return times;
}

async function timeOperations(session: Session): Promise<Results> {
  const small = await timeEach(session, ROWS / 10);
  const large = await timeEach(session, ROWS);
  const ranked = [...large].sort(([, a], [, b]) => b - a);
  const growthOf = (name: string) => large.get(name)! / Math.max(small.get(name)!, MEASURABLE_SECONDS);
  const steepest = [...large.keys()].reduce((worst, name) => (growthOf(name) > growthOf(worst) ? name : worst));
  return {
    title: 'Recipe operations on a million rows',
    columns: ['Operation', 'Time'],
    rows: [
      [`Median of all ${large.size}`, inSeconds(median([...large.values()]))],
      ['Nine in ten take at most', inSeconds(ranked[Math.floor(large.size / 10)]![1])],
      ...ranked.slice(0, SLOWEST).map(([name, time]) => [`\`${name}\``, inSeconds(time)]),
    ],
    remarks: [
      'One run of each, from a table in memory to another, on values that seldom repeat, with masking off. Row order is checked.',
      `Ten times the rows take at most ${growthOf(steepest).toFixed(0)} times as long (\`${steepest}\`).`,
    ],
  };
}

export const suite: Suite = async () => [
  await withSession({ key: 'a key for the benchmark and nothing else' }, timeOperations),
];
