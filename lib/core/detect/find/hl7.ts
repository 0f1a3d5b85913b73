import { isAlphanumeric, isEscapedSpace } from '../text/bytes';
import type { Probe } from './cell';

/** The personal fields of HL7 version 2 segments, by number. */
const SEGMENTS: Readonly<Record<string, Readonly<Record<string, readonly number[]>>>> = {
  PID: {
    PERSON_NAME: [5, 6, 9],
    DATE_OF_BIRTH: [7],
    STREET_ADDRESS: [11],
    PHONE_NUMBER: [13, 14],
    USA_SSN: [19],
    USA_DRIVING_LICENSE: [20],
  },
  NK1: {
    PERSON_NAME: [2, 26, 30],
    DATE_OF_BIRTH: [16],
    STREET_ADDRESS: [4, 32],
    PHONE_NUMBER: [5, 6, 31],
    USA_SSN: [37],
  },
  GT1: { PERSON_NAME: [3, 4], DATE_OF_BIRTH: [8], STREET_ADDRESS: [5], PHONE_NUMBER: [6, 7], USA_SSN: [12] },
  IN1: { PERSON_NAME: [16], DATE_OF_BIRTH: [18], STREET_ADDRESS: [19] },
  IN2: { USA_SSN: [2] },
  PV1: { PERSON_NAME: [7, 8, 9, 17] },
};
const LONGEST_SEGMENT = 4096;
/** A segment ends with its line, or where the next starts when a message was pasted as one line. */
const SEGMENT = /^\|\d{0,4}\|.*?(?=[\r\n]|\\[rn]| [A-Z]{2}[A-Z\d]\|\d{0,4}\||$)/;
/** A patient's identifier whose type code says that it is a Social Security number. */
const TYPED_SSN = /(?<=[|~])[\d-]{9,11}(?=\^[^|~^]*\^[^|~^]*\^[^|~^]*\^SSN?\b)/g;
const FILLED = /[A-Za-z\d\x80-\xff]/;

/** At the bar after a segment's name, such as `PID`, finds the fields that the standard says are personal. */
export function hl7Probe(entityOf: (name: string) => number): Probe {
  return (cell, at) => {
    const first = cell.at(at - 3);
    if (first < 0x47 || first > 0x50) return 0;
    if (isAlphanumeric(cell.at(at - 4)) && !isEscapedSpace(cell.bytes, at - 4, cell.start)) return 0;
    const types = SEGMENTS[cell.window(at - 3, at)];
    const segment = types && at >= cell.namedUntil && SEGMENT.exec(cell.window(at, at + LONGEST_SEGMENT))?.[0];
    if (!segment) return 0;
    cell.namedUntil = at + segment.length;
    const add = (type: string, start: number, { length }: string) => {
      if (entityOf(type) >= 0)
        cell.found.add(entityOf(type), start, start + length, 'is a personal field of an HL7 message');
    };
    let start = at;
    for (const [number, field] of segment.split('|').entries()) {
      const type = Object.keys(types).find((name) => types[name]!.includes(number));
      // The window can cut the last field inside a character.
      if (type && FILLED.test(field) && start + field.length < at + LONGEST_SEGMENT) add(type, start, field);
      start += field.length + 1;
    }
    for (const match of segment.matchAll(TYPED_SSN)) add('USA_SSN', at + match.index, match[0]);
    return 0;
  };
}
