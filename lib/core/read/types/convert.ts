import type { Engine } from '../../engine/engine';
import { literal, raise } from '../../engine/sql';
import {
  athenaType,
  type DataType,
  isInteger,
  isNested,
  isNumeric,
  isTemporal,
  STRING,
  sqlType,
} from '../../table/data-type';
import { lookUpColumn } from '../../table/relation';
import type { SchemaColumn } from '../model';
import { isoTimestamp, strptimeFormat } from './dates';
import { type Evidence, Fits, Seen } from './evidence';
import { CURRENCY_SIGNS, GROUP_SIGNS } from './numbers';
import { MISSING_MARKERS, PADDING } from './observe';

// SQL that turns a source's values into a column's settled type. It does only the work that the evidence calls for.

const REMEMBERED_DATES = 20_000;

export function fromText(engine: Engine, cell: string, column: SchemaColumn, evidence: Evidence): string {
  const { type } = column;
  if (type.kind === 'string') return cell;
  if (type.kind === 'binary') return evidence.declared ? `CAST(${cell} AS BLOB)` : `encode(${cell})`;

  // A type that the user gave may not fit the values.
  const isProven = type.kind === 'boolean' ? evidence.fits & Fits.boolean : !column.given;
  let text = evidence.seen & Seen.padded || !isProven ? `trim(${cell}, ${literal(PADDING)})` : cell;
  if (evidence.markers > 0 || !isProven) {
    text = `CASE WHEN lower(${text}) NOT IN (${MISSING_MARKERS.map(literal)}) THEN ${text} END`;
  }
  if (isNested(type)) return fromJson(text, column);
  if (isTemporal(type)) text = timestampOf(engine, text, column, evidence);
  if (isNumeric(type)) text = plainNumber(text, column, evidence);
  const cast = `CAST(${text} AS ${sqlType(type)})`;
  return isProven ? cast : checked(text, column, keepsValue(`TRY_${cast}`, text, type));
}

/** For a source that has its own types. `type` is that of the column, or of the place in it that `value` is. */
export function fromTyped(value: string, from: DataType, column: SchemaColumn, type = column.type, depth = 0): string {
  const cast = `CAST(${value} AS ${sqlType(type)})`;
  if (type.kind === 'string' && isNested(from)) return `CAST(to_json(${value}) AS VARCHAR)`;
  if (type.kind === 'string' || athenaType(from) === athenaType(type)) return cast;
  if (isNested(type) && isNested(from)) return fromNested(value, from, column, type, depth) ?? cast;
  if (from.kind === 'string' && type.kind === 'binary') return `encode(${value})`;
  const fits =
    from.kind === 'string'
      ? keepsValue(`TRY_${cast}`, value, type)
      : `TRY_CAST(TRY_${cast} AS ${sqlType(from)}) = ${value}`;
  return checked(value, column, fits, type);
}

/** Converts place by place, so that each is checked. Nothing when the two are different kinds of container. */
function fromNested(
  value: string,
  from: DataType,
  column: SchemaColumn,
  to: DataType,
  depth: number,
): string | undefined {
  const item = `item${depth}`;
  const inner = (part: string, a: DataType, b: DataType) => fromTyped(part, a, column, b, depth + 1);
  const field = (struct: string, name: string) => `struct_extract(${struct}, ${literal(name)})`;
  if (from.kind === 'array' && to.kind === 'array') {
    return `list_transform(${value}, lambda ${item}: ${inner(item, from.element, to.element)})`;
  }
  if (from.kind === 'map' && to.kind === 'map') {
    const entry = (['key', 'value'] as const).map(
      (part) => `'${part}': ${inner(field(item, part), from[part], to[part])}`,
    );
    return `map_from_entries(list_transform(map_entries(${value}), lambda ${item}: {${entry}}))`;
  }
  if (from.kind !== 'struct' || to.kind !== 'struct') return undefined;
  const fields = to.fields.map(({ name, type }) => {
    const own = lookUpColumn(from.fields, name);
    return `${literal(name)}: ${own ? inner(field(value, own.name), own.type, type) : `NULL::${sqlType(type)}`}`;
  });
  return `CASE WHEN ${value} IS NOT NULL THEN {${fields}} END`;
}

