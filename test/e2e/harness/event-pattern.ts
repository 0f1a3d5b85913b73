import type { Json } from './calls';

const escaped = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

function matchesFilter(filter: Json, value: Json): boolean {
  if (filter === null || typeof filter !== 'object') return filter === value;
  const [operator, operand] = Object.entries<Json>(filter)[0]!;
  if (operator === 'exists') return operand === (value !== undefined);
  if (value === undefined || value === null) return false;
  if (operator === 'anything-but') return ![operand].flat().some((other) => matchesFilter(other, value));
  if (operator === 'prefix') return [operand].flat().some((prefix) => value.startsWith(prefix));
  if (operator === 'suffix') return [operand].flat().some((suffix) => value.endsWith(suffix));
  if (operator === 'wildcard') return new RegExp(`^${operand.split('*').map(escaped).join('.*')}$`, 's').test(value);
  throw new Error(`The harness does not know the event pattern operator "${operator}".`);
}

/** Whether an EventBridge rule with this pattern fires for an event. */
export function matchesPattern(pattern: Json, event: Json): boolean {
  return Object.entries<Json>(pattern).every(([key, expected]) => {
    if (key === '$or') return expected.some((choice: Json) => matchesPattern(choice, event));
    if (!Array.isArray(expected)) return matchesPattern(expected, event?.[key]);
    return [event?.[key]].flat().some((value) => expected.some((filter) => matchesFilter(filter, value)));
  });
}

/** What a rule's target is given for an event. */
export function inputOf({ Input, InputTransformer: transformer }: Json, event: Json): Json {
  if (!transformer) return Input ? JSON.parse(Input) : event;
  const valueAt = (path: string) => path.split('.').reduce((value: Json, key) => value[key], { $: event });
  const fill = (_match: string, name: string) => JSON.stringify(valueAt(transformer.InputPathsMap[name]));
  return JSON.parse(transformer.InputTemplate.replace(/<([\w-]+)>/g, fill));
}
