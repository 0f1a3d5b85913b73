import { declarationOf } from './conditions';
import type { Step } from './model';
import { operationOf } from './operations';
import type { Parameter, Shape } from './parameters';

type Entry = readonly [name: string, value: unknown];

const inWords = (name: string) => name.replace(/(?<=[a-z])(?=[A-Z\d])|_/g, ' ').toLowerCase();

function valueText(parameter: Parameter, value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => valueText(parameter, item)).join(', ');
  if (parameter.fields) return recordText(parameter.fields, Object.entries(value as object));
  if (parameter.kind === 'mapping')
    return Object.entries(value as object)
      .map((pair) => pair.join(' → '))
      .join(', ');
  if (parameter.kind === 'text' || parameter.kind === 'pattern') return `"${value}"`;
  return parameter.choices ? inWords(String(value)) : String(value);
}

/** A switch speaks by its name, and a choice by its value. */
function detailsText(shape: Shape, entries: readonly Entry[]): string {
  const details = entries.flatMap(([name, value]) => {
    const parameter = shape[name]!;
    if (typeof value === 'boolean') return value ? inWords(name) : [];
    const isSoleText = entries.length === 1 && parameter.required && parameter.kind === 'text';
    const speaksAlone =
      isSoleText || parameter.kind === 'choice' || parameter.kind === 'records' || parameter.kind === 'expression';
    return speaksAlone ? valueText(parameter, value) : `${inWords(name)} ${valueText(parameter, value)}`;
  });
  return details.join('; ');
}

const bracketed = (details: string) => details && ` (${details})`;

function recordText(shape: Shape, entries: readonly Entry[]): string {
  const [first, ...others] = entries;
  if (!first || shape[first[0]]!.kind !== 'column') return detailsText(shape, entries);
  return `${first[1]}${bracketed(detailsText(shape, others))}`;
}

/** One line, such as `Right: Zip into Zip_RIGHT (position 5)`. */
export function describeStep(step: Step): string {
  const { parameters: shape, needsConditions } = operationOf(step);
  const given = Object.entries(step.parameters);
  const sources = given.filter(([name]) => name.startsWith('sourceColumn') || name === 'expressions');
  const target = given.find(
    ([name]) =>
      (name === 'targetColumn' && shape[name]!.kind === 'newColumn') ||
      (name === 'columnDataType' && shape[name]!.required),
  );
  const others = given.filter((entry) => !sources.includes(entry) && entry !== target);
  const tests = step.conditions?.map((condition) => {
    const { help, takes } = declarationOf(condition);
    return `${condition.column} ${help} ${condition.values.join(takes === 'bounds' ? ' and ' : ', ')}`.trim();
  });
  const subject = needsConditions ? '' : sources.map(([name, value]) => valueText(shape[name]!, value)).join(', ');
  return [
    inWords(step.operation).replace(/./, (letter) => letter.toUpperCase()),
    subject && `: ${subject}`,
    target && ` ${target[0] === 'targetColumn' ? 'into' : 'to'} ${target[1]}`,
    bracketed(detailsText(shape, others)),
    tests && ` where ${tests.join(' and ')}`,
  ].join('');
}
