import { identifier, literal } from '../../engine/sql';
import { everyAction } from '../../mask/policy';
import type { Stop } from '../../recipe';
import type { Scope, SortTerm } from '../../recipe/model';
import type { Pipeline } from '../../spec/pipeline';
import { type Column, findColumn, lookUpColumn, type Relation } from '../../table/relation';
import { type Delivery, ORDER, type Parcel, type RowsTask, type Task } from './model';

/** Above every row number. Rows that a step adds after all others have no `ORDER`, and get one from here on. */
const AFTER_ALL = 2 ** 52;

type Named = { readonly name: string };

/** A parcel's key, which rises with a value, within the order of any `earlier` terms. */
export function keyOf(value: string, earlier: readonly SortTerm[] = []): string {
  const terms = [...earlier, { sql: value, order: 'ASC NULLS LAST' }];
  return `create_sort_key(${terms.map(({ sql, order }) => `${sql}, ${literal(order)}`)})`;
}

/** The columns of a keyed scope. */
export function keysIn<Key extends Named>(all: readonly Key[], scope: Scope & { kind: 'keys' }, where: string): Key[] {
  const named = (names: readonly string[]) => names.map((name) => findColumn(all, name, where));
  const others = named(scope.except ?? []);
  return scope.columns ? named(scope.columns) : all.filter((column) => !others.includes(column));
}

/** The delivered rows in row order. If their senders were in order, `ORDER` now starts with the number in the whole. */
export function inRowOrder({ sql, offsets }: Delivery, keepsOrder: boolean): string {
  const order = offsets ? `[[${offsets}][${ORDER}[1] + 1] + ${ORDER}[2]]` : ORDER;
  const sorted = `FROM (${sql}) ORDER BY ${offsets ? `${ORDER}[1], ${ORDER}[2]` : ORDER}`;
  return `SELECT * ${keepsOrder ? `REPLACE (${order} AS ${ORDER})` : `EXCLUDE (${ORDER})`} FROM (${sorted})`;
}

/** Packs one part's rows for the next pass. */
export class Packer {
  constructor(
    private readonly pipeline: Pipeline,
    private readonly part: number,
    /** The task that this part has. */
    private readonly own: RowsTask,
  ) {}

  /** For a step, or for the rules. `where` starts the error for a column that is not there. */
  together(relation: Relation, scope: Scope, { at: from, isHalfDone }: Stop, reason: string, where: string): Parcel {
    const { columns } = relation;
    const reads = 'reads' in scope ? scope.reads : undefined;
    const kept = reads ? this.withSubjects(columns, reads, where) : columns;
    const task = {
      kind: 'rows',
      from,
      isHalfDone,
      by: scope.kind === 'sort' ? 'sort' : 'keys',
      columns: kept,
    } as const;
    const parcel = this.parcel(relation, task, reason);
    if (scope.kind === 'keys') return keyed(parcel, keysIn(columns, scope, where));
    if (scope.kind !== 'sort') return keyed(parcel, []);
    for (const name of scope.columns) findColumn(columns, name, where);
    // With the order in the key, rows that tie may be parted.
    return { ...parcel, key: keyOf(ORDER, scope.terms(columns).flat()) };
  }

  /** Puts the rows back in their order. */
  inOrder(relation: Relation, from: number, reason: string, mostParts?: number): Parcel {
    const task = { kind: 'rows', from, by: 'order', columns: relation.columns } as const;
    return { ...this.parcel(relation, task, reason), key: keyOf(ORDER), mostParts };
  }

  /** A copy of the columns that some rules read. A name that is not there is left for the rule itself to report. */
  forRules(relation: Relation, rules: readonly number[], keys: Names, reads: Names, reason: string): Parcel {
    const found = (names: Names) => {
      const columns = names?.map((name) => lookUpColumn(relation.columns, name.replace(/^`(.+)`$/s, '$1')));
      return columns?.every((column) => column !== undefined) ? columns : undefined;
    };
    const read = found(reads);
    const columns = relation.columns.filter((column) => read?.includes(column) ?? true);
    return keyed(this.parcel(relation, { kind: 'rules', rules, columns }, reason), found(keys) ?? columns);
  }

  private parcel({ sql }: Relation, task: Task & Pick<Relation, 'columns'>, reason: string): Parcel {
    const isInOrder = this.own.by !== 'keys';
    const before = isInOrder ? `[${this.part}]` : `coalesce(${ORDER}, [${AFTER_ALL + this.own.from}])`;
    const names = task.columns.flatMap(({ name, maskedTwin }) => (maskedTwin ? [name, maskedTwin] : [name]));
    const selected = [...names.map(identifier), `list_append(${before}, row_number() OVER ()) AS ${ORDER}`];
    return { task, reason, isInOrder, sql: `SELECT ${selected} FROM (${sql})` };
  }

  /** Masking a date inside text reads the column of its subject. */
  private withSubjects(columns: readonly Column[], reads: readonly string[], where: string): Column[] {
    const subjects = everyAction(this.pipeline.privacy).flatMap((action) =>
      action.type === 'shiftDate' && action.subject ? lookUpColumn(columns, action.subject) : [],
    );
    const wanted = [...subjects, ...reads.map((name) => findColumn(columns, name, where))];
    return columns.filter((column) => wanted.includes(column));
  }
}

type Names = readonly string[] | undefined;

/** With no keys, all rows go to one part. Rules take empty text for null. */
function keyed(parcel: Parcel, keys: readonly Column[]): Parcel {
  if (keys.length === 0) return { ...parcel, mostParts: 1 };
  const cells = keys.map(({ name, type }) =>
    type.kind === 'string' ? `nullif(${identifier(name)}, '')` : identifier(name),
  );
  return { ...parcel, key: keyOf(`hash(${cells})`) };
}
