import { viewOf } from '../../engine/cell-builder';
import { BLOCK, blockCipher } from './aes';
import { WideNumber } from './wide-number';

export type Direction = 'encrypt' | 'decrypt';

/** Enciphers, in place, values of one length that lie end to end. */
export type Permutation = (numerals: Uint16Array, direction: Direction) => void;

const ROUNDS = 10;
const number = new WideNumber();

/** FF1 (NIST SP 800-38G, algorithms 7 and 8) with no tweak, for many values at a time. Single letters are the standard's. */
export function ff1(key: Buffer, radix: number, length: number): Permutation {
  const encrypt = blockCipher(key);
  const u = length >> 1;
  const b = Math.ceil((BigInt(radix) ** BigInt(length - u) - 1n).toString(2).length / 8);
  const d = 4 * Math.ceil(b / 4) + 4;
  const qBytes = Math.ceil((b + 1) / BLOCK) * BLOCK;
  const p = Buffer.of(1, 2, 1, 0, radix >> 8, radix, 10, u, 0, 0, length >> 8, length, 0, 0, 0, 0);
  const macOfP = encrypt(p);

  // Q and S hold every value's first block, then every value's second, and so on. `stride` is the size of one such layer.
  const place = (value: number, byte: number, stride: number) => (byte >> 4) * stride + value * BLOCK + (byte & 15);

  /** Q, from the half of each value that lies at `start..end`. */
  function qOf(numerals: Uint16Array, start: number, end: number, round: number, stride: number): Buffer {
    const q = Buffer.allocUnsafe((stride * qBytes) / BLOCK).fill(0);
    const view = viewOf(q);
    for (let value = 0, first = 0; first < numerals.length; value++, first += length) {
      number.read(numerals, first + start, first + end, radix);
      for (let word = 0; word < number.size; word++)
        view.setUint32(place(value, qBytes - 4 - 4 * word, stride), number.words[word]!);
      q[place(value, qBytes - b - 1, stride)] = round;
    }
    return q;
  }

  /** S: the CBC-MAC of P and Q, stretched to `d` bytes. */
  function sOf(q: Buffer, stride: number): Buffer {
    let r: Buffer = Buffer.allocUnsafe(stride).fill(macOfP);
    for (let layer = 0; layer < q.length; layer += stride) {
      const [mac, blocks] = [viewOf(r), viewOf(q)];
      for (let at = 0; at < stride; at += 4) mac.setInt32(at, mac.getInt32(at) ^ blocks.getInt32(layer + at));
      r = encrypt(r);
    }
    const layers = [r];
    for (let j = 1; j * BLOCK < d; j++)
      layers.push(encrypt(r.map((byte, at) => (at % BLOCK === 15 ? byte ^ j : byte))));
    return layers.length > 1 ? Buffer.concat(layers) : r;
  }

  /** Adds y, or takes it away, in the half of each value that lies at `start..end`. */
  function add(numerals: Uint16Array, start: number, end: number, sign: number, s: DataView, stride: number): void {
    for (let value = 0, first = 0; first < numerals.length; value++, first += length) {
      number.size = d / 4;
      for (let word = 0; word < number.size; word++)
        number.words[word] = s.getUint32(place(value, d - 4 - 4 * word, stride));
      for (let at = first + end - 1, carry = 0; at >= first + start; at--) {
        const sum = numerals[at]! + sign * number.pop(radix) + carry;
        carry = Number(sum >= radix) - Number(sum < 0);
        numerals[at] = sum - carry * radix;
      }
    }
  }

  // The halves take turns instead of swapping places.
  const bounds = [0, u, length];
  return (numerals, direction) => {
    const stride = (numerals.length / length) * BLOCK;
    for (let step = 0; step < ROUNDS; step++) {
      const round = direction === 'encrypt' ? step : ROUNDS - 1 - step;
      const changed = round % 2;
      const s = sOf(qOf(numerals, bounds[1 - changed]!, bounds[2 - changed]!, round, stride), stride);
      add(numerals, bounds[changed]!, bounds[changed + 1]!, direction === 'encrypt' ? 1 : -1, viewOf(s), stride);
    }
  };
}
