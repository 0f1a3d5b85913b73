import { listed } from '../wording';
import { tidied } from './condition';
import { type Condition, isGroup, type Operand, type Operator, onColumn, type Rule, type Test } from './model';
import { printOperand } from './print';
import { ruleType } from './types';

/** What each operator says, and its opposite. */
const WORDS: Readonly<Record<Operator, readonly [string, string]>> = {
  '=': ['is', 'is not'],
  '<': ['is less than', 'is at least'],
  '<=': ['is at most', 'is more than'],
  '>': ['is more than', 'is at most'],
  '>=': ['is at least', 'is less than'],
  between: ['is strictly between', 'is not strictly between'],
  within: ['is from', 'is not from'],
  in: ['is', 'is not'],
  matches: ['matches', 'does not match'],
  startsWith: ['starts with', 'does not start with'],
  endsWith: ['ends with', 'does not end with'],
  contains: ['contains', 'does not contain'],
};

/** Stands for the picked column in a rule with selectors. No quoted name looks like it. */
const PICKED = '\0';

function spoken(operand: Operand): string {
  if (operand.kind === 'keyword') return operand.value === 'WHITESPACES_ONLY' ? 'only spaces' : 'missing';
  if (operand.kind !== 'now') return printOperand(operand);
  const amount = Number(operand.value);
  return amount === 0 ? 'now' : `${Math.abs(amount)} ${operand.unit} ${amount < 0 ? 'ago' : 'from now'}`;
}

function predicate({ operator, negated, operands }: Condition, say = spoken): string {
  const join = operator === 'in' ? 'or' : operator === 'within' ? 'to' : 'and';
  return `${WORDS[operator][negated ? 1 : 0]} ${listed([...new Set(operands.map(say))], join)}`;
}

function extent(threshold: Condition): string {
  const [first] = threshold.operands;
  const unit = first?.kind === 'number' ? first.unit : undefined;
  const amount = ({ value }: Operand) => (unit === 'rows' ? value : `${tidied(Number(value) * (unit ? 1 : 100))}%`);
  return `in ${predicate(threshold, amount).replace(/^is /, '')} ${unit === 'rows' ? 'rows' : 'of rows'}`.replace(
    'at least 100% of rows',
    'every row',
  );
}

function clause(test: Test): string {
  const threshold = test.threshold ? ` ${extent(test.threshold)}` : '';
  if (isGroup(test)) {
    const parts = test.parts.map((part) => (isGroup(part) ? `(${clause(part)})` : clause(part)));
    return parts.join(` ${test.join} `) + (threshold && `,${threshold}`);
  }
  const parameters = test.parameters.map((name) => (name === PICKED ? 'the column' : `"${name}"`));
  const condition = test.condition ? ` ${predicate(test.condition)}` : '';
  return (
    ruleType(test.type).phrase(parameters, test) + condition + threshold + (test.where ? ` where ${test.where}` : '')
  );
}

/** A rule read back in plain words. */
export function describeRule({ test, selectors }: Rule): string {
  const [only] = selectors ?? [];
  const picks = selectors?.map((selector) => {
    if ('name' in selector) return `"${selector.name}"`;
    return selector.regex === '.*' ? 'every column' : `columns matching "${selector.regex}"`;
  });
  let text = picks ? `for ${listed(picks)}, ${clause(onColumn(test, PICKED))}` : clause(test);
  if (selectors?.length === 1 && 'name' in only!) text = clause(onColumn(test, only.name));
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
