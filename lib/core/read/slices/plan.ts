import type { Engine } from '../../engine/engine';
import { pathLiteral } from '../../engine/sql';
import { findLayout } from '../csv/layout';
import { damagedFile, reportingAs } from '../faults';
import { formatOf } from '../format';
import { dataKeyTest } from '../json/keys';
import { isJsonLines } from '../json/reader';
import { findWrappedRows } from '../json/wrapper';
import { MB } from '../limits';
import type { ReadOptions } from '../model';
import { settingsFor } from '../spec';
import { encodingOf } from '../text/decode';
import { MAGIC_BYTES, TextFile } from '../text/text-file';
import { compressionOf } from '../text/unpack';
import { fetchSlice } from './fetch';
import type { CutPlan, RemoteFile, Slice } from './model';

interface CutOptions extends Pick<ReadOptions, 'source' | 'holdsPersonalData'> {
  /** About how many stored bytes a slice should hold. */
  readonly sliceBytes: number;
}

/** In these, a byte that looks like a quote, a delimiter or a line break always is one. */
const SPLITTABLE_ENCODING = /^(utf-8|windows-|iso-8859-|koi8-|ibm866|macintosh|x-mac-)/;
const PARQUET_MARK_BYTES = 4;

/** Decides how a file is cut, from its head or its footer alone. */
export async function planCuts(engine: Engine, file: RemoteFile, options: CutOptions): Promise<CutPlan> {
  const { size } = file;
  const { sliceBytes, holdsPersonalData } = options;
  if (size <= sliceBytes) return whole(file);
  const source = settingsFor(file.source, options.source);
  const magic = await file.read(0, Math.min(size, MAGIC_BYTES));
  if (compressionOf(magic)) return whole(file, 'it is compressed');
  const encoding = encodingOf(magic, source.encoding);
  const text = TextFile.ofChunks(
    { name: file.name, storedBytes: size, magic },
    chunksOf(file),
    engine.scratch,
    encoding,
  );
  try {
    const format = await formatOf(text, source);
    if (format === 'parquet') return await planRowGroups(engine, file, sliceBytes);
    if (format === 'xlsx' || format === 'avro')
      return whole(file, format === 'avro' ? 'it is Avro' : 'it is a workbook');
    if (format === 'archive') return whole(file, 'it is an archive');
    if (!SPLITTABLE_ENCODING.test(encoding)) return whole(file, `it is in ${encoding}`);
    const plan = { kind: 'probe', ranges: Math.ceil(size / sliceBytes), sliceBytes, size, encoding } as const;
    if (format === 'json' || format === 'jsonl') {
      const listAt = await findWrappedRows(text, { ...source, format }, dataKeyTest(options));
      return listAt === undefined && (await isJsonLines(text))
        ? { ...plan, dataStart: 0 }
        : whole(file, 'its JSON is not one object to a line');
    }
    const layout = await findLayout(text, { source, holdsPersonalData });
    if (!layout) return whole(file);
    if (encoding === 'utf-8') return { ...plan, layout, dataStart: layout.dataStart };
    if (/[^\0-~]/.test(layout.dialect.delimiter)) return whole(file, 'its delimiter is not ASCII');
    // Each character of the head was one stored byte.
    const head = Buffer.alloc(layout.dataStart);
    await text.read(head, 0);
    return { ...plan, layout, dataStart: head.toString().length };
  } finally {
    await text.close();
  }
}

function whole({ size }: RemoteFile, unsplittable?: string): CutPlan {
  return { kind: 'ready', slices: [{ ranges: [{ start: 0, end: size }] }], unsplittable };
}

async function* chunksOf(file: RemoteFile): AsyncGenerator<Buffer> {
  for (let start = 0; start < file.size; start += MB / 2) yield file.read(start, Math.min(file.size, start + MB / 2));
}

async function planRowGroups(engine: Engine, file: RemoteFile, sliceBytes: number): Promise<CutPlan> {
  const { size } = file;
  const damaged = damagedFile(file.name, 'Parquet');
  const ending = await file.read(Math.max(0, size - 2 * PARQUET_MARK_BYTES), size);
  if (ending.toString('latin1', PARQUET_MARK_BYTES) !== 'PAR1') throw damaged;
  const mark = { start: 0, end: PARQUET_MARK_BYTES };
  const footer = { start: size - ending.length - ending.readUInt32LE(), end: size };
  if (footer.start < mark.end) throw damaged;
  const { path } = await fetchSlice(engine.scratch, file, { ranges: [mark, footer] });
  const firstPage = 'least(nullif(dictionary_page_offset, 0), nullif(data_page_offset, 0))';
  const listed = await reportingAs(damaged, () =>
    engine.tuples<[number, number, number, boolean]>(
      `SELECT min(${firstPage})::DOUBLE, max(${firstPage} + total_compressed_size)::DOUBLE, max(row_group_num_rows)::DOUBLE,
         bool_or(lower(path_in_schema) = 'file_row_number')
       FROM parquet_metadata(${pathLiteral(path)}) WHERE row_group_num_rows > 0 GROUP BY row_group_id ORDER BY row_group_id`,
    ),
  );
  if (listed.length < 2) return whole(file, 'it has one row group');
  if (listed.some(([, , , hidesRowNumber]) => hidesRowNumber))
    return whole(file, 'it has a column called file_row_number');
  if (listed.some(([start], at) => at > 0 && start < listed[at - 1]![0]))
    return whole(file, 'its row groups are out of order');

  // Indexes and Bloom filters lie after their row group or after the last, and the engine may consult them.
  const tail = { start: listed.at(-1)![1], end: size };
  const slices: Slice[] = [];
  let [first, firstRow, rows] = [0, 0, 0];
  for (const [at, group] of listed.entries()) {
    rows += group[2];
    const [start, next] = [listed[first]![0], listed[at + 1]];
    if (next && next[1] - start <= sliceBytes) continue;
    slices.push({
      ranges: [mark, { start, end: next?.[0] ?? tail.start }, tail],
      place: { kind: 'rows', firstRow, rows },
    });
    [first, firstRow, rows] = [at + 1, firstRow + rows, 0];
  }
  return { kind: 'ready', slices };
}
