import { didYouMean, UserError } from '../../errors';
import { isNumeric } from '../../table/data-type';
import { numberText, textOf, type Value } from '../../values/sql';
import { amountOf } from '../condition';
import type { Operand } from '../model';
import { cellTest } from './cell-test';
import { cellOf, missing } from './cells';
import { COLUMN, type Measuring, type RuleType } from './declaration';

const whole = (type: string) => (cell: Value) =>
  `regexp_full_match(${textOf(cell)}, '[+-]?\\d+${isNumeric(cell.type) ? '(\\.0*)?' : ''}') AND TRY_CAST(${textOf(cell)} AS ${type}) IS NOT NULL`;
const fractional = (type: string) => (cell: Value) => `isfinite(TRY_CAST(${numberText(cell)} AS ${type}))`;
const time = (cell: Value, { timeOf }: Measuring) => `${timeOf(cell)} IS NOT NULL`;

/** SQL for whether a value can be read as each type. */
const DATA_TYPES: Readonly<Record<string, (cell: Value, measuring: Measuring) => string>> = {
  STRING: () => 'true',
  BOOLEAN: (cell) => `TRY_CAST(${textOf(cell)} AS BOOLEAN) IS NOT NULL`,
  INTEGER: whole('INTEGER'),
  INT: whole('INTEGER'),
  LONG: whole('BIGINT'),
  BIGINT: whole('BIGINT'),
  FLOAT: fractional('FLOAT'),
  DOUBLE: fractional('DOUBLE'),
  DECIMAL: fractional('DOUBLE'),
  DATE: time,
  TIMESTAMP: time,
};

export const isPresent = ({ column, keep }: Measuring): string => keep(`NOT ${missing(column())}`);

export const VALUE_RULES: readonly RuleType[] = [
  {
    name: 'IsComplete',
    help: 'No value is missing.',
    example: 'IsComplete "id"',
    inGlue: true,
    parameters: [COLUMN],
    phrase: ([column]) => `${column} is never missing`,
    eachRow: isPresent,
  },
  {
    name: 'ColumnValues',
    help: 'Each value meets the condition.',
    example: 'ColumnValues "status" in ["open", "paid"]',
    inGlue: true,
    parameters: [COLUMN],
    condition: 'values',
    phrase: ([column]) => column!,
    eachRow: (measuring) => measuring.keep(cellTest(cellOf(measuring.column()), measuring.check.condition!, measuring)),
  },
  {
    name: 'ColumnLength',
    help: 'The length of each value, in characters.',
    example: 'ColumnLength "code" = 4',
    inGlue: true,
    parameters: [COLUMN],
    condition: 'length',
    phrase: ([column]) => `the length of ${column}`,
    eachRow(measuring) {
      const length: Value = { sql: `length(${textOf(cellOf(measuring.column()))})`, type: { kind: 'bigint' } };
      return measuring.keep(cellTest(length, measuring.check.condition!, measuring));
    },
  },
  {
    name: 'ColumnDataType',
    help: `Each value can be read as one of ${Object.keys(DATA_TYPES).join(', ')}.`,
    example: 'ColumnDataType "quantity" = "INTEGER"',
    inGlue: true,
    parameters: [COLUMN],
    condition: 'names',
    phrase: ([column]) => `the type of ${column}`,
    validate({ condition }) {
      const unknown = condition?.operands.find(({ value }) => !Object.hasOwn(DATA_TYPES, value.toUpperCase()));
      if (unknown)
        throw new UserError(`"${unknown.value}" is not a type.${didYouMean(unknown.value, Object.keys(DATA_TYPES))}`);
    },
    eachRow(measuring) {
      const { check, column, keep } = measuring;
      const { operands, negated } = check.condition!;
      const cell = cellOf(column());
      const fits = operands.map(({ value }) => `(${DATA_TYPES[value.toUpperCase()]!(cell, measuring)})`).join(' OR ');
      return keep(`CASE WHEN ${cell.sql} IS NOT NULL THEN ${negated ? 'NOT ' : ''}coalesce(${fits}, false) END`);
    },
  },
  {
    name: 'DataFreshness',
    help: 'The age of each date or time.',
    example: 'DataFreshness "ordered" <= 3650 days',
    inGlue: true,
    parameters: [COLUMN],
    condition: 'duration',
    phrase: ([column]) => `the age of ${column}`,
    eachRow(measuring) {
      const condition = measuring.check.condition!;
      const cell = cellOf(measuring.column());
      const age: Value = { sql: `(${measuring.now} - epoch(${measuring.timeOf(cell)}))`, type: { kind: 'double' } };
      const operands = condition.operands.map(
        (operand): Operand => ({ kind: 'number', value: String(amountOf(operand)) }),
      );
      const test = cellTest(age, { ...condition, operands }, measuring);
      return measuring.keep(`CASE WHEN ${cell.sql} IS NOT NULL THEN coalesce(${test}, false) END`);
    },
  },
];
