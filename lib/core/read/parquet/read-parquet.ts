import type { Engine } from '../../engine/engine';
import { identifier } from '../../engine/sql';
import { UserError } from '../../errors';
import { athenaType, isNested, STRING } from '../../table/data-type';
import type { Column } from '../../table/relation';
import { columnNames } from '../column-names';
import type { Intake } from '../intake';
import type { InputFile } from '../model';
import { fileList, type TypedPart } from '../parts';
import { evidenceOfType, mergeEvidence, Seen } from '../types/evidence';
import { type Footer, readFooters } from './footers';
import { fromNanoseconds, nanosecondColumns } from './nanoseconds';

/** Neighbouring files in which a name always has the same type, so that one scan reads them all. */
interface Run {
  readonly files: InputFile[];
  readonly columns: Map<string, Column>;
  readonly schemas: Set<string>;
  rows: number;
}

/** Surveys Parquet files from their footers. */
export async function readParquet(intake: Intake, engine: Engine, files: readonly InputFile[]): Promise<void> {
  const footers = await readFooters(engine, files);
  const described = new Map<string, Column[]>();
  const runs: Run[] = [];
  let room = intake.room;
  for (const file of files) {
    const footer = footers.get(file.path)!;
    const { schema } = footer;
    const columns = described.get(schema) ?? (await engine.describe(`FROM ${scanOf([file], false)}`));
    described.set(schema, columns);
    if (footer.longDecimals.length > 0) checkDecimals(intake, file, footer, columns);
    let run = runs.at(-1);
    if (!run || file.slice || run.files[0]!.slice || !(run.schemas.has(schema) || agrees(run, columns))) {
      run = { files: [], columns: new Map(), schemas: new Set(), rows: 0 };
      runs.push(run);
    }
    if (!run.schemas.has(schema)) for (const column of columns) run.columns.set(column.name.toLowerCase(), column);
    const rows = Math.min(room, file.slice?.kind === 'rows' ? file.slice.rows : footer.rows);
    run.schemas.add(schema);
    run.files.push(file);
    run.rows += rows;
    room -= rows;
    if (room === 0) break;
  }
  for (const run of runs) await addRun(intake, engine, run);
}

function agrees(run: Run, columns: readonly Column[]): boolean {
  return columns.every(({ name, type }) => {
    const known = run.columns.get(name.toLowerCase());
    return !known || athenaType(known.type) === athenaType(type);
  });
}

function checkDecimals(
  { options }: Intake,
  file: InputFile,
  { longDecimals }: Footer,
  columns: readonly Column[],
): void {
  const given = Object.entries({ ...file.source?.columns, ...options.source.columns });
  const hasDoubles = (type: string) => /\bdouble\b/i.test(type);
  const isInside = longDecimals.some((field) => !columns.some(({ name }) => name === field));
  const rounded = columns.find(({ name, type }) => {
    if (given.some(([key, wanted]) => key.toLowerCase() === name.toLowerCase() && hasDoubles(wanted))) return false;
    return longDecimals.includes(name) || (isNested(type) && hasDoubles(athenaType(type)) && isInside);
  });
  if (!rounded) return;
  throw new UserError(
    `${file.name}: "${rounded.name}" holds decimals of more than 38 digits, which can only be read rounded. To accept that, give it the type ${athenaType(rounded.type)} in source.columns; or export it as text.`,
  );
}

function scanOf(files: readonly InputFile[], byName: boolean, int96As = 'timestamp'): string {
  return `read_parquet(${fileList(files)}, hive_partitioning = false, union_by_name = ${byName}, int96_as = '${int96As}')`;
}

async function addRun(intake: Intake, engine: Engine, { files, columns, schemas, rows }: Run): Promise<void> {
  const first = files[0]!;
  let range = rows === intake.room ? `LIMIT ${rows}` : '';
  if (first.slice?.kind === 'rows') {
    range = `WHERE file_row_number >= ${first.slice.firstRow} AND file_row_number < ${first.slice.firstRow + rows}`;
  }
  const rowsWith = (int96As: string) => `${scanOf(files, schemas.size > 1, int96As)} AS part ${range}`;

  let from = rowsWith('timestamp_ns');
  let times = await nanosecondColumns(engine, from);
  if ([...times.values()].some(({ overflows }) => overflows)) {
    const exact = times;
    from = rowsWith('timestamp');
    times = await nanosecondColumns(engine, from);
    for (const [column, { isFiner }] of exact) {
      if (isFiner && !times.has(column)) intake.notes.add('int96', () => ({ file: first.name }));
    }
  }

  const stored = [...columns.values()];
  const names = columnNames(stored.map(({ name }) => name));
  const values: TypedPart['values'] = new Map();
  for (const [at, own] of stored.entries()) {
    let value = { sql: `part.${identifier(own.name)}`, type: own.type };
    const time = times.get(own.name);
    if (time) value = fromNanoseconds(value.sql, time);
    else if (own.type.kind === 'binary' && (await holdsText(engine, value.sql, from))) {
      value = { sql: `decode(${value.sql})`, type: STRING };
    } else if (own.type.kind === 'string') value.sql = asText(value.sql);
    const column = intake.column(names[at]!, first);
    column.evidence = mergeEvidence(column.evidence, evidenceOfType(value.type));
    column.evidence.seen |= Seen.uncounted | (time?.isFiner ? Seen.nanoseconds : 0);
    values.set(column.slot, value);
  }
  for (const file of files) {
    const folders = Object.entries(file.partition ?? {}).filter(([name]) => !columns.has(name.toLowerCase()));
    intake.addPartition({ ...file, partition: Object.fromEntries(folders) });
  }
  intake.rows += rows;
  intake.addPart({ kind: 'typed', files, from, values });
}

/** For types that Athena lacks. A variant is given as JSON. */
const asText = (value: string) =>
  `CASE WHEN typeof(${value}) = 'VARIANT' THEN CAST(to_json(${value}) AS VARCHAR) ELSE CAST(${value} AS VARCHAR) END`;

/** Older writers store text as plain binary. Read as text, it is searched for personal data like any other. */
async function holdsText(engine: Engine, value: string, from: string): Promise<boolean> {
  const unreadable = `SELECT 1 FROM (SELECT ${value} AS bytes FROM ${from}) WHERE bytes IS NOT NULL AND try(decode(bytes)) IS NULL`;
  return (await engine.count(`${unreadable} LIMIT 1`)) === 0;
}
