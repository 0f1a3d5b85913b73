// What `lakewash/core` exports: the engine with its connectors, and no CDK package.

import * as z from 'zod';
import { connectors } from './connectors';
import { openDataset } from './core/dataset';
import { createDetector, findInText, type TextFinding } from './core/detect';
import { UserError } from './core/errors';
import { profileDataset } from './core/profile';
import type { Profile } from './core/profile/model';
import type { RunReport } from './core/report/run-report';
import { checkRules, type RulesReport } from './core/rules';
import { printRules } from './core/rules/print';
import { suggestRules } from './core/rules/suggest';
import { openCleaned } from './core/run/cleaned';
import { type Preview, previewRows } from './core/run/preview';
import { runPipeline } from './core/run/run';
import { type ScanReport, scanColumns } from './core/run/scan';
import { type Progress, type Session, withSession } from './core/session';
import { alwaysClassified, loadPipeline, type Pipeline, type PipelineSpec, parsePipeline } from './core/spec/pipeline';
import { validate } from './core/spec/validate';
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

interface SampleOptions extends Options {
  readonly sample?: Sample;
}

/** Types do not guard plain JavaScript, where `rules` or `privacy` beside `pipeline` would be passed over. */
const optionsSchema = z
  .strictObject({
    pipeline: z.unknown(),
    out: z.string(),
    sample: z.strictObject({
      kind: z.enum(['first', 'last', 'random']),
      rows: z.int().min(1),
      seed: z.int().min(0).optional(),
    }),
    key: z.string(),
    onProgress: z.function(),
    signal: z.unknown(),
    threads: z.int().min(1),
    memoryMb: z.int().min(1),
  })
  .partial();

/** Cleans, checks, masks and publishes. A failed rule resolves with status `FAILED`; bad input rejects with `UserError`. */
export function run(inputs: Inputs, options: Options & { readonly out: string }): Promise<RunReport> {
  return inSession(inputs, options, (session, list, pipeline) => {
    if (!options?.out) throw new UserError('Give `out`: a folder, or an s3://, mysql:// or postgres:// URL.');
    return runPipeline(session, list, options.out, pipeline);
  });
}

/** Says what personal data each column holds. */
export function scan(inputs: Inputs, options: Options = {}): Promise<ScanReport> {
  return inSession(inputs, options, async (session, list, given) => {
    const pipeline = alwaysClassified(given);
    return scanColumns(session, await openDataset(session, list, pipeline), pipeline);
  });
}

/** Gives some rows as a run would write them. Default: the first 20. */
export function preview(inputs: Inputs, options: SampleOptions = {}): Promise<Preview> {
  return inSession(inputs, options, async (session, list, pipeline) => {
    const { sample = { kind: 'first', rows: 20 } } = options;
    return previewRows(session, await openDataset(session, list, pipeline), pipeline, sample);
  });
}

/** Describes every column of the input, and points out what is wrong. Default: every row. */
export function profile(inputs: Inputs, options: SampleOptions = {}): Promise<Profile> {
  return inSession(inputs, options, async (session, list, given) => {
    const pipeline = alwaysClassified(given);
    return profileDataset(session, await openDataset(session, list, pipeline), pipeline, options.sample);
  });
}

/** Judges the pipeline's `rules` as a run would: after its recipe. */
export function check(inputs: Inputs, options: Options): Promise<RulesReport> {
  return inSession(inputs, options, async (session, list, given) => {
    if (!given.rules) throw new UserError('The pipeline has no `rules` to check.');
    const { dataset, relation, pipeline } = await openCleaned(session, list, given);
    return checkRules(session, relation, pipeline, { files: dataset.files });
  });
}

/** Proposes rules that hold after the pipeline's recipe, as DQDL. */
export function suggest(inputs: Inputs, options: Options = {}): Promise<string> {
  return inSession(inputs, options, async (session, list, given) => {
    const { relation, pipeline } = await openCleaned(session, list, given);
    return printRules(await suggestRules(session, relation, pipeline));
  });
}

/** Makes a function that finds personal data in one text. Make it once and call it often. */
export function textScanner(options: Pick<Options, 'pipeline'> = {}): (text: string) => TextFinding[] {
  const detector = createDetector(checkedPipeline(options).privacy);
  return (text) => findInText(detector, text);
}

function checkedPipeline(options: Options): Pipeline {
  validate(optionsSchema, options, 'options');
  const { pipeline } = options;
  return typeof pipeline === 'string' ? loadPipeline(pipeline) : parsePipeline(pipeline);
}

async function inSession<T>(
  inputs: Inputs,
  options: Options = {},
  work: (session: Session, inputs: string[], pipeline: Pipeline) => Promise<T>,
): Promise<T> {
  const pipeline = checkedPipeline(options);
  const list = validate(z.array(z.string()), [inputs].flat(), 'inputs');
  const result = await withSession({ ...options, connectors }, (session) => work(session, list, pipeline));
  options.onProgress?.({ stage: 'done', done: 1 });
  return result;
}
