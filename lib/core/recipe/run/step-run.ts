import { counted } from '../../wording';
import type { Step, StepOutcome } from '../model';
import { Counter, type Rows } from './rows';

const NOT_NARROWED = 'it works on whole columns, so its conditions had no effect.';

/** One step as it is applied: the rows that its conditions pick, and what it did. */
export class StepRun {
  readonly label: string;
  /** Rows gained, or lost when negative, beyond those that the counters see. */
  growth = 0;
  /** SQL for the step's conditions, when it has any. */
  condition?: string;
  private wasNarrowed = false;
  private readonly remarks = new Set<string>();
  private readonly counters: Readonly<Record<'added' | 'removed' | 'nulled', Counter>>;

  constructor(
    readonly number: number,
    readonly step: Step,
    private readonly rows: Rows,
  ) {
    this.label = `recipe step ${number} (${step.operation})`;
    this.counters = {
      added: new Counter(rows.engine),
      removed: new Counter(rows.engine),
      nulled: new Counter(rows.engine),
    };
  }

  /** The condition, for an operation that heeds it. */
  where(): string | undefined {
    this.wasNarrowed = true;
    return this.condition;
  }

  /** The condition, for an operation that gives it a meaning of its own. It no longer narrows the step. */
  takeCondition(): string | undefined {
    const { condition } = this;
    this.condition = undefined;
    return condition;
  }

  /** For an operation that rebuilds the whole table, which no condition can narrow. */
  ignoreCondition(): void {
    if (this.takeCondition()) this.note(NOT_NARROWED);
  }

  /** Removes the rows that meet the step's conditions and these. */
  removeRows(...conditions: string[]): void {
    this.rows.remove(this.narrowed(conditions), this.counters.removed);
  }

  /** Repeats each row that the step applies to, keeping at least one. Gives the slot of each copy's number, from 1. */
  repeatRows(times: string): string {
    const copies = `CAST(CASE WHEN ${this.where() ?? 'true'} THEN ${times} END AS BIGINT)`;
    const copy = this.rows.unnest(`generate_series(1, greatest(${copies}, 1))`);
    this.rows.count(`${copy} > 1`, this.counters.added);
    return copy;
  }

  countNulled(conditions: readonly string[]): void {
    this.rows.count(this.narrowed(conditions), this.counters.nulled);
  }

  /** Tells the user something. It must hold no cell value. */
  note(remark: string): void {
    this.remarks.add(remark);
  }

  outcome(): { readonly counts: StepOutcome; readonly notes: string[] } {
    const { operation, ignored } = this.step;
    const nulled = this.counters.nulled.total;
    if (nulled > 0) this.note(`${counted(nulled, 'cell')} could not be converted and became null.`);
    if (ignored) this.note(`it does not take ${ignored.join(', ')}, which had no effect.`);
    if (this.condition && !this.wasNarrowed) this.note(NOT_NARROWED);
    const added = this.counters.added.total + Math.max(0, this.growth);
    const removed = this.counters.removed.total + Math.max(0, -this.growth);
    return {
      counts: { step: this.number, operation, added, removed, nulled },
      notes: [...this.remarks].map((remark) => `In ${this.label}, ${remark}`),
    };
  }

  private narrowed(conditions: readonly string[]): string {
    return [this.where() ?? [], conditions]
      .flat()
      .map((condition) => `(${condition})`)
      .join(' AND ');
  }
}
