import type { OperationEntry, ParameterEntry } from '../../../core/recipe/catalogue';
import type { Condition, Step } from '../../../core/recipe/model';
import { declared, project } from '../project';
import { labelOf } from '../ui/parameter-fields';
import { cleaned, lacking, type Values } from '../ui/parameter-values';
import { screen, selectedColumn, shownSteps, sidePanel, stepDraft } from '../view';

export const operationNamed = (name: string): OperationEntry =>
  declared.value.operations.find((operation) => operation.name === name)!;

export const conditionNamed = (name: string) => declared.value.conditions.find((condition) => condition.name === name)!;

export const newCondition = (column = ''): Condition => ({ condition: 'IS', column, values: [] });

const readsColumn = ({ kind }: ParameterEntry) => kind === 'column' || kind === 'columns';

/** Puts the column in the first place that takes one. */
function startingValues(parameters: readonly ParameterEntry[], column?: string): Values {
  const first = parameters.find(readsColumn);
  const records = parameters.filter(({ kind, required }) => kind === 'records' && required);
  return {
    ...Object.fromEntries(
      records.map(({ name, fields }) => [name, [startingValues(fields!, first ? undefined : column)]]),
    ),
    ...(first && column !== undefined && { [first.name]: first.kind === 'columns' ? [column] : column }),
  };
}

/** Keeps an offered name, such as `Zip_RIGHT`, in step with the column until the user types another. */
export function withSuggestions({ parameters }: OperationEntry, values: Values, earlier: Values = {}): Values {
  const suggested = (suggestion: string, given: Values) => {
    const column = parameters.filter(readsColumn).flatMap(({ name }) => given[name] ?? [])[0];
    return suggestion.replace('{column}_', () => (column ? `${column}_` : ''));
  };
  const offers = parameters.flatMap(({ name, suggestion }) => {
    const isUntouched = suggestion && (values[name] === undefined || values[name] === suggested(suggestion, earlier));
    return isUntouched ? [[name, suggested(suggestion, values)]] : [];
  });
  return { ...values, ...Object.fromEntries(offers) };
}

function open(draft: NonNullable<typeof stepDraft.value>): void {
  stepDraft.value = draft;
  sidePanel.value = 'Recipe';
  screen.value = 'Data';
}

/** Opens the form for a new step, which goes after the one being looked at. */
export function startStep(name: string, preset: Values = {}, where?: Condition): void {
  const operation = operationNamed(name);
  const column = selectedColumn.value;
  const parameters = operation.needsConditions
    ? {}
    : withSuggestions(operation, { ...startingValues(operation.parameters, column), ...preset });
  const conditions = operation.needsConditions ? [where ?? newCondition(column)] : undefined;
  const at = Math.min(shownSteps.value ?? Infinity, project.value.steps.length);
  open({ at, step: { operation: name, parameters, conditions } });
}

export function editStep(at: number): void {
  const { step } = project.value.steps[at]!;
  open({ at, step, replaces: JSON.stringify(step) });
}

/** The step as it would be saved, and what must still be filled in. */
export function finished(draft: Step): { step: Step; toFill: string[] } {
  const operation = operationNamed(draft.operation);
  const parameters = cleaned(operation.parameters, draft.parameters);
  const unmet = operation.oneOf.filter((group) => group.every((name) => parameters[name] === undefined));
  const conditions = draft.conditions?.map((condition) => ({
    ...condition,
    values: condition.values.filter((value) => value !== ''),
  }));
  const isUnfinished = ({ condition, column, values }: Condition) =>
    column === '' ||
    values.length < { nothing: 0, type: 0, value: 1, list: 1, bounds: 2 }[conditionNamed(condition).takes];
  const toFill = [
    ...lacking(operation.parameters, parameters).map(labelOf),
    ...unmet.map(([name]) => labelOf(operation.parameters.find((parameter) => parameter.name === name)!)),
    ...(conditions?.some(isUnfinished) ? ['The condition'] : []),
  ];
  return { step: { ...draft, parameters, conditions: conditions?.length ? conditions : undefined }, toFill };
}
