import { COMMON_TYPES } from '../common-types';
import { Byte, runEnd, runStart, UNSPACED } from '../text/bytes';
import { AFTER_KEY } from './assignments';
import type { Cell, Probe } from './cell';
import type { Keywords } from './keywords';

const LONGEST_KEY_NAME = 20;
const LONGEST_VALUE = 4096;
const URL_PASSWORD = /^(:\/\/[!-.0-9;-?A-\xff]{0,100}:)([!-.0-\xff]{1,200})@[\w[]/;
const ASSIGNED =
  /^[:=>]+[* \t\r\n]{0,4}(?:\\?"([^"\r\n]{3,}?)\\?"|'([^'\r\n]{3,})'|([^ \t\r\n"'<][^ \t\r\n"'<&;]{3,}))/d;
const NOT_A_SECRET =
  /^(?:[*x•#._-]+|null|none|true|false|string|undefined|required|redacted|\$\{.*|\{\{.*|\[.*\]\W*)$/i;
export const isStandIn = (value: string): boolean => NOT_A_SECRET.test(value);
/** Keys that are joined to a word before them, as in `PGPASSWORD`. */
const JOINED_KEY = /(?:password|passwd|secret|apikey)$/i;
/** Keys that have other meanings too, so that only a value which looks made up counts. */
const LOOSE_KEY =
  /(?:(?<![A-Za-z])(?:pass|sid)|Pass|(?<![A-Z])PASS|(?<!(?:[Pp]age|[Nn]ext|tion|[Ss]ync)[_ -]?)(?:[Tt]oken|TOKEN)|(?:[Ss]ess(?:ion)?|SESS(?:ION)?)[_-]?(?:[Ii]d|ID)|[Cc]redential)$/;
const MADE_UP = /^(?=.*[A-Za-z])(?=.*[\d!#$@*]).{6}/;
const AUTHORIZATION =
  /^[:=][ "'\\]{0,4}(?:Basic|Bearer|Token) (?=[\w.+/=-]*?(?:[\d=]|.[A-Z]))([\w+/-][\w.+/=-]{6,}[\w+/=-])/;
/** How those keys end. */
const ENDINGS = 'password passwd secret apikey pass sid token nid _id -id credential auth authorization';
const ORACLE_LOGIN = /(?:oracle:\w+:|\b(?:sqlplus|expdp|impdp|connect|conn) (?:-\w+ )?)\w+\/([!-~]+)$/i;
const OPENS_SENTENCE = /^[A-Z]?[a-z\x80-\xff]+ (?:[a-z\x80-\xff]|I\b)/;

/** Finds the password in a URL, or the value after a keyword, at a `:`, `=` or the `>` of a tag. */
export function assignedSecretProbe(entity: number, keywords: Keywords): Probe {
  // Markup is full of these signs, so the last three bytes before one are looked at first.
  const endings = new Uint8Array(1 << 15);
  const endingOf = (first: number, second: number, last: number) =>
    ((first & 31) << 10) | ((second & 31) << 5) | (last & 31);
  for (const keyword of [...COMMON_TYPES.find(({ name }) => name === 'SECRET')!.keywords, ...ENDINGS.split(' ')]) {
    const bytes = Buffer.from(keyword);
    for (let any = 0; any < 32; any++) endings[endingOf(bytes.at(-3) ?? any, bytes.at(-2)!, bytes.at(-1)!)] = 1;
  }
  return (cell, at) => {
    if (cell.at(at + 1) === Byte.SLASH && cell.at(at + 2) === Byte.SLASH) {
      const [, before, password] = URL_PASSWORD.exec(cell.window(at, at + 310)) ?? [];
      if (before === undefined || password === undefined) return 0;
      const start = at + before.length;
      cell.found.add(entity, start, start + password.length, 'is the password in a URL');
      return start + password.length + 1;
    }
    const keyEnd = runStart(cell.bytes, at, Math.max(cell.start, at - 3), AFTER_KEY);
    const last = cell.at(keyEnd - 1);
    if (endings[endingOf(cell.at(keyEnd - 3), cell.at(keyEnd - 2), last)] === 0 || last < 0x41) return 0;
    if (cell.at(at + 1) === Byte.LESS) return 0;
    const key = cell.window(keyEnd - LONGEST_KEY_NAME, keyEnd);
    if (/auth(?:orization)?$/i.test(key)) return findCredentials(cell, at, entity);
    const isLoose = !keywords.endsAt(cell, keyEnd, entity) && !JOINED_KEY.test(key);
    if (isLoose && !LOOSE_KEY.test(key)) return 0;
    const match = ASSIGNED.exec(cell.window(at, at + LONGEST_VALUE));
    const group = match?.findLastIndex((text) => text !== undefined) ?? 0;
    if (!match || isStandIn(match[group]!) || (isLoose && !MADE_UP.test(match[group]!))) return 0;
    const [from, to] = match.indices![group]!;
    // In `password: please reset it`, the first word is no password.
    if (group === 3 && cell.at(at) === Byte.COLON && OPENS_SENTENCE.test(cell.window(at + from, at + to + 3))) return 0;
    let end = at + to;
    if (to === LONGEST_VALUE) end = runEnd(cell.bytes, end, cell.end, UNSPACED);
    else if (group === 3 && /[.,]$/.test(match[3]!)) end--;
    cell.found.add(entity, at + from, end, 'is the value of a key such as "password"');
    return end;
  };
}

function findCredentials(cell: Cell, at: number, entity: number): number {
  const [whole, value] = AUTHORIZATION.exec(cell.window(at, at + LONGEST_VALUE)) ?? [];
  if (whole === undefined) return 0;
  cell.found.add(
    entity,
    at + whole.length - value!.length,
    at + whole.length,
    'is the value of an Authorization header',
  );
  return at + whole.length;
}

/** At an `@`, finds the password in Oracle's `user/password@database`. */
export function oracleLoginProbe(entity: number): Probe {
  return (cell, at) => {
    if (cell.at(at - 1) <= Byte.SPACE) return 0;
    const password = ORACLE_LOGIN.exec(cell.window(at - 100, at))?.[1];
    if (password === undefined || isStandIn(password)) return 0;
    cell.found.add(entity, at - password.length, at, 'is the password of a database login');
    return at + 1;
  };
}
