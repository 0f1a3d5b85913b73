import { writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { crc32, createInflateRaw } from 'node:zlib';
import yauzl from 'yauzl';
import { UserError } from '../../errors';
import { checkExpansion, MB } from '../limits';
import type { Unpack } from './model';

interface OpenZip {
  readonly zip: yauzl.ZipFile;
  readonly members: readonly (readonly [path: string, entry: yauzl.Entry])[];
}

/** The caller closes it. */
export async function openZip(path: string): Promise<OpenZip> {
  // As it decodes names, the library refuses those that start at the root. No file is ever written under them.
  const zip = await yauzl.openPromise(path, { autoClose: false, decodeStrings: false });
  const members: [string, yauzl.Entry][] = [];
  try {
    for await (const entry of zip.eachEntry()) {
      const name = yauzl.getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
      members.push([name, entry]);
    }
  } catch (error) {
    zip.close();
    throw error;
  }
  return { zip, members };
}

/** A member's bytes, in larger pieces than the library gives. It fails unless they have the stated size and checksum. */
export async function* memberBytes(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Buffer> {
  const stored = await zip.openReadStreamPromise(entry, { decodeFileData: false });
  const isPacked = entry.compressionMethod !== 0;
  let left = entry.uncompressedSize;
  let checksum = 0;
  for await (const piece of isPacked ? pipeline(stored, createInflateRaw({ chunkSize: MB / 4 }), () => {}) : stored) {
    left -= piece.length;
    if (left < 0) break;
    checksum = crc32(piece, checksum);
    yield piece;
  }
  if (left !== 0 || checksum !== entry.crc32) throw new Error('A member is not as its archive states.');
}

export const unzip: Unpack = async (archive, fileFor, signal) => {
  const { zip, members } = await openZip(archive.path);
  try {
    let size = 0;
    for (const [path, entry] of members) {
      const file = fileFor(path);
      if (!file) continue;
      if (!entry.canDecodeFileData()) {
        throw new UserError(`${archive.name}/${path} has a password or an unusual compression. Unpack it first.`);
      }
      size += entry.uncompressedSize;
      checkExpansion(zip.fileSize, size, archive.name);
      await writeFile(file, memberBytes(zip, entry), { mode: 0o600, signal });
    }
  } finally {
    zip.close();
  }
};
