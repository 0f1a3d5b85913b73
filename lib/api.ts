// What `lakewash/core` exports: the engine with its connectors, and no CDK package.

import { connectors } from './connectors';
import { type Dataset, openDataset } from './core/dataset';
import { createDetector, findInText } from './core/detect';
import type { TextFinding } from './core/detect/detector';
import { UserError } from './core/errors';
import { profileDataset } from './core/profile';
import type { Profile } from './core/profile/model';
import type { RunReport } from './core/report/run-report';
import { checkRules, type RulesReport } from './core/rules';
import { printRules } from './core/rules/print';
import { suggestRules } from './core/rules/suggest';
import { type Preview, previewRows } from './core/run/preview';
import { runPipeline } from './core/run/run';
import { type ScanReport, scanColumns } from './core/run/scan';
import { type Progress, type Session, withSession } from './core/session';
import { alwaysClassified, loadPipeline, type Pipeline, type PipelineSpec, parsePipeline } from './core/spec/pipeline';
import type { Sample } from './core/table/sample';

export { UserError } from './core/errors';
export { steps } from './core/recipe/builder';
export type { PipelineSpec, Preview, Profile, Progress, RulesReport, RunReport, Sample, ScanReport, TextFinding };

/** Files, folders, globs or URLs, read as one dataset. */
export type Inputs = string | readonly string[];

export interface Options {
  /** The path of a pipeline file, or the same keys as an object. Default: find personal data and redact it. */
  readonly pipeline?: string | PipelineSpec;
  /** The masking key. Default: `LAKEWASH_KEY`. */
  readonly key?: string;
  /** Called as each stage starts and goes on, and last with the stage `done`. */
  readonly onProgress?: (progress: Progress) => void;
  /** Cancels the job, which then rejects with the signal's reason and publishes nothing. */
  readonly signal?: AbortSignal;
  /** Default: every core. */
  readonly threads?: number;
  /** Past this, the engine spills to disk. Default: 320 for each thread. */
  readonly memoryMb?: number;
}

/** Cleans, checks, masks and publishes. A failed rule resolves with status `FAILED`; bad input rejects with `UserError`. */
export async function run(inputs: Inputs, options: Options & { readonly out: string }): Promise<RunReport> {
  const pipeline = pipelineOf(options);
  return inSession(options, (session) => runPipeline(session, [inputs].flat(), options.out, pipeline));
}

/** Says what personal data each column holds. */
export function scan(inputs: Inputs, options: Options = {}): Promise<ScanReport> {
  return withDataset(inputs, options, scanColumns, alwaysClassified);
}

/** Gives some rows as a run would write them. Default: the first 20. */
export function preview(inputs: Inputs, options: Options & { readonly sample?: Sample } = {}): Promise<Preview> {
  const { sample = { kind: 'first', rows: 20 } } = options;
  return withDataset(inputs, options, (session, dataset, pipeline) => previewRows(session, dataset, pipeline, sample));
}

/** Describes every column, and points out what is wrong. Default: every row. */
export function profile(inputs: Inputs, options: Options & { readonly sample?: Sample } = {}): Promise<Profile> {
  return withDataset(
    inputs,
    options,
    (session, dataset, pipeline) => profileDataset(session, dataset, pipeline, options.sample),
    alwaysClassified,
  );
}

/** Checks the input, before any recipe, against the pipeline's `rules`. */
export function check(inputs: Inputs, options: Options): Promise<RulesReport> {
  return withDataset(
    inputs,
    options,
    async (session, { relation, files }, pipeline) => {
      if (!pipeline.rules) throw new UserError('The pipeline has no `rules` to check.');
      return checkRules(session, relation, pipeline, { files });
    },
    alwaysClassified,
  );
}

/** Proposes rules that hold on the input, as DQDL. */
export async function suggest(inputs: Inputs, options: Options = {}): Promise<string> {
  return printRules(
    await withDataset(
      inputs,
      options,
      (session, { relation }, pipeline) => suggestRules(session, relation, pipeline),
      alwaysClassified,
    ),
  );
}

/** Makes a function that finds personal data in one text. Make it once and call it often. */
export function textScanner(options: Pick<Options, 'pipeline'> = {}): (text: string) => TextFinding[] {
  const detector = createDetector(pipelineOf(options).privacy);
  return (text) => findInText(detector, text);
}

function pipelineOf({ pipeline }: Options): Pipeline {
  return typeof pipeline === 'string' ? loadPipeline(pipeline) : parsePipeline(pipeline);
}

async function inSession<T>(options: Options, work: (session: Session) => Promise<T>): Promise<T> {
  const result = await withSession({ ...options, connectors }, work);
  options.onProgress?.({ stage: 'done', done: 1 });
  return result;
}

async function withDataset<T>(
  inputs: Inputs,
  options: Options,
  use: (session: Session, dataset: Dataset, pipeline: Pipeline) => Promise<T>,
  adjust = (pipeline: Pipeline) => pipeline,
): Promise<T> {
  const pipeline = adjust(pipelineOf(options));
  return inSession(options, async (session) =>
    use(session, await openDataset(session, [inputs].flat(), pipeline), pipeline),
  );
}
