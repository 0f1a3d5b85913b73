import { literal } from '../../engine/sql';
import { UserError } from '../../errors';
import { STRING } from '../../table/data-type';
import { distinctNames, findColumn } from '../../table/relation';
import { firstPresent, nothing } from '../../values/sql';
import { asking, operation } from '../declaration';
import {
  anyColumns,
  checked,
  choice,
  column,
  filled,
  keysOf,
  lists,
  optional,
  records,
  text,
  texts,
  type Values,
} from '../parameters';
import type { Field } from '../run/field';
import type { Frame } from '../run/frame';
import { maskedPlace } from '../run/lineage';
import { POSITION } from '../run/rows';
import { comparison } from '../sql/casts';

const OTHER_POSITION = 'other_place';

const JOINS = {
  INNER_JOIN: { kind: 'INNER', keeps: 'true' },
  LEFT_JOIN: { kind: 'LEFT', keeps: 'true' },
  RIGHT_JOIN: { kind: 'RIGHT', keeps: 'true' },
  OUTER_JOIN: { kind: 'FULL', keeps: 'true' },
  LEFT_EXCLUDING_JOIN: { kind: 'LEFT', keeps: `${OTHER_POSITION} IS NULL` },
  RIGHT_EXCLUDING_JOIN: { kind: 'RIGHT', keeps: `${POSITION} IS NULL` },
  OUTER_EXCLUDING_JOIN: { kind: 'FULL', keeps: `${POSITION} IS NULL OR ${OTHER_POSITION} IS NULL` },
};

const keepsUnmatchedOthers = (joinType: keyof typeof JOINS) => ['RIGHT', 'FULL'].includes(JOINS[joinType].kind);

const JOINING = {
  secondaryDatasetName: text('A key of `datasets` in the pipeline file.'),
  joinKeys: checked(records({ key: column('In this table.'), value: text('In the other dataset.') }), filled),
  joinType: choice(keysOf(JOINS), undefined, {
    inner: 'INNER_JOIN',
    left: 'LEFT_JOIN',
    right: 'RIGHT_JOIN',
    outer: 'OUTER_JOIN',
    FULL_OUTER_JOIN: 'OUTER_JOIN',
  }),
  leftColumns: optional(anyColumns('The columns to keep. Default: all.')),
  rightColumns: optional(texts("The other dataset's columns to keep. Default: all.")),
  secondInputLocation: optional(text("DataBrew's record of where the dataset was. It is not read.")),
};

const APPENDING = {
  secondaryDatasetNames: texts('Keys of `datasets` in the pipeline file.'),
  datasetsColumns: optional(
    lists(
      'For this table and then each dataset, its columns in the order of the result; null for none. Default: matched by name.',
    ),
  ),
  targetColumnNames: optional(texts("The result's column names.")),
};

const fieldOf = (frame: Frame, dataset: string, fields: readonly Field[], name: string) =>
  findColumn(fields, name, `${frame.step.label}, dataset "${dataset}"`);

/** Joined keys hold the same values, so if one is personal, both are. */
function sharingMarks(frame: Frame, field: Field, pairs: readonly (readonly Field[])[]): Field {
  const partners = pairs.filter((pair) => pair.includes(field)).flat();
  const place = !field.cleared && !field.personal && maskedPlace(partners, frame.around.pipeline.privacy);
  if (!place) return field;
  return {
    ...field,
    personal: place.personal,
    rule: place.rule,
    twin: undefined,
    reason: 'a recipe step joined it to a personal column',
  };
}

/** SQL for whether a joined row is this part's. The other dataset's rows that no part matches go to the last one. */
async function belongsHere(frame: Frame, matches: string, other: string): Promise<string> {
  const { share } = frame.around;
  if (!share) return 'true';
  const count = await frame.rows.engine.count(`SELECT count(*) FROM ${other}`);
  const [matched] = await frame.ask<[string]>(
    `SELECT CAST(bitstring_agg(${OTHER_POSITION}, 0, ${count}) AS BLOB) AS bits FROM ${matches}`,
    (partials) => `SELECT hex(CAST(bit_or(CAST(bits AS BIT)) AS BLOB)) FROM ${partials}`,
  );
  const bit = `get_bit(CAST(unhex(${literal(matched![0])}) AS BIT), CAST(${OTHER_POSITION} + ${7 - (count % 8)} AS INTEGER))`;
  return `${POSITION} IS NOT NULL OR ${share.isLast ? `coalesce(${bit}, 0) = 0` : 'false'}`;
}

