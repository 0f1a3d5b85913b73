import type { Answer, CellBatch } from '../engine/cell-function';
import { identifier } from '../engine/sql';
import { UserError } from '../errors';
import type { MaskedCount } from '../report/run-report';
import type { Session } from '../session';
import type { Pipeline } from '../spec/pipeline';
import { STRING, sqlType } from '../table/data-type';
import { type Column, findColumn, lookUpColumn, type Relation } from '../table/relation';
import { type Action, declarationOf } from './actions';
import { CellMasker } from './cell-masker';
import { Finder, type Search, textOf } from './finder';
import { FINDINGS_TYPE, findingsSql } from './findings-column';
import { Keys } from './keys';
import { changeLeaves, type Typed } from './nested';
import { actionFor, everyAction, withColumnRules } from './policy';
import { remembering } from './remembering';
import { subjectSeeds } from './shift-date';

const SEED_DIGITS = 8;

/** Gives SQL for the column that a `shiftDate` action names. */
type SubjectSql = (name: string) => string;

/** Refuses keyed actions when there is no key, whether or not anything would be found. */
export function requireKey(privacy: Pipeline['privacy'], key: string | undefined): void {
  const keyed = privacy.mask !== false && everyAction(privacy).find((action) => declarationOf(action).keyed);
  if (keyed) new Keys(key).subkey(keyed.type);
}

/** Builds the SQL that masks, and counts what that SQL masked when it ran. */
export class Masker {
  readonly finder: Finder;
  private readonly keys: Keys;
  private readonly tallies: { column: string; search: Search; cells: CellMasker }[] = [];

  constructor(
    private readonly session: Session,
    private readonly privacy: Pipeline['privacy'],
  ) {
    requireKey(privacy, session.key);
    this.finder = new Finder(session.engine, privacy);
    this.keys = new Keys(session.key);
  }

  /** The relation as it may be written. `input` is the columns before any recipe; `carry` names hidden columns to pass on. */
  apply(relation: Relation, input: readonly Column[] = relation.columns, carry: readonly string[] = []): Relation {
    const { privacy } = this;
    if (privacy.mask === false) return relation;
    for (const name of Object.keys(privacy.columns ?? {}))
      findColumn([...relation.columns, ...input], name, 'privacy.columns');

    const source = withColumnRules(relation.columns, privacy).filter((column) => this.wholeAction(column) !== 'drop');
    if (source.length === 0)
      throw new UserError('The `drop` action removes every column, so there is nothing to write.');
    const masked = source.map((column): Column & Typed => ({
      ...column,
      ...this.mask(column, relation.columns),
      maskedTwin: undefined,
      action: this.wholeAction(column),
    }));
    if (privacy.findingsColumn !== undefined) {
      if (lookUpColumn(source, privacy.findingsColumn)) {
        throw new UserError(
          `privacy.findingsColumn: the data already has a column "${privacy.findingsColumn}". Choose another name.`,
        );
      }
      masked.push({
        name: privacy.findingsColumn,
        sql: findingsSql(this.finder, privacy, source),
        type: FINDINGS_TYPE,
      });
    }
    const selected = [...masked.map(({ sql, name }) => `${sql} AS ${identifier(name)}`), ...carry.map(identifier)];
    return {
      sql: `SELECT ${selected.join(', ')} FROM (${relation.sql})`,
      columns: masked.map(({ sql: _sql, ...column }) => column),
    };
  }

  /** SQL for one column's masked value. `beside` is the other columns of its row, and `sqlOf` says where each one is. */
  mask(column: Column, beside: readonly Column[], sqlOf = (other: Column) => identifier(other.name)): Typed {
    const searches = this.finder.searches(column);
    const subjectOf = (name: string) => sqlOf(findColumn(beside, name, 'shiftDate.subject'));
    const twin = column.maskedTwin === undefined ? undefined : identifier(column.maskedTwin);
    const masked = changeLeaves({ sql: twin ?? sqlOf(column), type: column.type }, (leaf, path) => {
      const search = searches.find((candidate) => candidate.leaf.path === path);
      return search ? this.maskLeaf(leaf, search, column.name, subjectOf) : leaf;
    });
    // A twin is searched again, since an edit can make a finding, but a stand-in must not be replaced twice.
    const makesLookAlikes = everyAction(this.privacy).some((action) => declarationOf(action).lookAlike);
    if (!twin || column.personal || !makesLookAlikes) return masked;
    return {
      ...masked,
      sql: `CASE WHEN ${twin} IS DISTINCT FROM ${sqlOf(column)} THEN ${twin} ELSE ${masked.sql} END`,
    };
  }

