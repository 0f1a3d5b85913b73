import { basename } from 'node:path';
import { UserError } from '../../errors';
import { damagedFile, reportingAs } from '../faults';
import type { InputFile, Workspace } from '../model';
import { ARCHIVE_EXTENSION, dataPaths, isHiddenPath, partitionOfPath } from '../names';

/** Unpacks an archive into scratch, and lists its data files as if it were a folder. `magic` is its first bytes. */
export async function filesInArchive(engine: Workspace, archive: InputFile, magic: Buffer): Promise<InputFile[]> {
  const files = new Map<string, string | undefined>();
  const fileFor = (written: string) => {
    // pandas gives the one member the name of the archive.
    const path = written.replace(written === basename(archive.name) ? ARCHIVE_EXTENSION : /^(\.{0,2}\/)+/, '');
    const file = path === '' || isHiddenPath(path) ? undefined : engine.scratch.file();
    if (file && (files.has(path) || ARCHIVE_EXTENSION.test(path))) {
      const fault = files.has(path) ? 'is in its archive twice' : 'is an archive inside an archive';
      throw new UserError(`${archive.name}/${path} ${fault}. Unpack it first.`);
    }
    if (path) files.set(path, file);
    return file;
  };
  const isZip = /\.zip$/i.test(archive.name);
  const unpack = isZip ? (await import('./zip')).unzip : (await import('./tar')).untar;
  await reportingAs(damagedFile(archive.name, `a ${isZip ? '.zip' : '.tar'} archive`), () =>
    unpack({ ...archive, magic }, fileFor, engine.signal),
  );
  return dataPaths([...files.keys()]).map((member) => {
    const partition = partitionOfPath(member);
    return {
      ...archive,
      path: files.get(member)!,
      name: `${archive.name}/${member}`,
      partition: partition ? { ...archive.partition, ...partition } : archive.partition,
    };
  });
}