async function join(frame: Frame, table: string, parameters: Values<typeof JOINING>): Promise<void> {
  const { secondaryDatasetName, joinKeys, joinType, leftColumns, rightColumns } = parameters;
  const other = await frame.open(secondaryDatasetName);
  const otherField = (name: string) => fieldOf(frame, secondaryDatasetName, other.fields, name);
  const pairs = joinKeys.map(({ key, value }) => [frame.field(key), otherField(value)] as const);
  const { kind, keeps } = JOINS[joinType];
  const on = pairs.map(([key, otherKey]) => comparison(frame, key, '=', otherKey)).join(' AND ');
  const joined = (how: string) =>
    `(SELECT *, rowid AS ${POSITION} FROM ${table}) ${how} JOIN (SELECT *, rowid AS ${OTHER_POSITION} FROM ${other.table}) ON ${on}`;
  const isOurs = keepsUnmatchedOthers(joinType) ? await belongsHere(frame, joined('INNER'), other.table) : 'true';
  frame.rows.from(
    `FROM ${joined(kind)} WHERE (${keeps}) AND (${isOurs}) ORDER BY ${POSITION} NULLS LAST, ${OTHER_POSITION}`,
  );

  const left = leftColumns ? frame.fieldsNamed(leftColumns) : frame.fields;
  const right = rightColumns?.map(otherField) ?? other.fields;
  // A key that has one name on both sides is kept once.
  const same = new Map(
    pairs.filter(([a, b]) => a.name.toLowerCase() === b.name.toLowerCase() && left.includes(a) && right.includes(b)),
  );
  const kept = [...left, ...right.filter((field) => ![...same.values()].includes(field))].map((field) =>
    keepsUnmatchedOthers(joinType) && same.has(field)
      ? frame.derive([field, same.get(field)!], firstPresent, 'carry')
      : sharingMarks(frame, field, pairs),
  );
  const names = distinctNames(kept.map((field) => field.name));
  frame.fields = kept.map((field, at) => frame.named(field, names[at]!));
}

function byName(fields: readonly Field[]): Field[][] {
  const groups = new Map<string, Field[]>();
  for (const field of fields)
    groups.set(field.name.toLowerCase(), [...(groups.get(field.name.toLowerCase()) ?? []), field]);
  return [...groups.values()];
}

/** Each dataset keeps slots of its own, null in the others' rows, and a column is the first of them that has a value. */
async function append(frame: Frame, table: string, parameters: Values<typeof APPENDING>): Promise<void> {
  const { secondaryDatasetNames, datasetsColumns, targetColumnNames } = parameters;
  const parts = [{ name: 'input', table, fields: frame.fields }];
  for (const name of secondaryDatasetNames) parts.push({ name, ...(await frame.open(name)) });
  const isHere = (at: number) => at === 0 || (frame.around.share?.isLast ?? true);
  frame.rows.from(
    parts.map((part, at) => `SELECT * FROM ${part.table} WHERE ${isHere(at)}`).join(' UNION ALL BY NAME '),
  );

  const listedAt = (place: number) =>
    parts.flatMap(({ name, fields }, at) => {
      const wanted = datasetsColumns![at]![place];
      return wanted ? fieldOf(frame, name, fields, wanted) : [];
    });
  const sources =
    datasetsColumns?.[0]?.map((_name, place) => listedAt(place)) ?? byName(parts.flatMap((part) => part.fields));
  const names = distinctNames(
    sources.map((fields, at) => targetColumnNames?.[at] ?? fields[0]?.name ?? `column_${at + 1}`),
  );
  frame.fields = sources.map((fields, at) =>
    frame.named(
      fields.length > 0 ? frame.derive(fields, firstPresent, 'carry') : frame.constant(nothing(STRING)),
      names[at]!,
    ),
  );
}

export const DATASETS = {
  join: operation({
    help: "Joins another dataset. Rows keep this table's order; those only in the other come last.",
    parameters: JOINING,
    // Every slice opens the whole of the other dataset, which is enough unless its unmatched rows are kept.
    scope: ({ joinType }) => (keepsUnmatchedOthers(joinType) ? asking() : { kind: 'row' }),
    datasets: ({ secondaryDatasetName }) => [secondaryDatasetName],
    apply: (frame, parameters) => frame.reshape((table) => join(frame, table, parameters)),
  }),
  union: operation({
    help: 'Appends the rows of other datasets.',
    parameters: APPENDING,
    check({ secondaryDatasetNames, datasetsColumns, targetColumnNames }) {
      if (!datasetsColumns) return;
      if (datasetsColumns.length !== secondaryDatasetNames.length + 1)
        throw new UserError('datasetsColumns: give one list for this table and one for each dataset.');
      const width = (targetColumnNames ?? datasetsColumns[0]!).length;
      if (datasetsColumns.some((list) => list.length !== width))
        throw new UserError(`datasetsColumns: each list must have ${width} entries.`);
    },
    scope: asking,
    datasets: ({ secondaryDatasetNames }) => secondaryDatasetNames,
    apply: (frame, parameters) => frame.reshape((table) => append(frame, table, parameters)),
  }),
};
