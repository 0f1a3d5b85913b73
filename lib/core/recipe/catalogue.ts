import { CONDITIONS, type ConditionDeclaration } from './conditions';
import type { Recipe, Scope, Step } from './model';
import { compactName } from './names';
import { everyOperation, operationOf, valuesOf } from './operations';
import type { ParameterKind, Shape } from './parameters';

export interface ParameterEntry {
  readonly name: string;
  readonly kind: ParameterKind;
  readonly required: boolean;
  readonly help?: string;
  readonly default?: unknown;
  readonly choices?: readonly string[];
  /** What a `record`, or each of `records`, holds. */
  readonly fields?: readonly ParameterEntry[];
  /** For a new column: a name to offer, in which `{column}` stands for the first column that the step reads. */
  readonly suggestion?: string;
}

export interface OperationEntry {
  /** DataBrew's name. */
  readonly name: string;
  /** The key of the compact form. */
  readonly key: string;
  readonly category: string;
  readonly help: string;
  readonly parameters: readonly ParameterEntry[];
  /** Groups of parameters, of which one each must be given. */
  readonly oneOf: readonly (readonly string[])[];
  readonly needsConditions: boolean;
}

interface ConditionEntry extends Pick<ConditionDeclaration, 'help' | 'takes'> {
  readonly name: string;
  readonly key: string;
}

export interface Catalogue {
  readonly operations: readonly OperationEntry[];
  readonly conditions: readonly ConditionEntry[];
}

function entriesOf(shape: Shape, operation: string): ParameterEntry[] {
  const readsColumn = Object.values(shape).some(({ kind }) => kind === 'column' || kind === 'columns');
  return Object.entries(shape).map(([name, { read: _read, aliases: _aliases, fields, ...parameter }]) => ({
    name,
    ...parameter,
    fields: fields && entriesOf(fields, operation),
    suggestion:
      name === 'targetColumn' && parameter.kind === 'newColumn'
        ? `${readsColumn ? '{column}_' : ''}${operation}`
        : undefined,
  }));
}

/** Every operation and condition, as plain JSON for forms and documentation. */
export function catalogue(): Catalogue {
  return {
    operations: everyOperation().map(({ name, category, declaration }) => ({
      name,
      key: compactName(name),
      category,
      help: declaration.help,
      parameters: entriesOf(declaration.parameters, name),
      oneOf: declaration.oneOf ?? [],
      needsConditions: declaration.needsConditions ?? false,
    })),
    conditions: Object.entries(CONDITIONS).map(([name, { help, takes }]) => ({
      name,
      key: compactName(name),
      help,
      takes,
    })),
  };
}

export function scopeOf(step: Step): Scope {
  return (!step.disabled && operationOf(step).scope?.(valuesOf(step))) || { kind: 'row' };
}

/** The names of the other datasets that a recipe reads. */
export function datasetsOf({ steps }: Recipe): string[] {
  const names = steps.flatMap((step) => (!step.disabled && operationOf(step).datasets?.(valuesOf(step))) || []);
  return [...new Set(names)];
}
