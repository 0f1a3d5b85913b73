import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { inParallel } from '../aws/batches';
import type { S3Folder } from '../aws/s3-folder';
import type { TableStore } from './lake-table';
import type { Layout } from './stored';

const UPLOADS_AT_ONCE = 4;

/** A staged file's name below its load's folder. */
export const nameInLoad = (stagedFile: string): string => stagedFile.slice('data/'.length);

/** The `col=value/` paths that hold the staged files. */
export function partitionsOf(stagedFiles: readonly string[]): string[] {
  return [...new Set(stagedFiles.map((file) => nameInLoad(file).replace(/^(csv|parquet)\/|[^/]*$/g, '')))];
}

/** The part of a load's folder that the table reads. */
export const queriedFolder = ({ format }: Layout, folder: string): string =>
  format === 'csv' ? `${folder}parquet/` : folder;

/** The values in a `col=value/` path, still with Hive's name for a missing one. */
export function partitionValues(path: string): string[] {
  const folders = path.split('/').slice(0, -1);
  return folders.map((folder) => decodeURIComponent(folder.slice(folder.indexOf('=') + 1)));
}

export async function uploadFolder(folder: string, to: S3Folder, signal?: AbortSignal): Promise<void> {
  const files = await glob('**', { cwd: folder, dot: true });
  await inParallel(files, (file) => to.upload(file, join(folder, file), signal), UPLOADS_AT_ONCE);
}

/** Uploads a slice's output to where no query looks yet. */
export async function uploadStaged(
  { data, home }: TableStore,
  staging: string,
  folder: string,
  signal?: AbortSignal,
): Promise<void> {
  await uploadFolder(join(staging, 'data'), data.folder(folder), signal);
  await uploadFolder(join(staging, 'quarantine'), home.quarantine.folder(folder), signal);
}

/** Makes a folder hold just the files that the receipts list: a try that crashed may have left others. */
export async function keepOnly(folder: S3Folder, stagedFiles: readonly string[]): Promise<void> {
  const wanted = new Set(stagedFiles.map(nameInLoad));
  const present = await folder.names();
  const strays = present.filter((name) => !wanted.has(name));
  if (present.length - strays.length < wanted.size) throw new Error(`A washed file is missing from ${folder.url}.`);
  await folder.remove(strays);
}
