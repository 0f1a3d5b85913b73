import { identifier } from '../../engine/sql';
import { UserError } from '../../errors';
import type { Masker } from '../../mask/masker';
import type { Session } from '../../session';
import type { Pipeline } from '../../spec/pipeline';
import { findColumn, HIDDEN_PREFIX, lookUpColumn, type Relation } from '../../table/relation';
import { alike, isMissing } from '../../values/sql';
import type { Share } from '../model';
import type { Field, Flow, Make, Value } from './field';
import { hidesFindings, holdsText, type Marks, marksOf, ownMarks } from './lineage';
import { POSITION, type Rows } from './rows';
import type { StepRun } from './step-run';

export interface Surroundings {
  readonly session: Session;
  readonly pipeline: Pipeline;
  readonly masker: Masker;
  /** The time that NOW and TODAY give, in ISO 8601. */
  readonly now: string;
  /** The slice's number, so that slices draw different random values. */
  readonly slice: number;
  /** Left out, the frame has every row. */
  readonly share?: Share;
  openDataset(name: string): Promise<Relation>;
}

const MOST_COLUMNS = 20_000;

/** The table that steps work on: its columns, their privacy marks, and the query that gives their values. */
export class Frame {
  fields: readonly Field[];
  /** The step being applied. */
  step!: StepRun;
  /** The slots of hidden columns that stay with each row, by name. */
  private readonly carried: Map<string, string>;
  private readonly twins = new Map<string, string>();

  constructor(
    readonly around: Surroundings,
    readonly rows: Rows,
    relation: Relation,
    carry: readonly string[],
  ) {
    this.carried = new Map(carry.map((name) => [name, rows.newSlot()]));
    const { sql, fields } = this.inSlots(relation, this.carried);
    this.fields = fields;
    rows.from(sql);
  }

  get isMasking(): boolean {
    return this.around.pipeline.privacy.mask !== false;
  }

  field(name: string): Field {
    return findColumn(this.fields, name, this.step.label);
  }

  fieldsNamed(names: readonly string[]): Field[] {
    return [...new Set(names.map((name) => this.field(name)))];
  }

  fault(message: string): UserError {
    return new UserError(`${this.step.label}: ${message}`);
  }

  /** Computes a value from others. Free text is computed twice: from true values, and with its findings masked. */
  derive(sources: readonly Field[], make: Make, flow: Flow = 'edit'): Field {
    const made = make(...sources);
    const marks = this.isMasking ? marksOf(sources, made.type, flow, this.around.pipeline.privacy) : {};
    const isOpen = this.isMasking && !marks.personal && !marks.cleared;
    const twins = isOpen ? sources.map((source) => this.twinOf(source, hidesFindings(sources, flow))) : [];
    const sql = this.rows.compute(made.sql);
    const field: Field = { ...marks, name: sources[0]?.name ?? '', sql, type: made.type, dateOrder: made.dateOrder };
    if (flow === 'parse') this.step.countNulled([...sources.map((s) => `NOT ${isMissing(s)}`), `${sql} IS NULL`]);
    if (!twins.some(Boolean)) return field;

    const masked = make(
      ...sources.map((source, at) => ({ ...source, sql: twins[at] ?? source.sql, truth: source.sql })),
    );
    // Most cells hold no finding, and need not be worked out again.
    const same = sources.flatMap((source, at) => (twins[at] ? `${twins[at]} IS NOT DISTINCT FROM ${source.sql}` : []));
    const twin = flow === 'carry' ? masked.sql : `CASE WHEN ${same.join(' AND ')} THEN ${sql} ELSE ${masked.sql} END`;
    return { ...field, twin: this.rows.compute(twin) };
  }

  /** Packs or unpacks values without changing them. The caller knows the marks of the result. */
  rearrange(sources: readonly Field[], make: Make, marks: Marks): Field {
    const { sql, type } = make(...sources);
    const hasTwin = !marks.personal && sources.some((source) => source.twin);
    const twin = hasTwin && make(...sources.map((source) => ({ ...source, sql: source.twin ?? source.sql }))).sql;
    const slots = { sql: this.rows.compute(sql), twin: twin ? this.rows.compute(twin) : undefined };
    return { ...(this.isMasking && marks), ...slots, name: sources[0]!.name, type };
  }

  /** A value that owes nothing to the data. */
  constant({ sql, type }: Value): Field {
    return { name: '', sql, type, cleared: true };
  }

  /** Adds a column to the right of `beside`, or last. One that has the name already is replaced. */
  add(name: string, value: Field, beside?: Field): Field {
    const existing = lookUpColumn(this.fields, name);
    if (existing) return this.replace(existing, value);
    if (this.fields.length >= MOST_COLUMNS) throw this.fault(`the table would have over ${MOST_COLUMNS} columns.`);
    const where = this.step.where();
    const narrowed = where
      ? this.derive([value], (v) => ({ ...v, sql: `CASE WHEN ${where} THEN ${v.sql} END` }), 'carry')
      : value;
    const field = this.named(narrowed, name);
    const place = this.fields.findIndex((other) => other.name === beside?.name);
    this.fields = this.fields.toSpliced(place < 0 ? this.fields.length : place + 1, 0, field);
    return field;
  }

  /** Gives a column new values, in the rows that the step applies to. */
  replace(old: Field, value: Field): Field {
    const where = this.step.where();
    const field = this.named(where ? this.choose(where, value, old) : value, old.name);
    this.fields = this.fields.map((other) => (other.name === old.name ? field : other));
    return field;
  }

