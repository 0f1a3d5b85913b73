import { buffer } from 'node:stream/consumers';
import { crc32, inflateRawSync } from 'node:zlib';
import avro from 'avsc';
import snappy from 'snappyjs';
import { UserError } from '../../errors';
import { checkExpansion, MB } from '../limits';
import type { Store } from '../text/store';
import { decompressed } from '../text/unpack';
import { Window } from '../text/window';
import { recordOf } from './schema';

const CHECKSUM_BYTES = 4;
const LARGEST_BLOCK = 256 * MB;

const frame = (fields: Record<string, avro.Schema>) =>
  avro.Type.forSchema(recordOf({ ...fields, sync: { type: 'fixed', name: 'Sync', size: 16 } }) as avro.Schema);
const HEADER = frame({ magic: { type: 'fixed', name: 'Magic', size: 4 }, meta: { type: 'map', values: 'bytes' } });
const BLOCK = frame({ count: 'long', data: 'bytes' });

interface Block {
  readonly count: number;
  readonly data: Buffer;
}

/** `onPiece` is told of unpacked bytes as they come, and throws when they are too many. */
type Codec = (block: Buffer, onPiece: (bytes: number) => void) => Buffer | Promise<Buffer>;

const CODECS: Readonly<Record<string, Codec>> = {
  null: (block) => block,
  deflate: (block) => inflateRawSync(block, { maxOutputLength: LARGEST_BLOCK }),
  snappy: (block) => {
    const data = snappy.uncompress(block.subarray(0, -CHECKSUM_BYTES), LARGEST_BLOCK);
    if (crc32(data) !== block.readUInt32BE(block.length - CHECKSUM_BYTES)) throw new Error('A block has changed.');
    return data;
  },
  bzip2: (block, onPiece) => buffer(decompressed('bzip2', [block], onPiece)),
  zstandard: (block, onPiece) => buffer(decompressed('zstd', [block], onPiece)),
};

/**
 * An Avro file's header and blocks. The library's own stream takes a file that is cut short for a shorter one, and stops at
 * an empty block.
 */
export class Container {
  private readonly window: Window;
  private at = 0;
  private sync?: Buffer;
  private codec = 'null';
  private unpackedBytes = 0;

  constructor(
    private readonly store: Store,
    private readonly name: string,
  ) {
    this.window = new Window({ read: async (target, position) => store.read(target, position) });
  }

  /** The bytes read so far. */
  get offset(): number {
    return this.window.offset + this.at;
  }

  /** Reads the header, and returns the JSON of its schema. */
  async schema(): Promise<string> {
    const { meta } = await this.next<{ meta: Record<string, Buffer> }>(HEADER);
    this.codec = String(meta['avro.codec'] ?? 'null');
    if (Object.hasOwn(CODECS, this.codec)) return String(meta['avro.schema']);
    throw new UserError(
      `${this.name} is Avro compressed with ${this.codec}, which cannot be read. Write it with deflate or snappy.`,
    );
  }

  /** Those that start in a range of the file, unpacked. */
  async *blocks({ start, end } = { start: 0, end: this.store.size }): AsyncGenerator<Block> {
    while (this.offset < end) {
      const isWanted = this.offset >= start;
      const { count, data: packed } = await this.next<Block>(BLOCK);
      if (!isWanted) continue;
      let size = this.unpackedBytes;
      const data = await CODECS[this.codec]!(packed, (bytes) => {
        size += bytes;
        checkExpansion(this.offset, size, this.name);
      });
      // A record of nulls takes no bytes, so each counts as one at least.
      this.unpackedBytes += Math.max(data.length, count);
      checkExpansion(this.offset, this.unpackedBytes, this.name);
      yield { count, data };
    }
  }

  private async next<Frame>(type: avro.Type): Promise<Frame> {
    const { window } = this;
    for (;;) {
      const { value, offset } = type.decode(window.bytes, this.at);
      if (offset >= 0) {
        this.at = offset;
        this.sync ??= value.sync;
        if (this.sync!.equals(value.sync)) return value;
      }
      if (offset >= 0 || window.atEnd) throw new Error('A block does not end with the marker.');
      if (window.bytes.length - this.at >= LARGEST_BLOCK) {
        throw new UserError(`${this.name} has a block over ${LARGEST_BLOCK / MB} MB. Write it in smaller blocks.`);
      }
      await window.advance(this.at);
      this.at = 0;
    }
  }
}
