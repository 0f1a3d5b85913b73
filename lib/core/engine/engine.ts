import { availableParallelism, tmpdir } from 'node:os';
import { DuckDBConnection, type DuckDBDataChunk, type Json } from '@duckdb/node-api';
import duck from '@duckdb/node-bindings';
import { UserError } from '../errors';
import { parseEngineType } from '../table/data-type';
import type { Column } from '../table/relation';
import { CellFunction, type CellHandler } from './cell-function';
import { translateEngineError } from './engine-error';
import { Scratch } from './scratch';

export interface EngineOptions {
  /** Default: every core. */
  readonly threads?: number;
  /** Past this, sorts and joins spill to disk. Default: `LAKEWASH_MEMORY_MB`, or 320 a thread. */
  readonly memoryMb?: number;
  readonly signal?: AbortSignal;
}

/** SQL for whether the query is run by `materialize`. */
export const IS_FILLING_TABLE = "getvariable('is_filling_table')";

const MEMORY_MB_PER_THREAD = 320;
const PROGRESS_INTERVAL_MS = 100;

function openScratch(): Scratch {
  try {
    return new Scratch(tmpdir());
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`${tmpdir()} cannot hold working files (${code}). Set TMPDIR to a writable folder with room.`);
  }
}

/** One in-memory DuckDB with a private scratch folder. It runs one query at a time, and its errors hold no cell values. */
export class Engine {
  private readonly cells: CellFunction;
  private readonly connection: DuckDBConnection;
  private readonly cleanUps: (() => void)[] = [];
  private tables = 0;

  static async open(options: EngineOptions = {}): Promise<Engine> {
    options.signal?.throwIfAborted();
    const threads = options.threads ?? availableParallelism();
    const memoryMb =
      options.memoryMb ?? (Number(process.env.LAKEWASH_MEMORY_MB) || Math.max(2, threads) * MEMORY_MB_PER_THREAD);
    const scratch = openScratch();
    const config = duck.create_config();
    const settings = {
      threads,
      memory_limit: `${memoryMb}MiB`,
      temp_directory: scratch.file('.spill'),
      autoinstall_known_extensions: false,
      autoload_known_extensions: false,
      enable_external_file_cache: false,
      // It turns `x IN (...)` into a hash join, which loses row order.
      disabled_optimizers: 'in_clause',
    };
    for (const [name, value] of Object.entries(settings)) duck.set_config(config, name, String(value));
    const database = await duck.open(':memory:', config);
    const engine = new Engine(database, await duck.connect(database), scratch, threads, memoryMb, options.signal);
    // Not through `run`, which would throw on a late cancel before the caller could close the engine.
    await engine.connection.run(`SET TimeZone = 'UTC'; SET Calendar = 'gregorian'`);
    return engine;
  }

  private constructor(
    private readonly database: duck.Database,
    connection: duck.Connection,
    readonly scratch: Scratch,
    readonly threads: number,
    readonly memoryMb: number,
    readonly signal?: AbortSignal,
  ) {
    this.connection = new DuckDBConnection(connection);
    this.cells = new CellFunction(connection);
  }

  /** Runs a statement, telling `onProgress` the share done, from 0 to 1. */
  async run(sql: string, onProgress?: (done: number) => void): Promise<void> {
    await this.rows(sql, onProgress);
  }

  /** All rows as JSON values. 64-bit integers, decimals, dates and times come as text, so they stay exact. */
  async rows<Row = Record<string, Json>>(sql: string, onProgress?: (done: number) => void): Promise<Row[]> {
    if (onProgress) await this.run('SET enable_progress_bar = true; SET enable_progress_bar_print = false');
    const report = () => onProgress?.(Math.max(0, this.connection.progress.percentage) / 100);
    const timer = onProgress && setInterval(report, PROGRESS_INTERVAL_MS);
    try {
      const result = await this.guarded(() => this.connection.runAndReadAll(sql));
      return result.getRowObjectsJson() as Row[];
    } finally {
      clearInterval(timer);
    }
  }

