import { identifier } from '../../engine/sql';
import { isMissing } from '../../statistics/definitions';
import { type DataType, isNested, isNumeric, isTemporal } from '../../table/data-type';
import type { Column } from '../../table/relation';

/** SQL for a value, with its type. */
export interface Cell {
  readonly sql: string;
  readonly type: DataType;
}

/** Its values are personal, are masked by the user's wish, or were cut from free text by a recipe. */
export const isPrivate = ({ personal, rule, maskedTwin }: Column): boolean => Boolean(personal ?? rule ?? maskedTwin);

export const missing = ({ name, type }: Column): string => isMissing(identifier(name), type);

/** A column's value, NULL where it is missing. */
export function cellOf(column: Column): Cell {
  const { name, type } = column;
  return { sql: type.kind === 'string' ? `nullif(${identifier(name)}, '')` : identifier(name), type };
}

export function asText({ sql, type }: Cell): string {
  if (type.kind === 'string') return sql;
  return `CAST(${isNested(type) ? `to_json(${sql})` : sql} AS VARCHAR)`;
}

/** NULL for a value that is not a number. */
export function asNumber(cell: Cell): string {
  if (isNumeric(cell.type)) return cell.sql;
  return cell.type.kind === 'boolean' ? `CAST(${cell.sql} AS INTEGER)` : `TRY_CAST(${asText(cell)} AS DOUBLE)`;
}

/** NULL for a value that is not a date or time. */
export function asTime(cell: Cell): string {
  return `TRY_CAST(${isTemporal(cell.type) ? cell.sql : asText(cell)} AS TIMESTAMP)`;
}

/** Two cells as the same kind of value: numbers or times if either is one, and otherwise text. */
export function comparable(left: Cell, right: Cell): [string, string] {
  const either = (is: (type: DataType) => boolean) => is(left.type) || is(right.type);
  const convert = either(isTemporal) ? asTime : either(isNumeric) ? asNumber : asText;
  return [convert(left), convert(right)];
}
