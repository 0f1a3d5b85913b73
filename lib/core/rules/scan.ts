import type { Engine } from '../engine/engine';
import { measure } from '../statistics/measure';
import type { Distribution } from '../statistics/model';
import { KeptTable, WIDEST_TABLE } from './kept-table';
import { LISTED_ROWS, type RowTally } from './measures';
import type { State, StateItem } from './types/declaration';

/** Aggregates of the rows in `scope`. Where there is a `value` for each row, `#` stands for it. */
interface Question {
  readonly scope: string;
  readonly aggregates: readonly string[];
  readonly value?: string;
}

interface Job {
  /** The kept names that it needs. */
  readonly uses: readonly string[];
  /** A question may share a query with others. */
  readonly work: Question | (() => Promise<unknown>);
  result?: unknown;
}

/** Gathers what the rules ask about the kept table, and answers in as few queries as it can. Ask, `run`, then read. */
export class Scan {
  readonly table: KeptTable;
  private readonly jobs = new Map<string, Job>();
  private readonly rowNumber: string;

  /** `rowNumber` is SQL over the input. Left out, rows are counted from 1. */
  constructor(
    private readonly engine: Engine,
    rowNumber?: string,
  ) {
    this.table = new KeptTable(engine);
    this.rowNumber = rowNumber === undefined ? 'rowid + 1' : this.table.keep(rowNumber);
  }

  /** Counts how the rows in `scope` fare in a test. */
  tally(test: string, scope: string): () => RowTally {
    const inScope = this.numbers(['count(*)'], scope);
    const aggregates = ['count(#)', 'count_if(NOT #)', `min(CASE WHEN NOT # THEN row END, ${LISTED_ROWS})`];
    const answers = this.ask({ scope, aggregates, value: test });
    return () => {
      const [judged, failed, failedRows] = answers() as [string, string | null, string[] | null];
      const rows = inScope()[0]!;
      return {
        rows,
        missing: rows - Number(judged),
        failed: Number(failed),
        failedRows: (failedRows ?? []).map(Number),
      };
    };
  }

  numbers(items: readonly StateItem[], scope: string): () => State {
    const answers = items.map((item): (() => unknown) => {
      if (typeof item === 'number') return () => item;
      if (typeof item === 'string') {
        const answer = this.ask({ scope, aggregates: [`CAST(${item} AS DOUBLE)`] });
        return () => answer()[0];
      }
      const sql = `SELECT ${item.of} FROM ${this.table.name} WHERE ${scope}`;
      const profile = this.add<Distribution>(sql, async () => {
        const { columns } = await measure(this.engine, { sql, columns: await this.engine.describe(sql) });
        return columns[0];
      });
      return () => item.pick(profile());
    });
    return () => answers.map((answer) => answer() ?? null).map((value) => (value === null ? null : Number(value)));
  }

  /** Has a statement on the kept table run along with the questions. */
  include(statement: string): void {
    this.add(statement, () => this.engine.run(statement));
  }

  /** Call it once the table has read its input. */
  async run(): Promise<void> {
    for (const { jobs, names } of this.rounds()) {
      if (this.table.isPartial) await this.table.load([...names]);
      const batches = new Map<string | Job, Job[]>();
      for (const job of jobs) {
        const key = batchKey(job);
        batches.set(key, [...(batches.get(key) ?? []), job]);
      }
      for (const batch of batches.values()) await this.answer(batch);
    }
  }

  private ask(question: Question): () => unknown[] {
    const { scope, value, aggregates } = question;
    return this.add(`${scope} ${value === undefined ? aggregates : `${value} ${this.rowNumber}`}`, question);
  }

  /** Work whose SQL is the same is done once. */
  private add<Result>(sql: string, work: Job['work']): () => Result {
    const job: Job = this.jobs.get(sql) ?? { uses: this.table.namesIn(sql), work };
    this.jobs.set(sql, job);
    return () => job.result as Result;
  }

  /** Runs of jobs that together use no more than one table holds. */
  private rounds(): { jobs: Job[]; names: Set<string> }[] {
    const rounds = [{ jobs: [] as Job[], names: new Set<string>() }];
    for (const job of this.jobs.values()) {
      const { jobs, names } = rounds.at(-1)!;
      const added = new Set(job.uses.filter((name) => !names.has(name)));
      if (jobs.length > 0 && names.size + added.size > WIDEST_TABLE) rounds.push({ jobs: [], names: new Set() });
      rounds.at(-1)!.jobs.push(job);
      for (const name of job.uses) rounds.at(-1)!.names.add(name);
    }
    return rounds;
  }

  private async answer(batch: readonly Job[]): Promise<void> {
    const first = batch[0]!;
    if (typeof first.work === 'function') {
      first.result = await first.work();
      return;
    }
    const questions = batch.map(({ work }) => work as Question);
    const values = questions.flatMap(({ value }, at) => (value ? `${value} AS value${at}` : []));
    const aggregates = questions.flatMap(({ aggregates, value }, at) =>
      value ? aggregates.map((sql) => sql.replaceAll('#', `value${at}`)) : aggregates,
    );
    const rows = `${this.table.name} WHERE ${first.work.scope}`;
    const from = values.length > 0 ? `(SELECT ${this.rowNumber} AS row, ${values} FROM ${rows})` : rows;
    // The count makes it one row, also when the only item is a subquery.
    const [answers] = await this.engine.tuples(`SELECT ${aggregates}, count(*) FROM ${from}`);
    for (const [at, job] of batch.entries()) job.result = answers!.splice(0, questions[at]!.aggregates.length);
  }
}

/** A subquery holds many rows in memory, so it runs by itself. */
function batchKey(job: Job): string | Job {
  if (typeof job.work === 'function') return job;
  const { scope, aggregates, value } = job.work;
  return (value ?? aggregates[0]!).includes('SELECT') ? job : `${scope} ${value === undefined}`;
}
