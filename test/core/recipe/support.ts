import { Masker } from '../../../lib/core/mask/masker';
import { applyRecipe } from '../../../lib/core/recipe';
import { openSession } from '../../../lib/core/session';
import { parsePipeline } from '../../../lib/core/spec/pipeline';
import { athenaType } from '../../../lib/core/table/data-type';
import { columnList } from '../../../lib/core/table/relation';
import { KEY } from '../../support/wash';
import { OTHER, TABLE } from './cases';

let session;
beforeAll(async () => {
  session = await openSession({ key: KEY, threads: 2 });
});
afterAll(() => session.engine.close());

const maskers = new Map();

/** Applies steps to a query. With `marks`, which gives each column's, the result is masked. */
export async function apply(
  recipe,
  { sql = TABLE, other = OTHER, marks, privacy = { mask: !!marks }, ...options } = {},
) {
  const { engine } = session;
  const pipeline = parsePipeline({ recipe, privacy });
  const open = async (query) => ({
    sql: query,
    columns: (await engine.describe(query)).map((column) => ({ ...column, ...marks?.(column) })),
  });
  const key = JSON.stringify(privacy);
  if (!maskers.has(key)) maskers.set(key, new Masker(session, pipeline.privacy));
  const masker = maskers.get(key);
  const input = await open(sql);
  const settings = { readOnce: true, now: '2025-06-01T02:30:00.000Z', openDataset: () => open(other), ...options };
  const applied = await applyRecipe(session, input, pipeline, masker, settings);
  const masked = masker.apply(applied.relation, input.columns);
  const visible = `SELECT ${columnList(masked.columns)} FROM (${masked.sql})`;
  const rows = (await engine.tuples(`SELECT to_json(result) FROM (${visible}) result`)).map(([row]) => JSON.parse(row));
  const types = (columns) => columns.map(({ type }) => athenaType(type));
  expect(types(await engine.describe(visible))).toEqual(types(masked.columns));
  const outcome = await applied.outcome();
  await applied.release();
  const names = masked.columns.map(({ name }) => name);
  return { rows, names, columns: applied.relation.columns, ...outcome, values: (name) => rows.map((row) => row[name]) };
}

/** A query of one text column, `v`. */
export const texts = (...values) =>
  `SELECT unnest([${values.map((value) => (value === null ? 'NULL' : `'${value.replaceAll("'", "''")}'`))}]::VARCHAR[]) AS v`;
