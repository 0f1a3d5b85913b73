import { Masker } from '../../../lib/core/mask/masker';
import { applyRecipe } from '../../../lib/core/recipe';
import { parsePipeline } from '../../../lib/core/spec/pipeline';
import { athenaType, parseEngineType } from '../../../lib/core/table/data-type';
import { columnList } from '../../../lib/core/table/relation';
import { sharedSession } from '../../support/shared-session';
import { OTHER, TABLE } from './cases';

const maskers = new Map();
const inputs = new Map();

/** The sample table is slow to parse, so what is made from it is stored once. */
async function inputOf(engine, query) {
  const sql = query.includes(TABLE) ? `FROM ${await engine.materialize(query)}` : query;
  return { sql, columns: await engine.describe(sql) };
}

/** Applies steps to a query. With `marks`, which gives each column's, the result is masked. */
export async function apply(
  recipe,
  { sql = TABLE, other = OTHER, marks, privacy = { mask: !!marks }, ...options } = {},
) {
  const session = await sharedSession();
  const { engine } = session;
  const pipeline = parsePipeline({ recipe, privacy });
  const open = async (query) => {
    if (!inputs.has(query)) inputs.set(query, await inputOf(engine, query));
    const { sql, columns } = inputs.get(query);
    return { sql, columns: columns.map((column) => ({ ...column, ...marks?.(column) })) };
  };
  const key = JSON.stringify(privacy);
  if (!maskers.has(key)) maskers.set(key, new Masker(session, pipeline.privacy));
  const masker = maskers.get(key);
  const input = await open(sql);
  const settings = { readOnce: true, now: '2025-06-01T02:30:00.000Z', openDataset: () => open(other), ...options };
  const applied = await applyRecipe(session, input, pipeline, masker, settings);
  const masked = masker.apply(applied.relation, input.columns);
  const visible = `SELECT ${columnList(masked.columns)} FROM (${masked.sql})`;
  const result = await engine.withConnection((connection) =>
    connection.runAndReadAll(`SELECT to_json(result), * FROM (${visible}) result`),
  );
  const rows = Array.from({ length: result.currentRowCount }, (_, row) => JSON.parse(result.value(0, row)));
  const [, ...types] = result.columnTypes().map((type) => athenaType(parseEngineType(String(type))));
  expect(types).toEqual(masked.columns.map(({ type }) => athenaType(type)));
  const outcome = await applied.outcome();
  await applied.release();
  const names = masked.columns.map(({ name }) => name);
  return { rows, names, columns: applied.relation.columns, ...outcome, values: (name) => rows.map((row) => row[name]) };
}

/** A query of one text column, `v`. */
export const texts = (...values) =>
  `SELECT unnest([${values.map((value) => (value === null ? 'NULL' : `'${value.replaceAll("'", "''")}'`))}]::VARCHAR[]) AS v`;
