import { mkdir } from 'node:fs/promises';
import { datasetOf } from '../core/dataset';
import { pathLiteral } from '../core/engine/sql';
import { didYouMean, UserError } from '../core/errors';
import { REPORT_VERSION, type RowCounts, type RunReport } from '../core/report/run-report';
import type { Session } from '../core/session';
import type { Pipeline } from '../core/spec/pipeline';
import { lookUpColumn } from '../core/table/relation';
import type { Address } from './address';
import { withDatabase } from './connect';
import { type DesignedTable, orphansSql, withForeignKeys } from './constraints';
import { designTable } from './design';
import { type Extract, extract } from './extract';
import { type KeyToken, keyGroups } from './key-tokens';
import { type Database, type TableDefinition, type TableName, tableLabel } from './model';
import { requireWritable } from './ownership';
import { CHOSEN } from './selection';
import { isSideName } from './swap';
import { extractOf, type TableJob, type WashedJob, washTables } from './wash-tables';

export interface DatabaseReport extends RunReport {
  readonly tables: readonly { readonly name: string; readonly rows: number }[];
}

/** Washes every table of one database into another, from one snapshot and with one swap. */
export async function copyDatabase(
  session: Session,
  source: Address,
  target: Address,
  pipeline: Pipeline,
): Promise<DatabaseReport> {
  requireNoTableSettings(pipeline);
  const { signal } = session.engine;
  const { secret, overwrite, data } = pipeline.output;
  // MySQL has no schemas within a database.
  const placeOf = ({ schema, name }: TableName): TableName =>
    schema && target.dialect === 'mysql' ? { name: `${schema}_${name}` } : { schema, name };
  const requireAllWritable = async (database: Database, tables: readonly TableName[]) => {
    for (const table of tables) await requireWritable(database, target.label, placeOf(table), overwrite);
  };

  const { washed, views } = await withDatabase(source, { secret: pipeline.source.secret, signal }, async (database) => {
    await database.beginSnapshot();
    const listed = (await database.tables()).filter(({ name }) => !isSideName(name));
    const tables: TableDefinition[] = [];
    for (const table of listed.filter(({ isView }) => !isView)) tables.push((await database.describe(table))!);
    if (tables.length === 0) throw new UserError(`${source.label} has no tables that this user may read.`);
    await withDatabase(target, { secret, signal }, async (other) => {
      if ((await other.identity()) === (await database.identity())) {
        throw new UserError(`${target.label} is both the input and the output. Write another database.`);
      }
      await requireAllWritable(other, tables);
    });
    const washed = await washDatabase(session, database, tables, pipeline, target.dialect === 'postgres');
    return { washed, views: listed.filter(({ isView }) => isView).map(tableLabel) };
  });

  const notes = views.length > 0 ? [`Views are not copied: ${views.join(', ')}.`] : [];
  if (data === false) return reportOf(washed, notes);
  return withDatabase(target, { secret, signal }, async (database) => {
    const designed: DesignedTable[] = [];
    for (const table of washed) {
      designed.push({
        ...table,
        origin: table.origin!,
        ...(await designTable(database, placeOf(table.origin!), table)),
      });
    }
    const linked = await withForeignKeys(designed);
    await requireAllWritable(
      database,
      linked.map(({ origin }) => origin),
    );
    await database.replace(linked);
    return reportOf(washed, [...linked.flatMap((table) => table.notes), ...notes]);
  });
}

function requireNoTableSettings({ recipe, rules, source, output }: Pipeline): void {
  const settings = {
    'a recipe': recipe,
    rules,
    'a query': source.query,
    append: output.mode === 'append' || undefined,
  };
  const given = Object.entries(settings).find(([, value]) => value !== undefined);
  if (given) throw new UserError(`A copy of a whole database does not take ${given[0]}. Name a table in --out.`);
}

