const WORD = 2 ** 32;

/** A whole number of up to 2,048 bits that changes in place, where BigInt would allocate at every step. Radices are up to 2^16. */
export class WideNumber {
  /** The least significant first. Only the first `size` count. */
  readonly words = new Uint32Array(64);
  size = 0;

  /** Appends a numeral: the number becomes `number * radix + numeral`. */
  push(numeral: number, radix: number): void {
    const { words, size } = this;
    let carry = numeral;
    for (let at = 0; at < size; at++) {
      const product = words[at]! * radix + carry;
      words[at] = product;
      carry = Math.floor(product / WORD);
    }
    if (carry > 0) words[this.size++] = carry;
  }

  /** Takes the last numeral off: divides by `radix`, and gives the remainder. */
  pop(radix: number): number {
    const { words, size } = this;
    let rest = 0;
    for (let at = size - 1; at >= 0; at--) {
      const part = rest * WORD + words[at]!;
      const quotient = Math.floor(part / radix);
      words[at] = quotient;
      rest = part - quotient * radix;
    }
    if (size > 0 && words[size - 1] === 0) this.size--;
    return rest;
  }

  /** Becomes the number that `numerals[start..end]` spell. */
  read(numerals: Uint16Array, start: number, end: number, radix: number): void {
    this.size = 0;
    for (let at = start; at < end; at++) this.push(numerals[at]!, radix);
  }
}
