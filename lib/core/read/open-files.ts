import type { Engine } from '../engine/engine';
import { UserError } from '../errors';
import { Intake } from './intake';
import type { InputFile, OpenFiles, ReadOptions } from './model';
import { readParquet } from './parquet/read-parquet';
import { relationOver } from './parts';
import { readFiles } from './read-files';
import { planShares, type Share } from './shares/plan';
import { ShareThread } from './shares/thread';

/** Surveys files as one dataset, with columns matched by name. */
export async function openFiles(engine: Engine, files: readonly InputFile[], options: ReadOptions): Promise<OpenFiles> {
  const declared = files.flatMap((file) => file.source?.missingValues ?? []);
  const missingValues = [...new Set([...(options.source.missingValues ?? []), ...declared])];
  const intake = new Intake(engine, { ...options, source: { ...options.source, missingValues } });
  try {
    await readAll(intake, engine, files);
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
  checkHeadersAgree(intake);
  const columns = intake.columns.map(({ slot: _slot, required: _required, ...column }) => column);
  return {
    survey: { rows, rejected, columns, notes: intake.notes.all, partial: isSlice || intake.room === 0 },
    rejectedFile,
    relation: async (schema) => relationOver(engine, parts, columns, schema, missingValues),
  };
}

/** Beside a file without a header, a first row of text is as likely to be data. */
function checkHeadersAgree({ notes, columns }: Intake): void {
  const headless = notes.all.find(({ kind }) => kind === 'noHeader')?.places[0];
  if (!headless || columns.every(({ name, fromFolders }) => fromFolders || /^Column_\d+$/.test(name))) return;
  throw new UserError(
    `${headless.file} seems to have no header, unlike other files of the input. Pass --header or --no-header (source.header) if they are all alike, or read them apart.`,
  );
}

async function readAll(intake: Intake, engine: Engine, files: readonly InputFile[]): Promise<void> {
  const { onProgress } = intake.options;
  const [own, ...others] = await planShares(intake, files);
  const readHere = ({ files, sizes }: Share, report?: typeof onProgress) => {
    const total = sizes.reduce((sum, size) => sum + size, 1);
    let done = 0;
    return readFiles(intake, files, {
      readParquet: (parquet) => readParquet(intake, engine, parquet),
      onFile(at) {
        done += sizes[at - 1] ?? 0;
        intake.onPause = (bytes) => report?.((done + Math.min(bytes, sizes[at]!)) / total);
      },
    });
  };
  const threads = others.map((share) => new ShareThread(intake, share.files));
  try {
    await readHere(own!, onProgress);
    for (const [at, thread] of threads.entries()) {
      // Whatever stopped a thread, such as a bad row, is met again here and dealt with in its turn.
      const surveyed = await thread.result;
      engine.signal?.throwIfAborted();
      if (surveyed) intake.absorb(surveyed);
      else await readHere(others[at]!);
    }
  } finally {
    await Promise.all(threads.map((thread) => thread.stop()));
  }
}
