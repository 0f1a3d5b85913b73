import { identifier, literal, literalList } from '../../engine/sql';
import { findColumn } from '../../table/relation';
import { present, textOf } from '../../values/sql';
import { operation } from '../declaration';
import type { SortTerm } from '../model';
import { boolean, choice, column, optional, records, texts, type Written } from '../parameters';
import type { Value } from '../run/field';
import { POSITION } from '../run/rows';

const SORT_KEY = {
  sourceColumn: column(),
  ordering: optional(
    choice(['ASCENDING', 'DESCENDING'], undefined, { asc: 'ASCENDING', desc: 'DESCENDING' }),
    'ASCENDING',
  ),
  nullsOrdering: optional(choice(['NULLS_TOP', 'NULLS_BOTTOM']), 'NULLS_BOTTOM'),
  customOrder: optional(texts('Values in the order wanted. Others follow them, in their own order.')),
  isCustomOrderCaseSensitive: optional(boolean(), false),
};

/** The engine sorts short keys of fixed width much faster. */
const narrowest = (largest: number) => (largest < 2 ** 8 ? 'UTINYINT' : largest < 2 ** 32 ? 'UINTEGER' : 'BIGINT');

/** `share` may put an expression that is used twice in a slot. */
function termsOf(cell: Value, key: Written<typeof SORT_KEY>, share = (sql: string) => sql): SortTerm[] {
  const direction = key.ordering === 'DESCENDING' ? 'DESC' : 'ASC';
  const nulls = key.nullsOrdering === 'NULLS_TOP' ? 'FIRST' : 'LAST';
  const value = present(cell).sql;
  const listed = key.customOrder;
  if (!listed?.length) return [{ sql: value, order: `${direction} NULLS ${nulls}` }];
  const rank = share(
    key.isCustomOrderCaseSensitive
      ? `list_position(${literalList(listed)}, ${textOf(cell)})`
      : `list_position([${listed.map((text) => `lower(${literal(text)})`)}], lower(${textOf(cell)}))`,
  );
  const place = direction === 'ASC' ? rank : `${listed.length} - ${rank}`;
  return [
    {
      sql: `CAST(coalesce(${place}, CASE WHEN ${value} IS NOT NULL THEN ${listed.length + 1} END) AS ${narrowest(listed.length + 1)})`,
      order: `ASC NULLS ${nulls}`,
    },
    { sql: `CASE WHEN ${rank} IS NULL THEN ${value} END`, order: `${direction} NULLS LAST` },
  ];
}

export const sort = operation({
  help: 'Sorts the rows. Rows that tie keep their order.',
  parameters: { expressions: records(SORT_KEY, 'The keys, most significant first.') },
  scope: ({ expressions }) => ({
    kind: 'sort',
    columns: expressions.map((key) => key.sourceColumn),
    terms: (relation) =>
      expressions.map((key) => {
        const { name, type } = findColumn(relation, key.sourceColumn, 'SORT');
        return termsOf({ sql: identifier(name), type }, key);
      }),
  }),
  async apply(frame, { expressions }) {
    const cells = expressions.map((key) => frame.field(key.sourceColumn));
    const { rows } = frame;
    const { count } = await frame.store();
    const terms: SortTerm[] = [];
    for (const [at, key] of expressions.entries()) {
      const [term, ofUnlisted] = termsOf(cells[at]!, key, (sql) => rows.compute(sql));
      const hasUnlisted =
        ofUnlisted && (await rows.engine.count(`SELECT count(${ofUnlisted.sql}) FROM ${await rows.snapshot()}`)) > 0;
      terms.push(term!, ...(hasUnlisted ? [ofUnlisted] : []));
    }
    rows.orderBy([...terms.map(({ sql, order }) => `${sql} ${order}`), `CAST(${POSITION} AS ${narrowest(count)})`]);
  },
});
