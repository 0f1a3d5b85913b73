import { createHash, randomBytes } from 'node:crypto';
import { basename, relative, resolve, sep } from 'node:path';
import { builtInTypes } from '../../core/detect/spec';
import { UserError } from '../../core/errors';
import { requireKey } from '../../core/mask/masker';
import type { Profile } from '../../core/profile/model';
import type { SourceSpec } from '../../core/read/spec';
import { describeStep } from '../../core/recipe/describe';
import type { SessionOptions } from '../../core/session';
import { schemeOf } from '../../core/spec/pipeline';
import type { Sample } from '../../core/table/sample';
import type { ListedRule, ProjectState } from '../protocol';
import { type Checked, type FinishedRun, listedRule, rulesOf, type Task } from './full-data';
import { InputWatch } from './input-watch';
import { Job } from './job';
import { isWithin } from './project/files';
import { Project } from './project/project';
import { Workbench } from './sample/workbench';

export interface StudioOptions extends Pick<SessionOptions, 'connectors' | 'key'> {
  readonly inputs: readonly string[];
  /** Runs write below it, and file names are shown from it. */
  readonly folder: string;
  /** It need not exist yet. Default: a file in `folder`, named after the first input. */
  readonly pipelineFile?: string;
  readonly readingFlags?: SourceSpec;
}

const withoutPassword = (input: string) => (schemeOf(input) ? input.replace(/(\/\/[^:/@]*):[^/]*@/, '$1@') : input);

/** `Sales 2025.csv.gz` gives `Sales-2025`, so that it shares no pipeline or output folder with `Sales 2024.csv`. */
function shortName(input: string): string {
  const path = schemeOf(input) ? withoutPassword(input).replace(/\?.*/, '') : resolve(input);
  const stem = basename(path).replace(/\.[a-z]\w*(\.(gz|bz2|zst|zip))?$/i, '');
  return stem.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_]*/gu)?.join('-') ?? 'data';
}

/** All that one `lakewash studio` holds: the files, the sample on show, and the work on all rows. */
export class Studio {
  readonly project: Project;
  readonly inputWatch: InputWatch;
  readonly jobs: { profile: Job<Profile>; check: Job<Checked>; suggest: Job<ListedRule[]>; run: Job<FinishedRun> };
  /** For work that writes nothing, in which keyed actions can be tried before there is a key. */
  private readonly trying: SessionOptions;
  private readonly name: string;
  private readonly suggestedOut: string;
  private bench?: { readonly key: string; readonly workbench: Workbench };

  constructor(private readonly options: StudioOptions) {
    const { inputs, folder, pipelineFile, readingFlags } = options;
    const name = shortName(inputs[0]!);
    // Within an input folder, a name that starts with an underscore is not read as data.
    const hide = inputs.some((input) => !schemeOf(input) && isWithin(resolve(input), folder)) ? '_' : '';
    this.name = name;
    this.inputWatch = new InputWatch(inputs);
    this.suggestedOut = `${hide}out/${name}`;
    this.project = new Project(resolve(folder, pipelineFile ?? `${hide}${name}.pipeline.yaml`), readingFlags);
    this.trying = { ...options, key: options.key ?? randomBytes(32).toString('hex') };
    this.jobs = {
      profile: new Job(this.trying),
      check: new Job(this.trying),
      suggest: new Job(this.trying),
      run: new Job(options),
    };
  }

  get task(): Task {
    return { inputs: this.options.inputs, pipeline: this.project.pipeline };
  }

  get sampleProgress(): Workbench['progress'] {
    return this.bench?.workbench.progress;
  }

  state(): ProjectState {
    const { project } = this;
    project.refresh();
    const { pipeline, files, problem } = project;
    const { source, privacy, output, recipe } = pipeline;
    return {
      revision: createHash('sha256')
        .update(JSON.stringify([files, problem, this.inputWatch.stamp]))
        .digest('hex'),
      inputs: this.options.inputs.map(withoutPassword),
      name: this.name,
      readingFlags: project.readingFlags,
      entities: builtInTypes(privacy).map(({ name }) => name),
      datasets: Object.keys(pipeline.datasets ?? {}),
      pipelineFile: this.nameOf(project.places.pipeline),
      files: Object.entries(files).flatMap(([path, text]) => (text === null ? [] : { name: this.nameOf(path), text })),
      source,
      privacy,
      output,
      steps: recipe?.steps.map((step) => ({ step, description: describeStep(step) })) ?? [],
      pinned: recipe?.version,
      rules: rulesOf(pipeline).map((rule) => listedRule(rule)),
      ...project.labels,
      problem: problem?.replaceAll(this.options.folder + sep, ''),
      lacksKey: this.lacksKey(),
      suggestedOut: this.suggestedOut,
    };
  }

  nameOf(path: string): string {
    return relative(this.options.folder, path).replaceAll(sep, '/');
  }

  /** The path of an output folder, which must lie within the studio's own. */
  outputFolder(name: string): string {
    const path = resolve(this.options.folder, name);
    if (!schemeOf(name) && !name.includes('\0') && isWithin(this.options.folder, path)) return path;
    throw new UserError(
      'The studio writes only below the folder it was started in. For elsewhere, use `lakewash run`.',
    );
  }

  workbench(sample: Sample): Workbench {
    const { inputs, pipeline } = this.task;
    const key = JSON.stringify([sample.kind, sample.rows, sample.seed ?? 0, pipeline.source, this.inputWatch.stamp]);
    if (this.bench?.key !== key || this.bench.workbench.hasFailed) {
      void this.bench?.workbench.close();
      this.bench = { key, workbench: new Workbench(this.trying, inputs, pipeline, sample) };
    }
    return this.bench.workbench;
  }

  async close(): Promise<void> {
    await Promise.all([this.bench?.workbench.close(), ...Object.values(this.jobs).map((job) => job.cancel())]);
  }

  private lacksKey(): boolean {
    try {
      requireKey(this.project.pipeline.privacy, this.options.key);
      return false;
    } catch {
      return true;
    }
  }
}
