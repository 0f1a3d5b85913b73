import { Byte, byteSet, runEnd, runStart } from '../text/bytes';
import type { Probe } from './cell';
import { type Fields, isPlaceholder } from './fields';

const QUERY_KEY = byteSet(/[\w.[\]-]/);
const QUERY_VALUE = byteSet(/[\w.%+@~*-]/);
const HEX = byteSet(/[\da-f]/i);
const LONGEST_KEY = 40;
const LONGEST_VALUE = 2048;

export const AFTER_KEY = byteSet(/[ "'`*\\]/);
const NAME_KEY = /(?:first|last|given|family|middle|maiden|sur|fore|(?<![a-z])[fl])[ _-]?name$/i;
const NAME = String.raw`[A-Za-z\xc3-\xdf][A-Za-z\x80-\xdf'.-]{1,30}`;
const NAME_VALUE = new RegExp(
  String.raw`^([:=>]>?[* ]{0,4}\\?(["']?))(${NAME}?(?: ${NAME}?)?)\\?\2(?:[,;&|)}<\r\n]|\\n|$|(?<=["']))`,
);

/** At the `=` of a URL's parameter whose value is encoded, as in `?to=Ida+Berg%2C+Oslo`, searches the decoded value. */
export function encodedValueProbe(fields: Fields): Probe {
  const decoded = Buffer.alloc(LONGEST_VALUE);
  const places = new Int32Array(LONGEST_VALUE + 1);
  return (cell, at) => {
    const { bytes } = cell;
    const end = runEnd(bytes, at + 1, Math.min(cell.end, at + LONGEST_VALUE), QUERY_VALUE);
    let length = 0;
    let isEncoded = false;
    for (let from = at + 1; from < end; from++) {
      const byte = bytes[from]!;
      const isEscape = byte === Byte.PERCENT && from + 2 < end && HEX[bytes[from + 1]!]! + HEX[bytes[from + 2]!]! === 2;
      isEncoded ||= isEscape || byte === Byte.PLUS;
      places[length] = from;
      if (isEscape) decoded[length++] = Number.parseInt(cell.window(++from, ++from + 1), 16);
      else decoded[length++] = byte === Byte.PLUS ? Byte.SPACE : byte;
    }
    if (!isEncoded) return 0;
    const key = runStart(bytes, at, Math.max(cell.start, at - LONGEST_KEY), QUERY_KEY);
    const before = cell.at(key - 1);
    if (before !== Byte.QUESTION && before !== Byte.AMPERSAND && cell.at(end) !== Byte.AMPERSAND) return 0;
    places[length] = end;
    cell.found.addAll(fields(cell.window(key, at)).search(decoded, 0, length), (offset) => places[offset]!);
    return 0;
  };
}

/** Finds the value after a key such as `last_name`, which is a name even when it is also an everyday word. */
export function assignedNameProbe(entity: number): Probe {
  return (cell, at) => {
    const keyEnd = runStart(cell.bytes, at, Math.max(cell.start, at - 3), AFTER_KEY);
    if ((cell.at(keyEnd - 1) | 0x20) !== 0x65 || (cell.at(keyEnd - 2) | 0x20) !== 0x6d) return 0;
    if (!NAME_KEY.test(cell.window(keyEnd - 12, keyEnd))) return 0;
    const [, lead, quote, value] = NAME_VALUE.exec(cell.window(at, at + 80)) ?? [];
    // Without quotes, `last name: not given` and `last_name=user.surname` are no names.
    if (value === undefined || isPlaceholder(value) || (quote === '' && /[ .]|name/i.test(value))) return 0;
    cell.found.add(entity, at + lead!.length, at + lead!.length + value.length, 'is named by its field');
    return 0;
  };
}
