import type { Dataset } from '../dataset';
import { UserError } from '../errors';
import { scopeOf } from '../recipe/catalogue';
import type { StepOutcome } from '../recipe/model';
import { type ReportColumn, reportColumn } from '../report/run-report';
import type { Session } from '../session';
import type { Pipeline } from '../spec/pipeline';
import { athenaType } from '../table/data-type';
import { findColumn } from '../table/relation';
import type { Sample } from '../table/sample';
import { counted } from '../wording';
import { compareStages, firstStage, nextStage, rowReaders, type Stage, storeSample } from './stage';

/** Rows with each cell as text, masked as a run would mask it. */
interface Grid {
  readonly columns: readonly ReportColumn[];
  readonly rows: readonly (readonly (string | null)[])[];
  /** Each row's number in the input, from 1. Null for a row that a step made. */
  readonly rowNumbers: readonly (number | null)[];
}

export interface Preview extends Grid {
  /** Rows in the whole input. */
  readonly totalRows: number;
  /** For each row, the indexes of the columns that were changed or added. */
  readonly changed: readonly (readonly number[])[];
  /** The rows that were removed, as they stood before. */
  readonly removed: Grid;
  readonly steps: readonly StepOutcome[];
  readonly notes: readonly string[];
}

export interface PreviewOptions {
  /** Shows the data after this step, and what that step did; 0 is the input. Default: the result, and what the whole recipe did. */
  readonly step?: number;
}

const SAMPLE_ONLY = 'Sorts, groups and statistics here see only the sample. A run sees every row.';

/** Applies the recipe to a sample, and marks what it changed. */
export async function previewRows(
  session: Session,
  dataset: Dataset,
  pipeline: Pipeline,
  sample: Sample,
  { step }: PreviewOptions = {},
): Promise<Preview> {
  const { recipe, privacy } = pipeline;
  const steps = recipe?.steps ?? [];
  if (step !== undefined && !(Number.isInteger(step) && step >= 0 && step <= steps.length)) {
    throw new UserError(`There is no step ${step}: the recipe has ${counted(steps.length, 'step')}.`);
  }
  const from = step ? step - 1 : 0;
  const now = new Date().toISOString();
  const input = firstStage(session, pipeline, await storeSample(session, dataset.relation, sample), dataset.columns);
  const before = from === 0 ? input : await nextStage(input, recipe, { to: from, now });
  const after = await nextStage(before, recipe, { from, to: step, now });
  // Midway, a key of `privacy.columns` may name a column that only a later step makes.
  if (step === undefined && privacy.mask !== false) {
    for (const name of Object.keys(privacy.columns ?? {}))
      findColumn([...dataset.columns, ...after.relation.columns], name, 'privacy.columns');
  }

  const { rows, gone, isNewTable } = await compareStages(before, after);
  const grid = await gridOf(after, [...rows.keys()]);
  const [earlierTypes, types] = [typesOf(before), typesOf(after)];
  const changed = rows.map((row) =>
    grid.columns.flatMap(({ name }, at) => {
      const isNew = types.has(name) && (row.before === undefined || types.get(name) !== earlierTypes.get(name));
      return isNew || row.changed.includes(name) ? at : [];
    }),
  );
  const outcomes = [before, after].flatMap(({ outcome }) => outcome ?? []);
  const seesOnlySample = sample.rows < dataset.rows && steps.slice(0, step).some((one) => scopeOf(one).kind !== 'row');
  return {
    totalRows: dataset.rows,
    ...grid,
    changed,
    removed: await gridOf(before, isNewTable ? [] : gone),
    steps: outcomes.flatMap((outcome) => outcome.steps),
    notes: [...dataset.notes, ...outcomes.flatMap(({ notes }) => notes), ...(seesOnlySample ? [SAMPLE_ONLY] : [])],
  };
}

const typesOf = ({ relation }: Stage) => new Map(relation.columns.map(({ name, type }) => [name, athenaType(type)]));

async function gridOf(stage: Stage, places: readonly number[]): Promise<Grid> {
  const { masked } = rowReaders(stage);
  const rows = [...(await masked.read(places)).values()];
  return {
    columns: masked.columns.map(reportColumn),
    rows: rows.map(({ texts }) => texts),
    rowNumbers: rows.map(({ number }) => number),
  };
}
