import type { Engine } from '../../engine/engine';
import { identifier } from '../../engine/sql';
import { UserError } from '../../errors';
import { athenaType, type Field, isNested, parseEngineType, STRING } from '../../table/data-type';
import { leavesOf } from '../../table/leaves';
import { columnNames } from '../column-names';
import type { Intake } from '../intake';
import type { InputFile } from '../model';
import { fileList, type TypedPart } from '../parts';
import { storedEvidence } from '../types/earlier';
import { Seen } from '../types/evidence';
import { type Footer, readFooters } from './footers';
import { fromNanoseconds, nanosecondColumns } from './nanoseconds';

/** A column as one file holds it. */
interface StoredColumn extends Field {
  readonly engineType: string;
}

/** Neighbouring files in which a name always has the same type, so that one scan reads them all. */
interface Run {
  readonly files: InputFile[];
  /** By name in lower case. */
  readonly columns: Map<string, StoredColumn>;
  readonly schemas: Set<string>;
  readonly takesMore: boolean;
  rows: number;
}

/** The type that pandas and Arrow give to a place that holds no value. */
const NO_TYPE = '"NULL"';

/** Surveys Parquet files from their footers. */
export async function readParquet(intake: Intake, engine: Engine, files: readonly InputFile[]): Promise<void> {
  const footers = await readFooters(engine, files);
  const described = new Map<string, StoredColumn[]>();
  const runs: Run[] = [];
  let room = intake.room;
  for (const file of files) {
    const footer = footers.get(file.path)!;
    const { schema } = footer;
    const columns = described.get(schema) ?? (await describe(engine, file));
    described.set(schema, columns);
    if (footer.longDecimals.length > 0) checkDecimals(intake, file, footer, columns);
    // A scan finds each row's folders by the engine's `file_index`, which a column of that name would hide.
    const isAlone = file.slice || (file.partition && columns.some(({ name }) => /^file_index$/i.test(name)));
    let run = runs.at(-1);
    if (isAlone || !run?.takesMore || !(run.schemas.has(schema) || agrees(run, columns))) {
      run = { files: [], columns: new Map(), schemas: new Set(), takesMore: !isAlone, rows: 0 };
      runs.push(run);
    }
    for (const column of run.schemas.has(schema) ? [] : columns) {
      const folded = column.name.toLowerCase();
      if (column.engineType !== NO_TYPE || !run.columns.has(folded)) run.columns.set(folded, column);
    }
    const rows = Math.min(room, file.slice?.kind === 'rows' ? file.slice.rows : footer.rows);
    run.schemas.add(schema);
    run.files.push(file);
    run.rows += rows;
    room -= rows;
    if (room === 0) break;
  }
  for (const run of runs) await addRun(intake, engine, run);
}

async function describe(engine: Engine, file: InputFile): Promise<StoredColumn[]> {
  const columns = await engine.tuples<[string, string]>(`DESCRIBE FROM ${scanOf([file], false)}`);
  return columns.map(([name, engineType]) => ({ name, engineType, type: parseEngineType(engineType) }));
}

function agrees(run: Run, columns: readonly StoredColumn[]): boolean {
  return columns.every(({ name, engineType }) => {
    const known = run.columns.get(name.toLowerCase())?.engineType ?? NO_TYPE;
    return known === engineType || known === NO_TYPE || engineType === NO_TYPE;
  });
}

/** The places without a type, as `Leaf.path` spells them. They take the type that other files give them. */
function untypedPaths({ name, type, engineType }: StoredColumn): string[] {
  const marked = leavesOf({ name, type: parseEngineType(engineType.replace(/"NULL"(?=$|[,)[])/g, 'BOOLEAN')) });
  return leavesOf({ name, type }).flatMap((leaf, at) => (leaf.type.kind === marked[at]!.type.kind ? [] : leaf.path));
}

function checkDecimals(
  { options }: Intake,
  file: InputFile,
  { longDecimals }: Footer,
  columns: readonly Field[],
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
    const evidence = storedEvidence({ name: own.name, type: value.type, undecidedPaths: untypedPaths(own) });
    evidence.seen |= Seen.uncounted | (time?.isFiner ? Seen.nanoseconds : 0);
    intake.addEvidence(column, evidence);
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
