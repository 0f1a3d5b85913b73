import type { Column as GlueColumn, PartitionInput, StorageDescriptor, Table } from '@aws-sdk/client-glue';
import { type Entry, tableParameters } from '../aws/athena-view';
import { jsonBytes } from '../aws/batches';
import { UserError } from '../core/errors';
import { athenaType } from '../core/table/data-type';
import { leavesOf } from '../core/table/leaves';
import type { Column } from '../core/table/relation';
import { grouped } from '../core/wording';
import { checkPartitionCount } from '../core/write/partitions';
import { partitionValues, queriedFolder } from './load-files';
import type { Layout, LoadRecord, TableColumn, TableState } from './stored';

/** The partition column that holds each row's load id. */
export const LOAD_COLUMN = 'lakewash_load';
const LONGEST_TYPE = 131_072;
/** Glue does not state its limit on a table's schema. Its users report 400 KB. */
const MOST_SCHEMA_BYTES = 400_000;
/** Athena and Trino read this partition value as null, and it has no escape. */
const NULL_MARK = '\\N';
const NOT_FINITE = /^-?(nan|inf|infinity)$/;

const HIVE = 'org.apache.hadoop.hive';
const FORMATS = {
  parquet: {
    classification: 'parquet',
    InputFormat: `${HIVE}.ql.io.parquet.MapredParquetInputFormat`,
    OutputFormat: `${HIVE}.ql.io.parquet.MapredParquetOutputFormat`,
    serde: `${HIVE}.ql.io.parquet.serde.ParquetHiveSerDe`,
  },
  jsonl: {
    classification: 'json',
    InputFormat: 'org.apache.hadoop.mapred.TextInputFormat',
    OutputFormat: `${HIVE}.ql.io.HiveIgnoreKeyTextOutputFormat`,
    serde: 'org.apache.hive.hcatalog.data.JsonSerDe',
  },
};

/** Refuses columns that the catalog or Athena would not take. */
export function requireCatalogable(columns: TableColumn[], { format }: Layout): TableColumn[] {
  for (const column of columns) {
    if (athenaType(column.type).length > LONGEST_TYPE) {
      throw new UserError(`The column "${column.name}" has too many fields for the catalog. Read it as a string.`);
    }
    if (format === 'jsonl' && /^_col\d+$/.test(column.name)) {
      throw new UserError(
        `A JSON table takes the name "${column.name}" for a column's position. Rename it, or write Parquet.`,
      );
    }
    if (format === 'jsonl' && leavesOf(column).some(({ type }) => type.kind === 'binary')) {
      throw new UserError(`The column "${column.name}" is binary, which a JSON table cannot hold. Write Parquet.`);
    }
  }
  if (jsonBytes(columns.map(glueColumn)) > MOST_SCHEMA_BYTES) {
    throw new UserError(
      `The table would have ${grouped(columns.length)} columns, whose names and types are more than the catalog holds. Delete some, or use more tables.`,
    );
  }
  return columns;
}

/** Refuses a load's partitions if they are too many, or a query would misread one. */
export function requireReadable(partitions: string[], { partitionBy }: Layout, columns: readonly Column[]): string[] {
  checkPartitionCount(partitions.length);
  for (const [at, name] of partitionBy.entries()) {
    const { kind } = columns.find((column) => column.name === name)?.type ?? {};
    const values = partitions.map((path) => partitionValues(path)[at]!);
    if (values.includes(NULL_MARK)) {
      throw new UserError(
        `partitionBy: "${name}" holds ${NULL_MARK}, which a query would read as null. If it means null, add it to source.missingValues; otherwise replace it in a recipe.`,
      );
    }
    if (kind === 'binary' || (kind !== 'string' && values.some((value) => NOT_FINITE.test(value)))) {
      throw new UserError(
        `partitionBy: "${name}" holds bytes, NaN or infinity, which a query cannot read from a partition. Partition by another column.`,
      );
    }
  }
  return partitions;
}

export function partitionKeys({ layout, columns }: TableState): GlueColumn[] {
  const keys = layout.partitionBy.map((name) => glueColumn(columns.find((column) => column.name === name)!));
  return layout.mode === 'append' ? [...keys, { Name: LOAD_COLUMN, Type: 'string' }] : keys;
}

export function fileColumns({ layout, columns }: TableState): GlueColumn[] {
  return columns.filter(({ name }) => !layout.partitionBy.includes(name)).map(glueColumn);
}

const glueColumn = ({ name, type }: TableColumn): GlueColumn => ({ Name: name, Type: athenaType(type) });

const formatRead = ({ format }: Layout) => FORMATS[format === 'csv' ? 'parquet' : format];

function storage(layout: Layout, Columns: GlueColumn[], Location: string): StorageDescriptor {
  const { InputFormat, OutputFormat, serde } = formatRead(layout);
  return {
    Columns,
    Location,
    InputFormat,
    OutputFormat,
    SerdeInfo: { SerializationLibrary: serde, Parameters: {} },
    NumberOfBuckets: -1,
    Compressed: false,
    StoredAsSubDirectories: false,
  };
}

/** The table's entry, keeping the description, comments and parameters that people have added. */
export function tableEntry(state: TableState, location: string, current?: Table): Entry {
  const noted = (columns: GlueColumn[], earlier: GlueColumn[] = []) => {
    const notes = new Map(earlier.map((column) => [column.Name, column]));
    return columns.map((column) => ({ ...notes.get(column.Name), ...column }));
  };
  return {
    Description: current?.Description,
    Owner: current?.Owner,
    TableType: 'EXTERNAL_TABLE',
    Parameters: {
      ...tableParameters(current ?? {}),
      EXTERNAL: 'TRUE',
      classification: formatRead(state.layout).classification,
    },
    PartitionKeys: noted(partitionKeys(state), current?.PartitionKeys),
    StorageDescriptor: storage(state.layout, noted(fileColumns(state), current?.StorageDescriptor?.Columns), location),
  };
}

/** The partitions that make a load's rows visible. */
export function partitionEntries(dataUrl: string, state: TableState, record?: LoadRecord): PartitionInput[] {
  if (!record?.live) return [];
  const { folder, partitions, width } = record.live;
  const columns = fileColumns({ ...state, columns: state.columns.slice(0, width) });
  return partitions.map((path) => ({
    Values: [...partitionValues(path), ...(state.layout.mode === 'append' ? [record.id] : [])],
    StorageDescriptor: storage(state.layout, columns, dataUrl + queriedFolder(state.layout, folder) + path),
  }));
}
