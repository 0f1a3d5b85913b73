import { UserError } from '../errors';
import type { SlicePlace } from './model';
import { ARCHIVE_EXTENSION, type Format, formatOfName, unreadableFormat } from './names';
import type { SourceSpec } from './spec';
import { byteOrderMarkLength } from './text/lines';
import type { TextFile } from './text/text-file';
import { compressionOf } from './text/unpack';

/** How files start, in Latin-1, with the extension that they usually have. */
const SIGNATURES: readonly [start: string, extension: string][] = [
  ['PAR1\x15', 'parquet'],
  ['Obj\x01', 'avro'],
  ['PK\x03\x04', 'xlsx'],
  ['\xd0\xcf\x11\xe0', 'xls'],
  ['ORC\n', 'orc'],
  ['ORC\x11', 'orc'],
  ['%PDF-', 'pdf'],
  ['\xfd7zXZ', 'xz'],
  ['SQLite format 3', 'sqlite'],
  ['ARROW1\0', 'arrow'],
  ['\x89PNG', 'png'],
  ['\xff\xd8\xff', 'jpeg'],
  ['<?xml', 'xml'],
  ['<!doctype', 'html'],
  ['<html', 'html'],
  ['<table', 'html'],
  ['MIME-Version:', 'mhtml'],
];
const SNIFFED_BYTES = 256;

const isBinary = (format?: string): format is 'parquet' | 'avro' | 'xlsx' =>
  format === 'parquet' || format === 'avro' || format === 'xlsx';

function signatureOf(bytes: Buffer): string | undefined {
  const start = bytes
    .toString('latin1', byteOrderMarkLength(bytes))
    .replace(/^\s*<.*/s, (tag) => tag.trim().toLowerCase());
  return SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
}

/** The setting decides, then the file's signature, then its name. Text without a telling name is JSON or CSV. */
export async function formatOf(text: TextFile, source: SourceSpec, slice?: SlicePlace): Promise<Format | 'archive'> {
  if (slice) return slice.kind === 'rows' ? 'parquet' : slice.layout ? 'csv' : 'jsonl';
  if (ARCHIVE_EXTENSION.test(text.name)) return 'archive';
  const named = source.format ?? formatOfName(text.name);
  const stored = signatureOf(text.magic);
  if (isBinary(stored)) return stored;
  if (stored === 'xls' && named === 'xlsx') {
    throw new UserError(`${text.name} has a password, or is an old .xls workbook. Save it as .xlsx with no password.`);
  }
  const buffer = Buffer.alloc(SNIFFED_BYTES);
  const head = stored ? text.magic : buffer.subarray(0, await text.read(buffer, 0));
  const signed = signatureOf(head);
  if (compressionOf(text.magic) && (isBinary(signed ?? named) || compressionOf(head))) {
    const inside = signed ?? compressionOf(head) ?? named;
    throw new UserError(`${text.name} is a compressed ${inside} file. Unpack it first; only text is read compressed.`);
  }
  // Text in a format that was named outright may start with a tag.
  if (signed && !(source.format && /ml$/.test(signed))) throw unreadableFormat(text.name, signed);
  if (isBinary(named)) return named;
  if (/^.?\0.\0/s.test(String(head))) throw text.invalidBytes(0);
  return named ?? (/^\ufeff?\s*(\{\s*["}]|\[\s*[{\]])/.test(String(head)) ? 'json' : 'csv');
}
