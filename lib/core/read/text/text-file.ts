import { closeSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import type { Scratch } from '../../engine/scratch';
import { UserError } from '../../errors';
import { MB } from '../limits';
import { asUnreadable } from '../list-files';
import type { InputFile } from '../model';
import type { Place } from '../notes';
import { decoded, encodingOf, InvalidBytes } from './decode';
import { countLineBreaks } from './lines';
import { compressionOf, unpacked } from './unpack';
import { WINDOW_BYTES } from './window';

export const MAGIC_BYTES = 16;

/** A file as it came. */
interface Stored {
  readonly name: string;
  readonly storedBytes: number;
  /** Its first bytes. */
  readonly magic: Buffer;
  readonly firstLine?: number;
}

/** A file as UTF-8. One that is compressed or in another encoding is converted into scratch, as far as it is read. */
export class TextFile {
  readonly name: string;
  readonly storedBytes: number;
  readonly magic: Buffer;
  /** For the copy of a sheet, whose rows are not its lines. */
  sheetRowAt?: (offset: number) => number;
  private readonly firstLine: number;
  private converted = 0;
  private counted = { offset: 0, breaks: 0 };

  static open(file: InputFile, scratch: Scratch, setting?: string): TextFile {
    const descriptor = openInput(file);
    const slice = file.slice?.kind === 'text' ? file.slice : undefined;
    const start = Buffer.alloc(slice?.isFirst === false ? 0 : MAGIC_BYTES);
    const magic = start.subarray(0, readSync(descriptor, start, 0, start.length, 0));
    const stored = { name: file.name, storedBytes: fstatSync(descriptor).size, magic, firstLine: slice?.firstLine };
    const encoding = slice?.encoding ?? setting;
    if (!compressionOf(magic) && encodingOf(magic, encoding) === 'utf-8')
      return new TextFile(stored, file.path, descriptor);
    closeSync(descriptor);
    return TextFile.ofChunks(stored, unpacked(file, magic), scratch, encoding);
  }

  static ofChunks(stored: Stored, chunks: AsyncIterable<Buffer>, scratch: Scratch, encoding?: string): TextFile {
    const path = scratch.file('.txt');
    return new TextFile(stored, path, openSync(path, 'w+', 0o600), decoded(chunks, encoding));
  }

  /** For a file that has been written again as text. */
  static ofCopy(name: string, path: string, sheetRowAt?: (offset: number) => number): TextFile {
    const descriptor = openSync(path, 'r');
    const text = new TextFile(
      { name, storedBytes: fstatSync(descriptor).size, magic: Buffer.alloc(0) },
      path,
      descriptor,
    );
    text.sheetRowAt = sheetRowAt;
    return text;
  }

  /** `path` is where the UTF-8 bytes are. */
  private constructor(
    stored: Stored,
    readonly path: string,
    private readonly descriptor: number,
    private readonly conversion?: AsyncGenerator<Buffer>,
  ) {
    this.name = stored.name;
    this.storedBytes = stored.storedBytes;
    this.magic = stored.magic;
    this.firstLine = stored.firstLine ?? 1;
  }

  /** A good size for a window onto it. */
  get windowBytes(): number {
    return this.conversion ? WINDOW_BYTES : Math.min(WINDOW_BYTES, this.storedBytes + 1);
  }

  /** Fills `target`, unless the text ends first, and returns the bytes read. */
  async read(target: Buffer, position: number): Promise<number> {
    while (this.conversion && this.converted < position + target.length) {
      const { done, value } = await this.conversion.next().catch((error) => {
        throw error instanceof InvalidBytes ? this.invalidBytes(this.converted, error.encoding) : error;
      });
      if (done) break;
      writeFileSync(this.descriptor, value);
      this.converted += value.length;
    }
    return this.readConverted(target, position);
  }

  /** The line is counted only when asked for, from where the last count stopped. */
  placeOf(offset: number): Place {
    if (this.sheetRowAt) return { file: this.name, line: this.sheetRowAt(offset) };
    if (offset < this.counted.offset) this.counted = { offset: 0, breaks: 0 };
    const { counted } = this;
    const chunk = Buffer.allocUnsafe(Math.min(MB, offset - counted.offset) + 1);
    while (counted.offset < offset) {
      const length = Math.min(MB, offset - counted.offset);
      const read = this.readConverted(chunk.subarray(0, length + 1), counted.offset);
      counted.breaks += countLineBreaks(chunk.subarray(0, read), Math.min(length, read));
      counted.offset += length;
    }
    return { file: this.name, line: this.firstLine + counted.breaks };
  }

  errorAt(offset: number, message: string): UserError {
    return new UserError(`${this.name}, ${this.sheetRowAt ? 'row' : 'line'} ${this.placeOf(offset).line}: ${message}`);
  }

  invalidBytes(offset: number, encoding = 'UTF-8'): UserError {
    return this.errorAt(
      offset,
      `the text is not valid ${encoding}. Name its encoding with --encoding (source.encoding); Excel on Windows saves windows-1252.`,
    );
  }

  async close(): Promise<void> {
    await this.conversion?.return(undefined);
    closeSync(this.descriptor);
  }

  private readConverted(target: Buffer, position: number): number {
    let filled = 0;
    for (let read = -1; read !== 0 && filled < target.length; filled += read) {
      read = readSync(this.descriptor, target, filled, target.length - filled, position + filled);
    }
    return filled;
  }
}

function openInput(file: InputFile): number {
  try {
    return openSync(file.path, 'r');
  } catch (error) {
    throw asUnreadable(error, file.name);
  }
}
