const CACHED_VIEWS = 1024;
/** Up to this length, a loop is quicker than a call into Node. */
const SHORT_TEXT = 32;

/** Joins pieces into one cell. This runs for every changed cell, so it allocates nothing and makes no native call. */
export class CellBuilder {
  private writable = Buffer.from(new ArrayBuffer(1 << 12));
  private result = viewOf(this.writable);
  private views: Uint8Array[] = new Array(CACHED_VIEWS);
  private length = 0;

  append(source: DataView, start: number, end: number): void {
    if (this.length + end - start > this.writable.length) this.grow(2 * (this.length + end - start));
    const { result } = this;
    let to = this.length;
    let at = start;
    for (; at + 4 <= end; at += 4, to += 4) result.setInt32(to, source.getInt32(at, true), true);
    while (at < end) result.setUint8(to++, source.getUint8(at++));
    this.length = to;
  }

  appendText(text: string): void {
    const most = this.length + 3 * text.length;
    if (most > this.writable.length) this.grow(2 * most);
    const { writable, length } = this;
    let ascii = 0;
    if (text.length <= SHORT_TEXT)
      for (; ascii < text.length && text.charCodeAt(ascii) < 128; ascii++)
        writable[length + ascii] = text.charCodeAt(ascii);
    this.length += ascii === text.length ? ascii : writable.write(text, length);
  }

  /** The cell so far, valid until the next append. The builder then starts a new one. */
  take(): Uint8Array {
    const { length } = this;
    this.length = 0;
    const view = this.views[length] ?? new Uint8Array(this.result.buffer, 0, length);
    if (length < CACHED_VIEWS) this.views[length] = view;
    return view;
  }

  private grow(bytes: number): void {
    const larger = Buffer.from(new ArrayBuffer(bytes));
    this.writable.copy(larger, 0, 0, this.length);
    this.writable = larger;
    this.result = viewOf(larger);
    this.views = new Array(CACHED_VIEWS);
  }
}

export const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The length as a JavaScript string of some UTF-8. */
export function utf16Length(bytes: Uint8Array, start: number, end: number): number {
  let units = 0;
  for (let at = start; at < end; at++) if ((bytes[at]! & 0xc0) !== 0x80) units += bytes[at]! >= 0xf0 ? 2 : 1;
  return units;
}
