import type { Engine } from '../../engine/engine';
import { identifier, literal } from '../../engine/sql';
import { type DataType, parseEngineType, sqlType } from '../../table/data-type';
import { FINER_THAN_MICROSECONDS } from '../types/dates';

const NANOSECOND_TYPES = /\bTIMESTAMP(TZ)?_NS(?=$|[,)[])/g;

/** A column with time stamps in nanoseconds, at any depth. */
export interface NanosecondColumn {
  readonly engineType: string;
  /** `timestamp` would cut some of them. */
  readonly isFiner: boolean;
  /** Some are before 1677 or after 2262, which INT96 can hold and nanoseconds cannot. */
  readonly overflows: boolean;
}

/** By name. It reads the values of those columns only. */
export async function nanosecondColumns(engine: Engine, from: string): Promise<Map<string, NanosecondColumn>> {
  const described = await engine.tuples<[string, string]>(`DESCRIBE FROM ${from}`);
  const columns = described.filter(([, type]) => type.search(NANOSECOND_TYPES) >= 0);
  if (columns.length === 0) return new Map();
  const tests = columns.map(([name, type]) => {
    const value = `part.${identifier(name)}`;
    const [isFiner, overflows] =
      type === 'TIMESTAMP_NS'
        ? [`CASE WHEN isfinite(${value}) THEN epoch_ns(${value}) % 1000 <> 0 END`, `isinf(${value})`]
        : [FINER_THAN_MICROSECONDS.source, 'infinity'].map(
            (pattern) => `regexp_matches(CAST(${value} AS VARCHAR), ${literal(pattern)})`,
          );
    return `{isFiner: count_if(${isFiner}) > 0, overflows: count_if(${overflows}) > 0}`;
  });
  const found = (await engine.tuples<NanosecondColumn[]>(`SELECT ${tests} FROM (FROM ${from}) AS part`))[0]!;
  return new Map(columns.map(([name, engineType], at) => [name, { ...found[at]!, engineType }]));
}

/** Its times become text if `timestamp` would cut any of them. */
export function fromNanoseconds(
  value: string,
  { engineType, isFiner }: NanosecondColumn,
): { sql: string; type: DataType } {
  const withTimesAs = (type: string) => engineType.replace(NANOSECOND_TYPES, type);
  const type = parseEngineType(withTimesAs(isFiner ? 'VARCHAR' : 'TIMESTAMP'));
  // The engine has no direct cast for those with a zone.
  const castable = engineType.includes('TIMESTAMPTZ_NS') ? `CAST(${value} AS ${withTimesAs('VARCHAR')})` : value;
  return { sql: `CAST(${castable} AS ${sqlType(type)})`, type };
}
