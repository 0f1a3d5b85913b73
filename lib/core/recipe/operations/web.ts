import { literal } from '../../engine/sql';
import { BIGINT, numberOf, string, textOf, typed } from '../../values/sql';
import { calling } from '../sql/patterns';
import { unary } from './builders';

const OCTET = String.raw`(25[0-5]|2[0-4]\d|1?\d?\d)`;
const IPV4 = Array(4).fill(OCTET).join('\\.');
const SHIFTS = [24, 16, 8, 0];

function queryAsJson(url: string): string {
  const query = new URLSearchParams(/\?([^#]*)/.exec(url)?.[1]);
  const values = new Map<string, string[]>();
  for (const [name, value] of query) (values.get(name) ?? values.set(name, []).get(name)!).push(value);
  return JSON.stringify(Object.fromEntries(values));
}

export const WEB = {
  ipToInt: unary(
    'An IPv4 address as a number.',
    (value) => {
      const text = `trim(${textOf(value)})`;
      const octets = SHIFTS.map((shift, at) => `(TRY_CAST(split_part(${text}, '.', ${at + 1}) AS BIGINT) << ${shift})`);
      return typed(`CASE WHEN regexp_full_match(${text}, ${literal(IPV4)}) THEN ${octets.join(' + ')} END`, BIGINT);
    },
    { flow: 'parse' },
  ),
  intToIp: unary(
    'A number as an IPv4 address.',
    (value) => {
      const number = `TRY_CAST(${numberOf(value).sql} AS UINTEGER)`;
      return string(`(${SHIFTS.map((shift) => `((${number} >> ${shift}) & 255)`).join(` || '.' || `)})`);
    },
    { flow: 'parse', isNumeric: true },
  ),
  urlParams: unary(
    "A URL's query as JSON, with a list of values for each name.",
    (value, _parameters, frame) => string(calling(frame, textOf(value), queryAsJson)),
    { flow: 'cut' },
  ),
};
