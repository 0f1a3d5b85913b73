import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../core/errors';
import { listFiles } from '../core/read';
import type { RunReport } from '../core/report/run-report';
import { writeReports } from '../core/report/write-reports';
import type { Session } from '../core/session';
import type { Job } from '../core/session/job';
import { type Pipeline, schemeOf } from '../core/spec/pipeline';
import { FolderTarget } from '../core/write/folder-target';
import { type Address, isDatabaseUrl, parseAddress } from './address';
import { copyDatabase } from './copy-database';
import { copyTable } from './copy-table';

/** A run whose output is a database. Its reports and quarantine go to `output.reportFolder`, if that is set. */
export async function runIntoDatabase(session: Session, job: Job): Promise<RunReport> {
  const target = parseAddress(job.out);
  const folder = reportFolderOf(job.pipeline);
  try {
    folder?.protect(await localFiles(job.inputs));
    const staging = folder?.staging ?? session.engine.scratch.file();
    await mkdir(staging, { recursive: true });
    const report = await copy(session, job, target, staging);
    await rm(join(staging, 'data'), { recursive: true, force: true });
    if (folder) await writeReports(staging, report);
    await folder?.publish(report);
    return report;
  } finally {
    await folder?.close();
  }
}

function reportFolderOf({ source, rules, output: { reportFolder } }: Pipeline): FolderTarget | undefined {
  if (reportFolder === undefined) {
    const listed = rules?.rulesets.flatMap((ruleset) => ruleset.rules) ?? [];
    if (source.badRows === 'quarantine' || listed.some((rule) => rule.onFailure === 'quarantine' && !rule.disabled))
      throw new UserError('Rows that are set aside need a place. Set output.reportFolder (--report-folder).');
    return undefined;
  }
  // Publishing would take it for an earlier run's, and remove it.
  if (existsSync(join(reportFolder, 'data')))
    throw new UserError(`${reportFolder} holds a data folder. Give the reports a folder of their own.`);
  return new FolderTarget(reportFolder);
}

async function localFiles(inputs: readonly string[]): Promise<string[]> {
  const found = await Promise.all(inputs.filter((input) => !schemeOf(input)).map((input) => listFiles(input)));
  return found.flat().map(({ path }) => path);
}

function copy(session: Session, job: Job, target: Address, staging: string): Promise<RunReport> {
  if (target.table) return copyTable(session, job, target, staging);
  const [input, ...others] = job.inputs;
  const source = input && others.length === 0 && isDatabaseUrl(input) ? parseAddress(input) : undefined;
  if (!source || source.table)
    throw new UserError(`${target.label}: add /TABLE to the URL, to say which table to write.`);
  return copyDatabase(session, source, target, job.pipeline);
}
