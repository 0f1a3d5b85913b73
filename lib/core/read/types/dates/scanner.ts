import { isDigit, ZERO } from '../../text/ascii';

/** Steps through the bytes of one value. */
export class Scanner {
  protected bytes: Buffer = Buffer.alloc(0);
  protected at = 0;
  protected end = 0;
  /** Of the last number read. */
  protected length = 0;

  protected peek(): number {
    return this.at < this.end ? this.bytes[this.at]! : 0;
  }

  protected skip(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.at++;
    return true;
  }

  /** -1 when there is none. */
  protected number(): number {
    const { bytes, end } = this;
    let at = this.at;
    let value = 0;
    while (at < end && isDigit(bytes[at]!)) value = value * 10 + bytes[at++]! - ZERO;
    this.length = at - this.at;
    this.at = at;
    return this.length > 0 ? value : -1;
  }

  /** In lower case. */
  protected word(): string {
    let word = '';
    while (((this.peek() | 0x20) - 0x61) >>> 0 < 26) word += String.fromCharCode(this.bytes[this.at++]! | 0x20);
    return word;
  }
}
