import { isNumeric } from '../../table/data-type';
import { isMissing, nothing, numberOf, string } from '../../values/sql';
import { isInvalidAs } from '../conditions';
import { asking, operation, wholeTable } from '../declaration';
import { integer, optional, type Shape, text, type Values } from '../parameters';
import type { Field, Value } from '../run/field';
import type { Frame } from '../run/frame';
import { POSITION } from '../run/rows';
import { dataType, literalLike } from '../sql/casts';
import { changingEntities, ENTITY_FILTER } from '../sql/entities';
import { ADVANCED_TYPE } from '../sql/semantic-types';
import { AGGREGATES, type AggregateName, commonest, MODE_TYPE, statistic } from '../sql/statistics';
import { type None, SOURCE, SOURCES, withShared } from './builders';

const VALIDITY = {
  columnDataType: optional(dataType("The type that valid cells have. Default: the column's own.")),
  advancedDataType: optional(ADVANCED_TYPE),
};

function invalidCells(
  frame: Frame,
  field: Field,
  { columnDataType, advancedDataType }: Values<typeof VALIDITY>,
): string {
  return isInvalidAs(frame, field, advancedDataType ?? columnDataType);
}

/** What takes the place of bad cells. */
interface Filler<S extends Shape> {
  readonly help: string;
  readonly parameters?: S;
  readonly needs?: 'table' | 'window';
  /** The column becomes one of numbers. */
  readonly isNumeric?: boolean;
  /** `good` is the column with its bad cells null. */
  value(frame: Frame, good: Field, parameters: Values<S>): Field | Promise<Field>;
}

const SCOPES = { table: asking, window: wholeTable };

const filler = <S extends Shape = None>(declaration: Filler<S>) => declaration;

const byStatistic = (help: string, name: AggregateName) =>
  filler({ help, needs: 'table', isNumeric: true, value: (frame, good) => statistic(frame, good, name) });

const byRolling = (help: string, name: AggregateName) =>
  filler({
    help,
    parameters: { period: integer('How many rows to look back.', 1) },
    needs: 'window',
    isNumeric: true,
    value(frame, good, { period }) {
      const window = `OVER (ORDER BY ${POSITION} ROWS BETWEEN ${period} PRECEDING AND 1 PRECEDING)`;
      return frame.derive([good], (value) => AGGREGATES[name].summary(value, window), 'carry');
    },
  });

const AVERAGE = byStatistic('the mean of the other cells', 'MEAN');
const MEDIAN = byStatistic('the median of the other cells', 'MEDIAN');
const SUM = byStatistic('the sum of the other cells', 'SUM');
const CUSTOM = filler({
  help: 'a constant',
  parameters: { value: text() },
  value: (frame, good, { value }) => frame.constant(literalLike(frame, value, good.type)),
});
const NULL = filler({ help: 'null', value: (frame, good) => frame.constant(nothing(good.type)) });
const EMPTY = filler({
  help: 'empty text, or null in a column of another type',
  value: (frame, { type }) => frame.constant(type.kind === 'string' ? string("''") : nothing(type)),
});
const MODE = filler({
  help: 'the commonest value',
  parameters: { modeType: MODE_TYPE },
  needs: 'table',
  value: (frame, good, { modeType }) => commonest(frame, good, modeType),
});
const MOST_FREQUENT = filler({
  help: 'the commonest value; the smallest on a tie',
  needs: 'table',
  value: (frame, good) => commonest(frame, good, 'MINIMUM'),
});
const lastValid = (value: Value) => ({
  ...value,
  sql: `last_value(${value.sql} IGNORE NULLS) OVER (ORDER BY ${POSITION})`,
});
const LAST_VALID = filler({
  help: 'the nearest good value above',
  needs: 'window',
  value: (frame, good) => frame.derive([good], lastValid, 'carry'),
});

async function fill<S extends Shape>(
  frame: Frame,
  source: Field,
  bad: string,
  how: Filler<S>,
  parameters: Values<S>,
): Promise<void> {
  const work = async () => {
    const isBad = frame.rows.compute(bad);
    const isGood = `NOT ${isBad} AND NOT ${isMissing(source)}`;
    const kept = how.isNumeric && !isNumeric(source.type) ? frame.derive([source], numberOf) : source;
    if (kept !== source) frame.step.countNulled([`${isGood} AND ${kept.sql} IS NULL`]);
    const onlyGood = (value: Value) => ({ ...value, sql: `CASE WHEN ${isGood} THEN ${value.sql} END` });
    const good = how.needs ? frame.derive([kept], onlyGood, 'carry') : kept;
    frame.replace(source, frame.choose(isBad, await how.value(frame, good, parameters), kept));
  };
  if (how.needs === 'window') return frame.acrossRows(work);
  if (how.needs) await frame.store();
  return work();
}

