import { type Dataset, openDataset, openNamedDataset } from '../../../core/dataset';
import { type Survey, settle, surveySlice } from '../../../core/dataset/survey';
import { UserError } from '../../../core/errors';
import { maskingShape } from '../../../core/mask/spec';
import { RECIPE_FORMAT, type Step } from '../../../core/recipe/model';
import { firstStage, nextStage, type Stage, storeSample } from '../../../core/run/stage';
import type { Session } from '../../../core/session';
import type { Pipeline } from '../../../core/spec/pipeline';
import type { Relation } from '../../../core/table/relation';
import type { Sample } from '../../../core/table/sample';
import type { StepFault } from '../../protocol';

const KEPT_STAGES = 40;

/** A sample and its stages. Recent stages are kept, so that previewing a step costs that one step. */
export class Stages {
  private readonly kept = new Map<string, Stage>();
  private readonly others = new Map<string, Relation>();
  private readonly surveys = new Map<string, Survey>();

  static async open(session: Session, inputs: readonly string[], pipeline: Pipeline, sample: Sample): Promise<Stages> {
    // One row more than is shown tells whether the input goes on.
    const firstRows = sample.kind === 'first' ? sample.rows + 1 : undefined;
    const dataset = await openDataset(session, inputs, { ...pipeline, privacy: { mask: false } }, firstRows);
    const table = await storeSample(session, dataset.relation, sample);
    const stages = new Stages(session, dataset, table, Math.min(sample.rows, dataset.rows));
    await stages.survey(pipeline);
    return stages;
  }

  private constructor(
    private readonly session: Session,
    /** Its columns are not classified: a stage's are. */
    readonly dataset: Dataset,
    private readonly table: string,
    readonly sampledRows: number,
  ) {}

  /** The stage after `steps`, or after as many of them as can be applied. */
  async after(pipeline: Pipeline, steps: readonly Step[]): Promise<{ stage: Stage; fault?: StepFault }> {
    const keyAt = (count: number) => JSON.stringify([pipeline.privacy, pipeline.datasets, steps.slice(0, count)]);
    let count = steps.length;
    while (count > 0 && !this.kept.has(keyAt(count))) count--;
    let stage = await this.keep(keyAt(count), () => this.classify(pipeline));
    for (; count < steps.length; count++) {
      if (steps[count]!.disabled) continue;
      try {
        stage = await this.keep(keyAt(count + 1), () => this.advance(stage, steps, count));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        return { stage, fault: { step: count, message: error.message } };
      }
    }
    return { stage };
  }

  private async keep(key: string, make: () => Promise<Stage>): Promise<Stage> {
    const stage = this.kept.get(key) ?? (await make());
    this.kept.delete(key);
    this.kept.set(key, stage);
    if (this.kept.size > KEPT_STAGES) {
      const [oldest, { table }] = this.kept.entries().next().value!;
      this.kept.delete(oldest);
      if (table !== this.table) await this.session.engine.run(`DROP TABLE ${table}`);
    }
    return stage;
  }

  /** A change of action finds nothing new, so it needs no new survey. */
  private async survey(pipeline: Pipeline): Promise<Survey> {
    const finding = Object.entries(pipeline.privacy).filter(([key]) => key === 'mask' || !(key in maskingShape));
    const key = JSON.stringify(finding);
    if (!this.surveys.has(key)) this.surveys.set(key, await surveySlice(this.session, this.dataset.slice, pipeline));
    return this.surveys.get(key)!;
  }

  private async classify(pipeline: Pipeline): Promise<Stage> {
    const { columns } = settle([await this.survey(pipeline)], pipeline);
    return firstStage(this.session, pipeline, this.table, columns);
  }

  private advance(stage: Stage, steps: readonly Step[], from: number): Promise<Stage> {
    const openDataset = (name: string) => this.other(stage.pipeline, name);
    return nextStage(stage, { format: RECIPE_FORMAT, steps }, { from, to: from + 1, openDataset });
  }

  private async other(pipeline: Pipeline, name: string): Promise<Relation> {
    const key = JSON.stringify([pipeline.privacy, pipeline.datasets?.[name], name]);
    if (!this.others.has(key)) this.others.set(key, (await openNamedDataset(this.session, pipeline, name)).relation);
    return this.others.get(key)!;
  }
}

/** Works something out once for each stage and choice of its columns. */
export function perColumns<Value>(
  make: (stage: Stage, names: readonly string[]) => Value,
): (stage: Stage, names: readonly string[]) => Value {
  const made = new WeakMap<Stage, Map<string, Value>>();
  return (stage, names) => {
    const ofStage = made.get(stage) ?? made.set(stage, new Map()).get(stage)!;
    const key = JSON.stringify(names);
    return ofStage.get(key) ?? ofStage.set(key, make(stage, names)).get(key)!;
  };
}
