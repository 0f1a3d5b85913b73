import { randomUUID } from 'node:crypto';
import { UserError } from '../core/errors';
import { textCipher } from '../core/mask/ciphers';
import { Keys } from '../core/mask/keys';
import type { InputFile } from '../core/read/model';
import type { Session } from '../core/session';
import type { Pipeline } from '../core/spec/pipeline';
import { type Address, parseAddress } from '../databases/address';
import { withDatabase } from '../databases/connect';
import { extract } from '../databases/extract';
import type { Database, TableDefinition } from '../databases/model';
import {
  bookmarkColumn,
  conditionFor,
  greatest,
  keyBounds,
  type Range,
  rowsIn,
  splitColumn,
} from '../databases/ranges';
import { describeSource } from '../databases/selection';
import type { LakeTable } from './lake-table';
import { EVERYTHING, type Found, type Slice, type Source } from './source';
import { digest, type LoadRecord } from './stored';

/** For a table with no statistics, or a query. */
const USUAL_ROW_BYTES = 256;
/** Loads whose rows are counted again, in case a slow transaction has since added some. */
const RECENT_LOADS = 2;

interface RangeSlice extends Slice {
  /** Of the bookmark. */
  readonly window?: Range;
  /** Of the primary key. A key may be personal, so its bounds are encrypted. */
  readonly keys?: Range;
}

/** A load's `sourceVersion`, when there is a bookmark. */
type Reached = [upTo: string, rows: number];

const loadName = (bookmark: string, after?: string) =>
  after === undefined ? `${bookmark} from the start` : `${bookmark} after ${after}`;
const reachedBy = (record?: LoadRecord): string | undefined =>
  record?.live && (JSON.parse(record.live.sourceVersion) as Reached)[0];

/** A table or query: one load, or with a bookmark one load for each stretch of it. Slices are ranges of the key. */
export class DatabaseSource implements Source {
  readonly isLive = true;
  private readonly address: Address;

  constructor(
    url: string,
    private readonly secret: string | undefined,
    private readonly table: Pick<LakeTable, 'home' | 'pipeline' | 'sessionOptions'>,
  ) {
    this.address = parseAddress(url);
  }

  /** Each load starts where the one before ended, so only the last few can have changed. */
  async *names(): AsyncGenerator<string[]> {
    const { bookmark } = (await this.table.pipeline()).source;
    if (bookmark === undefined) return yield [EVERYTHING];
    const records = new Map((await this.table.home.records()).map((record) => [record.name, record]));
    const names = [loadName(bookmark)];
    const lastEnd = () => reachedBy(records.get(names.at(-1)!));
    for (let end = lastEnd(); end !== undefined; end = lastEnd()) names.push(loadName(bookmark, end));
    const others = [...records.values()].filter(({ name, live }) => live && name !== EVERYTHING).length;
    if (others >= names.length) {
      throw new UserError(
        'The table was loaded by another source.bookmark. Put that back, or choose another output.table.',
      );
    }
    yield names.slice(-1 - RECENT_LOADS);
  }

  async find(name: string): Promise<Found | undefined> {
    const { query, bookmark } = (await this.table.pipeline()).source;
    const record = await this.table.home.record(digest(name));
    return this.connected(query, async (database, origin) => {
      const found = (version: string, window?: Range): Found => ({
        version,
        origin,
        cut: (sliceBytes) => this.cut(query, window, sliceBytes),
      });
      if (bookmark === undefined) return found(randomUUID());
      const column = bookmarkColumn(origin, bookmark);
      const after = name === loadName(bookmark) ? undefined : name.slice(loadName(bookmark, '').length);
      const upTo = reachedBy(record) ?? (await greatest(database, origin, query, { column, after }));
      if (upTo === undefined) return undefined;
      const window = { column, after, upTo };
      const reached: Reached = [upTo, await rowsIn(database, origin, query, window)];
      return found(JSON.stringify(reached), window);
    });
  }

  fetch({ engine, key }: Session, { window, keys }: RangeSlice, { source: { query } }: Pipeline): Promise<InputFile[]> {
    const { decrypt } = textCipher(new Keys(key));
    const opened = keys && { ...keys, after: keys.after && decrypt(keys.after), upTo: keys.upTo && decrypt(keys.upTo) };
    return this.connected(query, async (database, origin) => [
      await extract(engine, database, origin, { query, where: conditionFor(database, origin, window, opened) }),
    ]);
  }

  private async cut(query: string | undefined, window: Range | undefined, sliceBytes: number): Promise<RangeSlice[]> {
    const { encrypt } = textCipher(new Keys((await this.table.sessionOptions()).key));
    return this.connected(query, async (database, origin) => {
      const rows = await rowsIn(database, origin, query, window);
      const rowBytes = (!origin.isView && (await database.rowBytes(origin))) || USUAL_ROW_BYTES;
      const [bytes, column] = [Math.ceil(rows * rowBytes), splitColumn(origin)];
      if (bytes <= sliceBytes || column === undefined) {
        return [{ window, bytes, oversized: 'The source has no primary key of numbers, text or times to cut it by' }];
      }
      const step = Math.max(1, Math.floor(sliceBytes / rowBytes));
      const bounds = (await keyBounds(database, origin, window, step, rows)).map((bound) => encrypt(bound));
      return [undefined, ...bounds].map((after, at) => ({
        window,
        keys: { column, after, upTo: bounds[at] },
        bytes: Math.floor(bytes / (bounds.length + 1)),
      }));
    });
  }

  private connected<T>(
    query: string | undefined,
    work: (database: Database, origin: TableDefinition) => Promise<T>,
  ): Promise<T> {
    return withDatabase(this.address, { secret: this.secret }, async (database) => {
      await database.beginSnapshot();
      return work(database, await describeSource(database, this.address, query));
    });
  }
}
