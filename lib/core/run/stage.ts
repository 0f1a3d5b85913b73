import { identifier, literalList } from '../engine/sql';
import { Masker } from '../mask/masker';
import { applyRecipe, type RecipeOptions } from '../recipe';
import type { Recipe, RecipeOutcome } from '../recipe/model';
import type { Session } from '../session';
import type { Pipeline } from '../spec/pipeline';
import { athenaType, STRING } from '../table/data-type';
import { type Column, HIDDEN_PREFIX, type Relation } from '../table/relation';
import { type Sample, SOURCE_ROW, sampled } from '../table/sample';
import { csvValue } from '../write/formats';

// What `lakewash preview` and the studio share: a sample taken through steps, and what those steps did to it.

/** Hidden columns: a row's place in its stage, and in the stage before. The second is null in a row that a step made. */
const ROW = `${HIDDEN_PREFIX}row`;
const EARLIER_ROW = `${HIDDEN_PREFIX}earlier_row`;

/** A sample after some steps, in a table. It holds true values. */
export interface Stage {
  readonly session: Session;
  readonly pipeline: Pipeline;
  readonly masker: Masker;
  readonly table: string;
  readonly relation: Relation;
  /** Of the steps since the stage before. */
  readonly outcome?: RecipeOutcome;
  /** The columns that those steps may have changed. */
  readonly touched: readonly string[];
}

/** Gives the name of a table for `firstStage`. */
export function storeSample(session: Session, relation: Relation, sample: Sample): Promise<string> {
  const rows = `SELECT *, NULL::BIGINT AS ${EARLIER_ROW} FROM (${sampled(relation, sample).sql})`;
  return session.engine.materialize(rows, session.progress('sampling'));
}

export function firstStage(session: Session, pipeline: Pipeline, table: string, columns: readonly Column[]): Stage {
  const masker = new Masker(session, pipeline.privacy);
  return { session, pipeline, masker, table, relation: { sql: `FROM ${table}`, columns }, touched: [] };
}

export async function nextStage(stage: Stage, recipe: Recipe | undefined, options: RecipeOptions): Promise<Stage> {
  const { session, masker, pipeline } = stage;
  const input = { ...stage.relation, sql: `SELECT * REPLACE (rowid AS ${EARLIER_ROW}) FROM ${stage.table}` };
  const { relation, touched, outcome, release } = await applyRecipe(session, input, { ...pipeline, recipe }, masker, {
    ...options,
    readOnce: true,
    carry: [SOURCE_ROW, EARLIER_ROW],
  });
  try {
    const table = await session.engine.materialize(relation.sql);
    return { ...stage, table, relation: { ...relation, sql: `FROM ${table}` }, touched, outcome: outcome() };
  } finally {
    await release();
  }
}

/** The places of all of a stage's rows. */
export async function rowsOf({ session, table }: Stage): Promise<number[]> {
  return [...Array(await session.engine.count(`SELECT count(*) FROM ${table}`)).keys()];
}

export interface Comparison {
  /** For each row, its place in the stage before, unless a step made it, and the names of its changed cells. */
  readonly rows: readonly { readonly before?: number; readonly changed: readonly string[] }[];
  /** The places of the earlier rows that have no successor. */
  readonly gone: readonly number[];
  /** Every row is new, as after a grouping. */
  readonly isNewTable: boolean;
}

const cellText = (column: Column) => `CAST(${csvValue(column)} AS VARCHAR)`;

/** Compares true values, so a change shows under a mask too. */
export async function compareStages(before: Stage, after: Stage): Promise<Comparison> {
  const earlier = new Map(before.relation.columns.map((column) => [column.name, column]));
  const touched = new Set(after.touched);
  const compared = after.relation.columns.filter(({ name }) => touched.has(name) && earlier.has(name));
  const isRetyped = compared.map(({ name, type }) => athenaType(type) !== athenaType(earlier.get(name)!.type));
  const cells = (columns: readonly Column[]) =>
    columns.map((column, at) => `, ${isRetyped[at] ? cellText(column) : identifier(column.name)} AS c${at}`).join('');
  const flags = compared.map((_column, at) => `, (a.c${at} IS DISTINCT FROM b.c${at})::TINYINT`).join('');
  // One text for all rows is several times quicker to fetch than the rows themselves.
  const [[pairs]] = (await after.session.engine.tuples(
    `SELECT string_agg(concat(b.id, ':' ${flags}), ' ' ORDER BY a.id)
     FROM (SELECT rowid AS id, ${EARLIER_ROW} AS earlier ${cells(compared)} FROM ${after.table}) a
     LEFT JOIN (SELECT rowid AS id ${cells(compared.map(({ name }) => earlier.get(name)!))} FROM ${before.table}) b
     ON a.earlier = b.id`,
  )) as [[string | null]];
  const rows = (pairs?.split(' ') ?? []).map((pair) => {
    const [id, differs] = pair.split(':') as [string, string];
    if (id === '') return { changed: [] };
    return { before: Number(id), changed: compared.flatMap(({ name }, at) => (differs[at] === '1' ? name : [])) };
  });
  const kept = new Set(rows.flatMap((row) => row.before ?? []));
  const gone = (await rowsOf(before)).filter((row) => !kept.has(row));
  return { rows, gone, isNewTable: rows.length > 0 && kept.size === 0 };
}

interface TextRow {
  /** In the input, from 1. Null for a row that a step made. */
  readonly number: number | null;
  readonly texts: readonly (string | null)[];
}

export interface RowReader {
  readonly columns: readonly Column[];
  /** The rows at these places, in the stage's order. */
  read(places: readonly number[]): Promise<Map<number, TextRow>>;
}

/** Reads some columns of a stage as text: as they are, and as a run would write them. */
export function rowReaders(stage: Stage, columns = stage.relation.columns): Record<'plain' | 'masked', RowReader> {
  const { session, pipeline, masker, table } = stage;
  const readerOf = ({ sql, columns }: Relation): RowReader => ({
    columns,
    async read(places) {
      if (places.length === 0) return new Map();
      await session.engine.run(`SET VARIABLE places = ${literalList(places)}`);
      // One JSON text a row crosses from the engine far faster than its cells one by one.
      const lines = await session.engine.tuples<[string]>(
        `SELECT json_array(${ROW}, ${SOURCE_ROW}, [${columns.map(cellText)}]) FROM (${sql}) ORDER BY ${ROW}`,
      );
      const rows = lines.map(([line]) => JSON.parse(line) as [number, TextRow['number'], TextRow['texts']]);
      return new Map(rows.map(([place, number, texts]) => [place, { number, texts }]));
    },
  });
  const plain = {
    columns,
    sql: `SELECT *, rowid AS ${ROW} FROM ${table} WHERE rowid IN (SELECT unnest(getvariable('places')))`,
  };
  // A column that `privacy.columns` names may belong to another stage.
  const named = Object.keys(pipeline.privacy.columns ?? {}).map((name) => ({ name, type: STRING }));
  return { plain: readerOf(plain), masked: readerOf(masker.apply(plain, named, [ROW, SOURCE_ROW])) };
}
