import { identifier, literalList } from '../../engine/sql';
import { compilePattern } from '../../pattern';
import { athenaType, type DataType, STRING } from '../../table/data-type';
import { alike } from '../../values/sql';
import { asking, operation } from '../declaration';
import { alias, anyColumns, integer, newColumn, optional, pattern, text, toggle, type Values } from '../parameters';
import type { Field, Value } from '../run/field';
import type { Frame } from '../run/frame';
import { structMarks } from '../run/lineage';
import { asArray, memberOf, parsedJson, partOf } from '../sql/nested';
import { freeName, rightmost, SOURCE, SOURCES, spreadInto, TARGET } from './builders';

const REMOVAL = { removeSourceColumn: alias(toggle(), 'removeSourceColumns') };
const PREFIX = { targetColumn: optional(text("Starts the new columns' names. Default: the column's name.")) };
const SELECTION = {
  sourceColumns: alias(optional(anyColumns()), 'sourceColumn'),
  regexColumnSelector: optional(pattern('Selects the columns whose whole name matches.')),
  unnestLevel: optional(integer('How many levels deep.', 1), 120),
  ...REMOVAL,
};
const ONE_SELECTOR = [['sourceColumns', 'regexColumnSelector']];
const PATH_KEY = /`([^`]*)`|\[\s*['"]?([^\]]*?)['"]?\s*\]|([^.`[\]]+)/g;

function selected(
  frame: Frame,
  { sourceColumns = [], regexColumnSelector }: Values<typeof SELECTION>,
  kind: DataType['kind'],
): Field[] {
  const selector = regexColumnSelector === undefined ? undefined : compilePattern(regexColumnSelector);
  const matching = frame.fields.filter((field) => field.type.kind === kind && selector?.matches(field.name));
  return [...new Set([...frame.fieldsNamed(sourceColumns), ...matching])];
}

function typeOfKind<Kind extends DataType['kind']>(frame: Frame, { name, type }: Field, kind: Kind) {
  if (type.kind === kind) return type as Extract<DataType, { kind: Kind }>;
  const hint = type.kind === 'string' ? ' If it holds JSON, put a JSON_TO_STRUCTS step first.' : '';
  throw frame.fault(`"${name}" is ${athenaType(type)}, not ${kind}.${hint}`);
}

function flattened(
  frame: Frame,
  name: string,
  field: Field,
  levels: number,
  delimiter: string,
): (readonly [string, Field])[] {
  if (levels === 0 || field.type.kind !== 'struct') return [[name, field]];
  return field.type.fields.flatMap((member) =>
    flattened(frame, name + delimiter + member.name, memberOf(frame, field, member.name), levels - 1, delimiter),
  );
}

const nesting = (help: string, nest: (frame: Frame, sources: readonly Field[]) => Field) =>
  operation({
    help,
    parameters: { ...SOURCES, ...TARGET, removeSourceColumns: alias(toggle(), 'removeSourceColumn') },
    apply(frame, { sourceColumns, targetColumn, removeSourceColumns }) {
      const sources = frame.fieldsNamed(sourceColumns);
      const nested = frame.add(targetColumn, nest(frame, sources), rightmost(frame, sources));
      if (removeSourceColumns) frame.drop(sources.filter((source) => source.name !== nested.name));
    },
  });

function listOf(...values: Value[]): Value & { readonly element: DataType } {
  const all = alike(values);
  const element = all[0]!.type;
  return { sql: `[${all.map(({ sql }) => sql)}]`, type: { kind: 'array', element }, element };
}

const extracting = (help: string) =>
  operation({
    help,
    parameters: {
      ...SOURCE,
      ...TARGET,
      path: text('Such as `user.phones[0]`, with or without the column, and backticks around each name.'),
    },
    apply(frame, { sourceColumn, targetColumn, path }) {
      const source = frame.field(sourceColumn);
      const keys = [...path.matchAll(PATH_KEY)].map((match) => match[1] ?? match[2] ?? match[3]!);
      const startsWithColumn = keys.length > 1 && ['$', source.name.toLowerCase()].includes(keys[0]!.toLowerCase());
      const part = keys.slice(Number(startsWithColumn)).reduce((whole, key) => memberOf(frame, whole, key), source);
      frame.add(targetColumn, part, source);
    },
  });

