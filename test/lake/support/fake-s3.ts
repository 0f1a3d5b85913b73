import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';

export const awsError = (name, httpStatusCode = 400) =>
  Object.assign(new Error(name), { name, $metadata: { httpStatusCode } });

/** S3 in memory, with conditional writes, versions and short listing pages. Keys are `bucket/key`. */
export class FakeS3 {
  objects = new Map();
  versions = new Map();
  versioned = new Set();
  pageSize = 7;

  put(path, content) {
    const body = Buffer.from(content);
    const VersionId = this.versioned.has(path.split('/')[0]) ? `v${this.versions.size}` : undefined;
    const object = { body, ETag: `"${createHash('md5').update(body).digest('hex')}"`, VersionId };
    this.objects.set(path, object);
    if (VersionId) this.versions.set(VersionId, object);
    return { ETag: object.ETag, VersionId };
  }

  paths(prefix) {
    return [...this.objects.keys()].filter((path) => path.startsWith(prefix)).sort();
  }

  PutObject({ Bucket, Key, Body, IfMatch, IfNoneMatch }) {
    const current = this.objects.get(`${Bucket}/${Key}`);
    if ((IfNoneMatch && current) || (IfMatch && IfMatch !== current?.ETag)) throw awsError('PreconditionFailed', 412);
    return this.put(`${Bucket}/${Key}`, Body);
  }

  HeadObject({ Bucket, Key }) {
    const object = this.objects.get(`${Bucket}/${Key}`);
    if (!object) throw awsError('NotFound', 404);
    return { ETag: object.ETag, VersionId: object.VersionId, ContentLength: object.body.length };
  }

  GetObject({ Bucket, Key, VersionId, IfMatch, Range }) {
    const object = VersionId ? this.versions.get(VersionId) : this.objects.get(`${Bucket}/${Key}`);
    if (!object) throw awsError('NoSuchKey', 404);
    if (IfMatch && IfMatch !== object.ETag) throw awsError('PreconditionFailed', 412);
    const [start = 0, last = Infinity] = Range?.match(/\d+/g).map(Number) ?? [];
    const bytes = object.body.subarray(start, last + 1);
    return { ETag: object.ETag, Body: Object.assign(Readable.from([bytes]), { transformToString: () => `${bytes}` }) };
  }

  ListObjectsV2({ Bucket, Prefix, Delimiter, ContinuationToken = '' }) {
    const entries = this.paths(`${Bucket}/${Prefix}`).map((path) => {
      const key = path.slice(Bucket.length + 1);
      return (Delimiter && key.slice(0, key.indexOf(Delimiter, Prefix.length) + 1)) || key;
    });
    const rest = [...new Set(entries)].filter((entry) => entry > ContinuationToken);
    const page = rest.slice(0, this.pageSize).map((Key) => ({ Key, object: this.objects.get(`${Bucket}/${Key}`) }));
    return {
      Contents: page.flatMap(({ Key, object }) => (object ? { Key, Size: object.body.length, ETag: object.ETag } : [])),
      CommonPrefixes: page.flatMap(({ Key, object }) => (object ? [] : { Prefix: Key })),
      NextContinuationToken: rest.length > page.length ? page.at(-1).Key : undefined,
    };
  }

  DeleteObjects({ Bucket, Delete }) {
    if (Delete.Objects.length < 1 || Delete.Objects.length > 1000) throw awsError('MalformedXML');
    for (const { Key } of Delete.Objects) this.objects.delete(`${Bucket}/${Key}`);
    return {};
  }
}
