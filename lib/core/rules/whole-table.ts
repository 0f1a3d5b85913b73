import { isNumeric } from '../table/data-type';
import { type Column, lookUpColumn } from '../table/relation';
import { type Check, checksOf, onColumn, type Rule, type Rules } from './model';
import { pickedColumns } from './selectors';
import { typeOf } from './types';
import { isPrivate } from './types/cells';

/** What some rules need, whose measures do not merge across slices that are cut just anywhere. */
export interface RuleNeed {
  readonly rules: readonly Rule[];
  /** Rows that are equal in these columns must be measured together; with none, all rows. Left out, every column. */
  readonly keys?: readonly string[];
  /** The columns that they look at. Left out, any. */
  readonly reads?: readonly string[];
}

/** Stands for the columns that a pattern will pick. */
const UNKNOWN = '';

/** Whether a check's value could give away personal data. Text may hold some in any cell. */
export function showsPersonalValues(check: Check, columns: readonly Column[]): boolean {
  const { showsValues, parameters } = typeOf(check);
  const named = check.parameters.filter((_name, at) => parameters[at]?.kind === 'column');
  const isOpen = (column?: Column) =>
    column && !isPrivate(column) && (isNumeric(column.type) || column.type.kind === 'boolean');
  return Boolean(showsValues) && !named.every((name) => isOpen(lookUpColumn(columns, name)));
}

export const enabledRules = (rules?: Rules): Rule[] =>
  rules?.rulesets.flatMap((ruleset) => ruleset.rules.filter((rule) => !rule.disabled)) ?? [];

/** The same rules, with those disabled that are not picked. */
export function onlyRules(rules: Rules, isPicked: (at: number) => boolean): Rules {
  const enabled = enabledRules(rules);
  const picked = (rule: Rule) => (isPicked(enabled.indexOf(rule)) ? rule : { ...rule, disabled: true });
  return { ...rules, rulesets: rules.rulesets.map((ruleset) => ({ ...ruleset, rules: ruleset.rules.map(picked) })) };
}

/**
 * `quarantining` is for the rules that take rows out, so the whole rows must go where they are measured. Each of
 * `apart` needs only a copy of some columns. Before the `columns` are known, this gives the least that is needed.
 */
export function ruleNeeds(rules: Rules | undefined, columns?: readonly Column[]) {
  const needs = enabledRules(rules).flatMap((rule) => needOf(rule, columns) ?? []);
  const quarantines = ({ rules }: RuleNeed) => rules[0]!.onFailure === 'quarantine';
  const quarantining = needs.filter(quarantines);
  const alike = new Map<string, RuleNeed>();
  for (const need of needs.filter((one) => !quarantines(one))) {
    const key = JSON.stringify([need.keys, need.reads]);
    alike.set(key, { ...need, rules: [...(alike.get(key)?.rules ?? []), ...need.rules] });
  }
  const together: RuleNeed = {
    rules: quarantining.flatMap((need) => need.rules),
    keys: shared(quarantining.map((need) => need.keys)),
  };
  return { quarantining: quarantining.length > 0 ? together : undefined, apart: [...alike.values()] };
}

function needOf(rule: Rule, columns: readonly Column[] | undefined): RuleNeed | undefined {
  const picked = rule.selectors && pickedColumns(rule.selectors, columns ?? []);
  const tests = picked
    ? (picked.length > 0 ? picked : [UNKNOWN]).map((name) => onColumn(rule.test, name))
    : [rule.test];
  const checks = tests.flatMap(checksOf);
  const keys = checks.flatMap((check) => {
    const together = columns && showsPersonalValues(check, columns) ? 'table' : typeOf(check).together?.(check);
    if (!together) return [];
    return [together === 'table' ? [] : together === 'row' || together.includes(UNKNOWN) ? undefined : together];
  });
  if (keys.length === 0) return undefined;
  const reads = checks.map((check) => columnsRead(check, columns ?? []));
  return {
    rules: [rule],
    keys: shared(keys),
    reads: reads.every((names) => names !== undefined) ? [...new Set(reads.flat())] : undefined,
  };
}

function shared(keys: readonly RuleNeed['keys'][]): RuleNeed['keys'] {
  const [first, ...others] = keys.filter((names) => names !== undefined);
  const folded = (name: string) => name.trim().toLowerCase();
  return first?.filter((key) => others.every((names) => names.map(folded).includes(folded(key))));
}

function columnsRead(check: Check, columns: readonly Column[]): string[] | undefined {
  const { parameters, ignoresRows, together } = typeOf(check);
  const namesItsColumns = parameters.every(({ kind }) => kind === 'column' || kind === 'number');
  if (!namesItsColumns || ignoresRows || together?.(check) === 'row') return undefined;
  const where = check.where?.toLowerCase().replaceAll('``', '`') ?? '';
  return [
    ...check.parameters.filter((_name, at) => parameters[at]?.kind !== 'number'),
    ...(check.condition?.operands ?? []).flatMap(({ kind, value }) => (kind === 'column' ? value : [])),
    ...columns.flatMap(({ name }) => (where.includes(name.toLowerCase()) ? name : [])),
  ];
}
