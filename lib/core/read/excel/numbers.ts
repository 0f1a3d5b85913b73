import { DAY_SECONDS, isoClock, isoDay } from '../types/dates';

/** How a cell's number is meant. `digits` are patterns such as `00000` or `(###) ###-####`, from the shortest up. */
export type NumberStyle = 'number' | 'date' | 'timestamp' | 'time' | { readonly digits: readonly string[] };

const SHORTEST_FORM = /^-?(\d+|\d{1,8}\.\d{0,6}[1-9])$/;
/** Postcodes, phone numbers and the like. */
const CODE_PATTERN = /^(00[0 -]*|(\([0#]+\) ?)?[0#]+(-[0#]+)+)$/;
const DAY_MS = DAY_SECONDS * 1000;
const SERIAL_OF_1970 = 25_569;
const SERIAL_OF_1970_FROM_1904 = 24_107;
/** Excel has no dates before 1900, but LibreOffice and Google Sheets count back. */
const FIRST_SERIAL = -693_593;
const LAST_SERIAL = 2_958_466;

function builtInStyle(id: number): NumberStyle {
  if (id === 22) return 'timestamp';
  if ([18, 19, 20, 21, 32, 33, 45, 46, 47].includes(id)) return 'time';
  return (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'date' : 'number';
}

export function numberStyle(id: number, code: string | undefined): NumberStyle {
  if (code === undefined) return builtInStyle(id);
  const digits = code.replace(/[\\"]|\[<=9+\]/g, '').split(';');
  if (digits.every((pattern) => CODE_PATTERN.test(pattern))) return { digits };
  const letters = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|am\/pm/gi, '');
  // Letters beside places for digits are a unit, as in `0.00 CHF`.
  if (/[0#]/.test(letters.replace(/[s:]\]?[.,]?0+/gi, '').split(';')[0]!)) return 'number';
  const hasClock = /[hs]/i.test(letters);
  if (/[dy]/i.test(letters) || (/m/i.test(letters) && !hasClock)) return hasClock ? 'timestamp' : 'date';
  return hasClock ? 'time' : 'number';
}

/** A numeric cell as the text that stands for it. */
export function numberText(stored: string, style: NumberStyle, from1904: boolean): string {
  if (style === 'number' && SHORTEST_FORM.test(stored)) return stored;
  const value = Number(stored);
  if (!Number.isFinite(value)) return stored;
  if (typeof style === 'object')
    return Number.isSafeInteger(value) && value >= 0 ? padded(value, style.digits) : String(value);
  if (style === 'number' || value < (style === 'time' ? 0 : FIRST_SERIAL) || value >= LAST_SERIAL) return String(value);
  const milliseconds = Math.round(value * DAY_MS);
  if (style === 'time' || (value >= 0 && value < 1 && !from1904)) return clockText(milliseconds);
  const days = Math.floor(milliseconds / DAY_MS);
  // Excel counts a 29 February 1900 that never was.
  const day = isoDay(days - (from1904 ? SERIAL_OF_1970_FROM_1904 : SERIAL_OF_1970 - Number(value > 0 && value < 61)));
  const time = milliseconds - days * DAY_MS;
  return style === 'date' && time === 0 ? day : `${day} ${clockText(time)}`;
}

function clockText(milliseconds: number): string {
  const fraction = milliseconds % 1000;
  return isoClock((milliseconds - fraction) / 1000) + (fraction ? `.${String(fraction).padStart(3, '0')}` : '');
}

const placesIn = (pattern: string) => pattern.replace(/[^0#]/g, '').length;

function padded(value: number, patterns: readonly string[]): string {
  const digits = [...String(value)];
  const pattern = patterns.find((candidate) => placesIn(candidate) >= digits.length) ?? patterns.at(-1)!;
  const filled = [...pattern]
    .reverse()
    .map((sign) => (/[0#]/.test(sign) ? (digits.pop() ?? sign.replace('#', '')) : sign));
  return digits.join('') + filled.reverse().join('');
}
