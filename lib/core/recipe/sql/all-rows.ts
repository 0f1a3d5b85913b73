import type { Frame } from '../run/frame';

const ORDER_STATISTIC = /median\(x\)|mad\(x\)|quantile_cont\(x, ([^)]+)\)/g;

/** The one row of texts that `query` makes from the `cells` of every row. Parts send each different row once, with its count. */
export async function overAllRows(
  frame: Frame,
  cells: string,
  query: (all: string) => string,
): Promise<(string | null)[]> {
  const repeated = (counts: string) =>
    `(SELECT counts.* FROM ${counts} AS counts JOIN (SELECT range AS copy FROM range((SELECT max(copies) FROM ${counts}))) ON copy < copies)`;
  const [row] = await (frame.around.share
    ? frame.ask<(string | null)[]>(`SELECT *, count(*) AS copies FROM (${cells}) GROUP BY ALL`, (counts) =>
        query(repeated(counts)),
      )
    : frame.ask<(string | null)[]>(cells, query));
  return row!;
}

/**
 * A query of aggregates of the numbers `x`, as texts. The engine's own medians and quantiles hold every number in
 * memory, so for a load in parts they are read from the running count of the different numbers.
 */
export function aggregated(frame: Frame, formulas: readonly string[], rows: string): string {
  const select = (formula: string) => `CAST(${formula} AS VARCHAR)`;
  if (!frame.around.share) return `SELECT ${formulas.map(select)} FROM ${rows}`;
  const byRank = (formula: string) =>
    formula.replace(ORDER_STATISTIC, (call, share = '0.5') =>
      quantile(call.startsWith('mad') ? 'deviations' : 'numbers', share),
    );
  const deviation = `abs(x - ${quantile('numbers', '0.5')})`;
  return `WITH numbers AS (${ranked(`SELECT x, 1 AS n FROM ${rows} WHERE x IS NOT NULL`)}),
    deviations AS (${ranked(`SELECT ${deviation} AS x, n FROM numbers`)})
    SELECT ${formulas.map(byRank).map(select)} FROM ${rows} GROUP BY ()`;
}

const ranked = (counted: string) =>
  `SELECT *, sum(n) OVER (ORDER BY x) AS reached, sum(n) OVER () - 1 AS top FROM (SELECT x, sum(n) AS n FROM (${counted}) GROUP BY x)`;

function quantile(ranks: string, share: string): string {
  const rank = `top * CAST(${share} AS DOUBLE)`;
  const ends = `SELECT min(x) FILTER (reached > floor(${rank})) AS low, min(x) FILTER (reached > ceil(${rank})) AS high,
    min(${rank} - floor(${rank})) AS part FROM ${ranks}`;
  return `(SELECT CASE WHEN part = 0 THEN low ELSE low * (1 - part) + high * part END FROM (${ends}))`;
}
