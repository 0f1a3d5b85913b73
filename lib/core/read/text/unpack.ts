import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip, gunzipSync } from 'node:zlib';
import { UserError } from '../../errors';
import { damagedFile } from '../faults';
import { checkExpansion, MB } from '../limits';

type Chunks = Iterable<Buffer> | AsyncIterable<Buffer>;
type Compression = 'gzip' | 'bzip2' | 'zstd';

export function compressionOf(magic: Buffer): Compression | undefined {
  const start = magic.toString('latin1');
  if (start.startsWith('\x1f\x8b')) return 'gzip';
  // pzstd starts with a frame that is skipped.
  if (start.startsWith('\x28\xb5\x2f\xfd') || start.startsWith('P*M\x18')) return 'zstd';
  return /^BZh[1-9](1AY&SY|.rE8P)/s.test(start) ? 'bzip2' : undefined;
}

/** `onPiece` may throw to stop it, since one small chunk can unpack to gigabytes at once. */
export async function* decompressed(
  compression: Compression,
  packed: Chunks,
  onPiece: (bytes: number) => void,
): AsyncGenerator<Buffer> {
  const pieces: Buffer[] = [];
  const collect = (piece: Uint8Array) => {
    onPiece(piece.length);
    if (piece.length > 0) pieces.push(Buffer.from(piece.buffer, piece.byteOffset, piece.length));
  };
  if (compression === 'gzip') {
    for await (const piece of pipeline(packed, createGunzip({ chunkSize: MB }), () => {})) {
      collect(piece);
      yield* pieces.splice(0);
    }
    return;
  }
  const unpacker = await (compression === 'zstd' ? zstdUnpacker : bzip2Unpacker)(collect);
  for await (const chunk of packed) {
    unpacker.write(chunk);
    yield* pieces.splice(0);
  }
  unpacker.end();
  yield* pieces;
}

interface Unpacker {
  write(chunk: Buffer): void;
  end(): void;
}

/** With no listener for errors, `write` and `end` throw them. */
async function bzip2Unpacker(collect: (piece: Uint8Array) => void): Promise<Unpacker> {
  return (await import('unbzip2-stream')).default().on('data', collect);
}

async function zstdUnpacker(collect: (piece: Uint8Array) => void): Promise<Unpacker> {
  const stream = new (await import('fzstd')).Decompress(collect);
  return { write: (chunk) => stream.push(chunk), end: () => stream.push(new Uint8Array(), true) };
}

/** A stream costs more to set up than so little takes to unpack, and it cannot grow past what is always allowed. */
const GZIP_AT_ONCE_BYTES = 60_000;

/** A file's bytes, unpacked if it is compressed. `file` is its path, or all its bytes. */
export async function* unpacked(name: string, magic: Buffer, file: string | Buffer): AsyncGenerator<Buffer> {
  const compression = compressionOf(magic);
  const stream = typeof file === 'string' ? createReadStream(file, { highWaterMark: MB / 4 }) : undefined;
  const chunks = stream ?? [file as Buffer];
  if (!compression) return yield* chunks;
  let size = 0;
  try {
    if (compression === 'gzip' && !stream && file.length <= GZIP_AT_ONCE_BYTES) return yield gunzipSync(file);
    yield* decompressed(compression, chunks, (bytes) => {
      size += bytes;
      checkExpansion(stream?.bytesRead ?? file.length, size, name);
    });
  } catch (error) {
    throw error instanceof UserError ? error : damagedFile(name, compression);
  } finally {
    stream?.destroy();
  }
}
