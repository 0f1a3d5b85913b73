import { UserError } from '../../errors';
import { asUnreadable } from '../faults';
import { MB } from '../limits';
import type { InputFile, ScratchFiles } from '../model';
import type { Place } from '../notes';
import { decoded, ENCODING_FIX, encodingOf } from './decode';
import { countLineBreaks } from './lines';
import { DiskStore, MemoryStore, type Store } from './store';
import { compressionOf, unpacked } from './unpack';
import { WINDOW_BYTES } from './window';

export const MAGIC_BYTES = 16;
const SMALL_FILE_BYTES = MB / 4;

/** A file as it came. */
interface Stored {
  readonly name: string;
  readonly storedBytes: number;
  /** Its first bytes. */
  readonly magic: Buffer;
  readonly firstLine?: number;
}

/**
 * A file as UTF-8. A large one that is compressed or in another encoding is converted into scratch, as far as it is read.
 * A small one is held in memory.
 */
export class TextFile {
  readonly name: string;
  readonly storedBytes: number;
  readonly magic: Buffer;
  /** For the copy of a sheet, whose rows are not its lines. */
  sheetRowAt?: (offset: number) => number;
  private readonly firstLine: number;
  private counted = { offset: 0, breaks: 0 };

  static open(file: InputFile, scratch: ScratchFiles, setting?: string): TextFile {
    const { name } = file;
    const slice = file.slice?.kind === 'text' ? file.slice : undefined;
    const encoding = slice?.encoding ?? setting;
    const disk = openInput(file);
    const isSmall = disk.size < SMALL_FILE_BYTES;
    const buffer = Buffer.allocUnsafe(isSmall ? disk.size : MAGIC_BYTES);
    const head = buffer.subarray(0, disk.read(buffer, 0));
    const magic = head.subarray(0, slice?.isFirst === false ? 0 : MAGIC_BYTES);
    const stored = { name, storedBytes: disk.size, magic, firstLine: slice?.firstLine };
    const isPlain = !compressionOf(magic) && encodingOf(magic, encoding) === 'utf-8';
    if (isPlain && !isSmall) return new TextFile(stored, disk);
    disk.close();
    if (isPlain) return new TextFile(stored, new MemoryStore(head));
    if (isSmall) return new TextFile(stored, new MemoryStore(), decoded(name, unpacked(name, magic, head), encoding));
    return TextFile.ofChunks(stored, unpacked(name, magic, file.path), scratch, encoding);
  }

  static ofChunks(stored: Stored, chunks: AsyncIterable<Buffer>, scratch: ScratchFiles, encoding?: string): TextFile {
    return new TextFile(stored, DiskStore.create(scratch.file('.txt')), decoded(stored.name, chunks, encoding));
  }

  /** For a file that has been written again as text. */
  static ofCopy(name: string, path: string, sheetRowAt?: (offset: number) => number): TextFile {
    const disk = DiskStore.open(path);
    return Object.assign(new TextFile({ name, storedBytes: disk.size, magic: Buffer.alloc(0) }, disk), { sheetRowAt });
  }

  /** `conversion` gives the bytes that the store still lacks. */
  private constructor(
    stored: Stored,
    private readonly store: Store,
    private conversion?: AsyncGenerator<Buffer>,
  ) {
    this.name = stored.name;
    this.storedBytes = stored.storedBytes;
    this.magic = stored.magic;
    this.firstLine = stored.firstLine ?? 1;
  }

  /** Where the UTF-8 bytes are. Empty for a small file. */
  get path(): string {
    return this.store.path;
  }

  /** A good size for a window onto it. */
  get windowBytes(): number {
    return this.conversion ? WINDOW_BYTES : Math.min(WINDOW_BYTES, this.store.size + 1);
  }

  /** Fills `target`, unless the text ends first, and returns the bytes read. */
  async read(target: Buffer, position: number): Promise<number> {
    const { store } = this;
    while (this.conversion && (store.size < position + target.length || !store.path)) {
      const { done, value } = await this.conversion.next();
      if (done) this.conversion = undefined;
      else store.append(value);
    }
    return store.read(target, position);
  }

  /** The line is counted only when asked for, from where the last count stopped. */
  placeOf(offset: number): Place {
    if (this.sheetRowAt) return { file: this.name, line: this.sheetRowAt(offset) };
    if (offset < this.counted.offset) this.counted = { offset: 0, breaks: 0 };
    const { counted } = this;
    const chunk = Buffer.allocUnsafe(Math.min(MB, offset - counted.offset) + 1);
    while (counted.offset < offset) {
      const length = Math.min(MB, offset - counted.offset);
      const read = this.store.read(chunk.subarray(0, length + 1), counted.offset);
      counted.breaks += countLineBreaks(chunk.subarray(0, read), Math.min(length, read));
      counted.offset += length;
    }
    return { file: this.name, line: this.firstLine + counted.breaks };
  }

  errorAt(offset: number, message: string): UserError {
    return new UserError(`${this.name}, ${this.sheetRowAt ? 'row' : 'line'} ${this.placeOf(offset).line}: ${message}`);
  }

  invalidBytes(offset: number): UserError {
    return this.errorAt(offset, `the text is not valid UTF-8. ${ENCODING_FIX}`);
  }

  async close(): Promise<void> {
    await this.conversion?.return(undefined);
    this.store.close();
  }
}

function openInput(file: InputFile): DiskStore {
  try {
    return DiskStore.open(file.path);
  } catch (error) {
    throw asUnreadable(error, file.name);
  }
}
