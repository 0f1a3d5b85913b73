import { literal } from '../../engine/sql';
import { numberOf, string, textOf } from '../../values/sql';
import { operation } from '../declaration';
import { choice, column, integer, keysOf, optional, text, type Values } from '../parameters';
import { formatted, timestampOf } from '../sql/dates';
import { calling } from '../sql/patterns';
import { readPhoneNumber } from '../sql/semantic-types';
import { inPlace, SOURCE } from './builders';

const UNIT_DIGITS = { THOUSAND: 3, MILLION: 6, BILLION: 9, TRILLION: 12 };
const UNIT_LETTERS = { THOUSAND: 'K', MILLION: 'M', BILLION: 'B', TRILLION: 'T' };

const NUMBER_LAYOUT = {
  decimalPlaces: optional(integer('Default: as many as the number has.', 0, 20)),
  numericDecimalSeparator: optional(text(), '.'),
  numericThousandSeparator: optional(text(), ''),
  numericAbbreviatedUnit: optional(choice(keysOf(UNIT_DIGITS), 'Divides the number by this.')),
  numericUnitAbbreviation: optional(text('Follows the number. Default: K, M, B or T.')),
};

/** Works on the digits of a number, so that nothing is lost to floating point. A half is rounded away from zero. */
function numberWriter(layout: Values<typeof NUMBER_LAYOUT>): (number: string) => string | null {
  const unit = layout.numericAbbreviatedUnit;
  const suffix = layout.numericUnitAbbreviation ?? (unit ? UNIT_LETTERS[unit] : '');
  return (number) => {
    const [, sign, whole, fraction = '', exponent = '0'] = /^(-?)(\d*)(?:\.(\d*))?(?:e([+-]\d+))?$/.exec(number) ?? [];
    if (whole === undefined) return null;
    const scale = fraction.length - Number(exponent) + (unit ? UNIT_DIGITS[unit] : 0);
    const places = layout.decimalPlaces ?? Math.max(0, scale);
    const divisor = 10n ** BigInt(Math.max(0, scale - places));
    const rounded = (BigInt(whole + fraction) * 10n ** BigInt(Math.max(0, places - scale)) + divisor / 2n) / divisor;
    const digits = String(rounded).padStart(places + 1, '0');
    const grouped = digits
      .slice(0, digits.length - places)
      .replace(/\B(?=(\d{3})+$)/g, () => layout.numericThousandSeparator);
    const decimals = digits.slice(digits.length - places);
    const shown = layout.decimalPlaces === undefined ? decimals.replace(/0+$/, '') : decimals;
    return `${rounded === 0n ? '' : sign}${grouped}${shown && layout.numericDecimalSeparator}${shown}${suffix}`;
  };
}

const REGION_WIDTH = 2;

/** The region travels in front of the number. */
function toE164(cell: string): string | null {
  const phone = readPhoneNumber(cell.slice(REGION_WIDTH), cell.slice(0, REGION_WIDTH));
  return phone ? `+${phone.countryCode}${phone.nationalNumber}` : null;
}

export const FORMATTING = {
  formatDate: inPlace(
    'Rewrites dates as text in a layout.',
    (value, { targetDateFormat }, frame) => formatted(timestampOf(frame, value), targetDateFormat),
    {
      parameters: { targetDateFormat: text('Such as mm/dd/yyyy or dd month yyyy.') },
      flow: 'parse',
    },
  ),
  formatPhoneNumber: operation({
    help: 'Rewrites phone numbers in E.164, such as +12125550147. What is no phone number becomes null.',
    parameters: {
      ...SOURCE,
      defaultRegion: optional(text('The country of numbers that name none, as two letters. Default: US.')),
      defaultRegionColumn: optional(column('A column that gives it for each row.')),
    },
    apply(frame, { sourceColumn, defaultRegion = 'US', defaultRegionColumn }) {
      const source = frame.field(sourceColumn);
      const own =
        defaultRegionColumn === undefined ? 'NULL' : `nullif(trim(${textOf(frame.field(defaultRegionColumn))}), '')`;
      const region = `rpad(upper(coalesce(${own}, ${literal(defaultRegion)})), ${REGION_WIDTH}, ' ')`;
      frame.replace(
        source,
        frame.derive([source], (value) => string(calling(frame, `(${region} || ${textOf(value)})`, toE164)), 'parse'),
      );
    },
  }),
  numberFormat: inPlace(
    'Rewrites numbers as text.',
    (value, layout, frame) => string(calling(frame, textOf(numberOf(value)), numberWriter(layout))),
    {
      parameters: NUMBER_LAYOUT,
      flow: 'parse',
    },
  ),
};
