import type { InputFile } from '../read/model';
import type { RunReport } from '../report/run-report';
import type { Pipeline } from '../spec/pipeline';
import type { Session } from './index';

/** What a run is asked to do. */
export interface Job {
  readonly inputs: readonly string[];
  readonly out: string;
  readonly pipeline: Pipeline;
}

/** A place that takes a run's files. Nothing is visible there before `publish`. */
export interface Target {
  /** A private local folder. The run writes `data/`, `quarantine/` and its reports into it. */
  readonly staging: string;
  /** Makes the staged output visible, all at once. A failed run's report is kept, and its data is not. */
  publish(report: RunReport): Promise<void>;
  /** Called last, after success or failure. */
  close(): Promise<void>;
}

/** Reads or writes the URLs of some schemes, such as `s3://`. */
export interface Connector {
  readonly schemes: readonly string[];
  /** Copies an input into the engine's scratch folder. With `firstRows`, it may leave out the rows after those. */
  fetch?(session: Session, url: string, pipeline: Pipeline, firstRows?: number): Promise<InputFile[]>;
  /** Does a whole run whose output is one of these URLs. */
  run?(session: Session, job: Job): Promise<RunReport>;
}
