import { sharedHashes } from '../../statistics/duplicate-rows';
import { byKeys, type HalvedStep, operation } from '../declaration';
import { column, optional } from '../parameters';
import type { Field } from '../run/field';
import type { Frame } from '../run/frame';
import { POSITION } from '../run/rows';
import { FLAG_TEXTS, flag, SOURCE, TARGET } from './builders';

/** With fewer different keys than this share of the rows, marking repeats costs more than sorting the rest. */
const MOSTLY_DISTINCT = 0.6;

/** Hands `use` the SQL for whether an earlier row has the same values in `keys`. */
async function withRepeats(frame: Frame, keys: readonly Field[], use: (isRepeat: string) => void): Promise<void> {
  const { rows } = frame;
  const { table, count } = await frame.store();
  const key = [...new Set(keys.map(({ sql }) => sql))];
  const hash = `hash(${key})`;
  const repeatsIn = (source: string) => `${POSITION} NOT IN (SELECT min(${POSITION}) FROM ${source} GROUP BY ${key})`;
  const placed = `(SELECT rowid AS ${POSITION}, ${key} FROM ${table})`;
  const distinct = await rows.engine.count(`SELECT approx_count_distinct(${hash}) FROM ${table}`);
  if (distinct < MOSTLY_DISTINCT * count) return frame.acrossRows(() => use(rows.compute(repeatsIn(placed))));

  // Marks in the table keep the row order, which a join loses.
  const mark = rows.newSlot();
  await rows.engine.run(
    `ALTER TABLE ${table} ADD COLUMN ${mark} BOOLEAN DEFAULT false;
     UPDATE ${table} SET ${mark} = true WHERE rowid IN (
       WITH alike AS (FROM ${placed} WHERE ${hash} IN (${sharedHashes(hash, table)}))
       SELECT ${POSITION} FROM alike WHERE ${repeatsIn('alike')})`,
  );
  use(mark);
}

/** Without `key`, whole rows are compared. */
const removeRepeats = (frame: Frame, key?: string) =>
  withRepeats(frame, key === undefined ? frame.fields : [frame.field(key)], (isRepeat) =>
    frame.step.removeRows(isRepeat),
  );

/** Each part sends on only its first row with a key. */
function removeRepeatsTwice(key?: string): HalvedStep {
  const half = (frame: Frame) => removeRepeats(frame, key);
  return { early: half, late: half };
}

export const FILTERS = {
  removeValues: operation({
    help: 'Removes the rows that meet every condition.',
    parameters: { sourceColumn: optional(column('The column for conditions that name none.')) },
    needsConditions: true,
    apply: (frame) => frame.step.removeRows(),
  }),
  deleteDuplicateRows: operation({
    help: 'Keeps the first of each set of identical rows.',
    parameters: {},
    scope: () => ({ kind: 'keys' }),
    apply: (frame) => removeRepeats(frame),
    inHalves: () => removeRepeatsTwice(),
  }),
  removeDuplicates: operation({
    help: 'Keeps the first row with each value of a column.',
    parameters: SOURCE,
    scope: ({ sourceColumn }) => byKeys([sourceColumn]),
    apply: (frame, { sourceColumn }) => removeRepeats(frame, sourceColumn),
    inHalves: ({ sourceColumn }) => removeRepeatsTwice(sourceColumn),
  }),
  flagDuplicateRows: operation({
    help: 'Flags each row that is identical to an earlier one.',
    parameters: { ...TARGET, ...FLAG_TEXTS },
    scope: () => ({ kind: 'keys' }),
    apply: (frame, parameters) =>
      withRepeats(frame, frame.fields, (isRepeat) =>
        frame.add(parameters.targetColumn, frame.constant(flag(isRepeat, parameters))),
      ),
  }),
  flagDuplicatesInColumn: operation({
    help: 'Flags each value that an earlier row holds too.',
    parameters: { ...SOURCE, ...TARGET, ...FLAG_TEXTS },
    scope: ({ sourceColumn }) => byKeys([sourceColumn]),
    apply(frame, parameters) {
      const source = frame.field(parameters.sourceColumn);
      return withRepeats(frame, [source], (isRepeat) =>
        frame.add(parameters.targetColumn, frame.constant(flag(isRepeat, parameters)), source),
      );
    },
  }),
};
