import { escaped } from '../../pattern';
import { quote } from '../../rules/print';
import type { FixStep } from '../model';

export function step(Operation: string, Parameters?: Record<string, string>): FixStep {
  return { Action: { Operation, ...(Parameters && { Parameters }) } };
}

/** A regular expression for any of these texts. */
export const anyOf = (texts: readonly string[]): string => `(?:${texts.map(escaped).join('|')})`;

/** Replaces what `pattern` matches. `$1` in `value` is the first group. */
export const replace = (sourceColumn: string, pattern: string, value: string): FixStep =>
  step('REPLACE_TEXT', { sourceColumn, pattern, value });

/** A rule that the column stays about as full as it is. */
export function completenessRule(column: string, filledShare: number): string {
  return `Completeness ${quote(column)} >= ${Math.floor(filledShare * 95) / 100}`;
}
