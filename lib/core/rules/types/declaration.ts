import type { Engine } from '../../engine/engine';
import { UserError } from '../../errors';
import { compilePattern } from '../../pattern';
import type { InputFile } from '../../read/model';
import type { DateOrder } from '../../read/types/evidence';
import type { Distribution } from '../../statistics/model';
import type { Column, Relation } from '../../table/relation';
import type { Value as Cell } from '../../values/sql';
import { secondsOf } from '../condition';
import { type Check, COMPARISONS, isNumberText, type Operand, type Operator, TEXT_OPERATORS, UNITS } from '../model';

/** What a rule type measures with. The input is read once, into a table of what the rules `keep`. */
export interface Measuring {
  readonly engine: Engine;
  readonly check: Check;
  /** Names the rule in messages. */
  readonly label: string;
  readonly columns: readonly Column[];
  readonly files: readonly InputFile[];
  /** The time of the run, in seconds since 1970. */
  readonly now: number;
  readonly dateOrder?: DateOrder;
  /** The column that a parameter names, by default the first. */
  column(name?: string): Column;
  /** SQL for a value as a time stamp; NULL if it is no date. */
  timeOf(value: Cell): string;
  /** Keeps an expression over the input, and gives its name in the kept table. */
  keep(sql: string): string;
  /** What follows FROM for the kept rows that `where` picks. They have a `rowid`, and `AND` may follow. */
  readonly rows: string;
  /** The names of the pipeline's `datasets`. */
  readonly datasetNames: readonly string[];
  dataset(name: string): Promise<Relation>;
  /** Says that the measured value would show personal data, so that only its verdict is kept. */
  conceal(): void;
}

/** How the rows fared in a check on each row. */
export interface Tally {
  /** Rows that `where` picks. */
  readonly rows: number;
  /** Rows with no value to judge. */
  readonly missing: number;
  readonly failed: number;
}

/** Numbers from one slice. Null where there were no values. */
export type State = readonly (number | null)[];

/** A number, an SQL aggregate of the kept rows that `where` picks, or a statistic from the profile of a kept number. */
export type StateItem = number | string | { readonly of: string; pick(profile: Distribution): unknown };

/** A measured value; nothing when there were no values to judge; or why the rule fails without one. */
export type Value = number | undefined | { readonly problem: string };

type Maybe<T> = T | Promise<T>;

export interface Parameter {
  readonly name: string;
  readonly kind: keyof typeof PARAMETER_KINDS;
  readonly optional?: boolean;
  readonly repeats?: boolean;
}

export interface RuleType {
  readonly name: string;
  readonly help: string;
  /** In DQDL. */
  readonly example: string;
  /** Its name inside DataBrew's `AGG(...)`. */
  readonly databrew?: string;
  /** Whether Glue's DQDL has it too. */
  readonly inGlue?: boolean;
  readonly parameters: readonly Parameter[];
  readonly condition?: keyof typeof CONDITION_KINDS;
  /** Set when the condition may be left out: how the type then differs. */
  readonly withoutCondition?: Pick<RuleType, 'eachRow' | 'state' | 'value'>;
  readonly options?: readonly string[];
  /** It looks at names or files only. */
  readonly ignoresRows?: boolean;
  /** What it says or, when it takes a condition, what that is about. The parameters come in quotes. */
  phrase(parameters: readonly string[], check: Check): string;
  validate?(check: Check): void;

  /** SQL over the kept table: true for a row that passes, false for one that fails, NULL for one with no value. */
  eachRow?(measuring: Measuring): Maybe<string>;
  state?(measuring: Measuring): Maybe<readonly StateItem[]>;
  /** What the condition is held against. Without it, the rule is about how many rows pass. */
  value?(states: readonly State[], tally: Tally): Value;
  /**
   * For measures that do not merge across slices: the columns whose equal values must share a slice, `'row'` for
   * all of them, or `'table'` when no such split helps.
   */
  together?(check: Check): readonly string[] | 'row' | 'table' | undefined;
  /** It is worked out from the values of its columns, which it could give away. */
  readonly showsValues?: boolean;
}

const anyText = () => undefined;

/** Each kind checks a parameter as written. */
export const PARAMETER_KINDS = {
  column: anyText,
  dataset: anyText,
  text: anyText,
  sql: anyText,
  pattern: (text: string) => void compilePattern(text),
  number(text: string) {
    if (!isNumberText(text) || Number(text) < 0) throw new UserError(`"${text}" must be a number, 0 or more.`);
  },
} satisfies Record<string, (text: string) => void>;

interface ConditionKind {
  readonly operators: readonly Operator[];
  readonly wanted: string;
  accepts(operand: Operand, operator: Operator): boolean;
}

const ORDERED: readonly Operator[] = [...COMPARISONS, 'between', 'within', 'in'];
const isPlain = (operand: Operand) => operand.kind === 'number' && !operand.unit;
const hasUnit = (units: object) => (operand: Operand) => 'unit' in operand && (operand.unit ?? '') in units;
const isNow = (operand: Operand) => operand.kind === 'now' && hasUnit(UNITS.duration)(operand);

export const CONDITION_KINDS = {
  number: { operators: ORDERED, wanted: 'a number', accepts: isPlain },
  length: {
    operators: ORDERED,
    wanted: 'a number',
    accepts: (operand) => isPlain(operand) || operand.kind === 'column',
  },
  values: {
    operators: [...ORDERED, ...TEXT_OPERATORS],
    wanted: 'numbers, text, dates or a column; a pattern is text, and NULL and EMPTY follow only =, != and in',
    accepts(operand, operator) {
      if (operator === 'matches') return operand.kind === 'text';
      if (operand.kind === 'keyword') return operator === '=' || operator === 'in';
      return !('unit' in operand && operand.unit) || isNow(operand);
    },
  },
  names: { operators: ['=', 'in'], wanted: 'text in quotes', accepts: (operand) => operand.kind === 'text' },
  duration: {
    operators: ORDERED,
    wanted: 'a duration, such as 24 hours or 2 days',
    accepts: (operand) => operand.kind === 'number' && hasUnit(UNITS.duration)(operand),
  },
  size: { operators: ORDERED, wanted: 'a size, such as 2 MB', accepts: hasUnit(UNITS.size) },
  time: {
    operators: ORDERED,
    wanted: 'a date such as "2025-03-09", or (now() - 2 days)',
    accepts: (operand) => isNow(operand) || (operand.kind === 'text' && !Number.isNaN(secondsOf(operand.value))),
  },
} satisfies Record<string, ConditionKind> as Record<
  'number' | 'length' | 'values' | 'names' | 'duration' | 'size' | 'time',
  ConditionKind
>;

export const COLUMN: Parameter = { name: 'column', kind: 'column' };
export const COLUMNS: Parameter = { name: 'columns', kind: 'column', repeats: true };

/** The sum, over the slices, of one number of their states. */
export const total = (states: readonly State[], at = 0): number =>
  states.reduce((sum, state) => sum + (state[at] ?? 0), 0);

/** Nothing when there is no whole. */
export const share = (part: number, whole: number, scale = 1): number | undefined =>
  whole === 0 ? undefined : (scale * part) / whole;

export const filledIn = ({ rows, missing }: Tally): number => rows - missing;
export const passedIn = (tally: Tally): number => filledIn(tally) - tally.failed;
