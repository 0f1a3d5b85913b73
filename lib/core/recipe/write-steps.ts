import { Document, visit } from 'yaml';
import { UserError } from '../errors';
import { isPlainNumber } from '../values/sql';
import { declarationOf } from './conditions';
import type { Condition, Step } from './model';
import { compactName } from './names';
import { findOperation, valuesOf } from './operations';

/** A number where that loses nothing, so that it needs no quotes. */
const bare = (text: string) => (isPlainNumber(text) ? Number(text) : text);

function compactCondition(condition: Condition): Record<string, unknown> {
  const values = condition.values.map(bare);
  const isList = ['list', 'bounds'].includes(declarationOf(condition).takes);
  return { column: condition.column, [compactName(condition.condition)]: isList ? values : (values[0] ?? true) };
}

/** The step as `{ capitalCase: { sourceColumn: 'city' } }`. */
export function toCompact({ operation, parameters, conditions, disabled }: Step): Record<string, unknown> {
  const where = conditions?.map(compactCondition);
  return { [compactName(operation)]: { ...parameters, ...(where && { where }), ...(disabled && { disabled }) } };
}

/** YAML in which each step's parameters share a line where they fit. `stepsAt` is the nesting of the list of steps. */
export function compactYaml(content: unknown, stepsAt = 0): string {
  const document = new Document(content, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_key, node, path) {
      // Below the document, a step's parameters lie within the list, the step and its one pair.
      const isParameters = path.length >= 4 + 2 * stepsAt;
      node.flow = isParameters && JSON.stringify(node).length <= 90;
    },
  });
  return document.toString({ lineWidth: 120 });
}

const encoded = (value: unknown) => (typeof value === 'object' ? JSON.stringify(value) : String(value));

function dataBrewCondition(condition: Condition): Record<string, string> {
  const isList = ['list', 'bounds'].includes(declarationOf(condition).takes);
  const value = isList ? encoded(condition.values) : condition.values[0];
  return {
    Condition: condition.condition,
    ...(value !== undefined && { Value: value }),
    TargetColumn: condition.column,
  };
}

/** The steps as DataBrew's console downloads them. Disabled steps are left out, since DataBrew has none. */
export function toDataBrew(steps: readonly Step[]): unknown[] {
  return steps.flatMap((step, index) => {
    const { operation, conditions, disabled } = step;
    if (disabled) return [];
    const isOurs =
      findOperation(operation)!.isOurs || conditions?.some(({ condition }) => condition === 'IS_NOT_MISSING');
    if (isOurs)
      throw new UserError(`Step ${index + 1} (${operation}) has no equivalent in DataBrew. Remove or disable it.`);
    // DataBrew asks for many parameters that have defaults here.
    const values = { ...valuesOf(step), ...step.parameters };
    if ('sourceColumn' in values && conditions) values.sourceColumn ??= conditions[0]!.column;
    const parameters = Object.entries(values)
      .filter(
        ([name, value]) => name in step.parameters || (value !== undefined && value !== '' && encoded(value) !== '[]'),
      )
      .map(([name, value]) => [name, encoded(value)]);
    return {
      Action: { Operation: operation, Parameters: Object.fromEntries(parameters) },
      ...(conditions && { ConditionExpressions: conditions.map(dataBrewCondition) }),
    };
  });
}
