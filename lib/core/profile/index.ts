import type { Dataset } from '../dataset';
import { MIXED_SPELLINGS, Seen } from '../read/types/evidence';
import type { Session } from '../session';
import type { Pipeline } from '../spec/pipeline';
import { countDuplicateRows, hasKey } from '../statistics/duplicate-rows';
import { PageFile } from '../statistics/sorted-numbers';
import { isTemporal } from '../table/data-type';
import type { Relation } from '../table/relation';
import { type Sample, sampled } from '../table/sample';
import type { Repairs } from './insights/facts';
import type { Profile } from './model';
import { Discretion } from './privacy';
import { Profiler } from './profiler';

export interface ProfileOptions {
  /** Default: every row. */
  readonly sample?: Sample;
  /** The relation's rows, which saves counting them for a sample. */
  readonly totalRows?: number;
  /** By column name. */
  readonly repairs?: ReadonlyMap<string, Repairs>;
}

/** Profiles a relation of true values, and gives a result that holds no personal one. */
export async function profileRelation(
  session: Session,
  relation: Relation,
  { privacy }: Pipeline,
  { sample, repairs, ...options }: ProfileOptions = {},
): Promise<Profile> {
  const { engine } = session;
  const profiler = new Profiler(session, privacy);
  const whole = Discretion.measurable(relation);
  const sampleTable = sample && (await engine.materialize(sampled(whole, sample).sql));
  const profiled = sampleTable ? { ...whole, sql: `FROM ${sampleTable}` } : whole;

  const { table, facts: slice } = await profiler.count(relation, profiled);
  const file = new PageFile(engine.scratch.file());
  const tallied = await profiler.tally([slice], table, file);
  const described = await profiler.describe([slice], tallied, table, file.read);
  await engine.run(`DROP TABLE ${table}`);
  file.remove();

  const duplicateRowsCount = hasKey(described.map(({ profile }) => profile))
    ? 0
    : await countDuplicateRows(engine, profiled);
  if (sampleTable) await engine.run(`DROP TABLE ${sampleTable}`);
  const totalRows = sample
    ? (options.totalRows ?? (await engine.count(`SELECT count(*) FROM (${whole.sql})`)))
    : slice.rows;
  const columns = described.map((facts) => ({ ...facts, ...(slice.rows === totalRows && repairs?.get(facts.name)) }));
  return profiler.conclude([slice], columns, { sql: whole.sql, totalRows, sample, duplicateRowsCount });
}

/** Profiles an input as it was read, with insights into what reading repaired. */
export function profileDataset(
  session: Session,
  dataset: Dataset,
  pipeline: Pipeline,
  sample?: Sample,
): Promise<Profile> {
  const types = new Map(dataset.columns.map(({ name, type }) => [name, type]));
  const repairs = new Map(
    dataset.slice.survey.columns.flatMap(({ name, evidence }): [string, Repairs][] => {
      const type = types.get(name);
      if (!type || type.kind === 'string') return [];
      const mixedDateSpellings =
        isTemporal(type) && evidence.spelling === MIXED_SPELLINGS && Boolean(evidence.seen & Seen.notIso);
      return [[name, { markers: evidence.markers, mixedDateSpellings }]];
    }),
  );
  return profileRelation(session, dataset.relation, pipeline, { sample, totalRows: dataset.rows, repairs });
}
