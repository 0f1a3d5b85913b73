import { athenaType, type DataType, DOUBLE_DIGITS, isInteger } from '../../table/data-type';
import { LIMITS } from '../limits';

export type DateOrder = 'DMY' | 'MDY' | 'YMD';
export type DecimalMark = '.' | ',';

/** Ways to read a value. A column keeps those that all its values fit; with none left, it is text. */
export const Fits = {
  boolean: 1,
  /** A number whose decimal mark, if it has one, is a point. */
  point: 2,
  comma: 4,
  number: 6,
  DMY: 8,
  MDY: 16,
  YMD: 32,
  date: 56,
  any: 63,
} as const;

/** Things that at least one value showed. */
export const Seen = {
  value: 1 << 0,
  fraction: 1 << 1,
  /** An exponent or an infinity: only a double will do. */
  floating: 1 << 2,
  /** A double would change it. */
  inexact: 1 << 3,
  beyondBigint: 1 << 4,
  /** A number would lose something: `007`, `0E0`, `+14155550123`. */
  code: 1 << 5,
  /** `1E5`, `123 456 789` or `(212)`: a number only beside a value that is surely one. */
  doubtful: 1 << 6,
  surelyNumber: 1 << 7,
  /** `1,250` */
  eitherComma: 1 << 8,
  /** `1.250` */
  eitherPoint: 1 << 9,
  thousands: 1 << 10,
  /** Brackets, a trailing or typographic minus, or unusual spaces. */
  ornate: 1 << 11,
  time: 1 << 12,
  offset: 1 << 13,
  noZone: 1 << 14,
  notIso: 1 << 15,
  /** A date that reads differently in another order. */
  orderMatters: 1 << 16,
  shortYear: 1 << 17,
  /** `25-03-24`, which may well start with its year. */
  maybeYearFirst: 1 << 18,
  padded: 1 << 19,
  /** From a file whose delimiter or format speaks for a decimal point, or for a decimal comma. */
  pointFile: 1 << 20,
  commaFile: 1 << 21,
  /** From a source whose filled cells were not counted. */
  uncounted: 1 << 22,
  /** From JSON or a workbook, where a number's point is always a decimal point. */
  nativeNumbers: 1 << 23,
  /** A typed source's time stamp that is finer than `timestamp` holds, and so is given as text. */
  nanoseconds: 1 << 24,
} as const;

export const MIXED_SPELLINGS = -1;
/** A column's values, and its markers, are each counted exactly up to this many. */
export const COUNTED_CELLS = 1000;

/** What is known of the values at one place, with no value in it. Merging is associative, so slicing changes nothing. */
export interface Evidence {
  /** Cells that are not empty, markers included. */
  filled: number;
  /** Cells such as `N/A`, counted while the column may still be other than text. */
  markers: number;
  fits: number;
  seen: number;
  /** A bit for each currency sign. */
  currencies: number;
  wholeDigits: number;
  /** Digits after the mark as written, and without their trailing zeros. */
  scale: number;
  neededScale: number;
  /** How dates are spelt: 0 before the first, then its code, or `MIXED_SPELLINGS`. */
  spelling: number;
  /** The type that a typed source gave, while every value has come with that same type. */
  declared?: DataType;
  element?: Evidence;
  fields?: [name: string, evidence: Evidence][];
  entries?: { key: Evidence; value: Evidence };
}

export function noEvidence(): Evidence {
  return {
    filled: 0,
    markers: 0,
    fits: Fits.any,
    seen: 0,
    currencies: 0,
    wholeDigits: 0,
    scale: 0,
    neededScale: 0,
    spelling: 0,
  };
}

