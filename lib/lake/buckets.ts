import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { stat, writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { inParallel } from '../aws/batches';
import type { S3Folder, S3Object } from '../aws/s3-folder';
import type { Engine } from '../core/engine/engine';
import { identifier, literal, pathLiteral } from '../core/engine/sql';
import { type Delivery, ORDER, type Parcel } from '../core/run/passes/model';
import { isNested } from '../core/table/data-type';
import type { Column } from '../core/table/relation';
import { range, sum } from './numbers';

// Each sender stores its rows in key order, as chunks of about one size. The chunks' first keys are thus a fair sample
// of all keys, from which every bucket works out the same bounds, and reads just the chunks that reach into its own.

/** Finer chunks give more even buckets, and less to read twice. */
const CHUNKS_PER_BUCKET = 2;
/** Chunks are made of blocks of equally many rows. */
const BLOCKS_PER_CHUNK = 16;
/** A shorter key only keeps more rows together. */
const LONGEST_KEY = 64;
const FIXED_CELL_BYTES = 8;
/** What it takes to keep a row's place, or to rank it. */
const ROW_BYTES = 24;
const BYTES_IN_FLIGHT = 256 << 20;
const MOST_READS_AT_ONCE = 32;
/** Keys are compared as hex, and this is above them all. */
const LAST_KEY = '~';

/** Rows in key order. */
interface Run {
  readonly first: string;
  readonly last: string;
  readonly rows: number;
  /** Their size in the engine. */
  readonly bytes: number;
}

/** One Parquet file inside a sender's object. */
interface Chunk extends Run {
  readonly start: number;
  readonly end: number;
}

interface Sent {
  readonly object: S3Object;
  readonly names: readonly string[];
  readonly isInOrder?: boolean;
  /** At least one, which may have no rows. */
  readonly chunks: readonly Chunk[];
}

const rowsOf = (runs: readonly Run[]) => sum(runs.map(({ rows }) => rows));
const bytesOf = (runs: readonly Run[]) => sum(runs.map(({ bytes }) => bytes));

/** Rows on their way from the parts of one pass to those of the next. They hold true values. */
export class Buckets {
  constructor(
    private readonly engine: Engine,
    private readonly folder: S3Folder,
  ) {}

  /** Gives the rows' size. `bucketsFor` says into about how many buckets rows of that size will be cut. */
  async store(sender: number, parcel: Parcel, bucketsFor: (bytes: number) => number): Promise<number> {
    const { engine } = this;
    const columns = await engine.describe(parcel.sql);
    // A column of the user's that is called rowid would hide the table's own.
    const cells = columns.map(({ name }, at) => `${identifier(name)} AS c${at}`);
    const key = `(${parcel.key ?? "''::BLOB"})[1:${LONGEST_KEY}]`;
    const keyed = `SELECT ${cells}, ${key} AS key, ${parcel.bytes ?? sizeOf(columns)} AS bytes FROM (${parcel.sql})`;
    const table = await engine.materialize(parcel.key ? `FROM (${keyed}) ORDER BY key` : keyed);
    const [totals] = await engine.tuples<[number, number]>(
      `SELECT count(*)::DOUBLE, coalesce(sum(bytes), 0)::DOUBLE FROM ${table}`,
    );
    const [rows, bytes] = totals!;

    const [whole, piece] = [engine.scratch.file(), engine.scratch.file()];
    const chunks: Chunk[] = [];
    for (const run of await this.runsOf(table, rows, bytes, bucketsFor(bytes) * CHUNKS_PER_BUCKET)) {
      const before = rowsOf(chunks);
      const chunk = `SELECT * EXCLUDE (bytes) FROM ${table} WHERE rowid >= ${before} AND rowid < ${before + run.rows}`;
      await engine.run(`COPY (${chunk}) TO ${literal(piece)} (FORMAT parquet)`);
      await pipeline(createReadStream(piece), createWriteStream(whole, { flags: 'a' }));
      chunks.push({ ...run, start: chunks.at(-1)?.end ?? 0, end: (await stat(whole)).size });
    }
    await engine.run(`DROP TABLE ${table}`);
    // Two tries may overlap, and the index of one does not fit the chunks of the other.
    const name = `${sender}-${randomUUID()}.chunks`;
    await this.folder.upload(name, whole);
    const object = (await this.folder.head(name))!;
    const sent: Sent = { object, names: columns.map((column) => column.name), isInOrder: parcel.isInOrder, chunks };
    await this.folder.write(`${sender}.json`, sent);
    return bytes;
  }

  /** One bucket's rows. Earlier buckets hold smaller keys. `admit` gets their least size, before they are fetched. */
  async open(senders: number, bucket: number, buckets: number, admit: (bytes: number) => void): Promise<Delivery> {
    const sent = await inParallel(range(senders), async (sender) => (await this.folder.read<Sent>(`${sender}.json`))!);
    const everyChunk = sent.flatMap(({ chunks }) => chunks);
    const [from, to] = [bound(everyChunk, bucket, buckets), bound(everyChunk, bucket + 1, buckets)];
    admit(bytesOf(everyChunk.filter(({ first, last }) => first >= from && last < to)));

    const reaches = ({ first, last }: Chunk) => from < to && last >= from && first < to;
    const wanted = sent.map(({ object, chunks }) => ({ object, chunks: chunks.filter(reaches) }));
    // An empty bucket needs the columns' types too.
    if (wanted.every(({ chunks }) => chunks.length === 0)) wanted[0]!.chunks.push(everyChunk[0]!);
    const largest = Math.max(...wanted.map(({ chunks }) => sum(chunks.map(({ start, end }) => end - start))));
    const atOnce = Math.min(MOST_READS_AT_ONCE, Math.ceil(BYTES_IN_FLIGHT / largest));
    const paths = (await inParallel(wanted, ({ object, chunks }) => this.fetch(object, chunks), atOnce)).flat();

    const { names, isInOrder } = sent[0]!;
    const isBelow = (key: string) => (key === LAST_KEY ? 'true' : `key < unhex(${literal(key)})`);
    const offsets = [0];
    for (const { chunks } of sent) offsets.push(offsets.at(-1)! + rowsOf(chunks));
    return {
      sql: `SELECT ${names.map((name, at) => `c${at} AS ${identifier(name)}`)} FROM (
        FROM read_parquet([${paths.map(pathLiteral)}], hive_partitioning = false) WHERE ${isBelow(to)} AND NOT ${isBelow(from)})`,
      rowBytes: bytesOf(everyChunk) / Math.max(1, rowsOf(everyChunk)),
      offsets: isInOrder ? offsets : undefined,
    };
  }

  /** Cuts a table that is in key order into about `count` runs of one size. */
  private async runsOf(table: string, rows: number, bytes: number, count: number): Promise<Run[]> {
    if (rows === 0) return [{ first: '', last: '', rows, bytes }];
    const blocks = `SELECT rowid // ${Math.ceil(rows / (count * BLOCKS_PER_CHUNK))} AS block, min(key) AS low, max(key) AS high,
      count(*) AS size, sum(bytes) AS weight FROM ${table} GROUP BY block`;
    const run = `floor((sum(weight) OVER (ORDER BY block) - weight) / ${Math.max(1, bytes / count)})`;
    return this.engine.rows<Run>(
      `SELECT hex(min(low)) AS first, hex(max(high)) AS last, sum(size)::DOUBLE AS rows, sum(weight)::DOUBLE AS bytes
       FROM (SELECT *, ${run} AS run FROM (${blocks})) GROUP BY run ORDER BY run`,
    );
  }

  /** The chunks are neighbours, so one read gets them all. */
  private async fetch(object: S3Object, chunks: readonly Chunk[]): Promise<string[]> {
    const offset = chunks[0]?.start;
    if (offset === undefined) return [];
    const bytes = await this.folder.readRange(object, offset, chunks.at(-1)!.end);
    return inParallel(chunks, async ({ start, end }) => {
      const path = this.engine.scratch.file();
      await writeFile(path, bytes.subarray(start - offset, end - offset));
      return path;
    });
  }
}

/** The first key of a bucket. */
function bound(chunks: readonly Chunk[], bucket: number, buckets: number): string {
  if (bucket === 0) return '';
  let ahead = (bytesOf(chunks) * bucket) / buckets;
  for (const { first, bytes } of chunks.toSorted((a, b) => (a.first < b.first ? -1 : Number(a.first > b.first)))) {
    if (ahead <= 0 && bucket < buckets) return first;
    ahead -= bytes;
  }
  return LAST_KEY;
}

/** SQL for about how many bytes a row takes. */
function sizeOf(columns: readonly Column[]): string {
  const sizes = columns.map(({ name, type }) => {
    if (name === ORDER) return 0;
    if (type.kind === 'binary') return `octet_length(${identifier(name)})`;
    return type.kind === 'string' || isNested(type) ? `strlen(CAST(${identifier(name)} AS VARCHAR))` : FIXED_CELL_BYTES;
  });
  return `CAST(list_sum([${ROW_BYTES}, ${sizes}]) AS BIGINT)`;
}
