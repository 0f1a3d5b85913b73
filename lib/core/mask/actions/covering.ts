import { viewOf } from '../../engine/cell-builder';
import type { ByteChange } from './declaration';

export const SPACE = 0x20;
const [MINUS, ZERO, NINE] = [0x2d, 0x30, 0x39];

const continuesCharacter = (byte: number) => (byte & 0xc0) === 0x80;

/** Puts `cover` in place of each character that is not kept. `isKept` gets its place, the value's length and its first byte. */
export function covering(cover: string, isKept: (place: number, count: number, byte: number) => boolean): ByteChange {
  const coverBytes = Buffer.from(cover);
  const coverView = viewOf(coverBytes);
  return {
    write(result, source, start, end) {
      let count = 0;
      for (let at = start; at < end; at++) if (!continuesCharacter(source.getUint8(at))) count++;
      for (let at = start, place = 0; at < end; place++) {
        const first = at++;
        while (at < end && continuesCharacter(source.getUint8(at))) at++;
        if (isKept(place, count, source.getUint8(first))) result.append(source, first, at);
        else result.append(coverView, 0, coverBytes.length);
      }
    },
  };
}

export function spellsInteger(source: DataView, start: number, end: number): boolean {
  let at = source.getUint8(start) === MINUS ? start + 1 : start;
  while (at < end && source.getUint8(at) >= ZERO && source.getUint8(at) <= NINE) at++;
  return at === end;
}
