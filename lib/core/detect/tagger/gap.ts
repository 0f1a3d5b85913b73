/** What separates two tokens. */
export enum Gap {
  SPACE = 0,
  NONE = 1,
  HYPHEN = 2,
  APOSTROPHE = 3,
  DOT = 4,
  DOT_SPACE = 5,
  COMMA = 6,
  AMPERSAND = 7,
  /** `_`, `/` and the like, with no space. */
  GLUE = 8,
  OTHER = 9,
  LINE = 10,
  /** `:`, `=`, `|` or `>`: what follows is a field's value. */
  FIELD = 11,
  STOP = 12,
  EDGE = 13,
}

// Each sign's weight in naming a gap: the greatest wins.
const SIGNS = new Uint8Array(256).fill(Gap.OTHER);
for (const [signs, gap] of [
  [' \t', Gap.SPACE],
  ['-', Gap.HYPHEN],
  ["'", Gap.APOSTROPHE],
  ['.', Gap.DOT],
  // HL7 messages write `DOE^JOHN`.
  [',^', Gap.COMMA],
  ['&', Gap.AMPERSAND],
  ['_/', Gap.GLUE],
  ['\n\r\\', Gap.LINE],
  [':=|>', Gap.FIELD],
  ['!?', Gap.STOP],
] as const) {
  for (const sign of signs) SIGNS[sign.charCodeAt(0)] = gap;
}

/** The kind of gap in the lowest four bits; above them its first and last sign, and whether it has a space too. */
export function gapBetween(bytes: Buffer, from: number, to: number): number {
  let gap: number = Gap.SPACE;
  let first = 0;
  let last = 0;
  let isSpaced = false;
  for (let position = from; position < to; position++) {
    let sign = bytes[position]!;
    if (sign === 0xe2 && to - position >= 3 && bytes[position + 1] === 0x80) {
      const mark = bytes[position + 2]!;
      sign = mark === 0x98 || mark === 0x99 ? 0x27 : mark === 0x9c || mark === 0x9d ? 0x22 : mark < 0x8b ? 0x20 : 0x2d;
      position += 2;
    } else if (sign === 0xc2 && bytes[position + 1] === 0xa0) {
      sign = 0x20;
      position++;
    } else if (sign === 0x5c && position + 1 < to && bytes[position + 1]! >= 0x6e) {
      sign = 0x0a;
      position++;
    } else if (sign === 0x0d) {
      sign = 0x0a;
    }
    if (SIGNS[sign] === Gap.SPACE) {
      isSpaced = true;
      continue;
    }
    last = Math.min(sign, 0x80);
    first ||= last;
    gap = Math.max(gap, SIGNS[sign]!);
  }
  if (from === to) gap = Gap.NONE;
  else if (first === 0x0a) gap = Gap.LINE;
  else if (isSpaced && gap === Gap.DOT) gap = Gap.DOT_SPACE;
  else if (isSpaced && (gap === Gap.HYPHEN || gap === Gap.APOSTROPHE || gap === Gap.GLUE)) gap = Gap.OTHER;
  return gap | (((first << 9) | (last << 1) | Number(isSpaced && first !== 0)) << 4);
}
