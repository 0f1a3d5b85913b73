import { type DataType, DECIMAL_DIGITS, STRING } from '../../table/data-type';
import { type DateOrder, type DecimalMark, type Evidence, Fits, holdsNested, Seen } from './evidence';

/** What settles a column that does not prove its own spelling. */
export interface Hints {
  readonly dateOrder?: DateOrder;
  readonly decimalMark?: DecimalMark;
  /** The marks that the table's other columns prove. */
  readonly neighbours?: ReadonlySet<DecimalMark>;
}

export interface Decision {
  readonly type: DataType;
  readonly dateOrder?: DateOrder;
  readonly decimalMark?: DecimalMark;
  /** Why it stays text although it looks like something else. */
  readonly doubt?: 'dateOrder' | 'decimalMark' | 'century' | 'zones' | 'currencies' | 'size';
}

const TEXT: Decision = { type: STRING };
const CODE_NAME =
  /(^| )(zip|zipcode|postcode|postal|postalcode|post code|plz|postleitzahl|cep|pincode|pin code|phone|phonenumber|telephone|telefon|telefono|tel|mobile|cell|cellphone|fax|msisdn)( (code|cd|number|num|no|nr|home|work|\d+))*$/;
const BIRTH_NAME = /birth|\bdob\b|\bborn\b/;

function wordsOf(name: string): string {
  const spaced = name
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z])|([A-Za-z])(\d)/g, '$1$3 $2$4');
  return spaced
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim();
}

function isNamedAsCode(name: string): boolean {
  const words = wordsOf(name);
  return CODE_NAME.test(words) && !/^(is|has|num|n|count|total) |\bper\b/.test(words);
}

/** The type of the values at one place. `name` is its column or field. */
export function decide(name: string, evidence: Evidence, hints: Hints): Decision {
  const { fits, seen } = evidence;
  if (holdsNested(evidence)) return { type: nestedType(name, evidence) };
  if (evidence.declared) return { type: evidence.declared };
  if (!(seen & Seen.value)) return TEXT;
  if (fits & Fits.boolean) return { type: { kind: 'boolean' } };
  if (fits & Fits.date) {
    if (seen & Seen.shortYear && !hints.dateOrder && BIRTH_NAME.test(wordsOf(name)))
      return { ...TEXT, doubt: 'century' };
    return seen & Seen.offset && seen & Seen.noZone ? { ...TEXT, doubt: 'zones' } : decideDate(evidence, hints);
  }
  return readsAsNumbers(evidence) && !isNamedAsCode(name) ? decideNumber(evidence, hints) : TEXT;
}

function readsAsNumbers({ fits, seen }: Evidence): boolean {
  return Boolean(fits & Fits.number && !(seen & Seen.code) && (!(seen & Seen.doubtful) || seen & Seen.surelyNumber));
}

/** A place that holds values of different shapes is JSON text. */
function nestedType(name: string, { seen, element, fields, entries }: Evidence): DataType {
  const typeOf = (place: string, evidence: Evidence) => decide(place, evidence, { decimalMark: '.' }).type;
  if (seen & Seen.value || (element && (fields || entries))) return STRING;
  if (element) return { kind: 'array', element: typeOf(name, element) };
  if (entries) return { kind: 'map', key: typeOf('', entries.key), value: typeOf(name, entries.value) };
  if (!fields?.length) return { kind: 'map', key: STRING, value: STRING };
  return {
    kind: 'struct',
    fields: fields.map(([field, evidence]) => ({ name: field, type: typeOf(field, evidence) })),
  };
}

export function decideDate({ fits, seen }: Evidence, hints: Hints): Decision {
  const type: DataType = { kind: seen & Seen.time ? 'timestamp' : 'date' };
  if (hints.dateOrder && fits & Fits[hints.dateOrder]) return { type, dateOrder: hints.dateOrder };
  const possible = (['DMY', 'MDY', 'YMD'] as const).filter(
    (order) => fits & Fits[order] && (order !== 'YMD' || seen & Seen.maybeYearFirst),
  );
  if (possible.length === 1) return { type, dateOrder: possible[0] };
  return seen & Seen.orderMatters || possible.length === 0 ? { ...TEXT, doubt: 'dateOrder' } : { type };
}

/** The mark that a column's own values prove. */
export function provenMark(evidence: Evidence): DecimalMark | undefined {
  if (!readsAsNumbers(evidence)) return undefined;
  return evidence.fits === Fits.point ? '.' : evidence.fits === Fits.comma ? ',' : undefined;
}

/** For a column whose only separators are as in `1,250` or `1.250`. */
function likelyMark({ seen, currencies }: Evidence, { decimalMark, neighbours }: Hints): DecimalMark | undefined {
  if (decimalMark) return decimalMark;
  const [point, comma] = [Boolean(neighbours?.has('.')), Boolean(neighbours?.has(','))];
  if (seen & Seen.eitherComma) {
    if (currencies && !(seen & Seen.commaFile) && !comma) return '.';
    const forPoint = point || Boolean(seen & Seen.pointFile) || currencies === 1;
    const forComma = comma || (Boolean(seen & Seen.commaFile) && currencies !== 1);
    return forPoint === forComma ? undefined : forPoint ? '.' : ',';
  }
  if (seen & Seen.pointFile || (!comma && (point || !(seen & Seen.commaFile)))) return '.';
  return !point && (comma || currencies) ? ',' : undefined;
}

/** The decimal mark, and the digits that follow it, unless the column is ambiguous. */
export function spellingOfNumbers(evidence: Evidence, hints: Hints): { mark?: DecimalMark; scale: number } | undefined {
  const { fits, seen, scale } = evidence;
  let mark: DecimalMark | undefined = fits === Fits.point ? '.' : fits === Fits.comma ? ',' : undefined;
  if (seen & Seen.nativeNumbers && seen & Seen.eitherPoint) {
    if (mark === ',') return undefined;
    mark = '.';
  }
  if (!mark && seen & (Seen.eitherComma | Seen.eitherPoint)) {
    mark = likelyMark(evidence, hints);
    if (!mark) return undefined;
  }
  return { mark, scale: seen & (mark === ',' ? Seen.eitherComma : Seen.eitherPoint) ? Math.max(3, scale) : scale };
}

function decideNumber(evidence: Evidence, hints: Hints): Decision {
  const { seen, currencies, wholeDigits } = evidence;
  if (currencies & (currencies - 1)) return { ...TEXT, doubt: 'currencies' };
  const spelling = spellingOfNumbers(evidence, hints);
  if (!spelling) return { ...TEXT, doubt: 'decimalMark' };
  const { mark: decimalMark, scale } = spelling;
  if (scale === 0 && !(seen & (Seen.floating | Seen.beyondBigint))) return { type: { kind: 'bigint' }, decimalMark };
  if (!(seen & Seen.inexact)) return { type: { kind: 'double' }, decimalMark };
  if (seen & Seen.floating || wholeDigits + scale > DECIMAL_DIGITS) return { ...TEXT, doubt: 'size' };
  return { type: { kind: 'decimal', precision: DECIMAL_DIGITS, scale }, decimalMark };
}
