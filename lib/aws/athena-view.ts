import type { Column as GlueColumn, TableInput } from '@aws-sdk/client-glue';
import { identifier } from '../core/engine/sql';
import { athenaType, type DataType, parseAthenaType } from '../core/table/data-type';

export type Entry = Omit<TableInput, 'Name'>;

/** The parameter that names the table whose rows the view shows. */
const SHOWN = 'lakewash.shows';
/** A view is known by its `comment`, so the table's own is kept here. */
const OWN_COMMENT = 'lakewash.comment';
const SIMPLE_TYPES: Readonly<Record<string, string>> = {
  string: 'varchar',
  int: 'integer',
  float: 'real',
  binary: 'varbinary',
};

/** A table's entry, turned into a view of another table as Athena's `CREATE VIEW` stores one. */
export function asView(entry: Entry, database: string, shown: string, columns: readonly GlueColumn[]): Entry {
  const definition = {
    originalSql: `SELECT * FROM ${identifier(database)}.${identifier(shown)}`,
    catalog: 'awsdatacatalog',
    schema: database,
    runAsInvoker: true,
    columns: columns.map(({ Name, Type }) => ({ name: Name, type: queryType(parseAthenaType(Type!)) })),
  };
  const { comment, ...own } = tableParameters(entry);
  const marks = { presto_view: 'true', comment: 'Presto View', [SHOWN]: shown };
  return {
    ...entry,
    TableType: 'VIRTUAL_VIEW',
    ViewOriginalText: `/* Presto View: ${Buffer.from(JSON.stringify(definition)).toString('base64')} */`,
    ViewExpandedText: '/* Presto View */',
    Parameters: { ...own, ...marks, ...(comment && { [OWN_COMMENT]: comment }) },
  };
}

/** The name of the table that an entry made by `asView` shows. */
export const shownTable = (entry: Entry | undefined): string | undefined => entry?.Parameters?.[SHOWN];

/** An entry's parameters, without what `asView` added. */
export function tableParameters({ Parameters = {} }: Entry): Record<string, string> {
  const { presto_view: _mark, comment: _comment, [SHOWN]: shown, [OWN_COMMENT]: comment, ...own } = Parameters;
  return shown ? { ...own, ...(comment && { comment }) } : Parameters;
}

/** Queries spell types differently from the catalog. */
function queryType(type: DataType): string {
  switch (type.kind) {
    case 'array':
      return `array(${queryType(type.element)})`;
    case 'map':
      return `map(${queryType(type.key)},${queryType(type.value)})`;
    case 'struct':
      return `row(${type.fields.map((field) => `${identifier(field.name)} ${queryType(field.type)}`)})`;
    default:
      return SIMPLE_TYPES[type.kind] ?? athenaType(type);
  }
}