  /** Like `rows`, with each row as a list. */
  async tuples<Row = Json[]>(sql: string): Promise<Row[]> {
    return (await this.guarded(() => this.connection.runAndReadAll(sql))).getRowsJson() as Row[];
  }

  /** The first cell of the first row, as a number. */
  async count(sql: string): Promise<number> {
    return Number((await this.tuples(sql))[0]?.[0] ?? 0);
  }

  /** Streams a result in bounded memory. No other query may run until the loop ends. */
  async *chunks(sql: string): AsyncGenerator<DuckDBDataChunk> {
    const result = await this.guarded(() => this.connection.stream(sql));
    try {
      for (;;) {
        const chunk = await this.guarded(() => result.fetchChunk());
        if (!chunk?.rowCount) return;
        yield chunk;
      }
    } finally {
      result.closeSync();
    }
  }

  /** The columns that a query gives, without running it. */
  async describe(sql: string): Promise<Column[]> {
    const columns = await this.tuples<[string, string]>(`DESCRIBE ${sql}`);
    return columns.map(([name, type]) => ({ name, type: parseEngineType(type) }));
  }

  /** Runs a query into a temporary table, which keeps its row order and spills to disk, and returns the table's name. */
  async materialize(sql: string, onProgress?: (done: number) => void): Promise<string> {
    const table = `lakewash_table_${this.tables++}`;
    const create = `CREATE TEMP TABLE ${table} AS ${sql}`;
    await this.run(`SET VARIABLE is_filling_table = true; ${create}\n; RESET VARIABLE is_filling_table`, onProgress);
    return table;
  }

  /** Does work under a higher limit, and then puts the engine's own back. */
  async withLimit<T>(limit: 'threads' | 'memoryMb', value: number, work: () => Promise<T>): Promise<T> {
    const set = (to: number) => this.run(limit === 'threads' ? `SET threads = ${to}` : `SET memory_limit = '${to}MiB'`);
    await set(value);
    try {
      return await work();
    } finally {
      await set(this[limit]);
    }
  }

  /** Makes a handler of raw bytes callable from SQL. */
  cellFunction(handler: CellHandler): (text: string) => string {
    return this.cells.add(handler);
  }

  /** Makes a function of text callable from SQL. NULL stays NULL. */
  textFunction(change: (text: string) => string | null): (text: string) => string {
    const call = this.cellFunction(({ count, bytes, starts, ends }, answer) => {
      for (let cell = 0; cell < count; cell++) {
        const result = change(bytes.toString('utf8', starts[cell], ends[cell]));
        if (result !== null) answer(cell, result);
      }
    });
    return (text) => `CASE WHEN (${text}) IS NOT NULL THEN ${call(text)} END`;
  }

  /** For what the methods above do not cover, such as appenders. Errors are translated in the same way. */
  withConnection<T>(use: (connection: DuckDBConnection) => Promise<T>): Promise<T> {
    return this.guarded(() => use(this.connection));
  }

  onClose(cleanUp: () => void): void {
    this.cleanUps.push(cleanUp);
  }

  close(): void {
    for (const cleanUp of this.cleanUps) cleanUp();
    this.connection.closeSync();
    duck.close_sync(this.database);
    this.scratch.remove();
  }

  private async guarded<T>(query: () => Promise<T>): Promise<T> {
    this.signal?.throwIfAborted();
    const interrupt = () => this.connection.interrupt();
    this.signal?.addEventListener('abort', interrupt);
    try {
      return await query();
    } catch (error) {
      this.signal?.throwIfAborted();
      throw this.takeFailure() ?? translateEngineError(error);
    } finally {
      this.signal?.removeEventListener('abort', interrupt);
    }
  }

  private takeFailure(): unknown {
    const { failure } = this.cells;
    this.cells.failure = undefined;
    return failure;
  }
}
