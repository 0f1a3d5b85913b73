import { unescape as unescapePercents } from 'node:querystring';
import { UserError } from '../errors';

// What a file's name says. Local folders and S3 listings follow the same rules.

export const FORMATS = ['csv', 'tsv', 'json', 'jsonl', 'parquet', 'xlsx', 'avro'] as const;
export type Format = (typeof FORMATS)[number];

const EXTENSIONS: Readonly<Record<string, Format | undefined>> = {
  ...Object.fromEntries(FORMATS.map((format) => [format, format])),
  psv: 'csv',
  tab: 'tsv',
  geojson: 'json',
  ndjson: 'jsonl',
  jsonlines: 'jsonl',
  jl: 'jsonl',
  parq: 'parquet',
  pq: 'parquet',
  xlsm: 'xlsx',
  // The content decides.
  txt: undefined,
  text: undefined,
  dat: undefined,
  data: undefined,
  log: undefined,
  // SAP and many web sites give this name to text.
  xls: undefined,
};

const REFUSALS: readonly [RegExp, string][] = [
  [/^orc$/, 'is an ORC file, which cannot be read. Convert it to Parquet, for example with CREATE TABLE AS in Athena'],
  [/^xls$/, 'is an old Excel workbook (.xls), which cannot be read. Save it as .xlsx or CSV'],
  [/^(xlsb|ods|numbers)$/, 'is a .$& workbook, which cannot be read. Save it as .xlsx or CSV'],
  [/^(7z|rar)$/, 'is a .$& archive, which cannot be read. Unpack it, or use .zip or .tar.gz'],
  [/^zip$/, 'is a .zip archive or an Office document, not a workbook. If it is an archive, end its name with .zip'],
  [/^(xz|lz4|lzo|snappy|deflate|br)$/, 'is compressed as .$&, which cannot be read. Unpack it, or use gzip'],
  [
    /^.*$/,
    'is a .$& file, which cannot be read. Give CSV, TSV, JSON, JSON Lines, Parquet, .xlsx or Avro. If it is one of those, set source.format; to leave it out of a folder, use a glob such as "*.csv"',
  ],
];

export function unreadableFormat(name: string, extension: string): UserError {
  const [pattern, reason] = REFUSALS.find(([known]) => known.test(extension))!;
  return new UserError(`${name} ${extension.replace(pattern, reason)}.`);
}

export const ARCHIVE_EXTENSION = /\.(zip|tgz|tar(\.(gz|bz2|zst))?)$/i;

/** The format that a name gives, or nothing when the content must decide. Throws for one that cannot be read. */
export function formatOfName(name: string): Format | undefined {
  const unpacked = name.toLowerCase().replace(/\.(gz|gzip|bz2|bzip2|zst|zstd)$/, '');
  // Some tools name the codec that is inside the file after the format.
  const bare = unpacked.replace(/(?<=\.(parquet|avro))\.(snappy|lz4|br|deflate)$/, '');
  const extension = /[^/\\]\.(7z|[a-z]{2,9}|lz4)$/.exec(bare)?.[1];
  if (extension === undefined) return undefined;
  if (Object.hasOwn(EXTENSIONS, extension)) return EXTENSIONS[extension];
  throw unreadableFormat(name, extension);
}

const MARKER =
  /^(\.|~\$|_(?![^=]+=))|^(thumbs\.db|desktop\.ini|(readme|licen[cs]e)(\.txt|\.md)?|manifest|manifest-(summary|files)\.(json|md5|checksum))$|(\$folder\$|\.crc|\.metadata|~)$/i;

/** Whether a path below the input folder is, or lies in, something hidden or a marker such as `_SUCCESS`. */
export function isHiddenPath(relativePath: string): boolean {
  return relativePath.endsWith('/') || relativePath.split('/').some((part) => MARKER.test(part));
}

export const MISSING_PARTITION = '__HIVE_DEFAULT_PARTITION__';

/** The values of the `col=value` folders in a path below the input folder. */
export function partitionOfPath(relativePath: string): Record<string, string | null> | undefined {
  const entries = relativePath
    .split('/')
    .slice(0, -1)
    .flatMap((folder) => {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(folder) ?? [];
      if (name === undefined) return [];
      return [[unescapePercents(name), value && value !== MISSING_PARTITION ? unescapePercents(value) : null] as const];
    });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Orders `part-2` before `part-10`, whatever the machine's locale. */
export function inNaturalOrder<T>(items: readonly T[], pathOf: (item: T) => string): T[] {
  const compare = (a: string, b: string) => (a < b ? -1 : Number(a > b));
  const sortKey = (path: string) => path.replace(/\d+/g, (digits) => digits.padStart(24, '0')).replaceAll('/', '\0');
  return items
    .map((item) => ({ item, key: sortKey(pathOf(item)) }))
    .sort((a, b) => compare(a.key, b.key) || compare(pathOf(a.item), pathOf(b.item)))
    .map(({ item }) => item);
}

const TABLE_LOG = /(^|\/)(_delta_log|\.hoodie)(\/|$)|(^|\/)metadata\/[^/]*\.metadata\.json$/;

/** Given every path below a folder, those that hold its data, in order. Of a run's output, that is `data/` alone. */
export function dataPaths(relativePaths: readonly string[]): string[] {
  const log = relativePaths.find((path) => TABLE_LOG.test(path));
  if (log) {
    throw new UserError(
      `${log} belongs to a Delta, Hudi or Iceberg table, whose files may hold deleted and outdated rows. Export the table as plain Parquet. If rows were only ever added, read its files with a glob such as "**/*.parquet".`,
    );
  }
  const isOutput = relativePaths.includes('report.json') && relativePaths.includes('report.html');
  const wanted = relativePaths.filter((path) => !isHiddenPath(path) && (!isOutput || path.startsWith('data/')));
  return inNaturalOrder(wanted, (path) => path);
}