async function washDatabase(
  session: Session,
  database: Database,
  tables: readonly TableDefinition[],
  pipeline: Pipeline,
  keepsScale: boolean,
): Promise<WashedJob[]> {
  const { engine } = session;
  const { source, privacy } = pipeline;
  const rules = byTable(privacy.columns, tables, 'privacy.columns');
  const types = byTable(source.columns, tables, 'source.columns');
  const options = { keepsScale, withoutHeirs: true };
  const jobs: TableJob[] = [];
  for (const [at, table] of tables.entries()) {
    session.progress('copying')?.(at / tables.length);
    const own = { ...pipeline, source: { ...source, columns: types[at] }, privacy: { ...privacy, columns: rules[at] } };
    const staging = engine.scratch.file();
    await mkdir(staging);
    jobs.push({
      pipeline: own,
      staging,
      dataset: await datasetOf(session, [await extract(engine, database, table, options)], own),
    });
  }
  const extracts = new Map(jobs.map(({ dataset }, at) => [tableLabel(tables[at]!), extractOf(dataset)!]));
  return washTables(session, jobs, keyGroups(tables), async (job, tokens) => {
    const child = extractOf(job.dataset)!;
    const values = await parentSpellings(session, database, child, extracts, tokens);
    if (values.size === 0) return job;
    const table = tables[jobs.indexOf(job)]!;
    const respelled = await extract(engine, database, table, { ...options, values });
    return { ...job, dataset: await datasetOf(session, [respelled], job.pipeline) };
  });
}

/** A collation may match `KIT@example.com` to `kit@example.com`, and tokens do not. Such a key is read as its parent spells it. */
async function parentSpellings(
  { engine }: Session,
  database: Database,
  child: Extract,
  extracts: ReadonlyMap<string, Extract>,
  tokens: readonly KeyToken[],
): Promise<Map<string, string>> {
  const values = new Map<string, string>();
  const scan = ({ path }: Extract) => `read_parquet(${pathLiteral(path)})`;
  const isMasked = (name: string) => tokens.some(({ column }) => column === name);
  for (const { columns, parent, parentColumns } of child.origin.foreignKeys) {
    const other = extracts.get(tableLabel(parent));
    if (!other || !columns.some(isMasked)) continue;
    if ((await engine.count(orphansSql(scan(child), columns, scan(other), parentColumns))) === 0) continue;
    const own = columns.map((name) => `${CHOSEN}.${database.identifier(name)}`);
    const theirs = parentColumns.map((name) => `parent.${database.identifier(name)}`);
    const match = `FROM ${database.qualified(parent)} parent WHERE ${own.map((value, at) => `${value} = ${theirs[at]}`).join(' AND ')}`;
    for (const [at, name] of columns.entries()) {
      if (isMasked(name)) values.set(name, `COALESCE((SELECT ${theirs[at]} ${match} LIMIT 1), ${own[at]})`);
    }
  }
  return values;
}

/** Shares out settings by column: `phone` goes to every table that has one, and `contacts.phone` wins in its own. */
function byTable<Setting>(
  settings: Readonly<Record<string, Setting>> = {},
  tables: readonly TableDefinition[],
  key: string,
) {
  const qualified = tables.map((table) =>
    table.columns.map(({ name }) => ({ name: `${tableLabel(table)}.${name}`, own: name })),
  );
  const shared = tables.map((): Record<string, Setting> => ({}));
  const entries = Object.entries(settings).sort(([a], [b]) => a.length - b.length);
  for (const [name, setting] of entries) {
    const found = tables.map(
      (table, at) => lookUpColumn(table.columns, name)?.name ?? lookUpColumn(qualified[at]!, name)?.own,
    );
    if (found.every((column) => column === undefined)) {
      const known = qualified.flat().map((column) => (name.includes('.') ? column.name : column.own));
      throw new UserError(`${key}: no table has a column "${name}".${didYouMean(name, [...new Set(known)])}`);
    }
    for (const [at, column] of found.entries()) if (column !== undefined) shared[at]![column] = setting;
  }
  return shared;
}

/** One report, in which each column is named with its table. */
function reportOf(washed: readonly WashedJob[], notes: readonly string[]): DatabaseReport {
  const tables = washed.map(({ origin, report }) => ({ name: tableLabel(origin!), report }));
  const total = (count: keyof RowCounts) => tables.reduce((sum, { report }) => sum + report.rows[count], 0);
  const masked = tables.flatMap(({ name, report }) =>
    report.masked.map((one) => ({ ...one, column: `${name}.${one.column}` })),
  );
  const findings: Record<string, number> = {};
  for (const { entity, count } of masked) findings[entity] = (findings[entity] ?? 0) + count;
  return {
    version: REPORT_VERSION,
    status: 'SUCCEEDED',
    rows: { read: total('read'), added: 0, written: total('written'), removed: 0, rejected: 0 },
    tables: tables.map(({ name, report }) => ({ name, rows: report.rows.written })),
    columns: tables.flatMap(({ name, report }) =>
      report.columns.map((one) => ({ ...one, name: `${name}.${one.name}` })),
    ),
    findings,
    masked,
    files: [],
    notes: [...new Set([...tables.flatMap(({ report }) => report.notes), ...notes])],
  };
}
