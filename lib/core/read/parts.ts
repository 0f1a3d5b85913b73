import { statSync } from 'node:fs';
import { type Engine, IS_FILLING_TABLE } from '../engine/engine';
import { identifier, literal, literalList, pathLiteral } from '../engine/sql';
import { type DataType, sqlType } from '../table/data-type';
import type { Relation } from '../table/relation';
import { marksNulls } from './csv/model';
import { SEAM_BYTES } from './csv/seams';
import { MB } from './limits';
import type { ColumnSurvey, InputFile, ReadSchema, SchemaColumn } from './model';
import { fromText, fromTyped } from './types/convert';

/** Files that the engine reads with one scan. A dataset is its parts, one after another. */
export type Part = TextPart | TypedPart;

type PartFile = Pick<InputFile, 'path' | 'partition'>;

/** Delimited text that the survey has proven regular. */
export interface TextPart {
  readonly kind: 'text';
  readonly files: PartFile[];
  /** For each cell of a row, its column's place in the survey. */
  slots: readonly number[];
  readonly dialect: {
    readonly delimiter: string;
    readonly quote: string;
    readonly lineEnd: string;
    readonly header: boolean;
    /** Whether `""` is an empty text, not a null. */
    readonly keepsEmptyText: boolean;
  };
  longestRow: number;
}

export interface TypedPart {
  readonly kind: 'typed';
  readonly files: readonly PartFile[];
  /** What follows FROM. */
  readonly from: string;
  /** By place in the survey. */
  readonly values: Map<number, { readonly sql: string; readonly type: DataType }>;
}

export const fileList = (files: readonly PartFile[]): string => `[${files.map(({ path }) => pathLiteral(path))}]`;

const DEFAULT_LONGEST_ROW = 2_000_000;

/**
 * A thread takes a quarter of the buffer at a time. The engine stores a batch twice unless it fills a row group, so
 * batches for a table are larger, where there are enough of them to share out.
 */
function bufferBytes(files: readonly PartFile[]): string {
  const isLarge = statSync(files[0]!.path).size > 100 * MB;
  return `${4 * SEAM_BYTES}${isLarge ? ` * if(${IS_FILLING_TABLE}, 4, 1)` : ''}`;
}

/** Every cell is read as text. Given a type here, a later cast to text would be pushed into the scan and undo it. */
function scanOf({ files, slots, dialect, longestRow }: TextPart): string {
  const options = [
    'auto_detect = false, hive_partitioning = false, compression = none',
    `columns = {${slots.map((_slot, at) => `c${at}: 'VARCHAR'`)}}`,
    `delim = ${literal(dialect.delimiter)}, quote = ${literal(dialect.quote)}, escape = ${literal(dialect.quote)}`,
    `new_line = ${literal(JSON.stringify(dialect.lineEnd).slice(1, -1))}`,
    `header = ${dialect.header}, allow_quoted_nulls = ${!dialect.keepsEmptyText}`,
  ];
  if (marksNulls(dialect)) options.push(`nullstr = ['', '\\N']`);
  if (longestRow > DEFAULT_LONGEST_ROW / 2) {
    options.push(`max_line_size = ${longestRow + MB}, buffer_size = ${2 * (longestRow + MB)}, parallel = false`);
  } else options.push(`max_line_size = ${DEFAULT_LONGEST_ROW}, buffer_size = ${bufferBytes(files)}`);
  return `read_csv(${fileList(files)}, ${options.join(', ')})`;
}

function partitionValue(files: readonly PartFile[], name: string): string | undefined {
  const folded = name.toLowerCase();
  const values = files.map(
    ({ partition = {} }) => Object.entries(partition).find(([key]) => key.trim().toLowerCase() === folded)?.[1] ?? null,
  );
  if (values.every((value) => value === null)) return undefined;
  return files.length === 1 ? literal(values[0]!) : `${literalList(values)}[CAST(file_index AS BIGINT) + 1]`;
}

export function relationOver(
  engine: Engine,
  parts: readonly Part[],
  surveyed: readonly ColumnSurvey[],
  schema: ReadSchema,
  missingValues: readonly string[],
): Relation {
  const slotOf = new Map(surveyed.map(({ name }, slot) => [name.toLowerCase(), slot]));
  const unlessMissing = (text: string) =>
    missingValues.length > 0 ? `CASE WHEN ${text} NOT IN (${missingValues.map(literal)}) THEN ${text} END` : text;
  const select = (sqlFor: (column: SchemaColumn) => string | undefined) =>
    `SELECT ${schema.columns.map((column) => `${sqlFor(column) ?? `CAST(NULL AS ${sqlType(column.type)})`} AS ${identifier(column.name)}`).join(', ')}`;

  const branches = parts.map((part) => {
    const cells = new Map(part.kind === 'text' ? part.slots.map((slot, at) => [slot, `part.c${at}`]) : []);
    const hasPartitions = part.files.some((file) => file.partition);
    const values = select((column) => {
      const slot = slotOf.get(column.name.toLowerCase());
      if (slot === undefined) return undefined;
      const typed = part.kind === 'typed' ? part.values.get(slot) : undefined;
      if (typed)
        return fromTyped(typed.type.kind === 'string' ? unlessMissing(typed.sql) : typed.sql, typed.type, column);
      const text = cells.get(slot) ?? (hasPartitions ? partitionValue(part.files, column.name) : undefined);
      return text && fromText(engine, unlessMissing(text), column, surveyed[slot]!.evidence);
    });
    return `${values} FROM ${part.kind === 'text' ? `${scanOf(part)} AS part` : part.from}`;
  });
  return {
    sql: branches.length > 0 ? unionOf(branches) : `${select(() => undefined)} WHERE false`,
    columns: schema.columns.map(({ name, type }) => ({ name, type })),
  };
}

/** Balanced, since the engine limits how deep a query may nest. */
function unionOf(branches: readonly string[]): string {
  if (branches.length === 1) return branches[0]!;
  const half = branches.length >> 1;
  return `SELECT * FROM ((${unionOf(branches.slice(0, half))}) UNION ALL (${unionOf(branches.slice(half))}))`;
}
