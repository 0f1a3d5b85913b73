import type { RunReport } from '../core/report/run-report';
import type { Pipeline } from '../core/spec/pipeline';

/** Below an output prefix. Athena and lakewash's own reading pass over it. */
export const HOME = '_lakewash/';
export const MANIFEST = `${HOME}manifest.json`;
/** In the order of upload, so that `report.json` never lists files that a later failure removes. */
export const REPORTS = ['report.html', 'report.json'];

/** A prefix that was found fit to write. */
export interface S3Output {
  /** The job's, as this output needs it run. */
  readonly pipeline: Pipeline;
  /** Whether publishing deletes the object with this URL. */
  replaces(url: string): boolean;
  /** Gives the report with the files' final names. `signal` stops it until the data is up. */
  publish(staging: string, report: RunReport, signal?: AbortSignal): Promise<RunReport>;
}
