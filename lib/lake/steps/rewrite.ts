import { extname } from 'node:path';
import { identifier, literal, raise } from '../../core/engine/sql';
import { Masker } from '../../core/mask/masker';
import { MISSING_PARTITION } from '../../core/read/names';
import { type Session, withSession } from '../../core/session';
import type { Pipeline } from '../../core/spec/pipeline';
import { athenaType, type DataType, isNumeric, sqlType } from '../../core/table/data-type';
import { leavesOf } from '../../core/table/leaves';
import type { Relation } from '../../core/table/relation';
import { writeFiles } from '../../core/write/write-files';
import { isEmpty, sameType } from '../evolve';
import { partitionValues, uploadStaged } from '../load-files';
import { exposedEntities } from '../personal-columns';
import type { Round } from '../round';
import type { RewriteJob, Rewritten } from '../round-files';
import type { TableColumn, TableState } from '../stored';
import { readBack } from '../table-files';

/** Copies files into the table's new types, masking what has proved personal. It reads only output, as sources may be gone. */
export async function rewriteTask(round: Round, task: number): Promise<void> {
  const { table } = round;
  const [{ before, jobs }, state, pipeline, options] = await Promise.all([
    round.get('rewrite', task),
    round.get('state'),
    round.get('pipeline'),
    table.sessionOptions(),
  ]);
  const output = { ...pipeline.output, table: undefined, files: undefined, partitionBy: [...state.layout.partitionBy] };
  const done: Rewritten[] = [];
  for (const job of jobs) {
    await withSession(options, async (session) => {
      const { scratch } = session.engine;
      const [path, staging] = [scratch.file(extname(job.name)), scratch.file()];
      await table.data.folder(job.folder).download(job, path);
      const rows = await storedRows(session, path, job, before, state);
      const relation = converted(session, pipeline, rows, state.columns);
      const written = await writeFiles(session, relation, output, { staging, slice: job.number });
      await uploadStaged(table, staging, round.rewrittenFolderOf(job.load));
      done.push({ load: job.load, rows: written.rows, files: written.files });
    });
  }
  await round.save('rewritten', done, task);
}

/** One file's rows, with the values of its partition put back. */
async function storedRows(
  { engine }: Session,
  path: string,
  { name: file }: RewriteJob,
  columns: readonly TableColumn[],
  { layout: { format, partitionBy } }: TableState,
): Promise<Relation> {
  const inFiles = columns.filter(({ name }) => !partitionBy.includes(name));
  const from = readBack([path], format, inFiles);
  const present = new Set((await engine.describe(`FROM ${from}`)).map(({ name }) => name));
  const values = partitionValues(file);
  const selected = columns.map(({ name, type }) => {
    if (present.has(name)) return identifier(name);
    const value = values[partitionBy.indexOf(name)] ?? MISSING_PARTITION;
    return `CAST(${literal(value === MISSING_PARTITION ? null : value)} AS ${sqlType(type)}) AS ${identifier(name)}`;
  });
  return { sql: `SELECT ${selected} FROM ${from}`, columns };
}

function converted(session: Session, { privacy }: Pipeline, rows: Relation, columns: readonly TableColumn[]): Relation {
  const masker = new Masker(session, privacy);
  const stored = new Map<string, TableColumn>(rows.columns.map((column) => [column.name, column]));
  const selected = columns.map((column) => {
    const { name, type } = column;
    const before = stored.get(name);
    if (!before || isEmpty(before) || column.dropped) return `CAST(NULL AS ${sqlType(type)}) AS ${identifier(name)}`;
    const value =
      exposedEntities(before, column).length > 0
        ? masker.mask(stillToMask(before, column), rows.columns)
        : { sql: identifier(name), type: before.type };
    return `${exactCast(value.sql, value.type, column)} AS ${identifier(name)}`;
  });
  return { sql: `SELECT ${selected} FROM (${rows.sql})`, columns };
}

/** The stored column, marked so that its other fields, which are masked already, get only the lightest search. */
function stillToMask(before: TableColumn, after: TableColumn): TableColumn {
  const leaves = leavesOf(before).map(({ path }) => {
    const isExposed = after.leaves?.[path]?.personal && !before.leaves?.[path]?.personal;
    return [path, isExposed ? after.leaves![path] : { text: 'labels', header: '' }];
  });
  return { ...after, type: before.type, leaves: Object.fromEntries(leaves) };
}

/** Stops the rewrite rather than round a number. */
function exactCast(value: string, from: DataType, { name, type }: TableColumn): string {
  if (sameType(from, type)) return value;
  const cast = `CAST(${value} AS ${sqlType(type)})`;
  if (!leavesOf({ name, type }).some((leaf) => isNumeric(leaf.type))) return cast;
  const refusal = raise(`An earlier value of "${name}" does not fit ${athenaType(type)}.`);
  const back = `TRY_CAST(TRY_CAST(${value} AS ${sqlType(type)}) AS ${sqlType(from)})`;
  return `CASE WHEN ${back} IS NOT DISTINCT FROM ${value} THEN ${cast} ELSE ${refusal} END`;
}
