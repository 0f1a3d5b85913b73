import { join } from 'node:path';
import type { Engine } from '../core/engine/engine';
import { identifier, literal, pathLiteral } from '../core/engine/sql';
import { LIMITS } from '../core/read/limits';
import { MISSING_PARTITION } from '../core/read/names';
import { sqlType } from '../core/table/data-type';
import { leavesOf } from '../core/table/leaves';
import type { Column } from '../core/table/relation';
import { partitionsOf, partitionValues, queriedFolder } from './load-files';
import type { Layout, TableColumn } from './stored';

const FIRST_ROWS = 2048;
const LONGEST_JSON_ROW = 2 * LIMITS.rowBytes;

/** A table function that reads back local files that lakewash wrote. `columns` are those in the files. */
export function readBack(paths: readonly string[], format: Layout['format'], columns: readonly Column[]): string {
  const files = `[${paths.map(pathLiteral)}], hive_partitioning = false`;
  if (format !== 'jsonl') return `read_parquet(${files}, union_by_name = true)`;
  const types = columns.map(({ name, type }) => `${literal(name)}: ${literal(sqlType(type))}`);
  return `read_json(${files}, format = 'newline_delimited', maximum_object_size = ${LONGEST_JSON_ROW}, columns = {${types}})`;
}

/** Marks the places that hold no value in the staged files. */
export async function withEmptyMarked(
  engine: Engine,
  staging: string,
  { files, columns }: { readonly files: readonly string[]; readonly columns: readonly Column[] },
  layout: Layout,
): Promise<TableColumn[]> {
  const { format, partitionBy } = layout;
  const inFiles = columns.filter(({ name }) => !partitionBy.includes(name));
  const leaves = inFiles.flatMap((column) => leavesOf(column).map((leaf) => ({ ...leaf, column })));
  const paths = files
    .filter((file) => file.startsWith(queriedFolder(layout, 'data/')))
    .map((file) => join(staging, file));
  const emptyAmong = async (suspects: typeof leaves, limit = '') => {
    if (paths.length === 0 || suspects.length === 0) return suspects;
    const counts = suspects.map(({ path, name, values }) =>
      path ? `sum(list_count(${values}))` : `count(${identifier(name)})`,
    );
    const [filled] = await engine.tuples(`SELECT ${counts} FROM (FROM ${readBack(paths, format, inFiles)} ${limit})`);
    return suspects.filter((_leaf, at) => Number(filled![at]) === 0);
  };
  // The first rows clear most places, so the rest of the files is seldom read.
  const emptyLeaves = await emptyAmong(await emptyAmong(leaves, `LIMIT ${FIRST_ROWS}`));
  const folders = partitionsOf(files).map(partitionValues);
  return columns.map((column) => {
    const key = partitionBy.indexOf(column.name);
    if (key >= 0)
      return folders.every((values) => values[key] === MISSING_PARTITION) ? { ...column, empty: [''] } : column;
    const empty = emptyLeaves.filter((leaf) => leaf.column === column).map(({ path }) => path);
    return empty.length > 0 ? { ...column, empty } : column;
  });
}
