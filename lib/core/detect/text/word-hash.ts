export enum Hash {
  SEED = 0x811c9dc5 | 0,
  FACTOR = 0x9e3779b1 | 0,
}

export const stir = (hash: number): number => Math.imul(hash ^ (hash >>> 16), Hash.FACTOR);

/** Adds a block of eight small letters, four in each number. A word's last block is short, and filled up with zeros. */
export const withBlock = (hash: number, first: number, second: number): number =>
  stir(stir(stir(stir(hash ^ first)) ^ second));

/** Gives the same hash as `withBlock`, a letter at a time. */
class LetterHash {
  private hash: number = Hash.SEED;
  private first = 0;
  private second = 0;
  private length = 0;

  add(letter: number): void {
    if (letter >= 0x80) {
      this.hash = stir(this.hash ^ letter ^ (this.length << 16));
      return;
    }
    const placed = letter << (24 - 8 * (this.length & 3));
    if (this.length < 4) this.first |= placed;
    else this.second |= placed;
    if (++this.length === 8) this.hash = this.take();
  }

  /** The hash so far. The next letter starts a new word. */
  take(): number {
    const hash = withBlock(this.hash, this.first, this.second);
    this.hash = Hash.SEED;
    this.first = this.second = this.length = 0;
    return hash;
  }
}

export const letters = new LetterHash();

/** The hash of a word in ASCII as it is spelt without drawn-out letters or a last `s`: `sooo` and `Codys` as `so` and `cody`. */
export function stemHash(bytes: Buffer, start: number, end: number): number {
  const small = (at: number) => (at < end ? bytes[at]! | 0x20 : 0);
  const last = small(end - 1) === 0x73 && small(end - 2) !== 0x73 ? end - 1 : end;
  for (let at = start; at < last; ) {
    const letter = small(at);
    let next = at + 1;
    while (small(next) === letter) next++;
    letters.add(letter);
    if (next - at === 2 && next < end) letters.add(letter);
    at = next;
  }
  return letters.take();
}
