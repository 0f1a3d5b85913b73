import { UserError } from '../errors';
import type { SlicePlace } from './model';
import { type Format, formatOfName, isArchiveName, unreadableFormat } from './names';
import type { SourceSpec } from './spec';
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
  ['<!DOCTYPE', 'html'],
  ['<!doctype', 'html'],
  ['<html', 'html'],
];
const BINARY_FORMATS: readonly string[] = ['parquet', 'avro', 'xlsx'];
const SNIFFED_BYTES = 256;

/** The setting decides, then the file's signature, then its name. Text without a telling name is JSON or CSV. */
export async function formatOf(text: TextFile, source: SourceSpec, slice?: SlicePlace): Promise<Format | 'zip'> {
  if (slice) return slice.kind === 'rows' ? 'parquet' : slice.layout ? 'csv' : 'jsonl';
  if (isArchiveName(text.name)) return 'zip';
  const named = source.format ?? formatOfName(text.name);
  const start = text.magic.toString('latin1');
  const signed = SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
  if (signed === 'xls' && named === 'xlsx') {
    throw new UserError(`${text.name} has a password, or is an old .xls workbook. Save it as .xlsx with no password.`);
  }
  if (signed && BINARY_FORMATS.includes(signed)) return signed as Format;
  if (signed && !(source.format && start.startsWith('<'))) throw unreadableFormat(text.name, signed);
  if (named && BINARY_FORMATS.includes(named)) {
    if (!compressionOf(text.magic)) return named;
    throw new UserError(
      `${text.name} is a compressed ${named} file. Unpack it first; only text formats are read compressed.`,
    );
  }
  const buffer = Buffer.alloc(SNIFFED_BYTES);
  const head = buffer.toString('utf8', 0, await text.read(buffer, 0));
  if (/^.?\0.\0/s.test(head)) throw text.invalidBytes(0);
  return named ?? (/^\ufeff?\s*(\{\s*["}]|\[\s*[{\]])/.test(head) ? 'json' : 'csv');
}
