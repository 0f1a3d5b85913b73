import { identifier } from '../engine/sql';
import type { Session } from '../session';
import type { Pipeline } from '../spec/pipeline';
import { rowDigests } from '../statistics/duplicate-rows';
import { type Page, PageFile } from '../statistics/sorted-numbers';
import { EMPTY_TALLY, mergeTallies } from '../statistics/tally';
import { abridged } from '../statistics/value-counts';
import type { Column, Relation } from '../table/relation';
import type { Search } from './entities';
import { comparedPlaces, FIRST_ROWS } from './first-rows';
import { labelledPlaces, labelsIn } from './insights/text-faults';
import type { Profile } from './model';
import { Discretion } from './privacy';
import { Profiler, rowsIn, type SliceFacts, type Tallied } from './profiler';
import { type ProfileStore, WorkingFiles } from './working-files';

export type { ProfileStore };

// A profile over many machines. Each slice counts its values. The caller shares those counts among buckets by ranges of
// a key, so that a bucket has the full count of its values and the numbers of a column ascend from bucket to bucket.
// Each bucket tallies its own, and the merge adds the tallies up and reads just the pages that hold a quantile.

/** Rows to share among buckets. Earlier buckets get smaller keys, and equal keys stay together. */
export interface KeyedCounts {
  /** Gives the columns `col`, `num`, `txt` and `n`. */
  readonly sql: string;
  /** SQL over those, for a row's key and for its size. */
  readonly key: string;
  readonly bytes: string;
}

/** The place of the column whose values are the digests of whole rows. */
const WHOLE_ROW = -1;
const NUMBERS_BYTES = 20;

interface BucketFacts extends Tallied {
  readonly duplicateRows: number;
}

/** `slice` counts from 0 in the order of the rows. */
export async function profileSlice(
  session: Session,
  relation: Relation,
  { privacy }: Pipeline,
  { store, slice }: { store: ProfileStore; slice: number },
): Promise<KeyedCounts> {
  const files = new WorkingFiles(session.engine, store);
  const counted = Discretion.measurable(relation);
  const { table, facts } = await new Profiler(session, privacy).count(relation, counted);
  await files.save(`slice-${slice}.facts`, facts);
  const compared = comparedPlaces(counted.columns).map((place) => {
    const { name, type } = counted.columns[place]!;
    return `${type.kind === 'string' ? abridged(identifier(name)) : identifier(name)} AS c${place}`;
  });
  await files.saveRows(
    `slice-${slice}.first.parquet`,
    `SELECT ${[...compared, 'true']} FROM (${counted.sql}) LIMIT ${FIRST_ROWS}`,
  );
  return {
    sql: `FROM ${table} WHERE num IS NOT NULL OR txt IS NOT NULL
      UNION ALL SELECT ${WHOLE_ROW}, NULL, digest, count(*) FROM (${rowDigests(counted)}) GROUP BY digest`,
    key: `hex(create_sort_key(col, 'ASC NULLS LAST', coalesce(num, hash(txt)::DOUBLE), 'ASC NULLS LAST'))`,
    bytes: `${NUMBERS_BYTES} + coalesce(strlen(txt), 0)`,
  };
}

/** `sql` gives the bucket's counts from every slice, in any order. */
export async function profileBucket(
  session: Session,
  sql: string,
  { privacy }: Pipeline,
  { store, bucket, slices }: { store: ProfileStore; bucket: number; slices: number },
): Promise<void> {
  const { engine } = session;
  const files = new WorkingFiles(engine, store);
  const profiler = new Profiler(session, privacy);
  const facts = await files.sliceFacts(slices);
  const duplicateRows = await engine.count(
    `SELECT sum(n) - count(DISTINCT txt) FROM (${sql}) WHERE col = ${WHOLE_ROW}`,
  );
  const table = await engine.materialize(
    `SELECT col, num, txt, sum(n)::BIGINT AS n FROM (${sql}) WHERE col <> ${WHOLE_ROW} GROUP BY col, num, txt`,
  );
  const pages = new PageFile(engine.scratch.file(), bucket);
  const tallied = await profiler.tally(facts, table, pages);
  await store.upload(`bucket-${bucket}.numbers`, pages.path);
  await files.saveRows(
    `bucket-${bucket}.labels.parquet`,
    labelsIn(table, labelledPlaces(profiler.columnsOf(facts), tallied.tallies)),
  );
  await files.save(`bucket-${bucket}.tallies`, { ...tallied, duplicateRows } satisfies BucketFacts);
}

/** The profile that one machine would give for the rows of all slices. */
export async function mergeProfile(
  session: Session,
  { privacy }: Pipeline,
  { store, slices, buckets }: { store: ProfileStore; slices: number; buckets: number },
): Promise<Profile> {
  const files = new WorkingFiles(session.engine, store);
  const profiler = new Profiler(session, privacy);
  const facts = await files.sliceFacts(slices);
  const columns = profiler.columnsOf(facts);
  const { holders, duplicateRowsCount, ...tallied } = await mergeBuckets(files, columns, buckets);

  const withLabels = new Set(labelledPlaces(columns, tallied.tallies).flatMap((place) => holders[place]!));
  const labels = await files.rows([...withLabels].map((bucket) => `bucket-${bucket}.labels.parquet`));
  const readPage = (page: Page) => store.read(`bucket-${page.file}.numbers`, page);
  const described = await profiler.describe(facts, tallied, labels, readPage);

  const first = await files.rows(firstSlices(facts).map((slice) => `slice-${slice}.first.parquet`));
  const compared = comparedPlaces(facts[0]!.columns).map((place) => `c${place} AS ${identifier(columns[place]!.name)}`);
  return profiler.conclude(facts, described, {
    sql: `SELECT ${compared} FROM ${first}`,
    totalRows: rowsIn(facts),
    duplicateRowsCount,
  });
}

/** Adds up the buckets one at a time. `holders` has, for each column, the buckets with any of its values. */
async function mergeBuckets(files: WorkingFiles, columns: readonly Column[], buckets: number) {
  const tallies = columns.map(() => EMPTY_TALLY);
  const searches = columns.map((): Search[] => []);
  const holders = columns.map((): number[] => []);
  let duplicateRowsCount = 0;
  for (let bucket = 0; bucket < buckets; bucket++) {
    const own = await files.open<BucketFacts>(`bucket-${bucket}.tallies`);
    duplicateRowsCount += own.duplicateRows;
    for (const [place, tally] of own.tallies.entries()) {
      if (tally.occurrences.length === 0) continue;
      tallies[place] = mergeTallies(columns[place]!.type, tallies[place]!, tally);
      searches[place]!.push(...own.searches[place]!);
      holders[place]!.push(bucket);
    }
  }
  return { tallies, searches, holders, duplicateRowsCount };
}

/** The slices that hold the first rows. */
function firstSlices(facts: readonly SliceFacts[]): number[] {
  const slices: number[] = [];
  for (let slice = 0, rows = 0; slice < facts.length && rows < FIRST_ROWS; rows += facts[slice++]!.rows)
    if (facts[slice]!.rows > 0) slices.push(slice);
  return slices;
}
