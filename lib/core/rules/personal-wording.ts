import { createDetector, findInText } from '../detect';
import type { Pipeline } from '../spec/pipeline';
import { PLACEHOLDERS } from '../statistics/definitions';
import { type Column, lookUpColumn } from '../table/relation';
import type { TextSpan } from './measures';
import { checksOf, type Rule } from './model';
import { quote } from './print';
import { ruleType } from './types';

// A rule may name a person, as in `ColumnValues "email" != "..."`, and reports repeat rules.

const MASK = '####';
/** A value this short, such as `0`, identifies nobody. */
const LONGEST_FILLER = 2;

interface RuleText {
  readonly text: string;
  /** The column that it is compared with. */
  readonly column?: string;
}

/** A text or a long number in SQL, after the name that it is compared with or after a comma. */
const SQL_VALUE =
  /(?:(?:`([^`]+)`|\b(\w+))\s*(?:[!=<>]{1,3}|(?:\bnot\s+)?\b(?:in\s*\(|i?like))\s*|(,\s*))?(?:'([^']*)'|"([^"]*)"|\b(\d{6,}))/gi;

function valuesInSql(sql: string): RuleText[] {
  let column: string | undefined;
  return [...sql.matchAll(SQL_VALUE)].map(([, quoted, bare, comma, ...values]) => {
    if (!comma) column = quoted ?? bare;
    return { text: values.join(''), column };
  });
}

/** The values that a rule spells out. */
function textsOf({ test, selectors }: Rule): RuleText[] {
  const picked = selectors?.flatMap((selector) => ('name' in selector ? selector.name : []))[0];
  return checksOf(test).flatMap(({ type, parameters, condition, where = '' }) => {
    const isWhole = condition?.operator === '=' || condition?.operator === 'in';
    const operands = type === 'ColumnValues' ? (condition?.operands ?? []) : [];
    const values = operands.filter(({ kind }) => kind === 'text' || (isWhole && kind === 'number'));
    // A pattern, a piece or a limit is not a value of its column, but it may hold a finding.
    const column = isWhole ? (selectors ? picked : parameters[0]) : undefined;
    const query = ruleType(type).parameters[0]?.kind === 'sql' ? parameters[0]! : '';
    return [...values.map(({ value }) => ({ text: value, column })), ...valuesInSql(where), ...valuesInSql(query)];
  });
}

/** Where a rule's own wording holds personal values. */
export function personalWording(rule: Rule, columns: readonly Column[], { privacy }: Pipeline): TextSpan[] {
  return textsOf(rule).flatMap(({ text, column: name }, at) => {
    const column = name === undefined ? undefined : lookUpColumn(columns, name);
    if (column?.personal && text.length > LONGEST_FILLER && !PLACEHOLDERS.includes(text.toLowerCase())) {
      return [[at, 0, text.length] as const];
    }
    const context = { header: column?.name, text: column?.text ?? 'labels' };
    return findInText(createDetector(privacy), text, context).map(({ start, end }): TextSpan => [at, start, end]);
  });
}

/** A copy of some JSON without the personal values that measuring found in the rule. */
export function withoutPersonalWording<T>(json: T, rule: Rule, spans: readonly TextSpan[]): T {
  if (spans.length === 0) return json;
  const texts = textsOf(rule);
  const values = spans
    .map(([at, start, end]) => texts[at]!.text.slice(start, end))
    .flatMap((value) => [quote(value).slice(1, -1), value])
    .sort((a, b) => b.length - a.length);
  const masked = (text: string) => values.reduce((rest, value) => rest.replaceAll(value, MASK), text);
  return JSON.parse(JSON.stringify(json), (_key, item) => (typeof item === 'string' ? masked(item) : item));
}
