import { openNamedDataset } from '../dataset';
import { userCondition } from '../engine/user-sql';
import { atAsync, UserError } from '../errors';
import type { InputFile } from '../read/model';
import type { Session } from '../session';
import type { Pipeline } from '../spec/pipeline';
import { type Column, findColumn, type Relation } from '../table/relation';
import { readDate, timeOf } from '../values/times';
import { type Measure, NO_ROWS, type RuleMeasure, verdictOn } from './measures';
import { type Check, isGroup, onColumn, type Rule, type Test } from './model';
import { personalWording, withoutPersonalWording } from './personal-wording';
import { nameOf } from './print';
import type { Scan } from './scan';
import { pickedColumns } from './selectors';
import { typeOf } from './types';
import type { Measuring } from './types/declaration';
import { showsPersonalValues } from './whole-table';

export interface RuleContext {
  /** The files that the rows came from, for rules about files. */
  readonly files?: readonly InputFile[];
  /** The time that `now()` stands for, in milliseconds since 1970. Give every slice the same. Default: now. */
  readonly now?: number;
}

interface PlannedTest {
  /** Over the kept table: whether a row passes. Left out for a test of the whole table. */
  readonly eachRow?: string;
  /** Call it once the scan has run. */
  read(): Measure;
}

export interface PlannedRule extends Omit<RuleMeasure, 'tests'> {
  readonly rule: Rule;
  /** With no personal value in it. */
  readonly name: string;
  /** Names the rule in messages. */
  readonly label: string;
  readonly tests: readonly PlannedTest[];
}

/** Turns rules into questions for a scan. A rule that does not fit the columns is refused before any row is read. */
export class Planner {
  private readonly datasets = new Map<string, Relation>();
  private readonly byName: ReadonlyMap<string, Column>;
  private readonly now: number;

  constructor(
    private readonly session: Session,
    private readonly columns: readonly Column[],
    private readonly pipeline: Pipeline,
    private readonly scan: Scan,
    private readonly context: RuleContext,
  ) {
    this.byName = new Map(columns.map((column) => [column.name, column]));
    this.now = (context.now ?? Date.now()) / 1000;
  }

  async rule(rule: Rule, origin: string): Promise<PlannedRule> {
    const personal = personalWording(rule, this.columns, this.pipeline);
    const name = withoutPersonalWording(nameOf(rule), rule, personal);
    const label = `${origin}, rule ${rule.name === undefined ? name : `"${name}"`}`;
    if (rule.disabled) return { rule, name, label, personal, tests: [] };
    const columns = rule.selectors && pickedColumns(rule.selectors, this.columns);
    if (columns?.length === 0)
      throw new UserError(`${label}: its selectors pick no column. A pattern must match a whole name.`);
    const tests: PlannedTest[] = [];
    for (const test of columns?.map((column) => onColumn(rule.test, column)) ?? [rule.test])
      tests.push(await this.test(test, label));
    return { rule, name, label, personal, columns, tests };
  }

  /** Inside a group that is joined row by row, the parts are not counted by themselves. */
  private async test(test: Test, label: string, isCounted = true): Promise<PlannedTest> {
    if (!isGroup(test)) return this.check(test, label, isCounted);
    const parts: PlannedTest[] = [];
    for (const part of test.parts) parts.push(await this.test(part, label, isCounted && !test.eachRow));
    const eachRow = `(${parts.map((part) => part.eachRow).join(` ${test.join} `)})`;
    if (!test.eachRow || !isCounted) return { eachRow, read: () => ({ parts: parts.map((part) => part.read()) }) };
    const tally = this.scan.tally(eachRow, 'true');
    return { eachRow, read: () => ({ tally: tally() }) };
  }

  private async check(check: Check, label: string, isCounted: boolean): Promise<PlannedTest> {
    const { scan, columns, session, pipeline } = this;
    const { engine } = session;
    const { dateOrder } = pipeline.source;
    const type = typeOf(check);
    const scope =
      check.where === undefined
        ? 'true'
        : scan.table.keep(await userCondition(engine, check.where, columns, `${label}, where`));
    let isConcealed = false;
    const measuring: Measuring = {
      engine,
      check,
      label,
      columns,
      files: this.context.files ?? [],
      now: this.now,
      dateOrder,
      column: (name = check.parameters[0]!) =>
        this.byName.get(name) ?? findColumn(columns, name.replace(/^`(.+)`$/s, '$1'), label),
      timeOf: (value) => timeOf(engine, value, (text) => readDate(text, dateOrder)),
      keep: scan.table.keep,
      rows: `${scan.table.name} WHERE ${scope}`,
      datasetNames: Object.keys(pipeline.datasets ?? {}),
      dataset: (name) => atAsync(label, () => this.dataset(name)),
      conceal() {
        isConcealed = true;
      },
    };
    const test = await type.eachRow?.(measuring);
    const tally = test !== undefined && isCounted ? scan.tally(test, scope) : undefined;
    const state = type.state && scan.numbers(await type.state(measuring), scope);
    return {
      eachRow: test && (scope === 'true' ? `(${test})` : `CASE WHEN ${scope} THEN ${test} END`),
      read() {
        if (!isConcealed && !showsPersonalValues(check, columns)) return { tally: tally?.(), state: state?.() };
        const { passed, message = 'The value is not shown, since it could be personal data.' } = verdictOn(
          check,
          [state!()],
          NO_ROWS,
        );
        return { verdict: { passed, message } };
      },
    };
  }

  private async dataset(name: string): Promise<Relation> {
    if (!this.datasets.has(name))
      this.datasets.set(name, (await openNamedDataset(this.session, this.pipeline, name)).relation);
    return this.datasets.get(name)!;
  }
}
