import { at, didYouMean, UserError } from '../errors';
import { CONDITIONS, declarationOf } from './conditions';
import type { Condition, Step } from './model';
import { compactName } from './names';
import { findOperation, nearestOperation, valuesOf } from './operations';
import { boolean, column, folded, isRecord, readList, readShape, readText } from './parameters';
import { typeNamed } from './sql/casts';
import { semanticTypeNamed } from './sql/semantic-types';

const MOST_STEPS = 1000;
const RESOURCE_TYPE = 'AWS::DataBrew::Recipe';
/** What DataBrew's console and service put in a step, which means nothing here. */
const LEFTOVERS = new Set(
  `functionStepType mappingOption isText maskMode firstN lastN duplicateRowsCount targetIndex flagType sourceColumn
   columnDataType secretId secretVersion createSecretIfMissing kmsKeyArn preserveDataType locale phoneNumberFormat
   secondInputLocation secondaryInputs delimiter targetColumn dateTimeFormat viewFrame hiddenColumns`
    .split(/\s+/)
    .map(folded),
);

/** A key's value, whatever the case of the key. */
export function member(holder: unknown, name: string): unknown {
  if (!isRecord(holder)) return undefined;
  return Object.entries(holder).find(([key]) => folded(key) === folded(name))?.[1] ?? undefined;
}

/** The steps of a console download, an API request or response, a CloudFormation resource or template, or one step. */
function stepsIn(document: unknown): unknown[] {
  if (Array.isArray(document)) return document;
  const steps = member(document, 'Steps');
  if (Array.isArray(steps)) return steps;
  if (actionOf(document)) return [document];
  const inner = member(document, 'Properties') ?? member(document, 'Recipe');
  if (inner) return stepsIn(inner);
  const resources = Object.entries(member(document, 'Resources') ?? document ?? {});
  const recipes = resources.filter(([, resource]) => member(resource, 'Type') === RESOURCE_TYPE);
  if (recipes.length === 1) return stepsIn(recipes[0]![1]);
  if (recipes.length > 1)
    throw new UserError(`it holds several recipes (${recipes.map(([id]) => id)}). Put one in a file of its own.`);
  throw new UserError('it holds no steps. A recipe is a list of steps, or has one under "Steps".');
}

function actionOf(written: unknown): unknown {
  const step = member(written, 'RecipeStep') ?? written;
  return member(step, 'Action') ?? member(step, 'RecipeAction') ?? (member(step, 'Operation') ? step : undefined);
}

/** Reads steps in any of DataBrew's shapes or the compact one. All faults come back in one `UserError`. */
export function readSteps(document: unknown, label: string): Step[] {
  const written = at(label, () => stepsIn(document));
  if (written.length > MOST_STEPS) throw new UserError(`${label}: a recipe may have ${MOST_STEPS} steps at most.`);
  const faults: string[] = [];
  const steps = written.flatMap((step, index) => {
    try {
      return readStep(step, `${label}: step ${index + 1}`);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      faults.push(error.message);
      return [];
    }
  });
  if (faults.length > 0) throw new UserError(faults.join('\n'));
  return steps;
}

/** A step taken apart, but not yet checked. */
interface Draft {
  readonly name: string;
  readonly parameters: unknown;
  readonly conditions: readonly unknown[];
  readonly disabled: unknown;
  readonly isCompact: boolean;
}

function draftOf(written: unknown): Draft {
  const action = actionOf(written);
  if (action) {
    const step = member(written, 'RecipeStep') ?? written;
    const parameters = member(action, 'Parameters') ?? {};
    const conditions = [step, action, parameters].map((holder) => member(holder, 'ConditionExpressions')).find(Boolean);
    const name = member(action, 'Operation');
    if (typeof name !== 'string') throw new UserError('its Action has no Operation.');
    return {
      name,
      parameters,
      conditions: readList(conditions ?? []),
      disabled: member(step, 'Disabled'),
      isCompact: false,
    };
  }
  const entries =
    typeof written === 'string' ? [[written, {}] as const] : Object.entries(isRecord(written) ? written : {});
  if (entries.length !== 1) {
    throw new UserError(
      'a step is one operation with its parameters below it, such as `capitalCase: { sourceColumn: city }`.',
    );
  }
  const [name, body] = entries[0]!;
  if (!isRecord(body)) return { name, parameters: body ?? {}, conditions: [], disabled: false, isCompact: true };
  const { where, disabled, ...parameters } = body;
  return { name, parameters, conditions: [where ?? []].flat(), disabled, isCompact: true };
}

