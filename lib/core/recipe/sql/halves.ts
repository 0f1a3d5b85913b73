import { isInteger } from '../../table/data-type';
import { BIGINT, DOUBLE, doubleOf, typed } from '../../values/sql';
import { AGGREGATES, type Aggregate, type AggregateName } from './statistics';

/**
 * An aggregate as two: `early` of each part's rows, and `late` of those results. An early result is given the type of
 * the final one, so that its privacy marks are the same, though the engine may hold more in it.
 */
export interface Halves {
  readonly early: Aggregate;
  readonly late: Aggregate;
  /** The early results must come in row order. */
  readonly needsOrder?: boolean;
}

const twice = (name: AggregateName, needsOrder?: boolean): Halves => ({
  early: AGGREGATES[name],
  late: AGGREGATES[name],
  needsOrder,
});

export const HALVES: Partial<Record<AggregateName, Halves>> = {
  MIN: twice('MIN'),
  MAX: twice('MAX'),
  FIRST: twice('FIRST', true),
  LAST: twice('LAST', true),
  COUNT: {
    early: AGGREGATES.COUNT,
    late: { isCount: true, summary: ({ sql }, after) => typed(`coalesce(sum(${sql}) ${after}, 0)`, BIGINT) },
  },
  SUM: {
    early: {
      isNumeric: true,
      summary: (value, after) =>
        isInteger(value.type)
          ? { sql: `CAST(sum(${value.sql}) AS DECIMAL(38, 0))`, type: BIGINT }
          : AGGREGATES.SUM.summary(value, after),
    },
    late: AGGREGATES.SUM,
  },
  MEAN: {
    early: {
      isNumeric: true,
      summary: (value) => ({ sql: `[fsum(${doubleOf(value)}), count(${value.sql})]`, type: DOUBLE }),
    },
    late: {
      summary: ({ sql }, after) => ({
        sql: `fsum(${sql}[1]) ${after} / nullif(sum(${sql}[2]) ${after}, 0)`,
        type: DOUBLE,
      }),
    },
  },
};
