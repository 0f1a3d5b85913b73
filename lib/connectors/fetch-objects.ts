import { S3Client } from '@aws-sdk/client-s3';
import picomatch from 'picomatch';
import { inParallel } from '../aws/batches';
import type { PlacedObject } from '../aws/catalog-files';
import { explained } from '../aws/explained';
import { S3Folder } from '../aws/s3-folder';
import { UserError } from '../core/errors';
import type { InputFile } from '../core/read/model';
import { dataPaths, partitionOfPath } from '../core/read/names';
import { fetchSlice } from '../core/read/slices/fetch';
import type { Session } from '../core/session';

const FETCHES_AT_ONCE = 16;
/** Larger objects are fetched in ranges, several at once, so they go one at a time. */
const SMALL_OBJECT_BYTES = 8 << 20;

/** Opens folders with the user's own AWS settings, in whichever region their bucket is. */
export function s3Folders(): (url: string) => S3Folder {
  const forcePathStyle = Boolean(process.env.AWS_ENDPOINT_URL_S3 ?? process.env.AWS_ENDPOINT_URL);
  const client = new S3Client({ followRegionRedirects: true, maxAttempts: 5, forcePathStyle });
  return (url) => new S3Folder(client, `s3${url.slice(url.indexOf(':'))}`);
}

export function requireBucket(url: string): void {
  if (!/^s3:\/\/[^/]/i.test(url)) throw new UserError(`${url} names no bucket. Write s3://bucket/prefix.`);
}

/** An object, a folder, a glob, or the start of some objects' names. */
export function fetchPrefix(session: Session, url: string): Promise<InputFile[]> {
  requireBucket(url);
  const folderAt = s3Folders();
  return explained(url, async () => {
    const objects = await objectsAt(folderAt, /^s3:\/\/[^/]+$/i.test(url) ? `${url}/` : url);
    if (objects.length === 0) throw new UserError(`${url} holds no data files. Check the bucket and the prefix.`);
    return fetchObjects(session, folderAt, objects);
  });
}

async function objectsAt(folderAt: (url: string) => S3Folder, url: string): Promise<PlacedObject[]> {
  const exact = url.endsWith('/') ? undefined : await folderAt(url).head('');
  if (exact) return [{ ...exact, folder: url }];
  const below = async (folder: string, start = '', matches = (_name: string) => true) => {
    const listed = await folderAt(folder + start).list();
    const byName = new Map(listed.map((object) => [start + object.name, object]));
    return dataPaths([...byName.keys()].filter(matches)).map((name) => ({
      ...byName.get(name)!,
      name,
      folder,
      partition: partitionOfPath(name),
    }));
  };
  const inFolder = await below(url.replace(/\/?$/, '/'));
  if (inFolder.length > 0 || url.endsWith('/')) return inFolder;
  const [, folder, start, wild] = /^([^*?]*\/)([^/*?]*)(.*)$/s.exec(url)!;
  if (!wild) return below(folder!, start);
  const pattern = start!.replace(/[^\w]/g, '\\$&') + wild;
  return below(folder!, start, picomatch([pattern, `${pattern}/**`]));
}

/** Each is read as it was listed: one that is overwritten meanwhile fails the run. */
export async function fetchObjects(
  session: Session,
  folderAt: (url: string) => S3Folder,
  objects: readonly PlacedObject[],
): Promise<InputFile[]> {
  const { scratch, signal } = session.engine;
  const total = objects.reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;
  const fetchOne = (object: PlacedObject) => {
    const { folder, name, bytes: size, partition, source } = object;
    const read = async (start: number, end: number) => {
      signal?.throwIfAborted();
      const bytes = await folderAt(folder).readRange(object, start, end);
      done += bytes.length;
      session.progress('downloading')?.(done / total);
      return bytes;
    };
    return fetchSlice(
      scratch,
      { name: folder + name, size, partition, source, read },
      { ranges: [{ start: 0, end: size }] },
    );
  };
  const small = objects.filter(({ bytes }) => bytes <= SMALL_OBJECT_BYTES);
  const fetched = new Map(
    await inParallel(small, async (object) => [object, await fetchOne(object)] as const, FETCHES_AT_ONCE),
  );
  const files: InputFile[] = [];
  for (const object of objects) files.push(fetched.get(object) ?? (await fetchOne(object)));
  return files;
}
