import avro from 'avsc';
import { UserError } from '../../errors';
import { type DataType, DECIMAL_DIGITS, isNested, STRING } from '../../table/data-type';
import { distinctNames } from '../../table/relation';
import { LIMITS } from '../limits';
import { DAY_SECONDS, isoClock, isoDay } from '../types/dates';
import { annotationOf, MAP_ENTRIES, writtenName } from './schema';

/** A type, and how its values are written for the engine: as plain text, or as JSON when the type is nested. */
export interface Conversion {
  readonly type: DataType;
  text(value: unknown): string | null;
}

interface MapEntries {
  readonly entries: readonly { readonly key: string; readonly value: unknown }[];
}

const MOST_PLACES = 100_000;

function of<T>(type: DataType, text: (value: T) => string | null = String): Conversion {
  return { type, text: (value) => (value === null ? null : text(value as T)) };
}

function asJson({ type, text }: Conversion): (value: unknown) => string {
  return isNested(type) ? (value) => text(value) ?? 'null' : (value) => JSON.stringify(text(value));
}

/** Numbers of different widths have one type; any other mix is text. */
function sharedType(types: readonly DataType[]): DataType {
  if (types.length === 1) return types[0]!;
  const areAll = (...kinds: string[]) => types.length > 0 && types.every(({ kind }) => kinds.includes(kind));
  if (areAll('int', 'bigint')) return { kind: 'bigint' };
  return areAll('int', 'float', 'double') ? { kind: 'double' } : STRING;
}

/** One conversion for each field of a record. `nanoseconds` is the type for time stamps in that unit. */
export function fieldConversions(record: avro.types.RecordType, file: string, nanoseconds: DataType): Conversion[] {
  let places = 0;
  const convert = (type: avro.Type, depth: number): Conversion => {
    if (depth > LIMITS.nesting || ++places > MOST_PLACES) {
      throw new UserError(
        `${file} has a schema that is recursive or nested more than ${LIMITS.nesting} deep. Flatten it first.`,
      );
    }
    const inner = (part: unknown) => convert(part as avro.Type, depth + 1);
    if (type instanceof avro.types.WrappedUnionType) {
      const branches = type.types.filter(({ typeName }) => typeName !== 'null');
      const byName = new Map(branches.map((branch) => [branch.branchName, convert(branch, depth)]));
      const types = [...byName.values()].map((branch) => branch.type);
      return of<Record<string, unknown>>(sharedType(types), (wrapped) => {
        const name = Object.keys(wrapped)[0]!;
        return byName.get(name)!.text(wrapped[name]);
      });
    }
    if (type instanceof avro.types.ArrayType) {
      const element = inner(type.itemsType);
      const json = asJson(element);
      return of<unknown[]>({ kind: 'array', element: element.type }, (items) => `[${items.map(json)}]`);
    }
    if (!(type instanceof avro.types.RecordType)) return simpleConversion(type, nanoseconds);
    if (annotationOf(type).logicalType === MAP_ENTRIES) {
      const { itemsType } = type.field('entries').type as avro.types.ArrayType;
      const value = inner((itemsType as avro.types.RecordType).field('value').type);
      const json = asJson(value);
      return of<MapEntries>({ kind: 'map', key: STRING, value: value.type }, ({ entries }) => {
        const members = new Map(
          entries.map((entry) => [entry.key, `${JSON.stringify(entry.key)}:${json(entry.value)}`]),
        );
        return `{${[...members.values()]}}`;
      });
    }
    const names = distinctNames(type.fields.map(writtenName));
    const fields = type.fields.map((field, at) => {
      const conversion = inner(field.type);
      const json = asJson(conversion);
      const key = `${JSON.stringify(names[at])}:`;
      const member = (row: Record<string, unknown>) => key + json(row[field.name]);
      return { name: names[at]!, type: conversion.type, member };
    });
    return of<Record<string, unknown>>(
      { kind: 'struct', fields: fields.map(({ name, type }) => ({ name, type })) },
      (row) => `{${fields.map(({ member }) => member(row))}}`,
    );
  };
  return record.fields.map((field) => convert(field.type, 1));
}

const PLAIN_TYPES: Readonly<Record<string, DataType>> = {
  boolean: { kind: 'boolean' },
  int: { kind: 'int' },
  'abstract:long': { kind: 'bigint' },
};
const TICKS_PER_SECOND: Readonly<Record<string, bigint>> = { millis: 1000n, micros: 1_000_000n, nanos: 1_000_000_000n };

function simpleConversion(type: avro.Type, nanoseconds: DataType): Conversion {
  const { logicalType = '', precision = DECIMAL_DIGITS, scale = 0 } = annotationOf(type);
  const [, kind, unit] = /(timestamp|time)-(millis|micros|nanos)$/.exec(logicalType) ?? [];
  if (logicalType === 'date') return of<number>({ kind: 'date' }, isoDay);
  if (unit) {
    const text = (ticks: bigint | number) => instantText(BigInt(ticks), TICKS_PER_SECOND[unit]!);
    if (kind === 'time') return of<number>(STRING, (ticks) => text(ticks).slice(11));
    return of(unit === 'nanos' ? nanoseconds : { kind: 'timestamp' }, text);
  }
  if (type.typeName === 'float' || type.typeName === 'double') {
    return of<number>({ kind: type.typeName }, (value) => (Object.is(value, -0) ? '-0.0' : String(value)));
  }
  if (type.typeName !== 'bytes' && type.typeName !== 'fixed') return of(PLAIN_TYPES[type.typeName] ?? STRING);
  if (logicalType === 'decimal') {
    return of<Buffer>(precision > DECIMAL_DIGITS ? STRING : { kind: 'decimal', precision, scale }, (bytes) =>
      decimalText(bytes, scale),
    );
  }
  return of<Buffer>({ kind: 'binary' }, (bytes) => bytes.toString('latin1').replace(/[^ -~]|[\\'"]/g, escapedByte));
}

const escapedByte = (byte: string) => `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`;

function instantText(ticks: bigint, perSecond: bigint): string {
  const fraction = ((ticks % perSecond) + perSecond) % perSecond;
  const seconds = Number((ticks - fraction) / perSecond);
  const days = Math.floor(seconds / DAY_SECONDS);
  const whole = `${isoDay(days)}T${isoClock(seconds - days * DAY_SECONDS)}`;
  return fraction === 0n ? whole : `${whole}.${String(perSecond + fraction).slice(1)}`;
}

function decimalText(bytes: Buffer, scale: number): string {
  const value = BigInt.asIntN(bytes.length * 8, BigInt(`0x0${bytes.toString('hex')}`));
  const digits = String(value < 0n ? -value : value).padStart(scale + 1, '0');
  return `${value < 0n ? '-' : ''}${scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits}`;
}
