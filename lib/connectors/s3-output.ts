import { mkdir } from 'node:fs/promises';
import { explained } from '../aws/explained';
import type { S3Folder } from '../aws/s3-folder';
import { openDataset } from '../core/dataset';
import { UserError } from '../core/errors';
import type { RunReport } from '../core/report/run-report';
import { refuseAppend, washInto } from '../core/run/run';
import type { Session } from '../core/session';
import type { Job } from '../core/session/job';
import type { Pipeline } from '../core/spec/pipeline';
import { requireBucket, s3Folders } from './fetch-objects';
import type { S3Output } from './s3-layout';
import { prefixOutput } from './s3-prefix';

export async function runIntoS3(session: Session, { inputs, out, pipeline }: Job): Promise<RunReport> {
  refuseAppend(pipeline);
  requireBucket(out);
  const output = await explained(out, () => outputAt(s3Folders()(out.replace(/\/?$/, '/')), pipeline));
  const dataset = await openDataset(session, inputs, pipeline);
  const input = dataset.files.find(({ name }) => output.replaces(name));
  if (input) {
    throw new UserError(
      `${input.name} is both an input and earlier output that this run would replace. Choose another --out.`,
    );
  }
  const staging = session.engine.scratch.file();
  await mkdir(staging);
  const report = await washInto(session, dataset, output.pipeline, staging);
  const { signal } = session.engine;
  signal?.throwIfAborted();
  return explained(out, () => output.publish(staging, report, signal));
}

async function outputAt(root: S3Folder, pipeline: Pipeline): Promise<S3Output> {
  const isTable = pipeline.output.table !== undefined && pipeline.output.data !== false;
  return isTable ? (await import('./s3-table')).tableOutput(root, pipeline) : prefixOutput(root, pipeline);
}
