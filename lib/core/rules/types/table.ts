import { identifier } from '../../engine/sql';
import { userQuery } from '../../engine/user-sql';
import { UserError } from '../../errors';
import { compilePattern } from '../../pattern';
import { isNumeric } from '../../table/data-type';
import { type Column, lookUpColumn, type Relation } from '../../table/relation';
import { comparable } from '../../values/comparing';
import { counted } from '../../wording';
import { isPrivate } from './cells';
import { COLUMN, type Measuring, type RuleType, total } from './declaration';

/** The user's query over `primary` and the datasets that it names. */
async function customQuery({ engine, check, label, columns, keep, rows, dataset, datasetNames }: Measuring) {
  const text = check.parameters[0]!;
  const named = datasetNames.filter((name) => name !== 'primary' && text.toLowerCase().includes(name.toLowerCase()));
  const tables = { primary: { sql: '', columns } } as Record<string, Relation>;
  for (const name of named) tables[name] = await dataset(name);
  const query = await userQuery(engine, text, tables, label);
  const used = new Set(query.uses);
  const cellFor = (column: Column) => (used.has(column) ? keep(identifier(column.name)) : 'NULL');
  const primary = `SELECT ${columns.map((column) => `${cellFor(column)} AS ${identifier(column.name)}`)} FROM ${rows}`;
  const others = Object.fromEntries(named.map((name) => [name, tables[name]!.sql]));
  return { ...query, sql: query.over({ ...others, primary }) };
}

const CUSTOM_SQL_ROWS: RuleType['withoutCondition'] = {
  state: undefined,
  value: undefined,
  async eachRow(measuring) {
    const { columns, keep, rows, label, timeOf } = measuring;
    const query = await customQuery(measuring);
    const shared = query.columns.flatMap((returned) => {
      const own = lookUpColumn(columns, returned.name);
      const cells =
        own &&
        ([
          { sql: keep(identifier(own.name)), type: own.type },
          { sql: identifier(returned.name), type: returned.type },
        ] as const);
      return cells ? [comparable(...cells, timeOf)] : [];
    });
    if (shared.length === 0) {
      throw new UserError(
        `${label}: with no condition, the query must return columns of the rows that pass. Add a condition such as > 0, or select a key.`,
      );
    }
    // Of rows that are alike in the returned columns, as many pass as were returned.
    const [own, returned] = [0, 1].map((side) => `[${shared.map((pair) => `CAST(${pair[side]} AS VARCHAR)`)}]`);
    const numbered = `SELECT rowid AS id, ${own} AS key, row_number() OVER (PARTITION BY ${own} ORDER BY rowid) AS n FROM ${rows}`;
    const counts = `SELECT ${returned} AS key, count(*) AS most FROM (${query.sql}) GROUP BY 1`;
    return `rowid IN (SELECT id FROM (${numbered}) JOIN (${counts}) USING (key) WHERE n <= most)`;
  },
};

export const TABLE_RULES: readonly RuleType[] = [
  {
    name: 'RowCount',
    help: 'The number of rows.',
    example: 'RowCount > 0',
    databrew: 'ROWS_COUNT',
    inGlue: true,
    parameters: [],
    condition: 'number',
    phrase: () => 'the number of rows',
    state: () => ['count(*)'],
    value: (states) => total(states),
  },
  {
    name: 'ColumnCount',
    help: 'The number of columns.',
    example: 'ColumnCount >= 3',
    databrew: 'COLUMNS_COUNT',
    inGlue: true,
    parameters: [],
    condition: 'number',
    ignoresRows: true,
    phrase: () => 'the number of columns',
    state: ({ columns }) => [columns.length],
    value: ([state]) => state?.[0] ?? undefined,
  },
  {
    name: 'ColumnExists',
    help: 'The column is there.',
    example: 'ColumnExists "id"',
    inGlue: true,
    parameters: [COLUMN],
    ignoresRows: true,
    phrase: ([column]) => `there is a column ${column}`,
    state: ({ columns, check }) => [lookUpColumn(columns, check.parameters[0]!) ? 0 : 1],
    value: (states) => (total(states) > 0 ? { problem: 'There is no such column.' } : undefined),
  },
  {
    name: 'ColumnNamesMatchPattern',
    help: 'The whole name of every column matches a pattern.',
    example: 'ColumnNamesMatchPattern "[a-z_]+"',
    inGlue: true,
    parameters: [{ name: 'pattern', kind: 'pattern' }],
    ignoresRows: true,
    phrase: ([pattern]) => `every column name matches ${pattern}`,
    state({ columns, check }) {
      const pattern = compilePattern(check.parameters[0]!);
      return [columns.filter(({ name }) => !pattern.matches(name)).length];
    },
    value: ([state]) =>
      state?.[0] ? { problem: `${counted(state[0], 'name does', 'names do')} not match.` } : undefined,
  },
  {
    name: 'CustomSql',
    help: 'With a condition, the one number that a query of `primary` returns. With none, the query returns the rows that pass.',
    example: 'CustomSql "select count(*) from primary where amount < 0" = 0',
    inGlue: true,
    parameters: [{ name: 'query', kind: 'sql' }],
    condition: 'number',
    withoutCondition: CUSTOM_SQL_ROWS,
    phrase: ([query], { condition }) => (condition ? `the result of ${query}` : `the query ${query} returns the row`),
    async state(measuring) {
      const { columns, sql, uses, onlyCounts } = await customQuery(measuring);
      const [result, ...others] = columns;
      if (others.length > 0 || !(isNumeric(result!.type) || result!.type.kind === 'boolean')) {
        throw new UserError(`${measuring.label}: with a condition, the query must return one number.`);
      }
      if (!onlyCounts && uses.some((column) => isPrivate(column) || column.leaves)) measuring.conceal();
      const results = `(SELECT CAST(result AS DOUBLE) AS result FROM (${sql}) AS query(result))`;
      return [`(SELECT count(*) FROM ${results})`, `(SELECT min(result) FROM ${results})`];
    },
    value([state = []]) {
      const [rows, result] = state;
      return rows === 1
        ? (result ?? undefined)
        : { problem: `The query returned ${counted(rows ?? 0, 'row')}, not one.` };
    },
    together: () => 'table',
  },
];
