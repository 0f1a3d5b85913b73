import { literal, literalList } from '../../engine/sql';
import { athenaType, isNumeric } from '../../table/data-type';
import { distinctNames } from '../../table/relation';
import { alike, joined, present, string, textOf, truth } from '../../values/sql';
import { byKeys, type HalvedStep, operation } from '../declaration';
import {
  alias,
  anyColumns,
  boolean,
  choice,
  column,
  columns,
  keysOf,
  newColumn,
  optional,
  records,
  type Written,
} from '../parameters';
import type { Field, Value } from '../run/field';
import type { Frame } from '../run/frame';
import { valuesAsNames } from '../run/names-from-data';
import { cast, dataType, typeNamed } from '../sql/casts';
import { HALVES } from '../sql/halves';
import { AGGREGATE_SPELLINGS, AGGREGATES, type Aggregate, aggregating, numbersOf } from '../sql/statistics';
import { freeName, SOURCE, SOURCES } from './builders';

const AGGREGATE = choice(keysOf(AGGREGATES), undefined, { ...AGGREGATE_SPELLINGS, UNAGGREGATED: 'COLLECT_LIST' });

const SUMMARY = {
  sourceColumnName: alias(column(), 'sourceColumn'),
  functionName: AGGREGATE,
  targetColumnName: alias(
    optional(newColumn('Default: the column and the function, such as `amount_sum`.')),
    'targetColumn',
  ),
  targetColumnDataType: optional(dataType()),
};

type Summary = Written<typeof SUMMARY>;

const nameOf = (summary: Summary) =>
  summary.targetColumnName ?? `${summary.sourceColumnName}_${summary.functionName.toLowerCase()}`;

function prepare(frame: Frame, summary: Summary, aggregate: Aggregate = AGGREGATES[summary.functionName]) {
  const { sourceColumnName, functionName, targetColumnDataType = 'string' } = summary;
  const source = frame.field(sourceColumnName);
  // Text that is to give a number is ordered as numbers.
  const ordersNumbers = ['MIN', 'MAX'].includes(functionName) && isNumeric(typeNamed(targetColumnDataType));
  return aggregating(frame, ordersNumbers ? numbersOf(frame, source) : source, aggregate);
}

/** Names for the columns that follow the keys. */
const namesAfter = (keys: readonly Field[], names: readonly string[]) =>
  distinctNames([...keys.map((key) => key.name), ...names]).slice(keys.length);

function inWantedType(frame: Frame, field: Field, { targetColumnDataType }: Summary): Field {
  const type = targetColumnDataType ? typeNamed(targetColumnDataType) : field.type;
  if (field.type.kind === 'array' || athenaType(type) === athenaType(field.type)) return field;
  return frame.derive([field], (value) => cast(frame, value, type), 'parse');
}

/** `prepareFor` gives the aggregate, from a summary and the name of its result. */
function summarise(
  frame: Frame,
  keys: readonly Field[],
  summaries: readonly Summary[],
  prepareFor: (summary: Summary, name: string) => () => Field = (summary) => prepare(frame, summary),
): Promise<void> {
  const names = namesAfter(keys, summaries.map(nameOf));
  return frame.reshape(() => {
    const prepared = summaries.map((summary, at) => prepareFor(summary, names[at]!));
    frame.group(keys, () => prepared.map((aggregate, at) => frame.named(aggregate(), names[at]!)));
    frame.fields = frame.fields.map((field, at) =>
      at < keys.length ? field : frame.named(inWantedType(frame, field, summaries[at - keys.length]!), field.name),
    );
  });
}

/** The first half of a group: one row for each key that is here. */
function condense(
  frame: Frame,
  keys: readonly Field[],
  names: readonly string[],
  prepareAt: (at: number) => () => Field,
) {
  return frame.reshape(() => {
    const prepared = names.map((_name, at) => prepareAt(at));
    // With no key at all, a part with no rows would still give one.
    const always = frame.named(frame.constant(truth('true')), '');
    frame.group([always, ...keys], () => prepared.map((aggregate, at) => frame.named(aggregate(), names[at]!)));
    frame.fields = frame.fields.slice(1);
  });
}

function summariseInHalves(keyNames: readonly string[], summaries: readonly Summary[]): HalvedStep | undefined {
  if (!summaries.every(({ functionName }) => functionName in HALVES)) return undefined;
  const halvesOf = ({ functionName }: Summary) => HALVES[functionName]!;
  return {
    needsOrder: summaries.some((summary) => halvesOf(summary).needsOrder),
    early(frame) {
      const keys = frame.fieldsNamed(keyNames);
      const names = namesAfter(keys, summaries.map(nameOf));
      return condense(frame, keys, names, (at) => prepare(frame, summaries[at]!, halvesOf(summaries[at]!).early));
    },
    late: (frame) =>
      summarise(frame, frame.fieldsNamed(keyNames), summaries, (summary, name) =>
        aggregating(frame, frame.field(name), halvesOf(summary).late),
      ),
  };
}

function addSummaries(frame: Frame, keys: readonly Field[], summaries: readonly Summary[]): Promise<void> {
  const window = `OVER (${keys.length > 0 ? `PARTITION BY ${keys.map((key) => key.sql)}` : ''})`;
  return frame.acrossRows(() => {
    const results = summaries.map((summary) => prepare(frame, summary)).map((aggregate) => aggregate(window));
    for (const [at, summary] of summaries.entries())
      frame.add(nameOf(summary), inWantedType(frame, results[at]!, summary));
  });
}

