import { rm } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { inParallel } from '../aws/batches';
import type { Engine, EngineOptions } from '../core/engine/engine';
import { identifier, literal, literalList } from '../core/engine/sql';
import { UserError } from '../core/errors';
import { MISSING_PARTITION } from '../core/read/names';
import { withSession } from '../core/session';
import { athenaType, STRING, sqlType } from '../core/table/data-type';
import type { Column } from '../core/table/relation';
import { catalogNames } from '../core/write/catalog-names';
import { fileFormat } from '../core/write/formats';
import { planAddition } from '../databases/addition';
import { parseAddress } from '../databases/address';
import { withDatabase } from '../databases/connect';
import { designTable } from '../databases/design';
import type { Database, TableDefinition } from '../databases/model';
import { requireWritable } from '../databases/ownership';
import { StagedRows, type WashedTable } from '../databases/staged-rows';
import { LOAD_COLUMN } from './catalog-entries';
import type { Deployment } from './deployment';
import type { MirroredCommit, TableStore } from './lake-table';
import { partitionValues, queriedFolder } from './load-files';
import { sum } from './numbers';
import { isFailure, unlessRefused } from './outcome';
import { digest, type LoadRecord, type TableState } from './stored';
import { readBack } from './table-files';

const DOWNLOADS_AT_ONCE = 4;
/** About how much larger rows are in memory than in the lake's files. */
const PACKING = 8;

const LOAD: Column = { name: LOAD_COLUMN, type: STRING };
const shapeOf = (state?: TableState) => digest(state?.columns.map(({ name, type }) => [name, athenaType(type)]) ?? []);

/**
 * Gives a database table the rows that the lake's table is about to have. It can be repeated: the table is swapped
 * whole or, where loads are appended and the columns stay, each changed load's rows are replaced in one transaction.
 */
export async function mirrorCommit(
  target: NonNullable<Deployment['target']>,
  options: EngineOptions,
  table: TableStore,
  { state, changes, pipeline, replacesAll, origin }: MirroredCommit,
): Promise<string | undefined> {
  const { home } = table;
  const address = parseAddress(target.url);
  const earlier = await home.state();
  const moved = changes
    .filter(({ before, after }) => before?.live?.folder !== after.live?.folder)
    .map(({ after }) => after);

  async function mirror(engine: Engine, database: Database): Promise<void> {
    const existing = await requireWritable(database, address.label, address.table!, pipeline.output.overwrite);
    const stage = async (records: readonly LoadRecord[]) =>
      washedTable(await stagedRows(engine, table, state, records), state, origin, pipeline.recipe !== undefined);
    const isAppended = existing?.columns.some(({ name }) => name === LOAD_COLUMN) && !replacesAll;
    if (existing && isAppended && shapeOf(earlier) === shapeOf(state)) {
      if (moved.length === 0) return;
      const replacing = `${database.identifier(LOAD_COLUMN)} IN (${moved.map(({ id }) => database.literal(id))})`;
      const added = await unlessRefused(async () =>
        database.append({ ...(await planAddition(database, existing, await stage(moved))), replacing }),
      );
      if ('result' in added) return;
      // The new rows do not suit the table's declarations, so it is made anew.
      await database.rows('ROLLBACK');
    }
    const records = new Map(
      [...(await home.records()), ...changes.map(({ after }) => after)].map((one) => [one.id, one]),
    );
    const washed = await stage([...records.values()]);
    const { schema, name } = existing ?? address.table!;
    const { definition } = await designTable(database, { schema, name }, washed);
    await database.replace([{ definition, rows: washed.rows }]);
  }
  // A database that cannot be reached fails the step, and the loads wait for the next round.
  const outcome = await withSession(options, ({ engine }) =>
    withDatabase(address, target, (database) => unlessRefused(() => mirror(engine, database))),
  );
  return isFailure(outcome) ? outcome.message : undefined;
}

/** The loads' files, as one local file with every column of the table. */
async function stagedRows(engine: Engine, { data }: TableStore, state: TableState, records: readonly LoadRecord[]) {
  const { mode, format, partitionBy } = state.layout;
  const [folder, path] = [engine.scratch.file(), engine.scratch.file('.parquet')];
  const loads = records.flatMap(({ id, live }) =>
    live ? { id, rows: live.rows, folder: queriedFolder(state.layout, live.folder) } : [],
  );
  const listed = await inParallel(loads, async (load) =>
    (await data.folder(load.folder).list()).map((object) => ({ load, object })),
  );
  const files = listed.flat().map(({ load, object }, at) => ({
    local: join(folder, `${at}${extname(object.name)}`),
    keys: [...partitionValues(object.name), load.id].map((value) => (value === MISSING_PARTITION ? null : value)),
    load,
    object,
  }));
  await inParallel(
    files,
    ({ load, object, local }) => data.folder(load.folder).download(object, local),
    DOWNLOADS_AT_ONCE,
  );

  const keys = [...partitionBy, LOAD_COLUMN];
  const stored = state.columns.filter(({ name }) => !keys.includes(name));
  const from =
    files.length > 0
      ? readBack(
          files.map(({ local }) => local),
          format,
          stored,
        )
      : '(SELECT 0 AS file_index WHERE false)';
  const present = new Set((await engine.describe(`FROM ${from}`)).map(({ name }) => name));
  const valueFor = (name: string) => {
    if (!keys.includes(name)) return present.has(name) ? identifier(name) : 'NULL';
    return `${literalList(files.map((file) => file.keys[keys.indexOf(name)]!))}[CAST(file_index AS BIGINT) + 1]`;
  };
  const columns = mode === 'append' ? [...state.columns, LOAD] : state.columns;
  const values = columns.map(({ name, type }) => `CAST(${valueFor(name)} AS ${sqlType(type)}) AS ${identifier(name)}`);
  const [bytes, expected] = [sum(files.map(({ object }) => object.bytes)), sum(loads.map((load) => load.rows))];
  const rows = await engine.count(
    `COPY (SELECT ${values} FROM ${from}) TO ${literal(path)} (${fileFormat({}, (PACKING * bytes) / Math.max(1, expected)).options})`,
  );
  await rm(folder, { recursive: true, force: true });
  if (rows !== expected) {
    throw new UserError(`Files are missing from ${data.url}. Run "lakewash backfill --rebuild".`);
  }
  return new StagedRows(engine, columns, path, rows);
}

/** Columns get back the names and declarations that they have in a source database. */
function washedTable(
  staged: StagedRows,
  state: TableState,
  source: TableDefinition | undefined,
  isReshaped: boolean,
): WashedTable {
  const names = source?.columns.map(({ name }) => name) ?? [];
  const original = new Map(catalogNames(names).map((name, at) => [name, names[at]!]));
  const rows = staged.renamed(staged.columns.map(({ name }) => original.get(name) ?? name));
  const found = new Set(state.found.map(([column]) => column));
  const isMasked = ({ name, action }: Column) => action !== undefined || found.has(name);
  const changed = new Set(rows.columns.filter((column) => isReshaped || isMasked(column)).map(({ name }) => name));
  if (state.layout.mode === 'replace') return { rows, origin: source, changed, isReshaped };

  // Later loads may repeat a key or leave a column empty, so only the types carry over.
  const columns = (source?.columns ?? []).map((column) => ({ ...column, isRequired: false, isCounter: false }));
  const constraints = [{ kind: 'index', name: LOAD_COLUMN, columns: [LOAD_COLUMN] } as const];
  const origin = { dialect: 'postgres', name: '', ...source, columns, constraints, foreignKeys: [] } as const;
  return { rows, origin, changed, isReshaped };
}
