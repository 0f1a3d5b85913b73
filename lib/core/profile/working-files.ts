import { writeFile } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import pMap from 'p-map';
import type { Engine } from '../engine/engine';
import { literal, pathLiteral } from '../engine/sql';
import type { SliceFacts } from './profiler';

const READS_AT_ONCE = 16;

/** A private folder for one profile's working files, which hold true values. */
export interface ProfileStore {
  upload(name: string, path: string): Promise<void>;
  /** `end` is excluded. */
  read(name: string, range?: { start: number; end: number }): Promise<Uint8Array>;
}

/** Puts values and rows in a store, and gets them back. */
export class WorkingFiles {
  constructor(
    private readonly engine: Engine,
    private readonly store: ProfileStore,
  ) {}

  /** Not as JSON, which has no NaN or infinity. */
  async save(name: string, value: unknown): Promise<void> {
    await this.store.upload(name, await this.local(serialize(value)));
  }

  async open<Value>(name: string): Promise<Value> {
    return deserialize(await this.store.read(name));
  }

  sliceFacts(slices: number): Promise<SliceFacts[]> {
    return pMap(Array(slices).keys(), (slice) => this.open<SliceFacts>(`slice-${slice}.facts`), {
      concurrency: READS_AT_ONCE,
    });
  }

  async saveRows(name: string, sql: string): Promise<void> {
    const path = this.engine.scratch.file();
    await this.engine.run(`COPY (${sql}) TO ${literal(path)} (FORMAT parquet)`);
    await this.store.upload(name, path);
  }

  /** SQL for a table of the rows of some files, in their order. */
  async rows(names: readonly string[]): Promise<string> {
    const paths = await pMap(names, async (name) => this.local(await this.store.read(name)), {
      concurrency: READS_AT_ONCE,
    });
    return `read_parquet([${paths.map(pathLiteral)}], hive_partitioning = false)`;
  }

  private async local(bytes: Uint8Array): Promise<string> {
    const path = this.engine.scratch.file();
    await writeFile(path, bytes);
    return path;
  }
}
