import { execFileSync } from 'node:child_process';
import { createWriteStream, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import avro from 'avsc';
import { strToU8, zipSync } from 'fflate';
import { literal } from '../../lib/core/engine/sql';
import { withSession } from '../../lib/core/session';
import { csvInput } from '.';

type Convert = (csv: string, path: string) => void | Promise<void>;

const copyAs =
  (options: string): Convert =>
  (csv, path) =>
    withSession({}, ({ engine }) =>
      engine.run(`COPY (FROM read_csv(${literal(csv)})) TO ${literal(path)} (${options})`),
    );

const textRows = (csv: string) =>
  withSession({}, ({ engine }) =>
    engine.tuples<string[]>(`FROM read_csv(${literal(csv)}, all_varchar = true, header = false)`),
  );

const toAvro: Convert = async (csv, path) => {
  const [header, ...rows] = await textRows(csv);
  const isNumber = rows[0]!.map((cell) => /^\d+$/.test(cell));
  const fields = header!.map((name, at) => ({ name, type: isNumber[at] ? 'long' : 'string' }));
  const records = rows.map((row) =>
    Object.fromEntries(header!.map((name, at) => [name, isNumber[at] ? Number(row[at]) : row[at]])),
  );
  await pipeline(
    Readable.from(records),
    new avro.streams.BlockEncoder({ type: 'record', name: 'Comment', fields }),
    createWriteStream(path),
  );
};

const toWorkbook: Convert = async (csv, path) => {
  const cell = (text: string) =>
    /^\d+$/.test(text) ? `<c><v>${text}</v></c>` : `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const rows = (await textRows(csv)).map((row, at) => `<row r="${at + 1}">${row.map(cell).join('')}</row>`);
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const link = (kind: string, target: string) =>
    `<Relationships><Relationship Id="r1" Type="${relations}/${kind}" Target="${target}"/></Relationships>`;
  const parts = {
    '_rels/.rels': link('officeDocument', 'xl/workbook.xml'),
    'xl/workbook.xml': `<workbook xmlns:r="${relations}"><sheets><sheet name="Comments" sheetId="1" r:id="r1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': link('worksheet', 'worksheets/sheet1.xml'),
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${rows.join('')}</sheetData></worksheet>`,
  };
  writeFileSync(
    path,
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), { level: 1 }),
  );
};

export const FORMATS: Readonly<Record<string, Convert>> = {
  'csv.gz': copyAs('FORMAT csv, COMPRESSION gzip'),
  'csv.bz2': (csv, path) =>
    writeFileSync(path, execFileSync('bzip2', { input: readFileSync(csv), maxBuffer: 2 ** 30 })),
  jsonl: copyAs('FORMAT json'),
  json: copyAs('FORMAT json, ARRAY true'),
  parquet: copyAs('FORMAT parquet'),
  avro: toAvro,
  xlsx: toWorkbook,
};

/** The rows of a comments CSV of `bytes`, in another format. */
export async function commentsAs(format: string, bytes: number): Promise<string> {
  const csv = csvInput('comments', bytes);
  const path = csv.replace(/csv$/, format);
  if (!existsSync(path)) {
    await FORMATS[format]!(csv, `${path}.draft`);
    renameSync(`${path}.draft`, path);
  }
  return path;
}
