import { UserError } from '../core/errors';
import type { Action } from '../core/mask/actions';
import { actionFor } from '../core/mask/policy';
import type { MaskingSpec } from '../core/mask/spec';
import type { MaskedCount } from '../core/report/run-report';
import { type Column, lookUpColumn } from '../core/table/relation';
import { type TableDefinition, tableLabel } from './model';
import { primaryKeyOf } from './selection';

const TOKEN: Action = { type: 'hash', exact: true };
/** These keep distinct values distinct as well. */
const REVERSIBLE: readonly Action['type'][] = ['encrypt', 'fpe'];
const REMOVING: readonly Action['type'][] = ['drop', 'null'];

/** A table as far as its keys' masking goes. */
export interface KeyedTable {
  readonly origin: TableDefinition;
  readonly columns: readonly Column[];
  readonly privacy: MaskingSpec;
  /** What a wash found, once there has been one. */
  readonly masked?: readonly MaskedCount[];
}

interface KeyColumn {
  readonly table: string;
  readonly column: string;
}

/** Columns that foreign keys tie together, or a key column by itself. */
export interface KeyGroup {
  readonly members: readonly KeyColumn[];
  /** Neither a primary key nor a foreign key needs it. */
  readonly isOnlyUnique: boolean;
}

export interface KeyToken extends KeyColumn {
  readonly entity: string;
  readonly action: Action;
}

export function primaryKeyGroups(table: TableDefinition): KeyGroup[] {
  return primaryKeyOf(table).map((column) => ({
    members: [{ table: tableLabel(table), column }],
    isOnlyUnique: false,
  }));
}

export function keyGroups(tables: readonly TableDefinition[]): KeyGroup[] {
  const groups = new Map<string, KeyGroup>();
  const idOf = ({ table, column }: KeyColumn) => JSON.stringify([table, column]);
  const tie = (columns: readonly KeyColumn[], isOnlyUnique: boolean) => {
    const tied = [...new Set(columns.map((one) => groups.get(idOf(one)) ?? { members: [one], isOnlyUnique }))];
    const members = tied.flatMap((group) => group.members);
    const merged = { members, isOnlyUnique: isOnlyUnique && tied.every((group) => group.isOnlyUnique) };
    for (const member of members) groups.set(idOf(member), merged);
  };
  for (const definition of tables) {
    const table = tableLabel(definition);
    for (const { kind, columns } of definition.constraints.filter(
      ({ kind }) => kind === 'primary' || kind === 'unique',
    )) {
      for (const column of columns) tie([{ table, column }], kind === 'unique');
    }
    for (const { columns, parent, parentColumns } of definition.foreignKeys) {
      for (const [at, column] of columns.entries()) {
        tie(
          [
            { table, column },
            { table: tableLabel(parent), column: parentColumns[at]! },
          ],
          false,
        );
      }
    }
  }
  return [...new Set(groups.values())];
}

/** Where one column of a group holds personal data, all of them get the same one-to-one action. */
export function tokensFor(groups: readonly KeyGroup[], tables: readonly KeyedTable[], hasKey: boolean): KeyToken[] {
  const byName = new Map(tables.map((table) => [tableLabel(table.origin), table]));
  return groups.flatMap(({ members, isOnlyUnique }) => {
    const present = members.filter(({ table }) => byName.has(table));
    const plans = present.flatMap(({ table, column }) => planFor(byName.get(table)!, column) ?? []);
    const [first] = plans;
    if (!first) return [];
    const everywhere = (action: Action) => present.map((member) => ({ ...member, entity: first.entity, action }));
    const removal = plans.find(({ action }) => REMOVING.includes(action.type))?.action;
    if (isOnlyUnique && (first.isNamed || removal)) return [];
    // The other side of a foreign key holds the same values, even where nothing there shows them to be personal.
    if (removal && plans.every(({ action }) => REMOVING.includes(action.type))) return everywhere(removal);
    if (!hasKey) {
      throw new UserError(
        `"${present[0]!.column}" of "${present[0]!.table}" is a key that holds personal data, so it needs keyed tokens to stay one. Set LAKEWASH_KEY to a secret of 32 characters or more, such as the output of: openssl rand -hex 32`,
      );
    }
    return everywhere(plans.find((plan) => REVERSIBLE.includes(plan.action.type))?.action ?? TOKEN);
  });
}

/** The settings with each token's action in place of any other for its column. */
export function withTokenRules(
  privacy: MaskingSpec,
  tokens: readonly KeyToken[],
  columns: readonly Pick<Column, 'name'>[],
): MaskingSpec {
  const isToken = (rule: string) => tokens.some(({ column }) => column === lookUpColumn(columns, rule)?.name);
  const others = Object.entries(privacy.columns ?? {}).filter(([rule]) => !isToken(rule));
  return {
    ...privacy,
    columns: Object.fromEntries([...others, ...tokens.map(({ column, action }) => [column, action])]),
  };
}

/** What the pipeline by itself does to a column, if anything. */
function planFor({ columns, privacy, masked }: KeyedTable, name: string) {
  const column = columns.find((candidate) => candidate.name === name);
  if (!column || privacy.mask === false) return undefined;
  const entity = column.personal ?? masked?.find((found) => found.column === name && found.action !== 'keep')?.entity;
  const action = entity === undefined ? undefined : actionFor(privacy, entity, column);
  return action && action.type !== 'keep' ? { entity: entity!, action, isNamed: column.rule !== undefined } : undefined;
}
