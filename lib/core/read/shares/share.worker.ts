import { parentPort, workerData } from 'node:worker_threads';
import { holdsPersonalData } from '../../detect';
import { type Gathered, Intake } from '../intake';
import { readFiles } from '../read-files';
import type { ShareJob } from './thread';

async function readShare({ files, source, scratchPrefix }: ShareJob): Promise<Gathered> {
  let scratchFiles = 0;
  const scratch = { file: (extension = '') => `${scratchPrefix}${scratchFiles++}${extension}` };
  // Bad rows are left to the main thread, which keeps the quarantine.
  const intake = new Intake({ scratch, threads: 1 }, { source: { ...source, badRows: 'fail' }, holdsPersonalData });
  await readFiles(intake, files, { readParquet: () => Promise.reject(new Error('Parquet needs the engine.')) });
  intake.close();
  return { rows: intake.rows, columns: intake.columns, parts: intake.parts, notes: intake.notes.all };
}

readShare(workerData).then(
  (gathered) => parentPort!.postMessage(gathered),
  () => parentPort!.postMessage(undefined),
);
