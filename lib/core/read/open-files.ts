import { statSync } from 'node:fs';
import type { Engine } from '../engine/engine';
import { UserError } from '../errors';
import { findLayout } from './csv/layout';
import { CsvReader } from './csv/read-csv';
import { formatOf, formatOfSlice } from './format';
import { Intake } from './intake';
import type { InputFile, OpenFiles, ReadOptions } from './model';
import type { Format } from './names';
import { readParquet } from './parquet/read-parquet';
import { relationOver } from './parts';
import { type SourceSpec, settingsFor } from './spec';
import { TextFile } from './text/text-file';

/** Surveys files as one dataset, with columns matched by name. */
export async function openFiles(engine: Engine, files: readonly InputFile[], options: ReadOptions): Promise<OpenFiles> {
  const declared = files.flatMap((file) => file.source?.missingValues ?? []);
  const missingValues = [...new Set([...(options.source.missingValues ?? []), ...declared])];
  const intake = new Intake(engine, { ...options, source: { ...options.source, missingValues } });
  try {
    await readAll(intake, files, options.onProgress);
  } finally {
    intake.close();
  }
  const { rows, rejected, rejectedFile, parts } = intake;
  const isSlice = files.some((file) => file.slice);
  if (intake.columns.length === 0 && !isSlice) {
    const subject = files.length === 1 ? `${files[0]!.name} is empty: it has` : 'The input files are empty: they have';
    throw new UserError(
      `${subject} no header and no ${rejected > 0 ? 'good ' : ''}rows. Check the export that made it.`,
    );
  }
  const columns = intake.columns.map(({ slot: _slot, required: _required, ...column }) => column);
  return {
    survey: { rows, rejected, columns, notes: intake.notes.all, partial: isSlice || intake.room === 0 },
    rejectedFile,
    relation: async (schema) => relationOver(engine, parts, columns, schema, missingValues),
  };
}

async function readAll(
  intake: Intake,
  files: readonly InputFile[],
  onProgress?: ReadOptions['onProgress'],
): Promise<void> {
  const sizes = files.map(({ path }) => (onProgress && statSync(path, { throwIfNoEntry: false })?.size) || 1);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  let done = 0;
  // Neighbouring Parquet files are surveyed together.
  const parquet: InputFile[] = [];
  const readWaiting = async () => {
    if (parquet.length > 0) await readParquet(intake, parquet.splice(0));
  };
  for (const [at, file] of files.entries()) {
    intake.onPause = (bytes) => onProgress?.((done + Math.min(bytes, sizes[at]!)) / total);
    const source = settingsFor(file.source, intake.options.source);
    const text = TextFile.open(file, intake.engine.scratch, source.encoding);
    try {
      const format =
        text.storedBytes === 0 ? undefined : file.slice ? formatOfSlice(file.slice) : await formatOf(text, source);
      if (format === 'parquet') parquet.push(file);
      else {
        await readWaiting();
        if (intake.room === 0 && intake.columns.length > 0) return;
        const hadContent = format && (await readFile(intake, file, text, format, source));
        if (!hadContent) intake.notes.add('emptyFile', () => ({ file: file.name }));
      }
    } finally {
      await text.close();
    }
    done += sizes[at]!;
  }
  await readWaiting();
}

/** False when the file holds nothing. */
async function readFile(
  intake: Intake,
  file: InputFile,
  text: TextFile,
  format: Exclude<Format, 'parquet'> | 'zip',
  source: SourceSpec,
): Promise<boolean> {
  if (format === 'zip') {
    const members = await (await import('./zip')).unzipped(intake.engine, file);
    await readAll(intake, members);
    return members.length > 0;
  }
  if (format === 'json' || format === 'jsonl')
    return (await import('./json/read-json')).readJson(intake, file, text, { ...source, format });
  if (format === 'xlsx') return (await import('./excel/read-excel')).readExcel(intake, file, source);
  if (format === 'avro') {
    await (await import('./avro/read-avro')).readAvro(intake, file, text);
    return true;
  }
  const { holdsPersonalData } = intake.options;
  const layout =
    (file.slice?.kind === 'text' && file.slice.layout) || (await findLayout(text, { source, holdsPersonalData }));
  if (layout) await new CsvReader(intake, file, text, layout).read();
  return layout !== undefined;
}
