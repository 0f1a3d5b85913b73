import { openNamedDataset } from '../dataset';
import type { Masker } from '../mask/masker';
import type { Session } from '../session';
import type { Pipeline } from '../spec/pipeline';
import type { Relation } from '../table/relation';
import { conditionSql } from './conditions';
import type { RecipeOutcome, Share } from './model';
import { operationOf, valuesOf } from './operations';
import type { Field } from './run/field';
import { Frame } from './run/frame';
import { Rows } from './run/rows';
import { StepRun } from './run/step-run';

export interface RecipeOptions {
  /** The steps to run, as `slice` takes them: from index `from` up to, but not including, `to`. Default: all. */
  readonly from?: number;
  readonly to?: number;
  /** The caller reads the result exactly once and to its end, so it is streamed. Otherwise it is put in a table. */
  readonly readOnce?: boolean;
  /** Hidden whole-number columns to keep with each row. They are null in rows that a step makes. */
  readonly carry?: readonly string[];
  /** The time that NOW and TODAY give, in ISO 8601. The slices of one run should share it. Default: now. */
  readonly now?: string;
  /** The slice's number, which random steps mix into their seed. Default: 0. */
  readonly slice?: number;
  readonly share?: Share;
  /** Is asked before each step, given its index. The recipe stops at the first that it refuses. */
  readonly mayRun?: (at: number, fields: readonly Field[]) => boolean;
  /** The first half of the step at `from` has been done. */
  readonly isHalfDone?: boolean;
  /** Opens the other side of a JOIN or UNION. Default: from `pipeline.datasets`. */
  readonly openDataset?: (name: string) => Promise<Relation>;
}

/** The step that `mayRun` refused. */
export interface Stop {
  readonly at: number;
  readonly isHalfDone: boolean;
}

export interface AppliedRecipe {
  /** Holds true values, and the hidden columns that `maskedTwin` and `carry` name. */
  readonly relation: Relation;
  readonly stop?: Stop;
  /** With `readOnce`, call it after the relation has been read. */
  outcome(): RecipeOutcome;
  /** The columns that are new or may hold other values. The rest are the input's own, so a preview need not compare them. */
  readonly touched: readonly string[];
  /** Frees the working tables, for a session that goes on. */
  release(): Promise<void>;
}

/** Applies the pipeline's recipe. Steps that need all rows run now; the rest become one query. */
export async function applyRecipe(
  session: Session,
  input: Relation,
  pipeline: Pipeline,
  masker: Masker,
  options: RecipeOptions = {},
): Promise<AppliedRecipe> {
  const { from = 0, to = Infinity, carry = [], now = new Date().toISOString(), slice = 0, share } = options;
  const rows = new Rows(session.engine, session.progress('applying the recipe'));
  const runs = (pipeline.recipe?.steps ?? [])
    .map((step, index) => new StepRun(index + 1, step, rows))
    .slice(from, to)
    .filter(({ step }) => !step.disabled);
  const applied = { outcome: () => outcomeOf(runs), release: () => rows.dropTables() };
  if (runs.length === 0) return { ...applied, relation: input, touched: [] };

  const opened = new Map<string, Promise<Relation>>();
  const open = options.openDataset ?? (async (name) => (await openNamedDataset(session, pipeline, name)).relation);
  const openDataset = (name: string) => opened.get(name) ?? opened.set(name, open(name)).get(name)!;
  const frame = new Frame({ session, pipeline, masker, now, slice, share, openDataset }, rows, input, carry);
  const slots = new Map(frame.fields.map(({ name, sql }) => [name, sql]));
  try {
    const stop = await applySteps(frame, runs, options);
    if (!options.readOnce || stop) await frame.store();
    const touched = frame.fields.filter(({ name, sql }) => slots.get(name) !== sql).map(({ name }) => name);
    return { ...applied, relation: frame.toRelation(), touched, stop };
  } catch (error) {
    if (!session.engine.signal?.aborted) await rows.dropTables();
    throw error;
  }
}

/** Takes the steps that it does not reach out of `runs`. */
async function applySteps(frame: Frame, runs: StepRun[], options: RecipeOptions): Promise<Stop | undefined> {
  for (const [done, run] of runs.entries()) {
    const { step } = run;
    const [operation, values, at] = [operationOf(step), valuesOf(step), run.number - 1];
    const halves = step.conditions ? undefined : operation.inHalves?.(values);
    if (options.mayRun?.(at, frame.fields) === false) {
      const isHalfDone = halves !== undefined && !(halves.needsOrder && options.share?.order);
      if (isHalfDone) await applyStep(frame, run, halves.early);
      runs.splice(done + Number(isHalfDone));
      return { at, isHalfDone };
    }
    await applyStep(frame, run, done === 0 && options.isHalfDone ? halves!.late : () => operation.apply(frame, values));
  }
  return undefined;
}

async function applyStep(frame: Frame, run: StepRun, work: (frame: Frame) => void | Promise<void>): Promise<void> {
  if (frame.rows.isTooDeep(frame.fields.length)) await frame.store();
  frame.step = run;
  run.condition = run.step.conditions?.map((condition) => conditionSql(frame, condition)).join(' AND ');
  await work(frame);
  if (frame.fields.length === 0) throw frame.fault('it leaves no columns.');
}

function outcomeOf(runs: readonly StepRun[]): RecipeOutcome {
  const outcomes = runs.map((run) => run.outcome());
  const steps = outcomes.map(({ counts }) => counts);
  const total = (count: 'added' | 'removed') => steps.reduce((sum, step) => sum + step[count], 0);
  return { added: total('added'), removed: total('removed'), steps, notes: outcomes.flatMap(({ notes }) => notes) };
}
