import { LIMITS } from '../limits';
import { BACKSLASH, CR, EQUALS, LF, QUOTE, SPACE, TAB } from '../text/ascii';
import { nextLineStart } from '../text/lines';
import { type Dialect, marksNulls } from './model';

/** The bytes end inside the record. */
export const INCOMPLETE = -1;

/** How a cell's bytes differ from its value. */
enum Escaped {
  no,
  outsideQuotes,
  inQuotes,
  byBackslash,
}

const NONE = 256;
const NULL_MARK = Buffer.from('\\N').readUInt16BE();
/** After a cell this long, the next in its column is searched in larger steps. */
const LONG_CELL = 32;

/**
 * Cuts bytes into records and cells. A quote is special only at the start of a cell, and spaces outside quotes are not
 * part of a value. The fields describe the last record read.
 */
export class Tokenizer {
  count = 0;
  starts: Int32Array = new Int32Array(64);
  ends: Int32Array = new Int32Array(64);
  /** Whether a strict parser would read the record differently. */
  irregular = false;
  /** A quote is never closed. The record then ends with the line on which that quote stands. */
  openQuote = false;
  /** Whether the last cell was in quotes. */
  quoted = false;
  lineEnd: '\n' | '\r\n' | '\r' | '' = '';
  private escaped = new Uint8Array(64);
  private readonly stops = new Uint8Array(256);
  private readonly pads = new Uint8Array(256);
  private readonly delimiter: Buffer;
  private readonly quote: number;
  private readonly escape: number;
  private readonly marksNulls: boolean;
  private bytes: Buffer = Buffer.alloc(0);
  private words: DataView = new DataView(new ArrayBuffer(0));
  private atEnd = false;

  constructor(dialect: Dialect) {
    this.delimiter = Buffer.from(dialect.delimiter);
    this.marksNulls = marksNulls(dialect);
    this.quote = dialect.quote ? dialect.quote.charCodeAt(0) : NONE;
    this.escape = dialect.escape && dialect.escape !== dialect.quote ? dialect.escape.charCodeAt(0) : NONE;
    for (const byte of [LF, CR, this.delimiter[0]!]) this.stops[byte] = 1;
    if (!dialect.escapesOnlyInQuotes) this.stops[this.escape] = 1;
    for (const byte of [SPACE, TAB]) this.pads[byte] = Number(byte !== this.delimiter[0]);
  }

  /** `atEnd` says that nothing follows these bytes. */
  use(bytes: Buffer, atEnd: boolean): void {
    this.bytes = bytes;
    this.words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.atEnd = atEnd;
  }

  /** Reads the record at `from`, and returns where the next starts. With `inQuotes`, `from` lies inside a quoted cell. */
  next(from: number, inQuotes = false): number {
    const { bytes, pads, quote, delimiter } = this;
    const { length } = bytes;
    const separator = delimiter[0]!;
    let at = from;
    let count = 0;
    this.irregular = this.openQuote = false;
    for (;;) {
      if (count === this.starts.length) this.grow();
      const wasLong = this.ends[count]! - this.starts[count]! > LONG_CELL;
      this.escaped[count] = Escaped.no;
      let quoted = inQuotes && count === 0;
      if (!quoted) {
        for (; at < length && pads[bytes[at]!]; at++) this.irregular = true;
        quoted = at < length && bytes[at] === quote;
        if (quoted) at++;
      }
      let start = at;
      let end = at;
      if (quoted) {
        end = this.closingQuote(at, count, wasLong);
        if (end - start > LIMITS.rowBytes || (end === length && this.atEnd)) return this.endAtOpenQuote(start);
        if (end === length) return INCOMPLETE;
        for (at = end + 1; at < length && pads[bytes[at]!]; at++) this.irregular = true;
        if (at < length && !this.endsCell(at)) {
          const later = bytes[end - 1] === BACKSLASH ? this.quotePastBackslashes(start) : end;
          if (!this.atEnd && Math.max(at, later + 1) + delimiter.length > length) return INCOMPLETE;
          if (inQuotes && count === 0) return this.endAtOpenQuote(start);
          this.irregular = true;
          if (later > end && bytes[later] === quote && (later + 1 === length || this.endsCell(later + 1))) {
            this.escaped[count] = Escaped.byBackslash;
            end = later;
            at = later + 1;
          } else {
            // As in `"Big" Bob`, the quotes are part of the text, unless they swallowed another cell or row.
            if (this.plainEnd(start, count, false) < end) return this.endAtOpenQuote(start);
            this.escaped[count] = Escaped.no;
            quoted = false;
            start--;
          }
        }
      }
      if (!quoted) {
        at = this.plainEnd(at, count, wasLong);
        for (end = at; end > start && pads[bytes[end - 1]!]; end--) this.irregular = true;
      }
      // A record wider than any table is refused, so its further cells need no room.
      this.starts[count] = start;
      this.ends[count] = end;
      if (start < end && bytes[start] === EQUALS && quote === QUOTE) this.dropTextGuard(count, quoted);
      if (count <= LIMITS.columns) count++;
      if (at < length && bytes[at] === separator) {
        at += delimiter.length;
        continue;
      }
      this.count = count;
      this.quoted = quoted;
      return this.endLine(at);
    }
  }

  isNull(cell: number): boolean {
    const start = this.starts[cell]!;
    const length = this.ends[cell]! - start;
    return length === 0 || (length === 2 && this.marksNulls && this.words.getUint16(start) === NULL_MARK);
  }

