import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { identifier, literal, pathLiteral } from '../engine/sql';
import { withWideWriter } from '../engine/wide-writer';
import type { Session } from '../session';
import type { DataType } from '../table/data-type';
import { leavesOf } from '../table/leaves';
import { type Column, columnList, findColumn, lookUpColumn, type Relation } from '../table/relation';
import { counted } from '../wording';
import { catalogNames, catalogType } from './catalog-names';
import { type FileFormat, fileFormat } from './formats';
import { FormulaGuard } from './formulas';
import { cutIntoParts } from './partitions';
import type { WritingSpec } from './spec';

const ENGINE_BYTES_PER_CELL = 8;

interface WritePlace {
  readonly staging: string;
  /** Orders these files among those of other slices. */
  readonly slice: number;
}

export interface Written {
  readonly rows: number;
  /** As named in the files, partition columns included. */
  readonly columns: readonly Column[];
  /** Paths below the staging folder. */
  readonly files: readonly string[];
  readonly notes: readonly string[];
}

/** Runs the relation once, into `data/` below the staging folder. The files' name order is the row order. */
export async function writeFiles(
  session: Session,
  source: Relation,
  output: WritingSpec,
  place: WritePlace,
  rowBytes = 200,
): Promise<Written> {
  const { engine } = session;
  const bytesInEngine = rowBytes + ENGINE_BYTES_PER_CELL * source.columns.length;
  const format = fileFormat(output, bytesInEngine);
  const relation = output.table === undefined ? source : withCatalogNames(source);
  const keys = [...new Set(output.partitionBy?.map((name) => partitionColumn(name, source, relation)))];
  if (output.data === false) {
    return {
      rows: await engine.count(`SELECT count(*) FROM (${relation.sql})`),
      columns: relation.columns,
      files: [],
      notes: [],
    };
  }

  const guard =
    output.format === 'csv' && (output.escapeFormulas ?? output.withParquet ?? output.table === undefined)
      ? new FormulaGuard(engine)
      : undefined;
  const inFiles = relation.columns.filter((column) => !keys.includes(column));
  const selected = inFiles.map((column) => {
    const value = guard && column.type.kind === 'string' ? guard.sql(identifier(column.name)) : format.value(column);
    // A row of one null would be a blank line, which readers skip.
    const cell = output.format === 'csv' && inFiles.length === 1 ? `coalesce(CAST(${value} AS VARCHAR), '')` : value;
    return `${cell} AS ${identifier(guard?.text(column.name) ?? column.name)}`;
  });

  const isOneFile = keys.length === 0 && (output.files ?? 1) === 1;
  const washing = session.progress('washing');
  const parts = isOneFile
    ? [{ folders: [], sql: relation.sql }]
    : await cutIntoParts(engine, relation, keys, output.files ?? 1, washing);
  await mkdir(join(place.staging, 'data'), { recursive: true });
  const files: string[] = [];
  const writing = isOneFile ? undefined : session.progress('writing');
  let rows = 0;
  for (const [number, { folders, sql }] of parts.entries()) {
    const name = [...folders, `part-${padded(place.slice)}-${padded(number)}`].join('/');
    const write = async (query: string, folder: string, { extension, options }: FileFormat) => {
      const file = `${folder}/${name}${extension}`;
      const path = join(place.staging, file);
      await mkdir(dirname(path), { recursive: true });
      const copy = `COPY (${query}) TO ${literal(path)} (${options})`;
      const run = () => engine.rows<{ Count: string }>(copy, isOneFile ? washing : undefined);
      const [result] = await (extension === '.parquet' ? withWideWriter(engine, copy, inFiles.length, run) : run());
      files.push(file);
      return { path, rows: Number(result!.Count) };
    };
    if (output.withParquet) {
      const { path } = await write(
        `SELECT ${columnList(inFiles)} FROM (${sql})`,
        'data/parquet',
        fileFormat({}, bytesInEngine),
      );
      const stored = `read_parquet(${pathLiteral(path)}, hive_partitioning = false)`;
      rows += (await write(`SELECT ${selected} FROM ${stored}`, 'data/csv', format)).rows;
    } else rows += (await write(`SELECT ${selected} FROM (${sql})`, 'data', format)).rows;
    writing?.((number + 1) / parts.length);
  }
  const notes = guard?.escaped
    ? [
        `${counted(guard.escaped, 'cell')} that a spreadsheet would run as a formula got a leading apostrophe. Set output.escapeFormulas: false to turn this off.`,
      ]
    : [];
  return { rows, columns: relation.columns, files, notes };
}

const padded = (number: number) => String(number).padStart(5, '0');

/** A partition column may be given by its source name or its catalog name. */
function partitionColumn(name: string, source: Relation, written: Relation): Column {
  const column = lookUpColumn(source.columns, name);
  return column ? written.columns[source.columns.indexOf(column)]! : findColumn(written.columns, name, 'partitionBy');
}

function withCatalogNames({ sql, columns }: Relation): Relation {
  const names = catalogNames(columns.map((column) => column.name));
  const selected = columns.map(
    (column, at) => `${withCatalogFields(identifier(column.name), column.type)} AS ${identifier(names[at]!)}`,
  );
  return {
    sql: `SELECT ${selected.join(', ')} FROM (${sql})`,
    columns: columns.map((column, at) => renamed(column, names[at]!)),
  };
}

function renamed(column: Column, name: string): Column {
  const result = { ...column, name, type: catalogType(column.type) };
  if (!column.leaves) return result;
  const paths = leavesOf(result).map((leaf) => leaf.path);
  const decided = leavesOf(column).map((leaf, at) => [paths[at], column.leaves![leaf.path]]);
  return { ...result, leaves: Object.fromEntries(decided.filter(([, sensitivity]) => sensitivity)) };
}

/** A cast would match fields by name, so structs are rebuilt. */
function withCatalogFields(value: string, type: DataType, depth = 0): string {
  if (JSON.stringify(catalogType(type)) === JSON.stringify(type)) return value;
  const item = `item${depth}`;
  if (type.kind === 'array')
    return `list_transform(${value}, lambda ${item}: ${withCatalogFields(item, type.element, depth + 1)})`;
  if (type.kind === 'map')
    return `map(map_keys(${value}), ${withCatalogFields(`map_values(${value})`, { kind: 'array', element: type.value }, depth)})`;
  if (type.kind !== 'struct') return value;
  const names = catalogNames(type.fields.map((field) => field.name));
  const fields = type.fields.map(
    (field, at) =>
      `${identifier(names[at]!)} := ${withCatalogFields(`struct_extract(${value}, ${literal(field.name)})`, field.type, depth)}`,
  );
  return `CASE WHEN ${value} IS NOT NULL THEN struct_pack(${fields}) END`;
}