function fillingMissing<S extends Shape>(how: Filler<S>) {
  const declaration = { help: `Fills missing cells with ${how.help}.`, scope: how.needs && SCOPES[how.needs] };
  return withShared(SOURCE, how.parameters, declaration, (frame, { sourceColumn }, own) => {
    const source = frame.field(sourceColumn);
    // With this condition, a fill is for the invalid cells as well.
    const isForInvalid = frame.step.step.conditions?.some(({ condition }) => condition === 'IS_INVALID');
    const bad = isForInvalid ? `(${isMissing(source)} OR ${frame.step.takeCondition()})` : isMissing(source);
    return fill(frame, source, bad, how, own);
  });
}

/** A step's conditions, when it has any, say which cells to replace. */
function badCells(frame: Frame, field: Field, validity: Values<typeof VALIDITY>, isNumeric = false): string {
  const columnDataType = validity.columnDataType ?? (isNumeric ? 'double' : undefined);
  return frame.step.where() ?? invalidCells(frame, field, { ...validity, columnDataType });
}

function replacingInvalid<S extends Shape>(how: Filler<S>) {
  const declaration = { help: `Replaces invalid cells with ${how.help}.`, scope: how.needs && SCOPES[how.needs] };
  return withShared({ ...SOURCE, ...VALIDITY }, how.parameters, declaration, (frame, shared, own) => {
    const source = frame.field(shared.sourceColumn);
    const bad = badCells(frame, source, shared, how.isNumeric);
    frame.step.takeCondition();
    return fill(frame, source, bad, how, own);
  });
}

export const MISSING_AND_INVALID = {
  fillWithAverage: fillingMissing(AVERAGE),
  fillWithCustom: fillingMissing(CUSTOM),
  fillWithEmpty: fillingMissing(EMPTY),
  fillWithLastValid: fillingMissing(LAST_VALID),
  fillWithMedian: fillingMissing(MEDIAN),
  fillWithMode: fillingMissing(MODE),
  fillWithMostFrequent: fillingMissing(MOST_FREQUENT),
  fillWithNull: fillingMissing(NULL),
  fillWithSum: fillingMissing(SUM),
  removeMissing: operation({
    help: 'Removes the rows in which a cell is null or empty.',
    parameters: SOURCE,
    apply: (frame, { sourceColumn }) => frame.step.removeRows(isMissing(frame.field(sourceColumn))),
  }),
  removeInvalid: operation({
    help: 'Removes the rows in which a cell holds a value that does not fit a type.',
    parameters: { ...SOURCE, ...VALIDITY },
    apply: (frame, parameters) =>
      frame.step.removeRows(invalidCells(frame, frame.field(parameters.sourceColumn), parameters)),
  }),
  replaceWithAverage: replacingInvalid(AVERAGE),
  replaceWithCustom: operation({
    help: 'Replaces invalid cells with a constant. With `entityTypeFilter`, it replaces those entities; with no type at all, every value.',
    parameters: { ...SOURCES, value: text(), ...VALIDITY, ...ENTITY_FILTER },
    async apply(frame, parameters) {
      const { value, entityTypeFilter, columnDataType, advancedDataType } = parameters;
      for (const field of frame.fieldsNamed(parameters.sourceColumns)) {
        if (entityTypeFilter?.length) {
          frame.replace(
            field,
            frame.derive([field], await changingEntities(frame, field, entityTypeFilter, () => value)),
          );
        } else if (columnDataType ?? advancedDataType) {
          await fill(frame, field, badCells(frame, field, parameters), CUSTOM, parameters);
        } else frame.replace(field, frame.constant(literalLike(frame, value, field.type)));
      }
    },
  }),
  replaceWithEmpty: replacingInvalid(EMPTY),
  replaceWithLastValid: replacingInvalid(LAST_VALID),
  replaceWithMedian: replacingInvalid(MEDIAN),
  replaceWithMode: replacingInvalid({ ...MODE, isNumeric: true }),
  replaceWithMostFrequent: replacingInvalid(MOST_FREQUENT),
  replaceWithNull: replacingInvalid(NULL),
  replaceWithRollingAverage: replacingInvalid(byRolling('the mean of the rows before', 'MEAN')),
  replaceWithRollingSum: replacingInvalid(byRolling('the sum of the rows before', 'SUM')),
  replaceWithSum: replacingInvalid(SUM),
};
