import { filesInArchive } from './archive';
import { CsvReader } from './csv/read-csv';
import { formatOf } from './format';
import type { Intake } from './intake';
import type { InputFile } from './model';
import type { Format } from './names';
import { type SourceSpec, settingsFor } from './spec';
import { TextFile } from './text/text-file';

export interface Host {
  /** Surveys neighbouring Parquet files together. It needs the engine, which other threads lack. */
  readParquet(files: readonly InputFile[]): Promise<void>;
  /** Told each file's place in the list as it is begun. */
  onFile?(at: number): void;
}

/** Gives each file to the reader of its format. */
export async function readFiles(intake: Intake, files: readonly InputFile[], host: Host): Promise<void> {
  const parquet: InputFile[] = [];
  const readWaiting = async () => {
    if (parquet.length > 0) await host.readParquet(parquet.splice(0));
  };
  for (const [at, file] of files.entries()) {
    host.onFile?.(at);
    const source = settingsFor(file.source, intake.options.source);
    const text = TextFile.open(file, intake.engine.scratch, source.encoding);
    try {
      const format = text.storedBytes === 0 ? undefined : await formatOf(text, source, file.slice);
      if (format === 'parquet') parquet.push(file);
      else {
        await readWaiting();
        if (intake.room === 0 && intake.columns.length > 0) return;
        const hadContent =
          format === 'archive'
            ? await readArchive(intake, file, text.magic, host)
            : format && (await readFile(intake, file, text, format, source));
        if (!hadContent) intake.notes.add('emptyFile', () => ({ file: file.name }));
      }
    } finally {
      await text.close();
    }
  }
  await readWaiting();
}

async function readArchive(intake: Intake, archive: InputFile, magic: Buffer, { readParquet }: Host): Promise<boolean> {
  const members = await filesInArchive(intake.engine, archive, magic);
  await readFiles(intake, members, { readParquet });
  return members.length > 0;
}

/** False when the file holds nothing. */
async function readFile(
  intake: Intake,
  file: InputFile,
  text: TextFile,
  format: Exclude<Format, 'parquet'>,
  source: SourceSpec,
): Promise<boolean> {
  if (format === 'json' || format === 'jsonl')
    return (await import('./json/read-json')).readJson(intake, file, text, { ...source, format });
  if (format === 'xlsx') return (await import('./excel/read-excel')).readExcel(intake, file, source);
  if (format === 'avro') {
    await (await import('./avro/read-avro')).readAvro(intake, file);
    return true;
  }
  const layout = await intake.layouts.of(file, text, source);
  if (layout) await new CsvReader(intake, file, text, layout).read();
  return layout !== undefined;
}
