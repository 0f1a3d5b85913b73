import type { Narrowing, Scope } from './model';
import type { Shape, Values } from './parameters';
import type { Frame } from './run/frame';

/** One recipe operation. Validation, forms, the typed builder and the reference all come from these. */
export interface Operation<S extends Shape = Shape> {
  readonly help: string;
  readonly parameters: S;
  /** Groups of parameters, of which one each must be given. */
  readonly oneOf?: readonly (readonly string[])[];
  /** Other DataBrew names for it. */
  readonly aliases?: readonly string[];
  /** It does nothing without conditions. */
  readonly needsConditions?: boolean;
  /** Rewrites the parameters of a DataBrew file before they are read. */
  fromDataBrew?(written: Readonly<Record<string, unknown>>): Record<string, unknown>;
  /** Faults that no single parameter shows. */
  check?(parameters: NoInfer<Values<S>>): void;
  /** Default: by row. */
  scope?(parameters: NoInfer<Values<S>>): Scope;
  /** The other datasets that it reads. */
  datasets?(parameters: NoInfer<Values<S>>): readonly string[];
  apply(frame: Frame, parameters: Values<S>): void | Promise<void>;
  /** For a step that can shrink each part's rows before they are brought together. */
  inHalves?(parameters: NoInfer<Values<S>>): HalvedStep | undefined;
}

/** `early` on any share of the rows, and then `late` on those with equal keys, does what the step does. */
export interface HalvedStep {
  early(frame: Frame): Promise<void>;
  late(frame: Frame): Promise<void>;
  /** Only for shares that are in row order. */
  readonly needsOrder?: boolean;
}

export const operation = <S extends Shape>(declaration: Operation<S>): Operation<S> => declaration;

export const wholeTable = (): Scope => ({ kind: 'table' });

export const asking = (): Scope => ({ kind: 'asks' });

/** With no keys, the whole table is one group. */
export const byKeys = (columns: readonly string[] = [], narrowing?: Narrowing): Scope =>
  columns.length > 0 ? { kind: 'keys', columns, ...narrowing } : { kind: 'table', ...narrowing };
