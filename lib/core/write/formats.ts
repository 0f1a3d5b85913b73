import { identifier, literal, raise } from '../engine/sql';
import { UserError } from '../errors';
import { changeLeaves, type Typed } from '../mask/nested';
import { DECIMAL_DIGITS, isNested, STRING, sqlType } from '../table/data-type';
import type { Column } from '../table/relation';
import type { OutputFormat, WritingSpec } from './spec';

/** How one format is written. */
export interface FileFormat {
  readonly extension: string;
  /** The options of DuckDB's COPY. */
  readonly options: string;
  /** SQL for a column's value as the file should hold it. */
  value(column: Column): string;
}

// Each thread holds a few row groups in memory.
const ROW_GROUP_BYTES = 18_000_000;
const MOST_GROUP_ROWS = 122_880;
const TEXT_CODECS: Readonly<Record<string, string>> = { none: '', gzip: '.gz', zstd: '.zst' };

export function fileFormat(output: WritingSpec, rowBytes: number): FileFormat {
  const format: OutputFormat = output.format ?? 'parquet';
  if (format === 'parquet') {
    const codec = output.compression === 'none' ? 'uncompressed' : (output.compression ?? 'snappy');
    return {
      extension: '.parquet',
      options: `FORMAT parquet, COMPRESSION ${codec}, ROW_GROUP_SIZE ${Math.min(MOST_GROUP_ROWS, Math.ceil(ROW_GROUP_BYTES / rowBytes))}`,
      value: ({ name }) => identifier(name),
    };
  }
  const codec = output.compression ?? 'none';
  if (!(codec in TEXT_CODECS)) throw new UserError(`output.compression: ${format} takes gzip, zstd or none.`);
  const extension = `.${format}${TEXT_CODECS[codec]}`;
  if (format === 'jsonl') {
    const value = (column: Column) => jsonValue(column, output.table !== undefined);
    return { extension, options: `FORMAT json, COMPRESSION ${literal(codec)}`, value };
  }
  const options = `FORMAT csv, HEADER, DELIMITER ${literal(output.delimiter ?? ',')}, COMPRESSION ${literal(codec)}`;
  return { extension, options, value: csvValue };
}

/** SQL for a column's value in JSON, which has no binary and no NaN. A catalog table cannot read NaN as text either. */
export function jsonValue({ name, type }: Column, isForTable = false): string {
  const refusal = raise(`The column "${name}" holds NaN or infinity, which a JSON table cannot read. Write Parquet.`);
  return changeLeaves({ sql: identifier(name), type }, (leaf): Typed => {
    if (leaf.type.kind === 'binary') return { sql: `base64(${leaf.sql})`, type: STRING };
    if (leaf.type.kind === 'decimal') return jsonDecimal(leaf.sql, leaf.type);
    if (leaf.type.kind !== 'float' && leaf.type.kind !== 'double') return leaf;
    const text = `CAST(${leaf.sql} AS VARCHAR)`;
    // Through text, so that the float 0.1 does not become 0.10000000149.
    const number = leaf.type.kind === 'float' ? `CAST(${text} AS DOUBLE)` : leaf.sql;
    const otherwise = isForTable ? `CASE WHEN ${leaf.sql} IS NOT NULL THEN ${refusal} END` : `to_json(${text})`;
    return { ...leaf, sql: `CASE WHEN isfinite(${leaf.sql}) THEN to_json(${number}) ELSE ${otherwise} END` };
  }).sql;
}

/** DuckDB keeps a decimal's own digits from a precision of 16. Without room for the zero of 0.5, it can only be text. */
function jsonDecimal(value: string, { precision, scale }: { precision: number; scale: number }): Typed {
  if (scale === DECIMAL_DIGITS) return { sql: withLeadingZero(value), type: STRING };
  const type = { kind: 'decimal', precision: Math.max(16, precision, scale + 1), scale } as const;
  return { sql: `CAST(${value} AS ${sqlType(type)})`, type };
}

/** Where all digits follow the point, DuckDB writes 0.5 as `.5`. */
const withLeadingZero = (value: string) => `replace(CAST(${value} AS VARCHAR), '.', '0.')`;

/** SQL for a column's value as one cell of text. */
export function csvValue(column: Column): string {
  const { type } = column;
  const value = identifier(column.name);
  if (isNested(type)) return `to_json(${jsonValue(column)})`;
  if (type.kind === 'binary') return `base64(${value})`;
  return type.kind === 'decimal' && type.precision === type.scale ? withLeadingZero(value) : value;
}
