import { writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream';

<<<<<<< Updated upstream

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
=======
import { createInflateRaw } from 'node:zlib';
import yauzl from 'yauzl';
import { UserError } from '../errors';
import { damagedFile, reportingAs } from './faults';
import { checkExpansion, MB } from './limits';
import type { InputFile, Workspace } from './model';
import { dataPaths, isArchiveName, partitionOfPath } from './names';

/** Opens a zip and lists its members by path. The caller closes it. */
export async function openZip(path: string): Promise<{ zip: yauzl.ZipFile; members: Map<string, yauzl.Entry> }> {
  const zip = await yauzl.openPromise(path, { autoClose: false });
  const members = new Map<string, yauzl.Entry>();
  try {
    for await (const entry of zip.eachEntry()) members.set(entry.fileName, entry);
>>>>>>> Stashed changes
  } catch (error) {
    zip.close();
    throw error;
  }
  return { zip, members };
}

<<<<<<< Updated upstream
/** A member's bytes, in larger pieces than the library gives. It fails unless they have the stated size and checksum. */
=======
/** A member's bytes, in larger pieces than the library gives. It fails if they are more or fewer than it says. */
>>>>>>> Stashed changes
export async function* memberBytes(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Buffer> {
  const stored = await zip.openReadStreamPromise(entry, { decodeFileData: false });
  const isPacked = entry.compressionMethod !== 0;
  let left = entry.uncompressedSize;
<<<<<<< Updated upstream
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
=======
  for await (const piece of isPacked ? pipeline(stored, createInflateRaw({ chunkSize: MB / 4 }), () => {}) : stored) {
    left -= piece.length;
    if (left < 0) break;
    yield piece;
  }
  if (left !== 0) throw new Error('A member is not of its stated size.');
}

/** Unpacks an archive's data files into scratch. It is read as a folder would be. */
export function unzipped({ scratch, signal }: Workspace, archive: InputFile): Promise<InputFile[]> {
  return reportingAs(damagedFile(archive.name, 'a .zip archive'), async () => {
    const { zip, members } = await openZip(archive.path);
    try {
      const paths = dataPaths([...members.keys()]);
      const size = paths.reduce((sum, path) => sum + members.get(path)!.uncompressedSize, 0);
      // A member's stream fails if it is larger than it says.
      checkExpansion(zip.fileSize, size, archive.name);
      const files: InputFile[] = [];
      for (const member of paths) {
        const [entry, name, path] = [members.get(member)!, `${archive.name}/${member}`, scratch.file()];
        if (isArchiveName(name) || !entry.canDecodeFileData()) {
          throw new UserError(`${name} has a password, an unusual compression or archives inside it. Unpack it first.`);
        }
        await writeFile(path, memberBytes(zip, entry), { mode: 0o600, signal });
        const partition = partitionOfPath(member);
        files.push({
          ...archive,
          path,
          name,
          partition: partition ? { ...archive.partition, ...partition } : archive.partition,
        });
      }
      return files;
    } finally {
      zip.close();
    }
  });
}
>>>>>>> Stashed changes
