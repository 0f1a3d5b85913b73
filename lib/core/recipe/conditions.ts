import { literal } from '../engine/sql';
import { athenaType, isNumeric, isTemporal } from '../table/data-type';
import { numberLike } from '../values/comparing';
import { isMissing, isNumberText, TIMESTAMP, textOf } from '../values/sql';
import type { Condition } from './model';
import type { Field, Value } from './run/field';
import type { Frame } from './run/frame';
import { comparison, isInvalid, literalLike, typeNamed } from './sql/casts';
import { readLooseDate } from './sql/dates';
import { isOfSemanticType, semanticTypeNamed } from './sql/semantic-types';

export interface ConditionDeclaration {
  /** Reads on from the column's name, and into the value. */
  readonly help: string;
  readonly takes: 'nothing' | 'value' | 'list' | 'bounds' | 'type';
  /** Null counts as false. */
  sql(frame: Frame, field: Field, values: readonly string[]): string;
}

/** Text is ordered as numbers when the bound is a number, and as dates when it is a date. */
function compared(frame: Frame, field: Field, operator: string, bound: string): string {
  const isText = field.type.kind === 'string';
  const value =
    isText && isNumberText(bound)
      ? numberLike(bound, field.type)
      : literalLike(frame, bound, isText && readLooseDate(bound) ? TIMESTAMP : field.type);
  if (value.type.kind === 'string' && (isNumeric(field.type) || isTemporal(field.type))) {
    throw frame.fault(
      `"${field.name}" is ${athenaType(field.type)}, which cannot be compared with the condition's value.`,
    );
  }
  return comparison(frame, field, operator, value);
}

/** Whether a cell equals one of the values, each read as the column's type. */
export function isAmong(frame: Frame, field: Value, values: readonly string[]): string {
  const read = values.map((value) => literalLike(frame, value, field.type));
  const isTyped = read.some(({ type }) => type.kind !== 'string');
  const listed = read.filter(({ type }) => !isTyped || type.kind !== 'string').map(({ sql }) => sql);
  const among = listed.length > 0 ? `${isTyped ? field.sql : textOf(field)} IN (${listed})` : 'false';
  return values.includes('') ? `${among} OR ${isMissing(field)}` : among;
}

/** `type` names a data type or a semantic one. Default: the column's own. */
export function isInvalidAs(frame: Frame, field: Field, type?: string): string {
  const semantic = semanticTypeNamed(type ?? '');
  if (semantic) return `(NOT ${isMissing(field)} AND NOT ${isOfSemanticType(frame, field, semantic)})`;
  return isInvalid(frame, field, type ? typeNamed(type) : field.type);
}

const ordering = (help: string, operator: string): ConditionDeclaration => ({
  help,
  takes: 'value',
  sql: (frame, field, [bound]) => compared(frame, field, operator, bound!),
});

const textTest = (help: string, name: string): ConditionDeclaration => ({
  help,
  takes: 'value',
  sql: (_frame, field, [text]) => `${name}(${textOf(field)}, ${literal(text!)})`,
});

/** A missing cell meets every negated condition, so that "keep only these" keeps only these. */
const negated = (help: string, { takes, sql }: ConditionDeclaration): ConditionDeclaration => ({
  help,
  takes,
  sql: (...parts) => `NOT coalesce(${sql(...parts)}, false)`,
});

const is: ConditionDeclaration = { help: 'is one of', takes: 'list', sql: isAmong };
const contains = textTest('contains', 'contains');
const startsWith = textTest('starts with', 'starts_with');
const endsWith = textTest('ends with', 'ends_with');
const missing: ConditionDeclaration = {
  help: 'is missing',
  takes: 'nothing',
  sql: (_frame, field) => isMissing(field),
};

/** By DataBrew's names. */
export const CONDITIONS = {
  IS: is,
  IS_NOT: negated('is none of', is),
  IS_BETWEEN: {
    help: 'is between',
    takes: 'bounds',
    sql: (frame, field, [low, high]) =>
      `${compared(frame, field, '>=', low!)} AND ${compared(frame, field, '<=', high!)}`,
  },
  CONTAINS: contains,
  NOT_CONTAINS: negated('does not contain', contains),
  STARTS_WITH: startsWith,
  NOT_STARTS_WITH: negated('does not start with', startsWith),
  ENDS_WITH: endsWith,
  NOT_ENDS_WITH: negated('does not end with', endsWith),
  LESS_THAN: ordering('is less than', '<'),
  LESS_THAN_EQUAL: ordering('is at most', '<='),
  GREATER_THAN: ordering('is greater than', '>'),
  GREATER_THAN_EQUAL: ordering('is at least', '>='),
  IS_INVALID: {
    help: 'is not a valid',
    takes: 'type',
    sql: (frame, field, [type]) => isInvalidAs(frame, field, type),
  },
  IS_MISSING: missing,
  IS_NOT_MISSING: negated('is not missing', missing),
} satisfies Record<string, ConditionDeclaration>;

export const declarationOf = ({ condition }: Pick<Condition, 'condition'>): ConditionDeclaration =>
  CONDITIONS[condition as keyof typeof CONDITIONS];

export function conditionSql(frame: Frame, condition: Condition): string {
  return `coalesce(${declarationOf(condition).sql(frame, frame.field(condition.column), condition.values)}, false)`;
}
