import { literal } from '../../engine/sql';
import { didYouMean } from '../../errors';
import { athenaType, type DataType, parseEngineType, STRING, sqlType } from '../../table/data-type';
import { leavesOf } from '../../table/leaves';
import { lookUpColumn } from '../../table/relation';
import { isNumberText, string, textOf, typed } from '../../values/sql';
import type { Field, Value } from '../run/field';
import type { Frame } from '../run/frame';
import { partMarks } from '../run/lineage';
import { checkNames } from '../run/names-from-data';
import { calling } from './patterns';

/** A part of a nested field. `path` is as in `Leaf`. */
export function partOf(
  frame: Frame,
  whole: Field,
  path: string,
  type: DataType,
  reach: (whole: string) => string,
): Field {
  return frame.rearrange([whole], ({ sql }) => ({ sql: reach(sql), type }), partMarks(whole, path, type));
}

/** A struct's field, a map's value or an array's element, from 0. Text is read as JSON. */
export function memberOf(frame: Frame, whole: Field, key: string): Field {
  const { type } = whole;
  if (type.kind === 'array' && /^\d{1,9}$/.test(key))
    return partOf(frame, whole, '[]', type.element, (sql) => `${sql}[${Number(key) + 1}]`);
  if (type.kind === 'map')
    return partOf(frame, whole, '{value}', type.value, (sql) => `${sql}[${typed(literal(key), type.key).sql}]`);
  if (type.kind === 'string') {
    const pointer = literal(`/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`);
    const found = frame.derive(
      [whole],
      (value) => string(`json_extract_string(${jsonOf(frame, value)}, ${pointer})`),
      'cut',
    );
    return { ...found, header: /^\d+$/.test(key) ? found.header : key };
  }
  if (type.kind !== 'struct') throw frame.fault(`"${key}" cannot be taken from a value of type ${athenaType(type)}.`);
  const member = lookUpColumn(type.fields, key);
  if (!member)
    throw frame.fault(
      `"${whole.name}" has no field "${key}".${didYouMean(
        key,
        type.fields.map(({ name }) => name),
      )}`,
    );
  return partOf(
    frame,
    whole,
    `.${member.name}`,
    member.type,
    (sql) => `struct_extract(${sql}, ${literal(member.name)})`,
  );
}

/** A JSON list in text as an array of texts. Any other field is left as it is. */
export function asArray(frame: Frame, field: Field): Field {
  if (field.type.kind !== 'string') return field;
  const type: DataType = { kind: 'array', element: STRING };
  return frame.derive(
    [field],
    (value) => ({ sql: `json_transform(${jsonOf(frame, value)}, '["VARCHAR"]')`, type }),
    'parse',
  );
}

/** Text as JSON, or null. Masking can leave a bare `####` where a number was, which is read as null. */
function jsonOf(frame: Frame, value: Value): string {
  const text = textOf(value);
  const mend = (json: string) =>
    json.replace(/"(?:\\.|[^"\\])*"?|[^\s,:[\]{}"]+/g, (token) =>
      /^("|true$|false$|null$)/.test(token) || isNumberText(token) ? token : 'null',
    );
  const parsed = `TRY_CAST(${text} AS JSON)`;
  return value.truth ? `coalesce(${parsed}, TRY_CAST(${calling(frame, text, mend)} AS JSON))` : parsed;
}

/** DuckDB's description of the shape of JSON: a type's name, a list of one shape, or shapes by key. */
type Structure = string | Structure[] | { [key: string]: Structure };

function typeOf(structure: Structure, levels: number): DataType {
  if (typeof structure === 'string') return parseEngineType(structure);
  if (Array.isArray(structure)) return { kind: 'array', element: typeOf(structure[0]!, levels) };
  const entries = Object.entries(structure).filter(([name]) => name !== '');
  const isAmbiguous = new Set(entries.map(([name]) => name.toLowerCase())).size < entries.length;
  if (levels === 0 || entries.length === 0 || isAmbiguous) return STRING;
  return { kind: 'struct', fields: entries.map(([name, inner]) => ({ name, type: typeOf(inner, levels - 1) })) };
}

function structureOf(type: DataType): Structure {
  if (type.kind === 'array') return [structureOf(type.element)];
  return type.kind === 'struct'
    ? Object.fromEntries(type.fields.map((field) => [field.name, structureOf(field.type)]))
    : sqlType(type);
}

/** SQL: `json` has a whole number too large for a bigint. */
const HAS_HUGE_NUMBER = String.raw`len([n FOR n IN regexp_extract_all(json, '[:,\[]\s*(\d{19,})', 1) IF TRY_CAST(n AS BIGINT) IS NULL]) > 0`;

/** Parses a column of JSON text into the shape that all its rows share. The frame must have been stored in this step. */
export async function parsedJson(frame: Frame, source: Field, levels: number): Promise<Field> {
  const cells = `SELECT ${jsonOf(frame, source)} AS json, ${frame.place} AS place FROM ${await frame.rows.snapshot()}`;
  // Merging shapes holds every value in memory, so it gets one value of each shape.
  const samples = (from: string) =>
    `SELECT min(json) AS json, min(place) AS place, bool_or(huge) AS huge FROM ${from}
     WHERE json_type(json) IN ('OBJECT', 'ARRAY') GROUP BY json_structure(json)`;
  const [row] = await frame.ask<[string | null, boolean]>(
    samples(`(SELECT *, ${HAS_HUGE_NUMBER} AS huge FROM (${cells}))`),
    (partials) => `SELECT json_group_structure(json), bool_or(huge) FROM (FROM (${samples(partials)}) ORDER BY place)`,
  );
  const [shape, hasHugeNumber] = row!;
  if (!shape) {
    frame.step.note(`"${source.name}" holds no JSON object or list, so it was left as text.`);
    return source;
  }
  // The engine calls every whole number without a sign UBIGINT.
  const type = typeOf(
    JSON.parse(shape, (_key, part) => (part === 'UBIGINT' && !hasHugeNumber ? 'BIGINT' : part)),
    levels,
  );
  if (type.kind !== 'struct' && type.kind !== 'array')
    throw frame.fault(`"${source.name}" does not hold JSON objects or lists of one shape.`);
  await checkNames(
    frame,
    source,
    leavesOf({ name: '', type }).map((leaf) => leaf.path.replaceAll('[]', ' ')),
  );
  const structure = literal(JSON.stringify(structureOf(type)));
  return frame.derive(
    [source],
    (value) => ({ sql: `json_transform(${jsonOf(frame, value)}, ${structure})`, type }),
    'parse',
  );
}
