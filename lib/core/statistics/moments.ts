/** Sums over some numbers, which merge with those over others. */
export interface Moments {
  readonly count: number;
  /** Their sum is `sum + lost`, where `lost` is what adding rounded away. */
  readonly sum: number;
  readonly lost: number;
  readonly mean: number;
  /** The sums of the first four powers of the distances from `mean`. */
  readonly powers: readonly [number, number, number, number];
  /** The lowest of the most common numbers. */
  readonly mode: number;
  readonly modeCount: number;
}

/** What `a + b` rounds away, as in Neumaier's summation. */
const roundedAway = (a: number, b: number) => (Math.abs(a) >= Math.abs(b) ? a - (a + b) + b : b - (a + b) + a);

/** `entries` are pairs of a number and its count, ascending, and at least one. */
export function momentsOf(entries: Float64Array): Moments {
  let [count, sum, lost, modeAt] = [0, 0, 0, 0];
  for (let at = 0; at < entries.length; at += 2) {
    const term = entries[at]! * entries[at + 1]!;
    count += entries[at + 1]!;
    lost += roundedAway(sum, term);
    sum += term;
    if (entries[at + 1]! > entries[modeAt + 1]!) modeAt = at;
  }
  const mean = entries[0] === entries.at(-2) ? entries[0]! : (sum + lost) / count;
  let [first, second, third, fourth] = [0, 0, 0, 0];
  for (let at = 0; at < entries.length; at += 2) {
    const distance = entries[at]! - mean;
    const squares = distance * distance * entries[at + 1]!;
    first += distance * entries[at + 1]!;
    second += squares;
    third += squares * distance;
    fourth += squares * distance * distance;
  }
  return {
    count,
    sum,
    lost,
    mean,
    powers: [first, second, third, fourth],
    mode: entries[modeAt]!,
    modeCount: entries[modeAt + 1]!,
  };
}

/** The sums of powers of the distances from another point, by the binomial theorem. */
function powersAround(
  point: number,
  { count, mean, powers: [first, second, third, fourth] }: Moments,
): Moments['powers'] {
  const shift = mean - point;
  return [
    first + shift * count,
    second + shift * (2 * first + shift * count),
    third + shift * (3 * second + shift * (3 * first + shift * count)),
    fourth + shift * (4 * third + shift * (6 * second + shift * (4 * first + shift * count))),
  ];
}

export function mergeMoments(lower?: Moments, higher?: Moments): Moments | undefined {
  if (!lower || !higher) return lower ?? higher;
  const count = lower.count + higher.count;
  const sum = lower.sum + higher.sum;
  const lost = lower.lost + higher.lost + roundedAway(lower.sum, higher.sum);
  const mean = lower.mean === higher.mean ? lower.mean : (sum + lost) / count;
  const [a, b] = [powersAround(mean, lower), powersAround(mean, higher)];
  const { mode, modeCount } = higher.modeCount > lower.modeCount ? higher : lower;
  return { count, sum, lost, mean, powers: [a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]], mode, modeCount };
}

/** Variance is the sample form; skewness and kurtosis are Spark's. */
export function describeMoments({ count, sum, lost, mean, mode, powers: [, second, third, fourth] }: Moments) {
  const variance = count > 1 ? second / (count - 1) : undefined;
  return {
    sum: sum + lost,
    mean,
    mode,
    variance,
    standardDeviation: variance && Math.sqrt(variance),
    skewness: (Math.sqrt(count) * third) / second ** 1.5,
    kurtosis: (count * fourth) / second ** 2 - 3,
  };
}
