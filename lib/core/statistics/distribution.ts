import { OUTLIER_Z, QUANTILE_STEPS } from './definitions';
import type { Bucket, Distribution } from './model';
import { describeMoments, type Moments } from './moments';
import type { SortedNumbers } from './sorted-numbers';

const BUCKETS = 20;
const EXTREMES_LISTED = 5;
const OUTLIERS_LISTED = 50;

/** The one definition of each statistic of numbers. Where the values are multiples of `step`, the buckets are too. */
export async function distributionOf(
  numbers: SortedNumbers,
  moments: Moments,
  step?: number,
): Promise<Distribution<number>> {
  const { total } = numbers;
  const quantiles: number[] = [];
  for (let at = 0; at <= QUANTILE_STEPS; at++)
    quantiles.push(await interpolate((rank) => numbers.valueOfRank(rank), (at * (total - 1)) / QUANTILE_STEPS));
  const percentile = (percent: number) => quantiles[(percent * QUANTILE_STEPS) / 100]!;
  const [minimumValues, maximumValues] = [
    await numbers.lowest(EXTREMES_LISTED),
    await numbers.highest(EXTREMES_LISTED),
  ];
  const [min, max] = [minimumValues[0]!.value, maximumValues[0]!.value];
  const described = describeMoments(moments);
  const { mean, standardDeviation } = described;
  const valueDistribution = await bucketsOf(numbers, min, max, step);
  const zScore = (value: number) => (value - mean) / standardDeviation!;
  const statistics = {
    min,
    max,
    range: max - min,
    ...described,
    median: percentile(50),
    percentile5: percentile(5),
    percentile25: percentile(25),
    percentile75: percentile(75),
    percentile95: percentile(95),
    interquartileRange: percentile(75) - percentile(25),
    medianAbsoluteDeviation: await medianDistance(numbers, percentile(50)),
    zerosCount: (await numbers.countUntil((value) => value > 0)) - (await numbers.countUntil((value) => value >= 0)),
    quantiles,
    minimumValues,
    maximumValues,
    valueDistribution,
    ...(standardDeviation && Number.isFinite(standardDeviation)
      ? {
          ...(await outliersOf(numbers, zScore)),
          zScoreDistribution: valueDistribution.map(({ bucket, count }) => ({ bucket: bucket.map(zScore), count })),
        }
      : { zScoreOutliersCount: 0, zScoreOutliersSample: [] }),
  };
  const isDefined = (value: unknown) => typeof value === 'object' || Number.isFinite(value);
  return Object.fromEntries(Object.entries(statistics).filter(([, value]) => isDefined(value)));
}

async function interpolate(valueOfRank: (rank: number) => Promise<number>, rank: number): Promise<number> {
  const low = await valueOfRank(Math.floor(rank));
  return rank % 1 === 0 ? low : between(low, await valueOfRank(Math.ceil(rank)), rank % 1);
}

/** The first form rounds less, and the second cannot overflow. */
function between(low: number, high: number, share: number): number {
  return Number.isFinite(high - low) ? low + (high - low) * share : low * (1 - share) + high * share;
}

/** The median distance from `centre`. The k nearest values are neighbours, so the search is for where they start. */
function medianDistance(numbers: SortedNumbers, centre: number): Promise<number> {
  const distanceOfRank = async (rank: number) => {
    let least = Infinity;
    for (let [low, high] = [0, numbers.total - rank]; low < high; ) {
      const start = Math.floor((low + high) / 2);
      const below = centre - (await numbers.valueOfRank(start));
      const above = (await numbers.valueOfRank(start + rank)) - centre;
      least = Math.min(least, Math.max(below, above));
      if (above >= below) high = start;
      else low = start + 1;
    }
    return least;
  };
  return interpolate(distanceOfRank, (numbers.total - 1) / 2);
}

async function bucketsOf(numbers: SortedNumbers, min: number, max: number, step?: number): Promise<Bucket<number>[]> {
  if (min === max) return [{ bucket: [min, max], count: numbers.total }];
  const width = step && Math.ceil((max - min + step) / step / BUCKETS) * step;
  const length = width ? Math.min(BUCKETS, Math.floor((max - min) / width) + 1) : BUCKETS;
  const edges = Array.from({ length }, (_, at) => (width ? min + at * width : between(min, max, at / BUCKETS)));
  const below = await Promise.all(edges.map((edge) => numbers.countUntil((value) => value >= edge)));
  return edges.map((edge, at) => ({
    bucket: [edge, edges[at + 1] ?? max],
    count: (below[at + 1] ?? numbers.total) - below[at]!,
  }));
}

async function outliersOf(numbers: SortedNumbers, zScore: (value: number) => number) {
  const low = await numbers.countUntil((value) => zScore(value) >= -OUTLIER_Z);
  const high = numbers.total - (await numbers.countUntil((value) => zScore(value) > OUTLIER_Z));
  const farthest = [...(await numbers.lowest(OUTLIERS_LISTED, low)), ...(await numbers.highest(OUTLIERS_LISTED, high))];
  return {
    zScoreOutliersCount: low + high,
    zScoreOutliersSample: farthest
      .map(({ value }) => ({ value, zScore: zScore(value) }))
      .sort((a, b) => Math.abs(b.zScore) - Math.abs(a.zScore))
      .slice(0, OUTLIERS_LISTED),
  };
}
