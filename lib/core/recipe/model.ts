import type { Column } from '../table/relation';

export const RECIPE_FORMAT = 1;

/** A test of one column. */
export interface Condition {
  /** DataBrew's name, such as `LESS_THAN`. */
  readonly condition: string;
  readonly column: string;
  /** What the cell is compared with: none, one, two bounds, or a list, as the condition takes. */
  readonly values: readonly string[];
}

export interface Step {
  /** DataBrew's name, such as `CAPITAL_CASE`. */
  readonly operation: string;
  /** Checked, with numbers, lists and switches decoded. Defaults are not filled in. */
  readonly parameters: Readonly<Record<string, unknown>>;
  /** The step applies to the rows where all of these hold. */
  readonly conditions?: readonly Condition[];
  readonly disabled?: boolean;
  /** Parameters of a DataBrew file that the operation does not have. */
  readonly ignored?: readonly string[];
}

/** A checked recipe. Plain JSON that names no file, so that it can be shipped to a Lambda. */
export interface Recipe {
  readonly format: typeof RECIPE_FORMAT;
  readonly name?: string;
  /** Set when it is a published version. */
  readonly version?: string;
  readonly steps: readonly Step[];
}

export interface SortTerm {
  readonly sql: string;
  readonly order: `${'ASC' | 'DESC'} NULLS ${'FIRST' | 'LAST'}`;
}

export interface Narrowing {
  /** The step makes one row of each group. */
  readonly summarises?: boolean;
  /** The only columns that the step reads or keeps. */
  readonly reads?: readonly string[];
}

/** Which rows must be in one place for a step to give the right result. */
export type Scope =
  | { readonly kind: 'row' }
  /** Any rows will do, since the step learns what it must about the others through `Frame.ask` and `Share`. */
  | { readonly kind: 'asks' }
  /** Rows that agree in these columns; with none listed, in every column but those in `except`. */
  | ({ readonly kind: 'keys'; readonly columns?: readonly string[]; readonly except?: readonly string[] } & Narrowing)
  /** `terms` gives, for each of `columns`, what it is ordered by, in SQL over the names of the relation's columns. */
  | { readonly kind: 'sort'; readonly columns: readonly string[]; terms(relation: readonly Column[]): SortTerm[][] }
  | ({ readonly kind: 'table' } & Narrowing);

/** For a recipe that has only a share of a load's rows. */
export interface Share {
  readonly part: number;
  /** Rows that come after all of the load's own are added here. */
  readonly isLast: boolean;
  /**
   * Unless the parts are in row order, the hidden column that says where each row belongs. It is a list of numbers,
   * and must be among those that are carried.
   */
  readonly order?: string;
  /** As `Frame.ask`. */
  ask(partial: string, whole: (partials: string) => string): Promise<unknown[]>;
}

/** What one step did. */
export interface StepOutcome {
  /** From 1. */
  readonly step: number;
  readonly operation: string;
  readonly added: number;
  readonly removed: number;
  /** Cells that held a value but could not be converted, and so became null. */
  readonly nulled: number;
}

export interface RecipeOutcome {
  readonly added: number;
  readonly removed: number;
  readonly steps: readonly StepOutcome[];
  readonly notes: readonly string[];
}