  /** Makes a cell's bytes its value, in place. The record cannot be read again afterwards. */
  unescape(cell: number): void {
    if (this.escaped[cell]) this.ends[cell] = this.unescapeInto(this.bytes, this.starts[cell]!, cell);
  }

  texts(): string[] {
    return Array.from({ length: this.count }, (_unused, cell) => {
      if (!this.escaped[cell]) return this.bytes.toString('utf8', this.starts[cell], this.ends[cell]);
      const value = Buffer.allocUnsafe(this.ends[cell]! - this.starts[cell]!);
      return value.toString('utf8', 0, this.unescapeInto(value, 0, cell));
    });
  }

  /** Excel keeps `="02134"` as text, and so it is written for a value that Excel would change. Other formulas stay. */
  private dropTextGuard(cell: number, quoted: boolean): void {
    const text = this.bytes.toString('latin1', this.starts[cell], this.ends[cell]);
    const quotes = (quoted ? /^=("")[^"]*""$/ : /^=(")[^"]*"$/).exec(text)?.[1]?.length;
    if (!quotes) return;
    this.starts[cell]! += 1 + quotes;
    this.ends[cell]! -= quotes;
    this.irregular = true;
  }

  private unescapeInto(target: Buffer, from: number, cell: number): number {
    const { bytes } = this;
    const doubled = this.escaped[cell] === Escaped.inQuotes ? this.quote : NONE;
    const mark = this.escaped[cell] === Escaped.byBackslash ? BACKSLASH : this.escape;
    let used = from;
    for (let at = this.starts[cell]!, end = this.ends[cell]!; at < end; at++) {
      if (bytes[at] === doubled || (at + 1 < end && this.escapesAt(at, mark))) at++;
      target[used++] = bytes[at]!;
    }
    return used;
  }

  private escapesAt(at: number, mark = this.escape): boolean {
    if (this.bytes[at] !== mark) return false;
    const next = this.bytes[at + 1];
    return (
      next === this.quote || next === mark || next === this.delimiter[0] || (next === LF && this.stops[mark] === 1)
    );
  }

  /** The place of the quote that closes a cell, or the end of the bytes. */
  private closingQuote(from: number, cell: number, wasLong: boolean): number {
    const { bytes, quote, escape: escapeByte } = this;
    const { length } = bytes;
    for (let at = from; at < length; ) {
      if (wasLong && escapeByte === NONE) {
        at = bytes.indexOf(quote, at);
        if (at < 0) return length;
      } else {
        while (at < length && bytes[at] !== quote && bytes[at] !== escapeByte) at++;
        if (at === length) return length;
      }
      const closes = bytes[at] === quote;
      if (closes && (at + 1 === length || bytes[at + 1] !== quote)) return at;
      if (closes || this.escapesAt(at)) {
        this.escaped[cell] = Escaped.inQuotes;
        if (!closes) this.irregular = true;
        at++;
      }
      at++;
    }
    return length;
  }

  /** A file's first `\"` may come after the head that gave its dialect. The search stops at the end of the line. */
  private quotePastBackslashes(from: number): number {
    const { bytes } = this;
    let at = from;
    while (at < bytes.length && bytes[at] !== this.quote && bytes[at] !== LF && bytes[at] !== CR) {
      at += this.escapesAt(at, BACKSLASH) ? 2 : 1;
    }
    return at;
  }

  /** The end of a cell without quotes. */
  private plainEnd(from: number, cell: number, wasLong: boolean): number {
    const { bytes, stops } = this;
    const { length } = bytes;
    let at = wasLong && this.escape === NONE ? this.skipWords(from) : from;
    for (;;) {
      while (at < length && !stops[bytes[at]!]) at++;
      if (at >= length) return length;
      if (this.endsCell(at)) return at;
      if (this.escapesAt(at)) {
        this.escaped[cell] = Escaped.outsideQuotes;
        this.irregular = true;
        at++;
      }
      at++;
    }
  }

  /** Skips four bytes at a time while none is the delimiter or a control character up to CR. */
  private skipWords(from: number): number {
    const { words } = this;
    const delimiters = Math.imul(this.delimiter[0]!, 0x01010101);
    let at = from;
    for (const last = this.bytes.length - 4; at <= last; at += 4) {
      const word = words.getInt32(at, true);
      const other = word ^ delimiters;
      if ((((word - 0x0e0e0e0e) & ~word) | ((other - 0x01010101) & ~other)) & 0x80808080) break;
    }
    return at;
  }

  private endsCell(at: number): boolean {
    const { bytes, delimiter } = this;
    const byte = bytes[at];
    if (byte !== delimiter[0]) return byte === LF || byte === CR;
    for (let more = 1; more < delimiter.length; more++) if (bytes[at + more] !== delimiter[more]) return false;
    return true;
  }

  private endLine(at: number): number {
    const { bytes } = this;
    if (at < bytes.length && bytes[at] === LF) this.lineEnd = '\n';
    else if (at + 1 >= bytes.length && !this.atEnd) return INCOMPLETE;
    else if (at === bytes.length) this.lineEnd = '';
    else this.lineEnd = bytes[at + 1] === LF ? '\r\n' : '\r';
    return at + this.lineEnd.length;
  }

  private endAtOpenQuote(start: number): number {
    this.openQuote = this.irregular = true;
    this.count = 0;
    return nextLineStart(this.bytes, start, this.atEnd);
  }

  private grow(): void {
    const size = this.starts.length * 2;
    const [starts, ends, escaped] = [new Int32Array(size), new Int32Array(size), new Uint8Array(size)];
    starts.set(this.starts);
    ends.set(this.ends);
    escaped.set(this.escaped);
    Object.assign(this, { starts, ends, escaped });
  }
}
