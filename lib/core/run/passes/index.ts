import { classifiedRows, type OpenSlice, type Settled } from '../../dataset/survey';
import { onlyRules } from '../../rules/whole-table';
import type { Session } from '../../session';
import type { Pipeline } from '../../spec/pipeline';
import type { Relation } from '../../table/relation';
import { NOTHING_DONE, type Receipt } from '../receipts';
import { Wash, type WashPlace, washSlice } from '../wash';
import type { Delivery, Part, RowsTask, Task } from './model';
import { inRowOrder } from './parcels';
import { Asked, numbered, PARTIALS, PartWash, ROW_NUMBER } from './wash-part';

/** What one function works with. */
export interface Workplace extends WashPlace {
  readonly session: Session;
  readonly settled: Settled;
  readonly pipeline: Pipeline;
  readonly part: Part;
}

/** The first pass, over the load's own slices. Gives nothing if it has asked a question, and must start again. */
export async function washFirst(place: Workplace, slice: OpenSlice): Promise<Receipt | undefined> {
  const { session, settled, pipeline, part } = place;
  if (part.of === 1) return washSlice(session, slice, settled, pipeline, place);
  const wash = washOf(place, await classifiedRows(slice, settled));
  await wash.quarantine(slice.rejectedFile, 'bad-rows');
  return washShare(place, wash, { kind: 'rows', from: 0, by: 'order', columns: settled.columns }, slice.rowBytes);
}

/** A later pass. `collect` gives the rows that were sent for the task. */
export async function carryOut(
  place: Workplace,
  task: Task,
  collect: () => Promise<Delivery>,
): Promise<Receipt | undefined> {
  const { session, pipeline, part } = place;
  const store = part.profileStore;
  switch (task.kind) {
    case 'rows':
      return washDelivered(place, task, await collect());
    case 'rules':
      return measureDelivered(place, task, await collect());
    case 'question':
      await part.answer(
        await session.engine.tuples(`WITH ${PARTIALS} AS (${(await collect()).sql}) FROM (${task.sql})`),
      );
      return undefined;
    case 'counts': {
      const { profileBucket } = await import('../../profile/in-parts');
      await profileBucket(session, (await collect()).sql, pipeline, {
        store,
        bucket: part.number,
        slices: task.slices,
      });
      part.order({ task: { kind: 'profile', slices: task.slices, buckets: part.of }, reason: 'output.profile' });
      return undefined;
    }
    case 'profile': {
      const { mergeProfile } = await import('../../profile/in-parts');
      return { ...NOTHING_DONE, profile: await mergeProfile(session, pipeline, { ...task, store }) };
    }
  }
}

const washOf = (place: Workplace, relation: Relation) =>
  new Wash(place.session, relation, place.settled, place.pipeline, place);

async function washDelivered(place: Workplace, task: RowsTask, delivery: Delivery): Promise<Receipt | undefined> {
  const { session, pipeline, part } = place;
  const table = await session.engine.materialize(inRowOrder(delivery, task.by === 'keys' && part.of > 1));
  const wash = washOf(place, { sql: `FROM ${table}`, columns: task.columns });
  if (part.of > 1) return washShare(place, wash, task, delivery.rowBytes);
  await wash.edit({ from: task.from, isHalfDone: task.isHalfDone });
  if (task.from <= (pipeline.recipe?.steps.length ?? 0)) await wash.check({});
  await wash.finishWhole(delivery.rowBytes);
  return wash.receipt();
}

async function washShare(
  place: Workplace,
  wash: Wash,
  task: RowsTask,
  rowBytes?: number,
): Promise<Receipt | undefined> {
  try {
    await new PartWash(place.session, wash, place.pipeline, task, place.part).run(rowBytes);
    return wash.receipt();
  } catch (error) {
    if (error instanceof Asked) return undefined;
    throw error;
  }
}

async function measureDelivered(
  place: Workplace,
  task: Task & { kind: 'rules' },
  delivery: Delivery,
): Promise<Receipt> {
  const wash = washOf(place, { sql: numbered(inRowOrder(delivery, true)), columns: task.columns });
  const rules = onlyRules(place.pipeline.rules!, (at) => task.rules.includes(at));
  await wash.check({ rowNumbers: ROW_NUMBER, reportOnly: true }, rules);
  const { checks } = wash.receipt();
  // These rows are copies, and were counted where the other rules were measured.
  return { ...NOTHING_DONE, checks: { ...checks!, measures: { ...checks!.measures, rows: 0 } } };
}
