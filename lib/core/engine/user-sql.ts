import { atAsync, didYouMean, UserError } from '../errors';
import { sqlType } from '../table/data-type';
import { type Column, columnList, lookUpColumn, type Relation } from '../table/relation';
import type { Engine } from './engine';
import { EngineError } from './engine-error';
import { fromSparkSql } from './spark-sql';
import { identifier, literal } from './sql';

// Users' SQL, in Spark's spelling. Its parse tree is checked, so that it reaches only the tables that it is given.

const LONGEST_SQL = 100_000;

/** Every part of a query, other than an expression, that may appear. */
const ALLOWED_PARTS =
  /^(SELECT_NODE|SET_OPERATION_NODE|BASE_TABLE|JOIN|SUBQUERY|EXPRESSION_LIST|EMPTY|TABLE_FUNCTION|\w+_MODIFIER|ORDER_DEFAULT|ASCENDING|DESCENDING)$/;

/** Functions that read or change the engine's state, run SQL of their own, or put a value in an error. */
const REFUSED_FUNCTIONS =
  /^(_|lakewash|duckdb_|pg_|has_\w+_privilege|json_(de)?serialize|current_(?!date$|local)|txid_)|^(getvariable|nextval|currval|setval|setseed|sleep_ms|write_log|error|assert_true|stats|vector_type|get_block_size|format_type|in_search_path|index_key|make_type|finalize|combine|to_aggregate_state)$/;

/** The parts of DuckDB's parse tree that are looked at. */
interface Node {
  readonly class?: string;
  readonly type?: unknown;
  readonly function_name?: string;
  readonly function?: Node;
  readonly alias?: string;
  readonly ref_type?: string;
  readonly using_columns?: readonly string[];
  readonly column_names?: readonly string[];
  readonly qualified_name?: { readonly path: readonly string[] };
  readonly cte_map?: { readonly map?: readonly { readonly key: string; readonly value: Node }[] };
  readonly select_list?: readonly Node[];
}

export interface UserQuery {
  /** The columns of its result. */
  readonly columns: readonly Column[];
  /** The given tables' columns that its result may be made from: all of them when it uses `*` or a whole row. */
  readonly uses: readonly Column[];
  /** Its result is nothing but counts. */
  readonly onlyCounts: boolean;
  /** The query for the engine, over the SQL of each table. Hidden columns are out of its reach. */
  over(tables: Readonly<Record<string, string>>): string;
}

/** Checks one SELECT over the named tables. A fault is a `UserError` that starts with `label`. */
export function userQuery(
  engine: Engine,
  text: string,
  tables: Readonly<Record<string, Pick<Relation, 'columns'>>>,
  label: string,
): Promise<UserQuery> {
  return atAsync(label, async () => {
    const sql = await translate(engine, text);
    const root = await parse(engine, sql);
    const nodes = allowedNodes(root, Object.keys(tables));
    const withTables = (from: (name: string) => string) => {
      const entries = Object.entries(tables).map(
        ([name, { columns }]) =>
          `${identifier(name)} AS NOT MATERIALIZED (SELECT ${columnList(columns)} FROM (${from(name)}))`,
      );
      return `WITH ${entries.join(', ')} SELECT * FROM (${sql})`;
    };
    const known = Object.values(tables).flatMap((table) => table.columns);
    const columns = await bind(
      engine,
      withTables((name) => noRows(tables[name]!.columns)),
      known,
    );
    return {
      columns,
      uses: columnsUsed(nodes, known),
      onlyCounts: root.select_list?.every((item) => /^count(_star|_if)?$/.test(item.function_name ?? '')) ?? false,
      over: (sqlOf) => withTables((name) => sqlOf[name]!),
    };
  });
}

/** Checks a condition on a row, and gives its SQL. As in Spark, it is NULL for a row on which it cannot be worked out. */
export function userCondition(
  engine: Engine,
  text: string,
  columns: readonly Column[],
  label: string,
): Promise<string> {
  return atAsync(label, async () => {
    const sql = await translate(engine, text);
    const nodes = allowedNodes(await parse(engine, `SELECT 1 WHERE ${sql}`), []);
    const condition = `try(CAST((${sql}) AS BOOLEAN))`;
    await bind(engine, `SELECT 1 FROM (${noRows(columns)}) WHERE ${condition}`, columns);
    if (nodes.some((node) => node.class === 'STAR')) throw new UserError('a condition cannot use *.');
    return condition;
  });
}

/** Runs work that evaluates users' SQL, so that a value that the SQL cannot handle is reported as their fault. */
export async function blamingUserSql<T>(label: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof EngineError) || !/^(Conversion|Invalid Input|Out of Range)$/.test(error.kind)) throw error;
    throw new UserError(
      `${label}: the SQL stopped on a value that it cannot handle (${error.kind} error). Check its casts and divisions.`,
    );
  }
}

