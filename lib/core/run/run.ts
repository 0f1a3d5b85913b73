import { connectorFor, type Dataset, openDataset } from '../dataset';
import { UserError } from '../errors';
import { requireKey } from '../mask/masker';
import type { RunReport } from '../report/run-report';
import { writeReports } from '../report/write-reports';
import type { Session } from '../session';
import type { Job } from '../session/job';
import type { Pipeline } from '../spec/pipeline';
import { FolderTarget } from '../write/folder-target';
import { reportRun } from './receipts';
import { washSlice } from './wash';

/** A whole run on this machine, as one slice. It publishes everything or nothing. */
export async function runPipeline(
  session: Session,
  inputs: readonly string[],
  out: string,
  pipeline: Pipeline,
): Promise<RunReport> {
  requireKey(pipeline.privacy, session.key);
  const connector = connectorFor(session, out, 'run');
  if (connector) return connector.run(session, { inputs, out, pipeline });
  refuseAppend(pipeline);
  return publishToFolder(session, { inputs, out, pipeline }, (dataset, staging) =>
    washInto(session, dataset, pipeline, staging),
  );
}

/** Opens the inputs, has `write` fill a private folder, and then publishes that with its report, or nothing. */
export async function publishToFolder(
  session: Session,
  { inputs, out, pipeline }: Job,
  write: (dataset: Dataset, staging: string) => Promise<RunReport>,
): Promise<RunReport> {
  const target = new FolderTarget(out);
  try {
    const dataset = await openDataset(session, inputs, pipeline);
    target.protect(dataset.files.map((file) => file.path));
    const report = await write(dataset, target.staging);
    await writeReports(target.staging, report);
    session.engine.signal?.throwIfAborted();
    await target.publish(report);
    return report;
  } finally {
    await target.close();
  }
}

/** Writes `data/` and `quarantine/` below a private folder. */
export async function washInto(
  session: Session,
  dataset: Dataset,
  pipeline: Pipeline,
  staging: string,
): Promise<RunReport> {
  return reportRun(dataset, [await washSlice(session, dataset.slice, dataset, pipeline, { staging, slice: 0 })]);
}

/** For an output that a run can only replace. */
export function refuseAppend({ output }: Pipeline): void {
  if (output.mode !== 'append') return;
  throw new UserError('output.mode (--append) is for a database table. A run replaces the files of an earlier one.');
}