export const NESTING = {
  extractValue: extracting('One member of a struct, map, array or JSON text. Elements count from 0.'),
  jsonToStructs: operation({
    help: 'Parses JSON text into the shape that all rows share. The result takes the place of the column, or is `column_unnested`.',
    parameters: SELECTION,
    oneOf: ONE_SELECTOR,
    scope: asking,
    async apply(frame, parameters) {
      await frame.store();
      for (const source of selected(frame, parameters, 'string')) {
        const parsed = source.type.kind === 'string' ? await parsedJson(frame, source, parameters.unnestLevel) : source;
        if (parameters.removeSourceColumn) frame.replace(source, parsed);
        else frame.add(freeName(frame, `${source.name}_unnested`), parsed, source);
      }
    },
  }),
  nestToArray: nesting('Columns as an array of their common type.', (frame, sources) =>
    frame.derive(sources, listOf, 'carry'),
  ),
  nestToMap: nesting('Columns as a map from their names to values of their common type.', (frame, sources) => {
    const toMap = (...values: Value[]): Value => {
      const { sql, element } = listOf(...values);
      return {
        sql: `map(${literalList(sources.map(({ name }) => name))}, ${sql})`,
        type: { kind: 'map', key: STRING, value: element },
      };
    };
    return frame.derive(sources, toMap, 'carry');
  }),
  nestToStruct: nesting('Columns as the fields of a struct.', (frame, sources) => {
    const type: DataType = { kind: 'struct', fields: sources.map(({ name, type }) => ({ name, type })) };
    const pack = (...values: Value[]) => ({
      sql: `struct_pack(${values.map(({ sql }, at) => `${identifier(sources[at]!.name)} := ${sql}`)})`,
      type,
    });
    return frame.rearrange(sources, pack, structMarks(sources));
  }),
  unnestArray: operation({
    help: 'Makes a row of each element of an array, or of a JSON list in text. A row with none stays, with null.',
    parameters: { ...SOURCE, targetColumn: optional(newColumn('Default: `column_unnested`.')), ...REMOVAL },
    apply(frame, { sourceColumn, targetColumn, removeSourceColumn }) {
      const source = frame.field(sourceColumn);
      const array = asArray(frame, source);
      const { element } = typeOfKind(frame, array, 'array');
      const copy = frame.step.repeatRows(`len(${array.sql})`);
      const part = partOf(frame, array, '[]', element, (sql) => `${sql}[${copy}]`);
      const added = frame.add(targetColumn ?? freeName(frame, `${source.name}_unnested`), part, source);
      if (removeSourceColumn && added.name !== source.name) frame.drop([source]);
    },
  }),
  unnestMap: operation({
    help: 'Makes a row of each entry, with the columns `prefix_key` and `prefix_value`. A row with none stays, with nulls.',
    parameters: { ...SOURCE, ...PREFIX, ...REMOVAL },
    apply(frame, { sourceColumn, targetColumn, removeSourceColumn }) {
      const source = frame.field(sourceColumn);
      const type = typeOfKind(frame, source, 'map');
      const copy = frame.step.repeatRows(`cardinality(${source.sql})`);
      const parts = (['key', 'value'] as const).map((side) => {
        const part = partOf(frame, source, `{${side}}`, type[side], (sql) => `map_${side}s(${sql})[${copy}]`);
        return [`${targetColumn || source.name}_${side}`, part] as const;
      });
      spreadInto(frame, source, parts);
      if (removeSourceColumn) frame.drop([source]);
    },
  }),
  unnestSpecificKey: extracting('The same as EXTRACT_VALUE.'),
  unnestStruct: operation({
    help: 'Makes a column of each field, named `prefix_field`.',
    parameters: { ...SOURCE, ...PREFIX, delimiter: optional(text(), '_'), ...REMOVAL },
    apply(frame, { sourceColumn, targetColumn, delimiter, removeSourceColumn }) {
      const source = frame.field(sourceColumn);
      typeOfKind(frame, source, 'struct');
      spreadInto(frame, source, flattened(frame, targetColumn || source.name, source, 1, delimiter));
      if (removeSourceColumn) frame.drop([source]);
    },
  }),
  unnestStructN: operation({
    help: 'Makes a column of each field, through several levels, named `column.field.field`.',
    parameters: { ...SELECTION, delimiter: optional(text(), '.') },
    oneOf: ONE_SELECTOR,
    apply(frame, parameters) {
      for (const source of selected(frame, parameters, 'struct')) {
        typeOfKind(frame, source, 'struct');
        const parts = flattened(frame, source.name, source, parameters.unnestLevel, parameters.delimiter);
        spreadInto(frame, source, parts);
        if (parameters.removeSourceColumn) frame.drop([source]);
      }
    },
  }),
};
