import type { Engine } from '../engine/engine';
import { identifier } from '../engine/sql';
import { UserError } from '../errors';
import { MISSING_PARTITION } from '../read/names';
import { isNested } from '../table/data-type';
import { type Column, columnList, HIDDEN_PREFIX, type Relation } from '../table/relation';
import { grouped } from '../wording';
import { csvValue } from './formats';

const MOST_PARTITIONS = 10_000;
const LONGEST_FOLDER_BYTES = 255;

/** The rows of one file. */
export interface Part {
  /** `col=value` folder names. */
  readonly folders: readonly string[];
  readonly sql: string;
}

/** Escapes as Hive does, with what Windows forbids in a name. */
function escaped(text: string): string {
  return text.replace(
    /[^ -~\u0080-\uffff]|["#%'*/:=?\\{[\]^<>|]|[. ]$/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
}

export function checkPartitionCount(count: number): void {
  if (count <= MOST_PARTITIONS) return;
  throw new UserError(
    `partitionBy gives more than ${grouped(MOST_PARTITIONS)} partitions. Partition by columns with fewer different values.`,
  );
}

function folderName(column: Column, value: string | null): string {
  if (value === MISSING_PARTITION) {
    throw new UserError(
      `partitionBy: "${column.name}" holds the text that names the folder of missing values. List ${MISSING_PARTITION} in source.missingValues.`,
    );
  }
  const name = `${escaped(column.name)}=${value === null ? MISSING_PARTITION : escaped(value)}`;
  if (Buffer.byteLength(name) <= LONGEST_FOLDER_BYTES) return name;
  throw new UserError(
    `partitionBy: a value of "${column.name}" is too long for a folder name. Partition by a column of short values.`,
  );
}

/**
 * Cuts a relation into partitions, and each of those into at most `files` runs of rows. DuckDB's own partitioned write
 * does not keep row order, so the rows are put in a table, grouped, and each file takes a range of it.
 */
export async function cutIntoParts(
  engine: Engine,
  relation: Relation,
  keys: readonly Column[],
  files: number,
  onProgress?: (done: number) => void,
): Promise<Part[]> {
  const nested = keys.find((key) => isNested(key.type));
  if (nested)
    throw new UserError(`partitionBy: "${nested.name}" is a nested column. Partition by a column of simple values.`);
  if (keys.length === relation.columns.length)
    throw new UserError('partitionBy names every column. Leave at least one for the files.');

  const values = keys.map((key) => `nullif(CAST(${csvValue(key)} AS VARCHAR), '')`);
  const row = identifier(`${HIDDEN_PREFIX}position`);
  // A column of the user's that is called rowid would hide the table's own.
  const stored = relation.columns.map((column, at) => `${identifier(column.name)} AS c${at}`);
  const restored = relation.columns.map((column, at) => `c${at} AS ${identifier(column.name)}`);
  const numbered = `SELECT ${columnList(relation.columns)}, row_number() OVER () AS ${row} FROM (${relation.sql})`;
  const source = keys.length > 0 ? `(${numbered}) ORDER BY ${values}, ${row}` : `(${relation.sql})`;
  const table = await engine.materialize(
    `SELECT ${[...stored, ...values.map((value, at) => `${value} AS k${at}`)]} FROM ${source}`,
    onProgress,
  );

  const groups = await engine.tuples<(string | null)[]>(
    `SELECT ${['min(rowid) AS first', 'count(*)', ...keys.map((_key, at) => `k${at}`)]} FROM ${table} GROUP BY ALL ORDER BY first LIMIT ${MOST_PARTITIONS + 1}`,
  );
  checkPartitionCount(groups.length);
  return groups.flatMap(([firstRow, count, ...keyValues]) => {
    const [first, rows] = [Number(firstRow), Number(count)];
    const folders = keys.map((key, at) => folderName(key, keyValues[at] ?? null));
    const pieces = Math.max(1, Math.min(files, rows));
    const edge = (piece: number) => first + Math.floor((rows * piece) / pieces);
    return Array.from({ length: pieces }, (_unused, piece) => ({
      folders,
      sql: `SELECT ${restored} FROM ${table} WHERE rowid >= ${edge(piece)} AND rowid < ${edge(piece + 1)}`,
    }));
  });
}
