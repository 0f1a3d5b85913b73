import { Feature, SLOT_BITS } from '../../lib/core/detect/tagger/features';
import { Tag } from '../../lib/core/detect/tagger/reporter';
import { MOST_WORDS } from '../../lib/core/detect/text/words';
import { random } from './random';

const LEARNING_RATE = 0.04;
/** The share of features hidden at each step, so that the model learns to do without any one of them. */
const DROPOUT = 0.35;
const HIDDEN = -1;

/** A conditional random field, fitted by AdaGrad. `OTHER` scores 0, so each slot has a weight for the other two tags. */
export class Field {
  readonly weights = new Float32Array(2 << SLOT_BITS);
  private readonly squares = new Float32Array(2 << SLOT_BITS).fill(0.5);
  private readonly slots = new Int32Array(MOST_WORDS * Feature.COUNT);
  /** At `9 * token + 3 * from + to`, the weight of taking tag `to` after tag `from`. */
  private readonly odds = new Float64Array(9 * MOST_WORDS).fill(1);
  /** At `3 * token + tag`, how likely the token before has that tag, given the tokens so far. */
  private readonly forward = new Float64Array(3 * MOST_WORDS + 3);
  private readonly shares = new Float64Array(9);
  private readonly backward = new Float64Array(3);
  private readonly draws = Uint8Array.from({ length: 1 << 20 }, () => Number(random() < DROPOUT));

  learn(slots: Int32Array, tags: readonly number[], weight: number): void {
    const drawn = Math.floor(random() * (this.draws.length - slots.length));
    for (let at = 0; at < slots.length; at++) {
      const isHidden = this.draws[drawn + at] === 1 && at % Feature.COUNT < Feature.FIRST_LINK;
      this.slots[at] = isHidden ? HIDDEN : slots[at]!;
    }
    this.forward[Tag.OTHER] = 1;
    for (let token = 0; token < tags.length; token++) this.goForward(token);
    this.backward.fill(1);
    for (let token = tags.length - 1; token >= 0; token--) {
      this.goBack(token);
      this.shares[3 * (token > 0 ? tags[token - 1]! : Tag.OTHER) + tags[token]!]! -= 1;
      this.correct(token, weight);
    }
  }

  private goForward(token: number): void {
    const { odds, forward } = this;
    const own = token * Feature.COUNT;
    const links = own + Feature.FIRST_LINK;
    const next = 3 * token + 3;
    for (let to = Tag.NAME; to <= Tag.ADDRESS; to++) {
      const score = this.sum(own, links, 0, to) / (1 - DROPOUT);
      for (let from = Tag.OTHER; from <= Tag.ADDRESS; from++) {
        const link = from === Tag.OTHER || token === 0 ? 0 : this.sum(links, own + Feature.COUNT, from - 1, to);
        odds[9 * token + 3 * from + to] = Math.exp(score + link);
      }
    }
    forward.fill(0, next, next + 3);
    for (let pair = 0; pair < 9; pair++)
      forward[next + (pair % 3)]! += forward[3 * token + Math.floor(pair / 3)]! * odds[9 * token + pair]!;
    normalise(forward, next, next + 3);
  }

  /** Sets `shares` to how likely each pair of tags is for a token and the one before. */
  private goBack(token: number): void {
    const { odds, forward, backward, shares } = this;
    for (let pair = 0; pair < 9; pair++) shares[pair] = odds[9 * token + pair]! * backward[pair % 3]!;
    backward.fill(0);
    for (let pair = 0; pair < 9; pair++) {
      const from = Math.floor(pair / 3);
      backward[from]! += shares[pair]!;
      shares[pair]! *= forward[3 * token + from]!;
    }
    normalise(backward, 0, 3);
    normalise(shares, 0, 9);
  }

  private correct(token: number, weight: number): void {
    const { shares } = this;
    const own = token * Feature.COUNT;
    const links = own + Feature.FIRST_LINK;
    for (let to = Tag.NAME; to <= Tag.ADDRESS; to++) {
      this.step(own, links, 0, to, weight * (shares[to]! + shares[3 + to]! + shares[6 + to]!));
      for (let from = Tag.NAME; from <= Tag.ADDRESS && token > 0; from++)
        this.step(links, own + Feature.COUNT, from - 1, to, weight * shares[3 * from + to]!);
    }
  }

  /** `flip` is 1 for the neighbouring slots, which hold the links from an address. */
  private sum(start: number, end: number, flip: number, tag: Tag): number {
    const { slots, weights } = this;
    let sum = 0;
    for (let at = start; at < end; at++) if (slots[at] !== HIDDEN) sum += weights[2 * (slots[at]! ^ flip) + tag - 1]!;
    return sum;
  }

  private step(start: number, end: number, flip: number, tag: Tag, gradient: number): void {
    if (Math.abs(gradient) < 1e-3) return;
    const { slots, weights, squares } = this;
    for (let at = start; at < end; at++) {
      if (slots[at] === HIDDEN) continue;
      const index = 2 * (slots[at]! ^ flip) + tag - 1;
      squares[index]! += gradient * gradient;
      weights[index]! -= (LEARNING_RATE * gradient) / Math.sqrt(squares[index]!);
    }
  }
}

function normalise(values: Float64Array, start: number, end: number): void {
  let total = 0;
  for (let at = start; at < end; at++) total += values[at]!;
  for (let at = start; at < end; at++) values[at]! /= total;
}
