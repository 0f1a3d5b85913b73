import { join } from 'node:path';
import type { Dataset } from '../core/dataset';
import { identifier, pathLiteral } from '../core/engine/sql';
import type { RunReport } from '../core/report/run-report';
import { washInto } from '../core/run/run';
import type { Session } from '../core/session';
import type { Pipeline } from '../core/spec/pipeline';
import { athenaType, parseAthenaType } from '../core/table/data-type';
import type { Column } from '../core/table/relation';
import { type Extract, isExtract } from './extract';
import { type KeyGroup, type KeyToken, tokensFor, withTokenRules } from './key-tokens';
import { tableLabel } from './model';
import { StagedRows, type WashedTable } from './staged-rows';

export interface TableJob {
  readonly dataset: Dataset;
  readonly pipeline: Pipeline;
  readonly staging: string;
}

export interface WashedJob extends WashedTable {
  readonly report: RunReport;
}

/** The table that a dataset was read from, when it is just one. */
export function extractOf({ files }: Dataset): Extract | undefined {
  return files.length === 1 && isExtract(files[0]!) ? files[0] : undefined;
}

/**
 * Washes tables so that their keys stay keys. A finding inside a key that was not judged personal as a whole shows only
 * in the wash, so the tables that share that key are then washed again. `prepare` may read a table anew first.
 */
export async function washTables(
  session: Session,
  jobs: readonly TableJob[],
  groups: readonly KeyGroup[],
  prepare = async (job: TableJob, _tokens: readonly KeyToken[]) => job,
): Promise<WashedJob[]> {
  const washed: { job: WashedJob; tokens: number; found: RunReport['masked'] }[] = [];
  for (let isSettled = false; !isSettled; ) {
    const tables = jobs.flatMap(({ dataset, pipeline: { privacy } }, at) => {
      const origin = extractOf(dataset)?.origin;
      return origin ? { origin, columns: dataset.columns, privacy, masked: washed[at]?.found } : [];
    });
    const tokens = tokensFor(groups, tables, session.key !== undefined);
    isSettled = true;
    for (const [at, job] of jobs.entries()) {
      const origin = extractOf(job.dataset)?.origin;
      const own = tokens.filter(({ table }) => origin && table === tableLabel(origin));
      if (washed[at]?.tokens === own.length) continue;
      const result = await wash(session, withTokens(await prepare(job, own), own));
      washed[at] = { job: result, tokens: own.length, found: washed[at]?.found ?? result.report.masked };
      isSettled = false;
    }
  }
  return washed.map(({ job }) => job);
}

function withTokens(job: TableJob, tokens: readonly KeyToken[]): TableJob {
  const { dataset, pipeline } = job;
  if (tokens.length === 0) return job;
  const tokenOf = (name: string) => tokens.find(({ column }) => column === name);
  const columns = dataset.columns.map((column): Column => {
    const { name, type } = column;
    const token = tokenOf(name);
    return token ? { name, type, personal: token.entity, rule: name } : column;
  });
  const notes = tokens.map(
    ({ table, column, action }) =>
      `"${column}" of "${table}" is a key with personal data, so it is masked by ${action.type}.`,
  );
  return {
    ...job,
    dataset: { ...dataset, columns, notes: [...dataset.notes, ...notes] },
    pipeline: { ...pipeline, privacy: withTokenRules(pipeline.privacy, tokens, dataset.columns) },
  };
}

async function wash(session: Session, { dataset, pipeline, staging }: TableJob): Promise<WashedJob> {
  // Whatever the pipeline says of files, the rows are staged as one, in Parquet.
  const layout = {
    format: 'parquet',
    files: 1,
    partitionBy: undefined,
    table: undefined,
    compression: 'none',
  } as const;
  const output = { ...pipeline.output, ...layout };
  const report = await washInto(session, dataset, { ...pipeline, output }, staging);
  const columns = report.columns.map((column) => ({ ...column, type: parseAthenaType(column.type) }));
  // A run that writes no data has no file, and its rows are never read.
  const [file] = report.files;
  const rows = new StagedRows(session.engine, columns, join(staging, file ?? ''), file ? report.rows.written : 0);
  const extract = extractOf(dataset);
  const isReshaped = pipeline.recipe !== undefined;
  const changed = maskedColumns(report);
  if (pipeline.source.missingValues) for (const name of await emptiedColumns(rows, extract)) changed.add(name);
  if (isReshaped) for (const name of await rewrittenColumns(rows, extract, changed)) changed.add(name);
  return { report, rows, origin: extract?.origin, changed, isReshaped };
}

function maskedColumns({ masked, columns }: Pick<RunReport, 'masked' | 'columns'>): Set<string> {
  const acted = [...masked, ...columns.map(({ name, action }) => ({ column: name, action }))];
  return new Set(acted.flatMap(({ column, action }) => (action && action !== 'keep' ? column : [])));
}

function comparable(rows: StagedRows, extract: Extract | undefined): string[] {
  const types = new Map(extract?.origin.columns.map(({ name, type }) => [name, athenaType(type)]));
  return rows.count === 0
    ? []
    : rows.columns.flatMap(({ name, type }) => (types.get(name) === athenaType(type) ? name : []));
}

async function emptiedColumns(rows: StagedRows, extract: Extract | undefined): Promise<string[]> {
  const required = comparable(rows, extract).filter((name) =>
    extract!.origin.columns.some((one) => one.name === name && one.isRequired),
  );
  const hasNulls = await rows.measure<boolean>(required.map((name) => `count(${identifier(name)}) < count(*)`));
  return required.filter((_name, at) => hasNulls[at]);
}

/** The columns in which a recipe left a value that the origin's column did not hold. */
async function rewrittenColumns(rows: StagedRows, extract: Extract | undefined, known: ReadonlySet<string>) {
  const rewritten: string[] = [];
  for (const name of comparable(rows, extract).filter((one) => !known.has(one))) {
    const digest = `hash(${identifier(name)})`;
    const novel = `SELECT ${digest} FROM ${rows.from} WHERE ${identifier(name)} IS NOT NULL
      EXCEPT SELECT ${digest} FROM read_parquet(${pathLiteral(extract!.path)})`;
    if (await rows.engine.count(`SELECT count(*) FROM (${novel})`)) rewritten.push(name);
  }
  return rewritten;
}
