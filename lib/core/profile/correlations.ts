import { identifier } from '../engine/sql';
import { isNumeric } from '../table/data-type';
import type { Column } from '../table/relation';

const COLUMNS_CORRELATED = 10;
/** Past this, sums of squares overflow. */
const LARGEST = 1e100;

/** The running state of the engine's `corr`, which merges with another as in Chan's update. */
export interface CoMoments {
  readonly cov_pop: {
    readonly count: number;
    readonly meanx: number;
    readonly meany: number;
    readonly co_moment: number;
  };
  readonly dev_pop_x: { readonly dsquared: number };
  readonly dev_pop_y: { readonly dsquared: number };
}

/** The places of each two of the first number columns. */
function pairsOf(columns: readonly Column[]): [number, number][] {
  const places = [...columns.keys()].filter((place) => isNumeric(columns[place]!.type)).slice(0, COLUMNS_CORRELATED);
  return places.flatMap((a, at) => places.slice(at + 1).map((b): [number, number] => [a, b]));
}

/** SQL for each pair's `CoMoments`, over the rows where both have a value. */
export function coMomentAggregates(columns: readonly Column[]): string[] {
  const finite = ({ name, type }: Column) =>
    type.kind === 'double' || type.kind === 'float'
      ? `CASE WHEN abs(${identifier(name)}::DOUBLE) < ${LARGEST} THEN ${identifier(name)} END`
      : identifier(name);
  return pairsOf(columns).map((pair) => `to_json(corr(${pair.map((place) => finite(columns[place]!))}) EXPORT_STATE)`);
}

function pearson(slices: readonly CoMoments[]): number {
  let [count, meanX, meanY, xy, xx, yy] = [0, 0, 0, 0, 0, 0];
  for (const { cov_pop: both, dev_pop_x, dev_pop_y } of slices) {
    if (both.count === 0) continue;
    const [shiftX, shiftY] = [both.meanx - meanX, both.meany - meanY];
    const share = both.count / (count + both.count);
    xy += both.co_moment + shiftX * shiftY * count * share;
    xx += dev_pop_x.dsquared + shiftX * shiftX * count * share;
    yy += dev_pop_y.dsquared + shiftY * shiftY * count * share;
    meanX += shiftX * share;
    meanY += shiftY * share;
    count += both.count;
  }
  // Numbers that differ only in a double's last digits can round it out of range.
  return xx > 0 && yy > 0 ? Math.max(-1, Math.min(1, xy / Math.sqrt(xx) / Math.sqrt(yy))) : NaN;
}

/** Each column's Pearson's r with the others that are not personal, given what the aggregates came to in each slice. */
export function correlationsOf(
  columns: readonly Column[],
  slices: readonly (readonly CoMoments[])[],
): (Record<string, number> | undefined)[] {
  const found = pairsOf(columns)
    .map((pair, at) => ({ pair, r: pearson(slices.flatMap((slice) => slice[at] ?? [])) }))
    .filter(({ pair, r }) => Number.isFinite(r) && !pair.some((place) => columns[place]!.personal));
  return columns.map(({ name }, place) => {
    const entries = found
      .filter(({ pair }) => pair.includes(place))
      // Threads add in no fixed order, which shows in the last digits.
      .map(({ pair, r }) => [columns[pair[1 - pair.indexOf(place)]!]!.name, Number(r.toFixed(10))]);
    return entries.length > 0 ? Object.fromEntries([[name, 1], ...entries]) : undefined;
  });
}