/** What the values of a type could be, so that typed sources and earlier loads merge with text. */
export function evidenceOfType(type: DataType): Evidence {
  const of = (fits: number, seen = 0, more?: Partial<Evidence>): Evidence => ({
    ...noEvidence(),
    fits,
    seen: seen | Seen.value,
    declared: type,
    ...more,
  });
  if (isInteger(type)) return of(Fits.number, Seen.surelyNumber, { wholeDigits: DOUBLE_DIGITS });
  switch (type.kind) {
    case 'array':
      return { ...noEvidence(), element: evidenceOfType(type.element) };
    case 'map':
      return { ...noEvidence(), entries: { key: evidenceOfType(type.key), value: evidenceOfType(type.value) } };
    case 'struct':
      return { ...noEvidence(), fields: type.fields.map((field) => [field.name, evidenceOfType(field.type)]) };
    case 'decimal':
      return of(Fits.number, Seen.surelyNumber | Seen.inexact | (type.scale ? Seen.fraction : Seen.beyondBigint), {
        wholeDigits: type.precision - type.scale,
        scale: type.scale,
      });
    case 'float':
    case 'double':
      return of(Fits.number, Seen.surelyNumber | Seen.floating);
    case 'boolean':
      return of(Fits.boolean);
    case 'date':
      return of(Fits.date);
    case 'timestamp':
      return of(Fits.date, Seen.time);
    default:
      return of(0);
  }
}

export const holdsNested = ({ element, fields, entries }: Evidence): boolean => Boolean(element ?? fields ?? entries);

export function mergeEvidence(a: Evidence, b: Evidence): Evidence {
  const merged: Evidence = {
    filled: a.filled + b.filled,
    markers: a.markers + b.markers,
    fits: a.fits & b.fits,
    seen: a.seen | b.seen,
    currencies: a.currencies | b.currencies,
    wholeDigits: Math.max(a.wholeDigits, b.wholeDigits),
    scale: Math.max(a.scale, b.scale),
    neededScale: Math.max(a.neededScale, b.neededScale),
    spelling: a.spelling && b.spelling && a.spelling !== b.spelling ? MIXED_SPELLINGS : a.spelling || b.spelling,
    declared: sharedType(a, b),
    element: mergeEither(a.element, b.element),
  };
  if (a.fields || b.fields) {
    const fields = new Map(a.fields);
    for (const [name, evidence] of b.fields ?? []) fields.set(name, mergeEither(fields.get(name), evidence)!);
    merged.fields = [...fields];
  }
  if (a.entries || b.entries) {
    merged.entries = {
      key: mergeEither(a.entries?.key, b.entries?.key)!,
      value: mergeEither(a.entries?.value, b.entries?.value)!,
    };
  }
  const outgrown = a.fields && b.fields && merged.fields!.length > Math.max(a.fields.length, b.fields.length);
  if (merged.fields && (merged.entries || (outgrown && !canBeStruct(merged.fields)))) turnIntoMap(merged);
  return merged;
}

function canBeStruct(fields: NonNullable<Evidence['fields']>): boolean {
  const folded = new Set(fields.map(([name]) => name.toLowerCase()));
  return fields.length <= LIMITS.structFields && folded.size === fields.length;
}

/** Forgets the field names. */
export function turnIntoMap(evidence: Evidence): void {
  const values = (evidence.fields ?? []).map(([, field]) => field);
  const value = values.reduce(mergeEvidence, evidence.entries?.value ?? noEvidence());
  evidence.entries = { key: evidenceOfType({ kind: 'string' }), value };
  evidence.fields = undefined;
}

function mergeEither(a: Evidence | undefined, b: Evidence | undefined): Evidence | undefined {
  return a && b ? mergeEvidence(a, b) : (a ?? b);
}

function sharedType(a: Evidence, b: Evidence): DataType | undefined {
  if (!(a.seen & Seen.value)) return b.declared;
  if (!(b.seen & Seen.value)) return a.declared;
  if (!a.declared || !b.declared) return undefined;
  // Bytes that happened to be text in one file are bytes again beside those that are not.
  if (a.fits === 0 && b.fits === 0) return a.declared.kind === 'binary' ? a.declared : b.declared;
  return athenaType(a.declared) === athenaType(b.declared) ? a.declared : undefined;
}
