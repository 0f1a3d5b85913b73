import { Engine, type EngineOptions } from '../engine/engine';
import type { InputFile } from '../read/model';
import type { RunReport } from '../report/run-report';
import type { Pipeline } from '../spec/pipeline';
import type { Job } from './job';

export interface Progress {
  /** What is being done, such as `reading` or `washing`. */
  readonly stage: string;
  /** The share of that stage done, from 0 to 1. */
  readonly done: number;
}

export interface SessionOptions extends EngineOptions {
  /** The masking key: any text of 32 characters or more. Default: `LAKEWASH_KEY`. */
  readonly key?: string;
  readonly onProgress?: (progress: Progress) => void;
  /** Readers and writers for URLs such as `s3://`. Without one, only local paths work. */
  readonly connectors?: readonly Connector[];
}

/** What every stage works with. */
export interface Session {
  readonly engine: Engine;
  readonly key?: string;
  readonly connectors: readonly Connector[];
  /** Starts a stage. Gives a listener for its progress, or nothing when nobody is watching. */
  progress(stage: string): ((done: number) => void) | undefined;
}

/** Reads or writes the URLs of some schemes, such as `s3://`. */
export interface Connector {
  readonly schemes: readonly string[];
  /** Copies an input into the engine's scratch folder. With `firstRows`, it may leave out the rows after those. */
  fetch?(session: Session, url: string, pipeline: Pipeline, firstRows?: number): Promise<InputFile[]>;
  /** Does a whole run whose output is one of these URLs. */
  run?(session: Session, job: Job): Promise<RunReport>;
}

/** The caller closes `engine`. */
export async function openSession(options: SessionOptions = {}): Promise<Session> {
  const { onProgress, connectors = [], key = process.env.LAKEWASH_KEY || undefined } = options;
  let current: string;
  return {
    engine: await Engine.open(options),
    key,
    connectors,
    progress(stage) {
      if (stage !== current) onProgress?.({ stage, done: 0 });
      current = stage;
      return onProgress && ((done) => onProgress({ stage, done }));
    },
  };
}

/** Runs work in a session whose working files are removed afterwards, after a failure too. */
export async function withSession<T>(options: SessionOptions, work: (session: Session) => Promise<T>): Promise<T> {
  const session = await openSession(options);
  try {
    return await work(session);
  } finally {
    session.engine.close();
  }
}