function readStep(written: unknown, place: string): Step {
  const draft = at(place, () => draftOf(written));
  const found = findOperation(draft.name);
  if (!found) {
    const nearest = nearestOperation(draft.name);
    throw new UserError(
      `${place}: "${draft.name}" is not an operation. Did you mean "${draft.isCompact ? compactName(nearest) : nearest}"?`,
    );
  }
  const { name, declaration } = found;
  return at(`${place} (${draft.isCompact ? compactName(name) : name})`, () => {
    if (!isRecord(draft.parameters)) throw new UserError('its parameters must be a set of keys and values.');
    const given = (!draft.isCompact && declaration.fromDataBrew?.(draft.parameters)) || draft.parameters;
    const { values, unknown } = readShape(declaration.parameters, given);
    if (draft.isCompact && unknown[0] !== undefined) {
      const known = [...Object.keys(declaration.parameters), 'where', 'disabled'];
      throw new UserError(`unknown parameter "${unknown[0]}".${didYouMean(unknown[0], known)}`);
    }
    const unmet = declaration.oneOf?.find((group) => group.every((key) => values[key] === undefined));
    if (unmet) throw new UserError(`${unmet.join(' or ')} is required.`);
    const conditions = draft.conditions.map((condition, index) =>
      at(`condition ${index + 1}`, () => readCondition(condition, values.sourceColumn)),
    );
    if (declaration.needsConditions && conditions.length === 0) {
      throw new UserError(
        `it needs at least one condition, under ${draft.isCompact ? 'where' : 'ConditionExpressions'}.`,
      );
    }
    const ignored = unknown.filter((key) => !LEFTOVERS.has(folded(key)) && folded(key) !== 'conditionexpressions');
    const step: Step = {
      operation: name,
      parameters: values,
      ...(conditions.length > 0 && { conditions }),
      ...(at('disabled', () => boolean().read(draft.disabled ?? false)) && { disabled: true }),
      ...(ignored.length > 0 && { ignored }),
    };
    declaration.check?.(valuesOf(step));
    return step;
  });
}

/** Reads DataBrew's `{ Condition, Value, TargetColumn }`, or the compact `{ column, lessThan: 5 }`. */
function readCondition(written: unknown, sourceColumn: unknown): Condition {
  const tests = Object.entries(isRecord(written) ? written : {}).filter(([key]) => key !== 'column');
  const named = member(written, 'Condition');
  if (named === undefined && tests.length !== 1)
    throw new UserError('write a column and one test, such as `{ column: amount, lessThan: 0 }`.');
  const [name, value] = named === undefined ? tests[0]! : [readText(named), member(written, 'Value')];
  const names = Object.keys(CONDITIONS);
  const condition = names.find((candidate) => folded(candidate) === folded(name));
  if (!condition)
    throw new UserError(`"${name}" is not a condition.${didYouMean(name, named ? names : names.map(compactName))}`);
  const target = member(written, 'TargetColumn') ?? member(written, 'column') ?? sourceColumn;
  if (target === undefined) throw new UserError(`${named ? 'TargetColumn' : 'column'} is required.`);
  if (!named && value === false && declarationOf({ condition }).takes === 'nothing') {
    throw new UserError('write isMissing: true or isNotMissing: true.');
  }
  return { condition, column: column().read(target), values: at(name, () => conditionValues(condition, value)) };
}

function conditionValues(condition: string, written: unknown): string[] {
  const { takes } = declarationOf({ condition });
  if (takes === 'nothing') return [];
  if (takes === 'type')
    return typeof written === 'string' && written !== '' && (semanticTypeNamed(written) ?? typeNamed(written))
      ? [written]
      : [];
  if (written === undefined || written === null) throw new UserError('a value is required.');
  if (takes === 'value') return [readText(written)];
  const list = readList(written);
  if (takes === 'list') return list.map((item) => readText(item ?? ''));
  const [first] = list;
  const bounds =
    list.length > 1
      ? list
      : isRecord(first)
        ? boundsIn(first)
        : readText(first)
            .replace(/^\[|\]$/g, '')
            .split(/,| and /i);
  if (bounds.length !== 2) throw new UserError('give two bounds, such as [1, 10].');
  return bounds.map((bound) => readText(bound).trim());
}

/** The lower bound first, whatever the two keys are called. */
function boundsIn(bounds: Record<string, unknown>): unknown[] {
  const isUpper = (key: string) => Number(/max|upper|high|end|less|^to$/i.test(key));
  return Object.entries(bounds)
    .sort(([a], [b]) => isUpper(a) - isUpper(b))
    .map(([, bound]) => bound);
}
