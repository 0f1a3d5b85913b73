import { UserError } from '../../errors';
import { athenaType } from '../../table/data-type';
import { type Column, findColumn, lookUpColumn, type Relation } from '../../table/relation';
import { comparable } from '../../values/comparing';
import { cellOf, isPrivate, missing } from './cells';
import { filledIn, type Measuring, type Parameter, passedIn, type RuleType, share, total } from './declaration';
import { finiteNumber } from './statistics';

const DATASET: Parameter = { name: 'dataset', kind: 'dataset' };

const namesIn = (list: string) => list.split(',').map((name) => name.trim());

/** Reads `dataset.column` or `dataset.{a,b}`. */
function referenceIn(text: string): { dataset: string; names: string[] } {
  const [, dataset, several, one] = /^([^.]+)\.(?:\{(.+)\}|(.+))$/s.exec(text.trim()) ?? [];
  if (!dataset) throw new UserError(`write "${text}" as "dataset.column" or "dataset.{a,b}".`);
  return { dataset, names: several ? namesIn(several) : [one!] };
}

/** Reads `a,b->c`: pairs of a column's name here and in the other dataset. */
const pairsIn = (text: string) =>
  namesIn(text).map((pair) => [pair.split('->')[0]!, pair.split('->').at(-1)!] as const);

/** Reads `sum(column)` or `avg(dataset.column)`. */
function aggregateIn(text: string): { name: string; target: string } {
  const [, name, target] = /^\s*(sum|avg)\s*\((.+)\)\s*$/is.exec(text) ?? [];
  if (!name) throw new UserError(`write "${text}" as "sum(column)" or "avg(dataset.column)".`);
  return { name: name.toLowerCase(), target: target!.trim().replaceAll('`', '') };
}

type Pair = readonly [own: Column, other: Column];

function paired({ column, label }: Measuring, other: Relation, names: readonly (readonly [string, string])[]): Pair[] {
  return names.map(([own, theirs]) => [
    column(own),
    findColumn(other.columns, theirs, `${label}, in the other dataset`),
  ]);
}

/** SQL over the kept table: the other dataset has a row with the same values. NULL for a row that lacks a key. */
function hasMatch(
  { keep, timeOf }: Measuring,
  other: Relation,
  keys: readonly Pair[],
  rest: readonly Pair[] = [],
): string {
  const sides = [...keys, ...rest].flatMap(([own, theirs]) => {
    const cells = [cellOf(own), cellOf(theirs)] as const;
    const [left, right] = comparable(...cells, timeOf);
    // Text that is no number or date stays apart from a missing value.
    const [isLeftThere, isRightThere] = cells.map((cell) => `${cell.sql} IS NOT NULL`);
    return [
      [keep(left), right],
      [keep(isLeftThere!), isRightThere!],
    ] as const;
  });
  const theirs = `SELECT ${sides.map(([, right], at) => `${right} AS other${at}`)} FROM (${other.sql})`;
  const same = sides.map(([left], at) => `${left} IS NOT DISTINCT FROM other${at}`).join(' AND ');
  return `CASE WHEN NOT ${keep(keys.map(([own]) => missing(own)).join(' OR '))} THEN EXISTS (SELECT 1 FROM (${theirs}) WHERE ${same}) END`;
}

const matchedShare: RuleType['value'] = (_states, tally) => share(passedIn(tally), filledIn(tally));

/** Two zeros agree in full. */
const ratio = (own: number, other: number) => (own === other ? 1 : own / other);

async function aggregateSql(measuring: Measuring, text: string): Promise<string> {
  const { name, target } = aggregateIn(text);
  const isOwn = lookUpColumn(measuring.columns, target) || !target.includes('.');
  const { dataset, names } = isOwn ? { dataset: 'primary', names: [target] } : referenceIn(target);
  const other = dataset === 'primary' ? undefined : await measuring.dataset(dataset);
  const column = findColumn(other?.columns ?? measuring.columns, names[0]!, measuring.label);
  if (isPrivate(column)) measuring.conceal();
  const number = finiteNumber(column);
  return other ? `(SELECT ${name}(${number}) FROM (${other.sql}))` : `${name}(${measuring.keep(number)})`;
}

