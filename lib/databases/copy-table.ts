import { datasetOf, fetchInputs } from '../core/dataset';
import { UserError } from '../core/errors';
import type { InputFile } from '../core/read/model';
import type { RunReport } from '../core/report/run-report';
import type { Session } from '../core/session';
import type { Job } from '../core/session/job';
import type { Pipeline } from '../core/spec/pipeline';
import { planAddition } from './addition';
import { type Address, isDatabaseUrl, parseAddress } from './address';
import { withDatabase } from './connect';
import { designTable } from './design';
import { type Extract, type ExtractOptions, extract } from './extract';
import { primaryKeyGroups } from './key-tokens';
import { type Database, type TableDefinition, type TableName, tableLabel } from './model';
import { requireWritable } from './ownership';
import { describeSource } from './selection';
import { extractOf, washTables } from './wash-tables';

/** Reads a table or a query from one snapshot. */
export function fetchTable(
  { engine }: Session,
  url: string,
  { source }: Pipeline,
  options: ExtractOptions,
): Promise<Extract> {
  const address = parseAddress(url);
  const { query, secret } = source;
  return withDatabase(address, { secret, signal: engine.signal }, async (database) => {
    await database.beginSnapshot();
    return extract(engine, database, await describeSource(database, address, query), { ...options, query });
  });
}

/** Washes any inputs into one table of a database. */
export async function copyTable(session: Session, job: Job, target: Address, staging: string): Promise<RunReport> {
  const { inputs, pipeline } = job;
  const { mode, overwrite, secret } = pipeline.output;
  const table = target.table!;
  const access = { secret, signal: session.engine.signal };
  const check = (database: Database) => requireWritable(database, target.label, table, overwrite || mode === 'append');
  const existing = await withDatabase(target, access, async (database) => {
    for (const input of inputs.filter(isDatabaseUrl))
      await requireOther(database, table, parseAddress(input), pipeline);
    return check(database);
  });

  const keepsScale = target.dialect === 'postgres' && pipeline.recipe === undefined && pipeline.rules === undefined;
  const files =
    inputs.length === 1 && isDatabaseUrl(inputs[0]!)
      ? [await fetchTable(session, inputs[0]!, pipeline, { keepsScale })]
      : await fetchInputs(session, inputs, pipeline);
  const read = existing && mode === 'append' ? files.map((file) => withTextKept(file, existing)) : files;
  const dataset = await datasetOf(session, read, pipeline);
  const origin = extractOf(dataset)?.origin;
  const washed = (
    await washTables(session, [{ dataset, pipeline, staging }], origin ? primaryKeyGroups(origin) : [])
  )[0]!;
  const report = { ...washed.report, files: [] };
  if (report.status === 'FAILED' || pipeline.output.data === false) return report;

  return withDatabase(target, access, async (database) => {
    const current = await check(database);
    if (current && mode === 'append') {
      await database.append(await planAddition(database, current, washed));
      return report;
    }
    const { schema, name } = current ?? table;
    const { definition, notes } = await designTable(database, { schema, name }, washed);
    await database.replace([{ definition, rows: washed.rows }]);
    return { ...report, notes: [...report.notes, ...notes] };
  });
}

/** What goes into a text column is not read as a number or a date first, which could respell it. */
function withTextKept(file: InputFile, { columns }: TableDefinition): InputFile {
  const texts = columns.filter(({ family }) => family === 'varchar' || family === 'text');
  const types = Object.fromEntries(texts.map(({ name }) => [name, 'string']));
  return { ...file, source: { ...file.source, columns: { ...types, ...file.source?.columns } } };
}

/** Refuses a target that is the source under any address, or that the query names. */
async function requireOther(target: Database, table: TableName, source: Address, pipeline: Pipeline): Promise<void> {
  const written = source.dialect === target.dialect && (await target.describe(table));
  if (!written) return;
  const { query, secret } = pipeline.source;
  const identity = await target.identity();
  const isSame = await withDatabase(source, { secret }, async (database) => {
    if ((await database.identity()) !== identity) return false;
    if (query !== undefined) return namesIn(query).has(written.name.toLowerCase());
    return tableLabel(await describeSource(database, source)) === tableLabel(written);
  });
  if (isSame) {
    throw new UserError(
      `${source.label}: "${tableLabel(written)}" is both the input and the output. Write another table.`,
    );
  }
}

function namesIn(query: string): Set<string> {
  const words = query.toLowerCase().matchAll(/"([^"]*)"|`([^`]*)`|'[^']*'|([\p{L}\p{N}_$]+)/gu);
  return new Set([...words].map(([, quoted, backticked, bare]) => quoted ?? backticked ?? bare ?? ''));
}