function keepsValue(converted: string, text: string, type: DataType): string {
  if (type.kind === 'date') return `${converted} = TRY_CAST(${text} AS TIMESTAMP)`;
  const rounds = isInteger(type) || type.kind === 'decimal';
  return rounds
    ? `CAST(CAST(${converted} AS VARCHAR) AS DOUBLE) = TRY_CAST(${text} AS DOUBLE)`
    : `${converted} IS NOT NULL`;
}

function refusal({ name, type }: SchemaColumn): string {
  return raise(
    `Column "${name}" has a value that ${athenaType(type)} cannot hold. Give it another type in source.columns.`,
  );
}

function checked(value: string, column: SchemaColumn, fits: string, type = column.type): string {
  return `CASE WHEN ${value} IS NULL OR ${fits} THEN TRY_CAST(${value} AS ${sqlType(type)}) ELSE ${refusal(column)} END`;
}

function fromJson(cell: string, column: SchemaColumn): string {
  const { type } = column;
  // The engine keeps the digits of a number that is read as text only where the structure holds a decimal.
  const parsedAs = (shape: DataType) => {
    const structure = JSON.stringify({ cell: jsonStructure(shape), unused: 'DECIMAL' });
    return `struct_extract(json_transform('{"cell":' || ${cell} || '}', ${literal(structure)}), 'cell')`;
  };
  const texts = withTextLeaves(type);
  // The JSON reader does not undo the escapes in bytes, and turns what does not fit into null. A cast from text is exact.
  if (!column.given)
    return /\bbinary\b/.test(athenaType(type)) ? `CAST(${parsedAs(texts)} AS ${sqlType(type)})` : parsedAs(type);
  const converted = `list_transform([try(${parsedAs(texts)})], lambda parsed: ${fromTyped('parsed', texts, column)})[1]`;
  return `CASE WHEN ${cell} IS NOT NULL THEN coalesce(${converted}, ${refusal(column)}) END`;
}

function withTextLeaves(type: DataType): DataType {
  if (type.kind === 'array') return { ...type, element: withTextLeaves(type.element) };
  if (type.kind === 'map') return { ...type, key: STRING, value: withTextLeaves(type.value) };
  if (type.kind !== 'struct') return STRING;
  return { ...type, fields: type.fields.map((field) => ({ ...field, type: withTextLeaves(field.type) })) };
}

function jsonStructure(type: DataType): unknown {
  if (type.kind === 'array') return [jsonStructure(type.element)];
  if (type.kind !== 'struct') return sqlType(type);
  return Object.fromEntries(type.fields.map((field) => [field.name, jsonStructure(field.type)]));
}

function timestampOf(engine: Engine, text: string, { dateOrder }: SchemaColumn, { seen, spelling }: Evidence): string {
  if (!(seen & Seen.notIso))
    return seen & Seen.offset ? `make_timestamp(epoch_us(CAST(${text} AS TIMESTAMPTZ)))` : text;
  const format = strptimeFormat(spelling, dateOrder);
  if (format) return `strptime(${text}, ${literal(format)})`;
  const known = new Map<string, string>();
  const toIso = engine.textFunction((date) => {
    const iso = known.get(date) ?? isoTimestamp(date, dateOrder);
    if (known.size < REMEMBERED_DATES) known.set(date, iso);
    return iso;
  });
  return `CAST(${toIso(text)} AS TIMESTAMP)`;
}

function plainNumber(text: string, { decimalMark }: SchemaColumn, { seen, currencies }: Evidence): string {
  const [group, either] = decimalMark === ',' ? ['.', Seen.eitherPoint] : [',', Seen.eitherComma];
  const dropped = CURRENCY_SIGNS.filter((_sign, at) => currencies & (1 << at));
  if (seen & (Seen.thousands | either)) dropped.push(group);
  let digits = dropped.reduce((sql, sign) => `replace(${sql}, ${literal(sign)}, '')`, text);
  if (decimalMark === ',') digits = `replace(${digits}, ',', '.')`;
  if (!(seen & Seen.ornate)) return digits;
  const signed = `translate(${digits}, ${literal(`(−)${GROUP_SIGNS.join('')}`)}, '--')`;
  return `regexp_replace(${signed}, '^(.*)-$', '-\\1')`;
}
