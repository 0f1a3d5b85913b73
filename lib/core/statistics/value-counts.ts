import type { Engine } from '../engine/engine';
import { identifier } from '../engine/sql';
import { type DataType, DOUBLE_DIGITS, isInteger, isNested, isNumeric, isTemporal, sqlType } from '../table/data-type';
import type { Relation } from '../table/relation';

/** Up to this many columns are each counted on their own, which is fastest. More are stacked by type, to save memory. */
const MOST_COUNTED_APART = 24;
const BESIDE = -1;

/** Longer text is counted by its start, followed by its digest and its length, so that huge cells take little memory. */
export const LONGEST_KEPT_BYTES = 8192;
const [DIGEST_DIGITS, LENGTH_DIGITS] = [32, 10];
const whenLong = (text: string, then: string, otherwise: string) =>
  `CASE WHEN strlen(${text}) > ${LONGEST_KEPT_BYTES} THEN ${then} ELSE ${otherwise} END`;
export const abridged = (text: string) =>
  whenLong(
    text,
    `left(${text}, ${LONGEST_KEPT_BYTES + 1}) || md5(${text}) || lpad(length(${text})::VARCHAR, ${LENGTH_DIGITS}, '0')`,
    text,
  );

/** SQL for the length in characters of the value that `txt` stands for, and for as much of its text as was kept. */
export const TEXT_LENGTH = whenLong('txt', `right(txt, ${LENGTH_DIGITS})::BIGINT`, 'length(txt)');
export const KEPT_TEXT = whenLong('txt', `left(txt, -${DIGEST_DIGITS + LENGTH_DIGITS})`, 'txt');

/**
 * A table of `(col, num, txt, n)`: the column at place `col` holds a value `n` times. Numbers, and dates as microseconds,
 * are in `num`, with their text in `txt` if a double cannot hold them. Other values are in `txt`, and a missing one has
 * neither. Every statistic of a column follows from its counts.
 */
export interface ValueCounts {
  readonly table: string;
  readonly rows: number;
}

export const isCountedAsNumber = (type: DataType): boolean => isNumeric(type) || isTemporal(type);

/** The two halves of a value's key. `v` is the value. */
function keyOf(type: DataType): { num: string; txt: string } {
  const exactText = (num: string) => ({ num, txt: `CASE WHEN abs(${num}) >= ${2 ** 53} THEN v::VARCHAR END` });
  if (isInteger(type)) return exactText('v::DOUBLE');
  if (isTemporal(type)) {
    // Dates reach farther than timestamps do.
    const microseconds = type.kind === 'date' ? 'epoch(v) * 1e6' : 'epoch_us(v)::DOUBLE';
    return exactText(`CASE WHEN isfinite(v) THEN ${microseconds} ELSE v::VARCHAR::DOUBLE END`);
  }
  if (type.kind === 'decimal' && type.precision > DOUBLE_DIGITS) {
    const digits = `trim(replace(v::VARCHAR, '.', ''), '-0')`;
    return { num: 'v::VARCHAR::DOUBLE', txt: `CASE WHEN strlen(${digits}) > ${DOUBLE_DIGITS} THEN v::VARCHAR END` };
  }
  // Through text, a float's 0.1 stays 0.1.
  if (isNumeric(type)) return { num: type.kind === 'float' ? 'v::VARCHAR::DOUBLE' : 'v::DOUBLE', txt: 'NULL' };
  return { num: 'NULL', txt: type.kind === 'string' ? "nullif(v, '')" : 'v' };
}

function countsOf({ columns }: Relation, places: readonly number[]): string {
  const { type } = columns[places[0]!]!;
  const values = places.map((place) => {
    const value = identifier(columns[place]!.name);
    if (isNested(type)) return `md5(to_json(${value}))`;
    if (type.kind === 'binary') return `md5(${value})`;
    return type.kind === 'string' ? abridged(value) : value;
  });
  const counted =
    places.length === 1
      ? `SELECT ${places[0]} AS col, v, count(*) AS n FROM (SELECT ${values[0]} AS v FROM source) GROUP BY v`
      : `SELECT col, v, count(*) AS n FROM (SELECT unnest([${places}]) AS col, unnest([${values}]) AS v FROM source) GROUP BY col, v`;
  const { num, txt } = keyOf(type);
  return `SELECT col, (${num})::DOUBLE AS num, (${txt})::VARCHAR AS txt, n FROM (${counted})`;
}

/** Counts every column's values in one scan. `aggregates` of the rows, all of one type, are computed in that same scan if there are any rows. */
export async function countValues<Aggregate>(
  engine: Engine,
  relation: Relation,
  aggregates: readonly string[] = [],
  onProgress?: (done: number) => void,
): Promise<ValueCounts & { readonly aggregates: readonly Aggregate[] }> {
  const stacks = new Map<string | number, number[]>();
  for (const [place, { type }] of relation.columns.entries()) {
    const key = relation.columns.length > MOST_COUNTED_APART ? sqlType(type) : place;
    stacks.set(key, [...(stacks.get(key) ?? []), place]);
  }
  // Without its GROUP BY, the engine would store every row of the source for this branch.
  const beside = `SELECT ${BESIDE} AS col, NULL::DOUBLE AS num, to_json([${aggregates}])::VARCHAR AS txt, count(*) AS n FROM source GROUP BY 1`;
  const branches = [beside, ...[...stacks.values()].map((places) => countsOf(relation, places))];
  const table = await engine.materialize(
    `WITH source AS MATERIALIZED (${relation.sql}) ${branches.join(' UNION ALL ')}`,
    onProgress,
  );
  const [[rows, results] = ['0', '[]']] = await engine.tuples<[string, string]>(
    `DELETE FROM ${table} WHERE col = ${BESIDE} RETURNING n, txt`,
  );
  return { table, rows: Number(rows), aggregates: JSON.parse(results) };
}