  /** One value where `condition` holds, and the other elsewhere. */
  choose(condition: string, then: Field, otherwise: Field): Field {
    const pick: Make = (...values) => {
      const [a, b] = alike(values);
      return { ...a!, sql: `CASE WHEN ${condition} THEN ${a!.sql} ELSE ${b!.sql} END` };
    };
    return this.derive([then, otherwise], pick, 'carry');
  }

  /** The same values and marks under another name. */
  named(field: Field, name: string): Field {
    if (name.toLowerCase().startsWith(HIDDEN_PREFIX)) throw this.fault(`a name cannot start with ${HIDDEN_PREFIX}.`);
    const marks = this.isMasking && field.name !== '' && ownMarks(field);
    return { ...field, ...marks, name, sql: this.rows.compute(field.sql) };
  }

  drop(dropped: readonly Field[]): void {
    const names = new Set(dropped.map((field) => field.name));
    this.fields = this.fields.filter((field) => !names.has(field.name));
  }

  /** Drops columns whose values have gone into new ones, unless the step's conditions leave some rows out. */
  retire(sources: readonly Field[]): void {
    if (!this.step.where()) this.drop(sources);
  }

  /** Runs the steps so far into a table, whose rows have a `POSITION`. Values derived but not yet added are lost. */
  store(): Promise<{ readonly table: string; readonly count: number }> {
    this.twins.clear();
    return this.rows.store([...slotsOf(this.fields), ...this.carried.values()]);
  }

  /** For work with window functions or subqueries, after which the rows must be put back in order. */
  async acrossRows(work: (table: string) => void | Promise<void>): Promise<void> {
    await work((await this.store()).table);
    this.rows.orderBy([POSITION]);
  }

  /** For work that builds a different set of rows. The difference in number counts as added or removed. */
  async reshape(work: (table: string) => void | Promise<void>): Promise<void> {
    this.step.ignoreCondition();
    const before = await this.store();
    await work(before.table);
    this.step.growth += (await this.store()).count - before.count;
  }

  /** Inside `reshape`: makes one row a group, with the keys and the aggregates that `summarise` derives. */
  group(keys: readonly Field[], summarise: () => Field[]): void {
    this.rows.flush();
    const first = (value: Value): Value => ({ ...value, sql: `arg_min_null(${value.sql}, ${POSITION})` });
    const kept = keys.map((key) =>
      key.twin ? { ...key, twin: this.rows.compute(first({ ...key, sql: key.twin }).sql) } : key,
    );
    this.fields = [...kept, ...summarise()];
    for (const [name, slot] of this.carried)
      this.carried.set(name, this.rows.compute(name === this.around.share?.order ? `min(${slot})` : 'NULL::BIGINT'));
    this.rows.groupBy([...new Set(keys.map((key) => key.sql))]);
  }

  /**
   * Asks about all of a load's rows, wherever they are. `partial` is a query of those that are here, and `whole` makes
   * one of every part's result; its text must hold no cell value.
   */
  async ask<Row>(partial: string, whole: (partials: string) => string): Promise<Row[]> {
    const { share } = this.around;
    return share ? ((await share.ask(partial, whole)) as Row[]) : this.rows.engine.tuples<Row>(whole(`(${partial})`));
  }

  /** After `store`: SQL that sorts in the order of all the load's rows. */
  get place(): string {
    const { share } = this.around;
    if (!share) return POSITION;
    return `list_append(${share.order ? this.carried.get(share.order) : `[${share.part}]`}, ${POSITION})`;
  }

  /** Another dataset, in a table with slots and marks of its own. */
  async open(name: string): Promise<{ readonly table: string; readonly fields: readonly Field[] }> {
    const { sql, fields } = this.inSlots(await this.around.openDataset(name));
    return { table: await this.rows.materialize(sql), fields };
  }

  toRelation(): Relation {
    const twinName = (at: number) => `${HIDDEN_PREFIX}twin_${at}`;
    const slots = [
      ...this.fields.map(({ name, sql }) => [name, sql] as const),
      ...this.fields.flatMap(({ twin }, at) => (twin ? [[twinName(at), twin] as const] : [])),
      ...this.carried,
    ];
    return {
      sql: this.rows.select(slots.map(([name, slot]) => `${slot} AS ${identifier(name)}`)),
      columns: this.fields.map(({ sql: _sql, twin, ...column }, at) => ({
        ...column,
        maskedTwin: twin && twinName(at),
      })),
    };
  }

  private inSlots({ sql, columns }: Relation, carried: ReadonlyMap<string, string> = new Map()) {
    const selected = [...carried].map(([name, slot]) => `${identifier(name)} AS ${slot}`);
    const slotFor = (name: string) => {
      const slot = this.rows.newSlot();
      selected.push(`${identifier(name)} AS ${slot}`);
      return slot;
    };
    const fields = columns.map(
      ({ maskedTwin, ...column }): Field => ({
        ...column,
        sql: slotFor(column.name),
        twin: maskedTwin && slotFor(maskedTwin),
      }),
    );
    return { sql: `SELECT ${selected} FROM (${sql})`, fields };
  }

  private twinOf(field: Field, isNeeded: boolean): string | undefined {
    if (field.twin || !isNeeded || !holdsText(field)) return field.twin;
    if (!this.twins.has(field.sql)) {
      const masked = this.around.masker.mask(field, this.fields, (column) => (column as Field).sql);
      this.twins.set(field.sql, this.rows.compute(masked.sql));
    }
    return this.twins.get(field.sql);
  }
}

const slotsOf = (fields: readonly Field[]) => fields.flatMap(({ sql, twin }) => (twin ? [sql, twin] : [sql]));
