import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { inParallel } from '../aws/batches';
import type { S3Folder } from '../aws/s3-folder';
import { UserError } from '../core/errors';
import type { RunReport } from '../core/report/run-report';
import { writeReports } from '../core/report/write-reports';
import type { Pipeline } from '../core/spec/pipeline';
import { FORMAT_VERSION, known, type Versioned } from '../lake/stored';
import { HOME, MANIFEST, REPORTS, type S3Output } from './s3-layout';

const UPLOADS_AT_ONCE = 4;

/** The objects that lakewash wrote, or began to write. No other is ever deleted. */
interface Manifest extends Versioned {
  /** The last run that began to write. */
  readonly run: string;
  readonly files: readonly string[];
}

const isReport = (name: string) => REPORTS.includes(name);

/**
 * Plain files, laid out as in a local folder. A lone data file replaces the last run's in one step. Several get names of
 * their own, and the last run's go once all are up.
 */
export async function prefixOutput(root: S3Folder, pipeline: Pipeline): Promise<S3Output> {
  const stored = await root.readTagged<Manifest>(MANIFEST);
  const earlier = new Set(known(stored?.value)?.files);
  if (await root.head(`${HOME}table.json`)) {
    throw new UserError(`${root.url} holds a catalog table's files. Give that --table, or choose another --out.`);
  }
  if (!pipeline.output.overwrite && !earlier.has('report.json') && (await root.head('report.json'))) {
    throw new UserError(
      `${root.url}report.json was not written by lakewash. Choose another --out, or add --overwrite.`,
    );
  }

  /** The run's only data file, with the tag of the one that it overwrites, unless someone else's has that name. */
  async function loneFile({ files: [name, ...others] }: RunReport) {
    if (name === undefined || others.length > 0) return undefined;
    const present = await root.head(name);
    return present && !earlier.has(name) ? undefined : { name, etag: present?.etag };
  }

  async function publish(staging: string, staged: RunReport, signal?: AbortSignal): Promise<RunReport> {
    const run = randomBytes(4).toString('hex');
    const passed = staged.status === 'SUCCEEDED';
    const lone = passed ? await loneFile(staged) : undefined;
    const keepsName = (file: string) => isReport(file) || file === lone?.name;
    const nameOf = (file: string) => (keepsName(file) ? file : file.replace(/(\.[^/.]+)*$/, `-${run}$&`));
    const report = { ...staged, files: staged.files.map(nameOf) };
    await writeReports(staging, report);
    const files = (await glob('**', { cwd: staging, dot: true })).filter((file) => passed || isReport(file));
    const written = files.map(nameOf);
    const manifest = (names: string[]): Manifest => ({ version: FORMAT_VERSION, run, files: [...new Set(names)] });

    const overtaken = new UserError(`Another run has written to ${root.url} meanwhile. Run the job again.`);
    if (!(await root.writeIf(MANIFEST, manifest([...earlier, ...written]), stored?.etag))) throw overtaken;
    const renamed = files.filter((file) => !keepsName(file));
    try {
      await inParallel(renamed, (file) => root.upload(nameOf(file), join(staging, file), signal), UPLOADS_AT_ONCE);
      if ((await root.read<Manifest>(MANIFEST))?.run !== run) throw overtaken;
      if (lone && !(await root.uploadIf(lone.name, join(staging, lone.name), lone.etag, signal))) throw overtaken;
      for (const file of REPORTS) await root.upload(file, join(staging, file));
    } catch (error) {
      await root.remove(renamed.map(nameOf));
      throw error;
    }
    if (passed) {
      await root.remove([...earlier].filter((name) => !written.includes(name)));
      const current = (await root.readTagged<Manifest>(MANIFEST))!;
      if (current.value.run === run) await root.writeIf(MANIFEST, manifest(written), current.etag);
    }
    return report;
  }
  return { pipeline, replaces: (url) => url.startsWith(root.url) && earlier.has(url.slice(root.url.length)), publish };
}