async function translate(engine: Engine, text: string): Promise<string> {
  if (text.length > LONGEST_SQL) throw new UserError(`the SQL is longer than ${LONGEST_SQL} characters.`);
  const { sql, macros } = fromSparkSql(text);
  for (const macro of macros) await engine.run(macro);
  return sql;
}

async function parse(engine: Engine, sql: string): Promise<Node> {
  const [row] = await engine.tuples<[string]>(`SELECT json_serialize_sql(${literal(sql)}, skip_null := true)`);
  const { error_type, error_message, statements } = JSON.parse(row![0]);
  if (error_type === 'parser') throw new UserError(`the SQL is not valid: ${error_message}.`);
  if (statements?.length !== 1) throw new UserError('the SQL must be one SELECT.');
  return statements[0].node;
}

/** Every node of the tree, each one checked. */
function allowedNodes(root: Node, tables: readonly string[]): Node[] {
  const nodes: Node[] = [];
  const visit = (node: Node, outer: readonly string[]) => {
    const { cte_map, ...rest } = node;
    let inScope = outer;
    // A WITH name is a table only after its own definition; before that it could be a file.
    for (const { key, value } of cte_map?.map ?? []) {
      visit(value, inScope);
      inScope = [...inScope, key];
    }
    checkNode(node, inScope);
    nodes.push(node);
    for (const child of Object.values(rest)) if (typeof child === 'object' && child !== null) visit(child, inScope);
  };
  visit(root, tables);
  return nodes;
}

/** The engine ignores the case of ASCII letters only. */
const folded = (name: string) => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

function checkNode(node: Node, tables: readonly string[]): void {
  const called = node.type === 'TABLE_FUNCTION' ? node.function?.function_name : node.function_name;
  const isRefused = node.type === 'TABLE_FUNCTION' ? called !== 'unnest' : REFUSED_FUNCTIONS.test(folded(called ?? ''));
  if (isRefused) throw new UserError(`the SQL cannot call ${called}().`);
  if (node.class === 'PARAMETER') throw new UserError('the SQL cannot have parameters.');
  if (node.class !== undefined || typeof node.type !== 'string') return;
  if (!ALLOWED_PARTS.test(node.type)) throw new UserError(`the SQL must be a plain SELECT, with no ${node.type}.`);
  if (node.type !== 'BASE_TABLE') return;
  const { path } = node.qualified_name!;
  if (path.length > 1 || !tables.some((table) => folded(table) === folded(path[0]!))) {
    throw new UserError(`the SQL cannot read "${path.join('.')}".${didYouMean(path.join('.'), tables)}`);
  }
}

function noRows(columns: readonly Column[]): string {
  return `SELECT ${columns.map(({ name, type }) => `CAST(NULL AS ${sqlType(type)}) AS ${identifier(name)}`)} WHERE false`;
}

/** The query is bound over tables with no rows, so the engine's own words hold no cell value. */
async function bind(engine: Engine, sql: string, columns: readonly Column[]): Promise<Column[]> {
  try {
    return await engine.describe(sql);
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    const problem = error
      .detail()
      .split('\n')[0]!
      .replace(/^.*? Error: /, '');
    const missing = /^Referenced column "(.*)" (?:was )?not found/.exec(problem)?.[1];
    if (missing === undefined) throw new UserError(`the SQL cannot run: ${problem}`);
    const names = columns.map((column) => column.name);
    throw new UserError(`there is no column "${missing}".${didYouMean(missing, names)}`);
  }
}

function columnsUsed(nodes: readonly Node[], known: readonly Column[]): readonly Column[] {
  const tables = new Set(
    nodes.flatMap((node) => (node.class ? [] : [node.alias ?? '', ...(node.qualified_name?.path ?? [])])).map(folded),
  );
  const isWholeRow = (name?: string) => name !== undefined && tables.has(folded(name)) && !lookUpColumn(known, name);
  const renames = (node: Node) =>
    Object.entries(node).some(([key, names]) => /alias(es)?$/.test(key) && Array.isArray(names) && names.length > 0);
  const usesAll = (node: Node) =>
    ['STAR', 'POSITIONAL_REFERENCE'].includes(node.class ?? '') ||
    node.ref_type === 'NATURAL' ||
    renames(node) ||
    isWholeRow(node.column_names?.at(-1));
  if (nodes.some(usesAll)) return known;
  const names = new Set(nodes.flatMap((node) => node.column_names ?? node.using_columns ?? []).map(folded));
  return known.filter((column) => names.has(folded(column.name)));
}