  counts(): MaskedCount[] {
    return this.tallies.flatMap(({ column, search, cells }) =>
      search.entities.flatMap((entity, index) => {
        const count = cells.counts[index]!;
        return count > 0 ? { column, entity, action: this.actionFor(entity, search).type, count } : [];
      }),
    );
  }

  private wholeAction(column: Column): Action['type'] | undefined {
    return column.personal && !column.cleared ? actionFor(this.privacy, column.personal, column).type : undefined;
  }

  private actionFor(entity: string, search: Search): Action {
    return actionFor(this.privacy, entity, search.sensitivity);
  }

  private maskLeaf({ sql, type }: Typed, search: Search, column: string, subjectOf: SubjectSql): Typed {
    const { personal } = search.sensitivity;
    const cells = new CellMasker(search.entities.length, (index) => {
      const entity = search.entities[index]!;
      const action = this.actionFor(entity, search);
      if (action.type === 'keep') return undefined;
      return declarationOf(action).replacement(action, { entity, type: personal ? type : STRING, keys: this.keys });
    });
    this.tallies.push({ column, search, cells });
    const call = this.maskFunction(search, cells, subjectOf);

    if (!personal) {
      const changed = call(textOf(sql, type));
      return { sql: `coalesce(${type.kind === 'binary' ? `encode(${changed})` : changed}, ${sql})`, type };
    }
    // A personal value never falls back to itself: with no answer, it is NULL.
    const changed = call(type.kind === 'binary' ? `coalesce(${textOf(sql, type)}, hex(${sql}))` : textOf(sql, type));
    const action = this.actionFor(personal, search);
    if (action.type === 'keep') return { sql: `CASE WHEN ${changed} IS NULL THEN ${sql} END`, type };
    const result = declarationOf(action).resultType?.(type);
    // The lambda keeps `nullif` from calling, and so counting, twice.
    if (result)
      return {
        sql: `CAST(list_transform([${changed}], lambda text: nullif(text, ''))[1] AS ${sqlType(result)})`,
        type: result,
      };
    return {
      sql: type.kind === 'string' ? `CASE WHEN ${sql} = '' THEN '' ELSE ${changed} END` : changed,
      type: STRING,
    };
  }

  private maskFunction(search: Search, cells: CellMasker, subjectOf: SubjectSql): (text: string) => string {
    const { engine } = this.session;
    const { personal } = search.sensitivity;
    const isAllowed = personal && this.actionFor(personal, search).type !== 'keep' && search.isAllowed;
    const mask = (batch: CellBatch, answer: Answer, seedOf?: (cell: number) => number) => {
      search.scan(batch, (cell, spans) => cells.mask(batch, cell, spans, seedOf?.(cell) ?? 0, answer));
      if (isAllowed) answerAllowed(batch, answer, isAllowed);
    };
    const subject = search.entities
      .map((entity) => this.actionFor(entity, search))
      .flatMap((action) => (action.type === 'shiftDate' ? (action.subject ?? []) : []))[0];
    if (subject === undefined) return engine.cellFunction(mask);

    // The subject's keyed seed travels as hex digits in front of the cell.
    const seedOf = subjectSeeds(this.keys);
    const digitsOf = (name: string) => seedOf(name).toString(16).padStart(SEED_DIGITS, '0');
    const seed = engine.textFunction(remembering(digitsOf))(`concat(${subjectOf(subject)}, '')`);
    const call = engine.cellFunction((batch, answer) => {
      const { count, bytes, starts } = batch;
      for (let cell = 0; cell < count; cell++) starts[cell]! += SEED_DIGITS;
      mask(batch, answer, (cell) =>
        Number.parseInt(bytes.toString('latin1', starts[cell]! - SEED_DIGITS, starts[cell]), 16),
      );
    });
    return (text) => call(`concat(${seed}, ${text})`);
  }
}

/** A personal value with no answer becomes NULL, so one that may stay is answered with itself. */
function answerAllowed(
  { count, bytes, starts, ends }: CellBatch,
  answer: Answer,
  isAllowed: NonNullable<Search['isAllowed']>,
): void {
  for (let cell = 0; cell < count; cell++)
    if (isAllowed(bytes, starts[cell]!, ends[cell]!)) answer(cell, bytes.subarray(starts[cell], ends[cell]));
}