function unpivot(frame: Frame, sources: readonly Field[], nameColumn: string, valueColumn: string): [Field, Field] {
  const copy = frame.step.repeatRows(String(sources.length));
  const pick = (...values: Value[]) => {
    const all = alike(values);
    return {
      type: all[0]!.type,
      sql: `CASE ${copy} ${all.map(({ sql }, at) => `WHEN ${at + 1} THEN ${sql}`).join(' ')} END`,
    };
  };
  const value = frame.derive(sources, pick, 'carry');
  const name = frame.constant(string(`${literalList(sources.map((source) => source.name))}[${copy}]`));
  frame.retire(sources);
  return [frame.add(freeName(frame, nameColumn), name), frame.add(freeName(frame, valueColumn), value)];
}

function pivot(frame: Frame, keys: readonly Field[], heading: Field, value: Field, how: Aggregate): Promise<void> {
  return frame.reshape(async () => {
    const headings = await valuesAsNames(frame, heading);
    if (keys.length + headings.length === 0) throw frame.fault('there are no rows, so it leaves no columns.');
    const names = namesAfter(
      keys,
      headings.map((text) => text?.trim() || 'null'),
    );
    const aggregate = aggregating(frame, value, how);
    const only = (text: string | null) =>
      `FILTER (WHERE ${textOf(present(heading))} IS NOT DISTINCT FROM ${literal(text)})`;
    frame.group(keys, () => headings.map((text, at) => frame.named(aggregate(only(text)), names[at]!)));
  });
}

/** A pivot's keys, heading and value. */
function pivoted(frame: Frame, sourceColumn: string, valueColumn: string): [Field[], Field, Field] {
  const [heading, value] = [frame.field(sourceColumn), frame.field(valueColumn)];
  return [frame.fields.filter((field) => field !== heading && field !== value), heading, value];
}

export const GROUPING = {
  groupBy: operation({
    help: 'Aggregates the rows of each group. Groups come in the order in which they first appear.',
    parameters: {
      sourceColumns: anyColumns('The keys.'),
      groupByAggFunctionOptions: alias(records(SUMMARY), 'groupByAggFunctions'),
      useNewDataFrame: optional(boolean('False keeps every row and adds the aggregates to it.'), true),
    },
    scope({ sourceColumns, groupByAggFunctionOptions, useNewDataFrame }) {
      const reads = [...sourceColumns, ...groupByAggFunctionOptions.map((summary) => summary.sourceColumnName)];
      return byKeys(sourceColumns, useNewDataFrame ? { summarises: true, reads } : {});
    },
    apply: (frame, { sourceColumns, groupByAggFunctionOptions, useNewDataFrame }) =>
      (useNewDataFrame ? summarise : addSummaries)(frame, frame.fieldsNamed(sourceColumns), groupByAggFunctionOptions),
    inHalves: ({ sourceColumns, groupByAggFunctionOptions, useNewDataFrame }) =>
      useNewDataFrame ? summariseInHalves(sourceColumns, groupByAggFunctionOptions) : undefined,
  }),
  pivot: operation({
    help: 'Makes a column of each value of `sourceColumn`, and a row of each combination of the other columns.',
    parameters: { ...SOURCE, valueColumn: column(), aggregateFunction: AGGREGATE },
    scope: ({ sourceColumn, valueColumn }) => ({ kind: 'keys', except: [sourceColumn, valueColumn], summarises: true }),
    apply: (frame, { sourceColumn, valueColumn, aggregateFunction }) =>
      pivot(frame, ...pivoted(frame, sourceColumn, valueColumn), AGGREGATES[aggregateFunction]),
    inHalves({ sourceColumn, valueColumn, aggregateFunction }) {
      const halves = HALVES[aggregateFunction];
      if (!halves || sourceColumn.trim().toLowerCase() === valueColumn.trim().toLowerCase()) return undefined;
      return {
        needsOrder: halves.needsOrder,
        early(frame) {
          const [keys, heading, value] = pivoted(frame, sourceColumn, valueColumn);
          return condense(frame, [...keys, heading], [value.name], () => aggregating(frame, value, halves.early));
        },
        late: (frame) => pivot(frame, ...pivoted(frame, sourceColumn, valueColumn), halves.late),
      };
    },
  }),
  transpose: operation({
    help: 'Makes a row of each of `valueColumns`, and a column of each combination of values in `pivotColumns`.',
    parameters: {
      pivotColumns: columns(),
      valueColumns: columns(),
      aggregateFunction: AGGREGATE,
      newColumn: newColumn('Holds the names of `valueColumns`.'),
    },
    scope: ({ pivotColumns, valueColumns }) =>
      byKeys([], { summarises: true, reads: [...pivotColumns, ...valueColumns] }),
    apply(frame, { pivotColumns, valueColumns, aggregateFunction, newColumn }) {
      frame.step.ignoreCondition();
      const heading = frame.derive(frame.fieldsNamed(pivotColumns), (...values) => joined(values, '_'));
      frame.fields = frame.fieldsNamed(valueColumns);
      const [name, value] = unpivot(frame, frame.fields, newColumn, 'value');
      frame.fields = [name, value, heading];
      return pivot(frame, [name], heading, value, AGGREGATES[aggregateFunction]);
    },
  }),
  unpivot: operation({
    help: 'Turns columns into rows of a name and a value.',
    parameters: {
      ...SOURCES,
      unpivotColumn: newColumn('Holds the names.'),
      valueColumn: newColumn('Holds the values.'),
    },
    apply: (frame, { sourceColumns, unpivotColumn, valueColumn }) =>
      void unpivot(frame, frame.fieldsNamed(sourceColumns), unpivotColumn, valueColumn),
  }),
};
