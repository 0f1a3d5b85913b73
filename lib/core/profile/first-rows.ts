import type { Engine } from '../engine/engine';
import { measure } from '../statistics/measure';
import { isNested } from '../table/data-type';
import type { Column } from '../table/relation';
import { type Sample, sampled } from '../table/sample';
import { unlikeFirstRows } from './insights/dataset';
import type { ColumnFacts } from './insights/facts';
import type { Insight } from './model';
import type { Discretion } from './privacy';

/** What DataBrew reads by default: 20,000 rows for a profile and 500 for a project. */
export const FIRST_ROWS = 20_000;
const USUAL_SAMPLES = [FIRST_ROWS, 500];
const COLUMNS_COMPARED = 50;

interface Profiled {
  /** SQL for every row, whatever was sampled. Without a sample, the `FIRST_ROWS` will do. */
  readonly sql: string;
  readonly totalRows: number;
  readonly sample?: Sample;
  /** The columns to compare. */
  readonly compared: readonly ColumnFacts[];
}

/** The first columns that have values to show. */
export function comparedPlaces(columns: readonly Column[]): number[] {
  const hasValues = ({ personal, type }: Column) => !personal && !isNested(type) && type.kind !== 'binary';
  return [...columns.keys()].filter((place) => hasValues(columns[place]!)).slice(0, COLUMNS_COMPARED);
}

/** Whether the rows at the top misrepresent the rest: those that were sampled, or else those that others would take. */
export async function inspectFirstRows(
  engine: Engine,
  discretion: Discretion,
  { sql, totalRows, sample, compared }: Profiled,
): Promise<Insight | undefined> {
  const open = compared.filter(({ column }) => !column.personal);
  if (open.length === 0) return undefined;
  const columns = open.map(({ column }) => column);
  const profiled = open.map(({ profile }) => profile);
  const profileOf = async (rows: Sample) => {
    const measured = await measure(engine, sampled({ sql, columns }, rows));
    return measured.columns.map((statistics, at) => discretion.disclosed(columns[at]!, statistics));
  };

  if (sample && sample.rows < totalRows) {
    if (sample.kind !== 'first') return undefined;
    const whole = await profileOf({ kind: 'random', rows: FIRST_ROWS });
    return unlikeFirstRows(sample.rows, profiled, whole, totalRows);
  }
  for (const rows of USUAL_SAMPLES.filter((size) => size < totalRows)) {
    const insight = unlikeFirstRows(rows, await profileOf({ kind: 'first', rows }), profiled, totalRows);
    if (insight) return insight;
  }
  return undefined;
}
