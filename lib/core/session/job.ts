import type { RunReport } from '../report/run-report';
import type { Pipeline } from '../spec/pipeline';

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
