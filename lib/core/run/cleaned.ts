import { type Dataset, openDataset } from '../dataset';
import { Masker } from '../mask/masker';
import type { Session } from '../session';
import { alwaysClassified, type Pipeline } from '../spec/pipeline';
import type { Relation } from '../table/relation';

export interface Cleaned {
  readonly dataset: Dataset;
  /** Holds true values. */
  readonly relation: Relation;
  /** Classifies columns even if the given one has masking off, so that no result holds a personal value. */
  readonly pipeline: Pipeline;
}

/** The rows that a run's rules would see: after the recipe, and before masking. */
export async function openCleaned(session: Session, inputs: readonly string[], given: Pipeline): Promise<Cleaned> {
  const pipeline = alwaysClassified(given);
  const dataset = await openDataset(session, inputs, pipeline);
  if (!pipeline.recipe) return { dataset, relation: dataset.relation, pipeline };
  const { applyRecipe } = await import('../recipe');
  const { relation } = await applyRecipe(session, dataset.relation, pipeline, new Masker(session, pipeline.privacy));
  return { dataset, relation, pipeline };
}
