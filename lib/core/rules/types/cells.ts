import { identifier } from '../../engine/sql';
import type { Column } from '../../table/relation';
import { isMissing, present, type Value } from '../../values/sql';

/** Its values are personal, are masked by the user's wish, or were cut from free text by a recipe. */
export const isPrivate = ({ personal, rule, maskedTwin }: Column): boolean => Boolean(personal ?? rule ?? maskedTwin);

const stored = ({ name, type }: Column): Value => ({ sql: identifier(name), type });

export const missing = (column: Column): string => isMissing(stored(column));

/** A column's value, NULL where it is missing. */
export const cellOf = (column: Column): Value => present(stored(column));
