import { UserError } from '../../errors';
import { isMissing, isPlainNumber, textOf } from '../../values/sql';
import { asking, operation } from '../declaration';
import { Evaluator } from '../expression/evaluate';
import { type Node, parseExpression } from '../expression/parse';
import type { Scope } from '../model';
import {
  checked,
  choice,
  expression,
  keysOf,
  optional,
  records,
  text,
  textOrPattern,
  type Values,
} from '../parameters';
import type { Field } from '../run/field';
import type { Frame } from '../run/frame';
import { isFound, lenientPattern } from '../sql/patterns';
import { AGGREGATE_SPELLINGS, AGGREGATES, statistic } from '../sql/statistics';
import { FLAG_TEXTS, flag, fromColumn, TARGET } from './builders';

/** Reads a call such as "sum(`amount`)" or "count(distinct `city`)". */
function readAggregate(written: string) {
  const [, name, distinct, column] = /^(\w+)\s*\(\s*(distinct\s)?(.+)\)$/is.exec(written.trim()) ?? [];
  if (!name) throw new UserError('write an aggregate of one column, such as sum(`amount`).');
  return {
    name: choice(keysOf(AGGREGATES), undefined, AGGREGATE_SPELLINGS).read(distinct ? `${name}_DISTINCT` : name),
    column: column!.trim().replace(/^`(.*)`$/s, '$1'),
  };
}

const NAMED_AGGREGATE = {
  name: text('Expressions refer to it as `:name`, in backticks.'),
  value: checked(expression('Such as `sum(amount)`.'), readAggregate),
  type: optional(text(), 'aggregate'),
};
const SHARED = { ...TARGET, withExpressions: optional(records(NAMED_AGGREGATE, 'Aggregates of whole columns.'), []) };

const scope = ({ withExpressions }: Values<typeof SHARED>): Scope =>
  withExpressions.length > 0 ? asking() : { kind: 'row' };

async function addValue(
  frame: Frame,
  node: Node,
  { targetColumn, withExpressions }: Values<typeof SHARED>,
): Promise<void> {
  const named = new Map<string, Field>();
  if (withExpressions.length > 0) await frame.store();
  for (const { name, value } of withExpressions) {
    const aggregate = readAggregate(value);
    named.set(`:${name.replace(/^:/, '')}`, await statistic(frame, frame.field(aggregate.column), aggregate.name));
  }
  frame.add(targetColumn, new Evaluator(frame, named).value(node));
}

/** A result is a column in backticks, a number, or else plain text. */
function resultOf(written: string): Node {
  if (/^(`[^`]+`|'[^'\\]*')$/.test(written)) return parseExpression(written);
  return { kind: isPlainNumber(written) ? 'number' : 'text', text: written };
}

const RESULT = text('Text, a number, or a column in backticks.');

export const LOGIC = {
  booleanOperation: operation({
    help: 'One of two results, by a condition.',
    parameters: {
      valueExpression: checked(expression("Such as `amount > 100 and state = 'OH'`."), parseExpression),
      trueValueExpression: RESULT,
      falseValueExpression: RESULT,
      ...SHARED,
    },
    scope,
    apply(frame, parameters) {
      const branch = [parseExpression(parameters.valueExpression), resultOf(parameters.trueValueExpression)] as const;
      return addValue(
        frame,
        { kind: 'case', branches: [branch], otherwise: resultOf(parameters.falseValueExpression) },
        parameters,
      );
    },
  }),
  caseOperation: operation({
    help: 'The result of the first condition that holds.',
    parameters: {
      valueExpression: checked(
        expression("Such as `case when amount > 100 then 'high' else 'low' end`."),
        parseExpression,
      ),
      ...SHARED,
    },
    scope,
    apply: (frame, parameters) => addValue(frame, parseExpression(parameters.valueExpression), parameters),
  }),
  flagColumnFromNull: fromColumn('Flags missing cells.', (value, texts) => flag(isMissing(value), texts), {
    parameters: FLAG_TEXTS,
    flow: 'clear',
  }),
  flagColumnFromPattern: fromColumn(
    'Flags the values in which a pattern is found.',
    (value, parameters, frame) => flag(isFound(frame, textOf(value), lenientPattern(parameters.pattern)), parameters),
    { parameters: { pattern: textOrPattern(), ...FLAG_TEXTS }, flow: 'clear' },
  ),
};
