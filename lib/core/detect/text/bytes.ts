export enum Byte {
  NEWLINE = 0x0a,
  RETURN = 0x0d,
  SPACE = 0x20,
  QUOTE = 0x22,
  DOLLAR = 0x24,
  PERCENT = 0x25,
  AMPERSAND = 0x26,
  APOSTROPHE = 0x27,
  OPEN = 0x28,
  CLOSE = 0x29,
  PLUS = 0x2b,
  COMMA = 0x2c,
  HYPHEN = 0x2d,
  DOT = 0x2e,
  SLASH = 0x2f,
  COLON = 0x3a,
  LESS = 0x3c,
  EQUALS = 0x3d,
  GREATER = 0x3e,
  QUESTION = 0x3f,
  AT = 0x40,
  BACKSLASH = 0x5c,
  UNDERSCORE = 0x5f,
  BAR = 0x7c,
}

/** A table that holds 1 for each byte that, read as Latin-1, matches `members`. */
export function byteSet(members: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(members.test(String.fromCharCode(byte))));
}

export const ALPHANUMERIC = byteSet(/[a-z\d]/i);

/** Anything but white space, quotes and commas. */
export const UNSPACED = byteSet(/[!#-&(-+\--\xff]/);

export const isDigit = (byte: number): boolean => (byte - 0x30) >>> 0 < 10;
export const isLetter = (byte: number): boolean => ((byte | 0x20) - 0x61) >>> 0 < 26;
export const isAlphanumeric = (byte: number): boolean => isDigit(byte) || isLetter(byte);

/** The end of the run of `members` that starts at `at`. */
export function runEnd(bytes: Buffer, at: number, limit: number, members: Uint8Array): number {
  let end = at;
  while (end < limit && members[bytes[end]!] === 1) end++;
  return end;
}

/** The start of the run of `members` that ends at `at`. */
export function runStart(bytes: Buffer, at: number, limit: number, members: Uint8Array): number {
  let start = at;
  while (start > limit && members[bytes[start - 1]!] === 1) start--;
  return start;
}

/** Whether `at` is the letter of a line break or tab that is written out, as `\n` is in a logged string. */
export function isEscapedSpace(bytes: Buffer, at: number, cellStart: number): boolean {
  const letter = bytes[at];
  return at > cellStart && bytes[at - 1] === 0x5c && (letter === 0x6e || letter === 0x72 || letter === 0x74);
}

/** The length of the UTF-8 character that starts with `byte`. */
export const widthOf = (byte: number): number => (byte < 0xc0 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4);

/** The code of the character of two or three bytes at `at`, or 0 for any other. */
export function wideCodeAt(bytes: Buffer, at: number, end: number): number {
  const lead = bytes[at]!;
  const width = widthOf(lead);
  if (width === 1 || width === 4 || at + width > end) return 0;
  const second = bytes[at + 1]! & 0x3f;
  return width === 2 ? ((lead & 0x1f) << 6) | second : ((lead & 0x0f) << 12) | (second << 6) | (bytes[at + 2]! & 0x3f);
}

const views = new WeakMap<Buffer, DataView>();
let viewed: Buffer | undefined;
let view: DataView;

/** The same memory, for reading four bytes at a time. */
export function viewOf(bytes: Buffer): DataView {
  if (bytes !== viewed) {
    viewed = bytes;
    view = views.get(bytes) ?? new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    views.set(bytes, view);
  }
  return view;
}