export const REFERENCE_RULES: readonly RuleType[] = [
  {
    name: 'ReferentialIntegrity',
    help: 'The share of rows whose values are in another dataset, from 0 to 1.',
    example: 'ReferentialIntegrity "id,code" "reference.{id,code}" = 1',
    inGlue: true,
    parameters: [
      { name: 'columns', kind: 'text' },
      { name: 'dataset.columns', kind: 'text' },
    ],
    condition: 'number',
    phrase: ([own, other]) => `the share of ${own} that is found in ${other}`,
    validate({ parameters: [own, other] }) {
      if (namesIn(own!).length !== referenceIn(other!).names.length)
        throw new UserError('give as many columns on each side.');
    },
    async eachRow(measuring) {
      const [own, other] = measuring.check.parameters;
      const { dataset, names } = referenceIn(other!);
      const relation = await measuring.dataset(dataset);
      return hasMatch(
        measuring,
        relation,
        paired(
          measuring,
          relation,
          namesIn(own!).map((name, at) => [name, names[at]!]),
        ),
      );
    },
    value: matchedShare,
  },
  {
    name: 'DatasetMatch',
    help: 'The share of rows that another dataset has too, by key and in the given columns or all of them.',
    example: 'DatasetMatch "reference" "id" "status,amount->amount" >= 0.9',
    inGlue: true,
    parameters: [DATASET, { name: 'keys', kind: 'text' }, { name: 'columns', kind: 'text', optional: true }],
    condition: 'number',
    phrase: ([dataset, keys]) => `the share of rows that match ${dataset} by ${keys}`,
    async eachRow(measuring) {
      const [dataset, keyList, list] = measuring.check.parameters;
      const other = await measuring.dataset(dataset!);
      const keys = paired(measuring, other, pairsIn(keyList!));
      const rest = measuring.columns.filter((column) => !keys.some(([own]) => own === column));
      const names = list === undefined ? rest.map(({ name }) => [name, name] as const) : pairsIn(list);
      return hasMatch(measuring, other, keys, paired(measuring, other, names));
    },
    value: matchedShare,
  },
  {
    name: 'RowCountMatch',
    help: "The number of rows, divided by another dataset's.",
    example: 'RowCountMatch "reference" >= 0.9',
    inGlue: true,
    parameters: [DATASET],
    condition: 'number',
    phrase: ([dataset]) => `the number of rows as a share of those in ${dataset}`,
    state: async ({ check, dataset }) => [
      'count(*)',
      `(SELECT count(*) FROM (${(await dataset(check.parameters[0]!)).sql}))`,
    ],
    value: (states) => ratio(total(states), states[0]?.[1] ?? 0),
  },
  {
    name: 'SchemaMatch',
    help: 'The share of columns that another dataset has with the same name and type, out of the wider of the two.',
    example: 'SchemaMatch "reference" = 1',
    inGlue: true,
    parameters: [DATASET],
    condition: 'number',
    ignoresRows: true,
    phrase: ([dataset]) => `the share of columns that are the same in ${dataset}`,
    async state({ check, columns, dataset }) {
      const others = (await dataset(check.parameters[0]!)).columns;
      const same = columns.filter(({ name, type }) => {
        const other = lookUpColumn(others, name);
        return other && athenaType(other.type) === athenaType(type);
      });
      return [same.length / Math.max(columns.length, others.length)];
    },
    value: ([state]) => state?.[0] ?? undefined,
  },
  {
    name: 'AggregateMatch',
    help: 'One sum or average, divided by another.',
    example: 'AggregateMatch "sum(amount)" "sum(reference.amount)" >= 0.9',
    inGlue: true,
    parameters: [
      { name: 'aggregate', kind: 'text' },
      { name: 'other aggregate', kind: 'text' },
    ],
    condition: 'number',
    phrase: ([first, second]) => `${first} divided by ${second}`,
    validate: ({ parameters }) => parameters.forEach(aggregateIn),
    async state(measuring) {
      const [first, second] = measuring.check.parameters;
      return [await aggregateSql(measuring, first!), await aggregateSql(measuring, second!)];
    },
    value: (states) => ratio(total(states), total(states, 1)),
    together: () => 'table',
  },
];
