import { byteSet, isDigit, viewOf } from '../text/bytes';
import type { Pass, Probe } from './cell';
import type { NumberFinder } from './numbers';

/**
 * Everything but a name or address holds a mark: one telling byte; an opening quote, or the last byte of a wide digit
 * or `@`; or the sign after a spelt-out `at`, or the end of `pass`. Each kind is matched by shift-or, from its own bit of
 * the state up.
 */
const MARKS = [
  { bit: 0, bytes: [/[\d:=>@)|\n-]/] },
  { bit: 8, bytes: [/[ \xbc\xd9\xdb\xa5\xa7\xb9]/, /["'\x90-\xb9]/] },
  { bit: 17, bytes: [/[ ([{<p]/i, /a/i, /[ts]/i, /[ )\]}>s]/i] },
];
enum State {
  /** The bits of marks that have begun. */
  BEGUN = (1 << 8) | (7 << 17),
  /** Where the results for eight bytes lie, after those of the first mark. */
  SECOND = 9,
  THIRD = 20,
}

const OPENS_ESCAPE = byteSet(/[%#u]/);

/** For each two bytes, the bits of `MARKS` that they fail. */
const misses = new Int32Array(1 << 16);

function fillMisses(): void {
  const ofByte = new Int32Array(256);
  for (const { bit, bytes } of MARKS) {
    for (const [place, members] of bytes.entries())
      for (const [byte, isMember] of byteSet(members).entries()) ofByte[byte]! |= (1 - isMember) << (bit + place);
  }
  // Few bytes differ, so most rows are copies.
  const rows = new Map([...new Set(ofByte)].map((second) => [second, ofByte.map((first) => (first << 1) | second)]));
  for (const [second, bits] of ofByte.entries()) misses.set(rows.get(bits)!, second << 8);
}

/** The position of the next mark, or any position from `end` on when there is none. It tests eight bytes at a time. */
function nextMark(bytes: Buffer, view: DataView, from: number, end: number): number {
  const lastWhole = bytes.length - 8;
  let state: number = State.BEGUN;
  for (let at = from; at < end; at += 8) {
    const first = at <= lastWhole ? view.getInt32(at, true) : fourAt(bytes, at);
    const second = at <= lastWhole ? view.getInt32(at + 4, true) : fourAt(bytes, at + 4);
    state = ((state & State.BEGUN) << 8) | (misses[first & 0xffff]! << 6) | (misses[first >>> 16]! << 4);
    state |= (misses[second & 0xffff]! << 2) | misses[second >>> 16]!;
    const marks = ~(state & (state >> State.SECOND) & (state >> State.THIRD)) & 0xff;
    if (marks !== 0) return at + Math.clz32(marks) - 24;
  }
  return end;
}

function fourAt(bytes: Buffer, at: number): number {
  let four = 0;
  for (let next = Math.min(bytes.length, at + 4) - 1; next >= at; next--) four = (four << 8) | bytes[next]!;
  return four;
}

/** A probe, and the last bytes of the marks that it looks at. */
export type MarkProbe = readonly [marks: RegExp, probe: Probe];

/** Runs the probes only where they can succeed, in order, until one finds something. A column has its own `numbers`. */
export function marksPass(probes: readonly MarkProbe[]): (numbers: NumberFinder) => Pass {
  if (misses[0] === 0) fillMisses();
  const probesAt = Array.from({ length: 256 }, (_, byte) =>
    probes.filter(([marks]) => marks.test(String.fromCharCode(byte))).map(([, probe]) => probe),
  );
  return (numbers) => (cell) => {
    const { bytes, end } = cell;
    const view = viewOf(bytes);
    let floor = cell.start;
    for (let at = floor; ; ) {
      at = nextMark(bytes, view, at, end);
      if (at >= end) return;
      const byte = bytes[at]!;
      let next = 0;
      if (!isDigit(byte) || OPENS_ESCAPE[cell.at(at - 1)] === 1) {
        const here = probesAt[byte]!;
        for (let probe = 0; next === 0 && probe < here.length; probe++) next = here[probe]!(cell, at);
      }
      if (next === 0 && isDigit(byte)) next = numbers.find(cell, at, floor);
      if (next > at) floor = at = next;
      else at++;
    }
  };
}
