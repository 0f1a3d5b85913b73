import type { ShapeTotal } from './model';

/** A longer value has no shape. */
const LONGEST_SHAPED_BYTES = 64;
const MOST_SHAPES = 2000;
/** In a value without digits, a longer run of letters is written with `+`. */
const LONGEST_RUN = 2;
const [CAPITAL, SMALL, DIGIT, MORE, OTHER, ZERO, SPACE, TILDE] = Buffer.from('Aa9+*0 ~') as unknown as number[];

function symbolOf(character: string): number {
  if (/\p{Lu}/u.test(character)) return CAPITAL!;
  if (/[\p{L}\p{M}]/u.test(character)) return SMALL!;
  if (/\d/.test(character)) return DIGIT!;
  if (/\s/.test(character)) return SPACE!;
  return /[!-~]/.test(character) ? character.charCodeAt(0) : OTHER!;
}

/** By code point, filled in as characters are met. */
const symbols = new Uint8Array(0x110000);
const shape = Buffer.alloc(LONGEST_SHAPED_BYTES);

/** Writes a value's shape into `shape` and gives its length. */
function writeShape(bytes: Buffer, start: number, end: number): number {
  let length = 0;
  let hasDigit = false;
  for (let at = start; at < end; ) {
    let code = bytes[at++]!;
    if (code >= 0x80) {
      code &= code >= 0xf0 ? 0x07 : code >= 0xe0 ? 0x0f : 0x1f;
      while (at < end && (bytes[at]! & 0xc0) === 0x80) code = (code << 6) | (bytes[at++]! & 0x3f);
    }
    symbols[code] ||= symbolOf(String.fromCodePoint(code));
    hasDigit ||= symbols[code] === DIGIT;
    shape[length++] = symbols[code]!;
  }
  return hasDigit ? length : shortenRuns(length);
}

function shortenRuns(length: number): number {
  let kept = 0;
  for (let at = 0, run = 1; at < length; at += run) {
    const symbol = shape[at]!;
    for (run = 1; (symbol === CAPITAL || symbol === SMALL) && at + run < length && shape[at + run] === symbol; ) run++;
    shape[kept++] = symbol;
    if (run > 1) shape[kept++] = run > LONGEST_RUN ? MORE! : symbol;
  }
  return kept;
}

export interface Shapes {
  /** Most common first. */
  readonly totals: readonly ShapeTotal[];
  /** There were too many shapes to keep, so some went uncounted. */
  readonly overflowed: boolean;
  /** The values with a shape are all printable ASCII. */
  readonly isPlain: boolean;
}

const mostCommonFirst = (a: ShapeTotal, b: ShapeTotal) => b.count - a.count || (a.shape < b.shape ? -1 : 1);

export function mergeShapes(a: Shapes, b: Shapes): Shapes {
  const totals = new Map(a.totals.map((total) => [total.shape, total]));
  for (const { shape, count, zeroLed } of b.totals) {
    const other = totals.get(shape) ?? { count: 0, zeroLed: 0 };
    totals.set(shape, { shape, count: count + other.count, zeroLed: zeroLed + other.zeroLed });
  }
  return {
    totals: [...totals.values()].sort(mostCommonFirst).slice(0, MOST_SHAPES),
    overflowed: a.overflowed || b.overflowed || totals.size > MOST_SHAPES,
    isPlain: a.isPlain && b.isPlain,
  };
}

/** Counts the shapes of one column's values. */
export class ShapeTally {
  private overflowed = false;
  private isPlain = true;
  private readonly totals = new Map<string, ShapeTotal>();
  private latest?: ShapeTotal;

  add(bytes: Buffer, start: number, end: number, count: number): void {
    if (end - start > LONGEST_SHAPED_BYTES) return;
    for (let at = start; this.isPlain && at < end; at++) this.isPlain = bytes[at]! >= SPACE! && bytes[at]! <= TILDE!;
    const length = writeShape(bytes, start, end);
    const total = this.isLatest(length) ? this.latest : this.totalOf(shape.toString('latin1', 0, length));
    this.latest = total;
    if (!total) return;
    total.count += count;
    if (bytes[start] === ZERO) total.zeroLed += count;
  }

  shapes(): Shapes {
    return {
      totals: [...this.totals.values()].sort(mostCommonFirst),
      overflowed: this.overflowed,
      isPlain: this.isPlain,
    };
  }

  private isLatest(length: number): boolean {
    const latest = this.latest?.shape;
    if (latest?.length !== length) return false;
    for (let at = 0; at < length; at++) if (latest.charCodeAt(at) !== shape[at]) return false;
    return true;
  }

  private totalOf(text: string): ShapeTotal | undefined {
    const known = this.totals.get(text);
    if (known) return known;
    this.overflowed = this.totals.size >= MOST_SHAPES;
    if (!this.overflowed) this.totals.set(text, { shape: text, count: 0, zeroLed: 0 });
    return this.totals.get(text);
  }
}
