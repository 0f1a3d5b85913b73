import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import {
  DeleteObjectsCommand,
  GetObjectCommand,
  HeadObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  type S3Client,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { inBatches } from './batches';
import { absentOn, statusOf } from './errors';

const DELETES_PER_CALL = 1000;
const UPLOAD_PART_BYTES = 16 << 20;

/** One state of one object. Reading it fails if the object has since been overwritten and the bucket keeps no versions. */
export interface S3Object {
  /** The key below the folder. */
  readonly name: string;
  readonly bytes: number;
  readonly etag: string;
  readonly versionId?: string;
}

/** The objects below one prefix. Names are relative to it. */
export class S3Folder {
  readonly bucket: string;
  readonly prefix: string;

  /** `url` is `s3://bucket/prefix`, taken literally: nothing in it is decoded. */
  constructor(
    readonly client: S3Client,
    readonly url: string,
  ) {
    const [bucket, ...path] = url.slice('s3://'.length).split('/');
    this.bucket = bucket!;
    this.prefix = path.join('/');
  }

  folder(name: string): S3Folder {
    return new S3Folder(this.client, this.url + name);
  }

  async head(name: string): Promise<S3Object | undefined> {
    const found = await this.client.send(new HeadObjectCommand(this.at(name))).catch(absentOn('NotFound'));
    const versionId = found?.VersionId === 'null' ? undefined : found?.VersionId;
    return found && { name, bytes: found.ContentLength!, etag: found.ETag!, versionId };
  }

  /** Every object, in key order, a page at a time. */
  async *pages(): AsyncGenerator<S3Object[]> {
    for await (const { Contents = [] } of this.listing()) {
      yield Contents.map(({ Key, Size, ETag }) => ({
        name: Key!.slice(this.prefix.length),
        bytes: Size!,
        etag: ETag!,
      }));
    }
  }

  /** The folders just below this one, each ending in a slash. */
  async folders(): Promise<string[]> {
    const names: string[] = [];
    for await (const { CommonPrefixes = [] } of this.listing('/')) {
      names.push(...CommonPrefixes.map(({ Prefix }) => Prefix!.slice(this.prefix.length)));
    }
    return names;
  }

  async list(): Promise<S3Object[]> {
    const objects: S3Object[] = [];
    for await (const page of this.pages()) objects.push(...page);
    return objects;
  }

  async names(): Promise<string[]> {
    return (await this.list()).map(({ name }) => name);
  }

  async read<T>(name: string): Promise<T | undefined> {
    return (await this.readTagged<T>(name))?.value;
  }

  /** A JSON object, with the tag that `writeIf` takes. */
  async readTagged<T>(name: string): Promise<{ value: T; etag: string } | undefined> {
    const found = await this.client.send(new GetObjectCommand(this.at(name))).catch(absentOn('NoSuchKey'));
    return found && { value: JSON.parse(await found.Body!.transformToString()), etag: found.ETag! };
  }

  async write(name: string, value: unknown): Promise<void> {
    await this.client.send(new PutObjectCommand({ ...this.at(name), Body: JSON.stringify(value) }));
  }

  /** Writes only over the object with this tag or, with no tag, only where there is none. False if another got there first. */
  writeIf(name: string, value: unknown, etag: string | undefined): Promise<boolean> {
    const params = { ...this.at(name), Body: JSON.stringify(value), ...conditionOn(etag) };
    return isFirst(this.client.send(new PutObjectCommand(params)));
  }

  /** `end` is excluded. */
  async readRange(object: S3Object, start: number, end: number): Promise<Buffer> {
    const bytes = Buffer.allocUnsafe(end - start);
    let filled = 0;
    for await (const chunk of await this.stream(object, `bytes=${start}-${end - 1}`))
      filled += chunk.copy(bytes, filled);
    if (filled < bytes.length) throw new Error(`A read from ${this.url} ended early.`);
    return bytes;
  }

  async download(object: S3Object, path: string): Promise<void> {
    await mkdir(dirname(path), { recursive: true });
    await pipeline(await this.stream(object), createWriteStream(path));
  }

  upload(name: string, path: string, signal?: AbortSignal): Promise<void> {
    return this.sendFile(name, path, {}, signal);
  }

  /** Uploads on the same condition as `writeIf`. */
  uploadIf(name: string, path: string, etag: string | undefined, signal?: AbortSignal): Promise<boolean> {
    return isFirst(this.sendFile(name, path, conditionOn(etag), signal));
  }

  async remove(names: readonly string[]): Promise<void> {
    for (const batch of inBatches(names, DELETES_PER_CALL)) {
      const Objects = batch.map((name) => ({ Key: this.prefix + name }));
      const { Errors } = await this.client.send(
        new DeleteObjectsCommand({ Bucket: this.bucket, Delete: { Objects, Quiet: true } }),
      );
      if (Errors?.length) throw new Error(`S3 did not delete a file below ${this.url} (${Errors[0]!.Code}).`);
    }
  }

  async empty(): Promise<void> {
    for await (const page of this.pages()) await this.remove(page.map(({ name }) => name));
  }

  /** A signal breaks off the file's stream, so the parts in flight end and the upload is given up before this rejects. */
  private async sendFile(name: string, path: string, condition: object, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    const ContentType = name.endsWith('.html') ? 'text/html' : undefined;
    const params = { ...this.at(name), Body: createReadStream(path, { signal }), ContentType, ...condition };
    await new Upload({ client: this.client, params, partSize: UPLOAD_PART_BYTES }).done().catch((error) => {
      throw signal?.aborted ? signal.reason : error;
    });
  }

  private listing(Delimiter?: string) {
    return paginateListObjectsV2({ client: this.client }, { Bucket: this.bucket, Prefix: this.prefix, Delimiter });
  }

  private async stream({ name, etag, versionId }: S3Object, Range?: string): Promise<Readable> {
    const pinned = versionId ? { VersionId: versionId } : { IfMatch: etag };
    return (await this.client.send(new GetObjectCommand({ ...this.at(name), ...pinned, Range }))).Body as Readable;
  }

  private at(name: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: this.prefix + name };
  }
}

const conditionOn = (etag: string | undefined) => (etag === undefined ? { IfNoneMatch: '*' } : { IfMatch: etag });

async function isFirst(conditionalWrite: Promise<unknown>): Promise<boolean> {
  try {
    await conditionalWrite;
    return true;
  } catch (error) {
    if (statusOf(error) === 412 || statusOf(error) === 409) return false;
    throw error;
  }
}
