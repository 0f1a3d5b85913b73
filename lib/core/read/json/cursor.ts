import { LIMITS } from '../limits';
import { CLOSE_ARRAY, CLOSE_OBJECT, COLON, COMMA, OPEN_ARRAY, OPEN_OBJECT, QUOTE, SPACE } from '../text/ascii';
import { byteOrderMarkLength } from '../text/lines';
import type { TextFile } from '../text/text-file';
import { Window } from '../text/window';
import { Stop, Tape } from './tape';

/** Small, since a table that is stored by column needs a cursor for each. */
const CURSOR_BYTES = 1 << 14;

const tape = new Tape();

/** Steps through a document that may be too large to parse as one value. Keys count as values. */
export class Cursor {
  private readonly window: Window;
  private at = 0;

  constructor(text: TextFile, offset = 0) {
    this.window = new Window(text, offset, Math.min(CURSOR_BYTES, text.windowBytes));
  }

  /** Its place in the file. */
  get offset(): number {
    return this.window.offset + this.at;
  }

  /** The first byte of the next value or bracket. Nothing at the end of the file. */
  async peek(): Promise<number | undefined> {
    while (this.nextByte() === undefined && !this.window.atEnd) await this.readOn();
    return this.nextByte();
  }

  /** Passes the next bracket, if it is this one. */
  async pass(bracket: number): Promise<boolean> {
    if ((await this.peek()) !== bracket) return false;
    this.at++;
    return true;
  }

  async key(): Promise<string | undefined> {
    const [json] = (await this.peek()) === QUOTE ? await this.take(1) : [];
    return json && JSON.parse(json);
  }

  /** The next values, as JSON text. */
  async take(most: number): Promise<string[]> {
    const values: string[] = [];
    await this.visit(most, (bytes, start, end) => values.push(bytes.toString('utf8', start, end)) > 0);
    return values;
  }

  /** Passes a value of any size. False when it is broken. */
  async skip(): Promise<boolean> {
    const isList = await this.pass(OPEN_ARRAY);
    if (!isList && !(await this.pass(OPEN_OBJECT))) return (await this.visit(1)) === 1;
    await this.visit(Infinity);
    return this.pass(isList ? CLOSE_ARRAY : CLOSE_OBJECT);
  }

  /** Passes values and counts them, up to a closing bracket or one that is broken, too long or not accepted. */
  async visit(most: number, accept?: (bytes: Buffer, start: number, end: number) => boolean): Promise<number> {
    const { window } = this;
    let count = 0;
    while (count < most) {
      this.nextByte();
      tape.use(window.bytes);
      const end = tape.parse(this.at);
      if (end === Stop.incomplete && !window.atEnd && window.bytes.length - this.at <= LIMITS.rowBytes) {
        await this.readOn();
      } else if (end < 0 || accept?.(window.bytes, this.at, end) === false) break;
      else {
        this.at = end;
        count++;
      }
    }
    return count;
  }

  private nextByte(): number | undefined {
    const { bytes } = this.window;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at]!;
      if (byte > SPACE && byte !== COMMA && byte !== COLON) return byte;
    }
    return undefined;
  }

  private async readOn(): Promise<void> {
    const { window } = this;
    await window.advance(this.at);
    this.at = window.offset === 0 ? byteOrderMarkLength(window.bytes) : 0;
  }
}
