import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { profile } from '../../lib/api';
import { literal } from '../../lib/core/engine/sql';
import { withSession } from '../../lib/core/session';
import { grouped } from '../../lib/core/wording';
import { csvInput, MB } from '../inputs';
import { ordersRecipe } from '../inputs/settings';
import { FIVE_TYPES, megabytes, OUT, type Suite, seconds, type Timing, timeCli } from '../measure';
import { type SparkTiming, timeSpark } from '../spark/spark';

const OURS = join(OUT, 'lakewash');
const THEIRS = join(OUT, 'spark');

/** Fails unless both sides wrote the same rows in the same order. Spark's files are in order only after a sort. */
async function compareRows(sparkOrder = ''): Promise<string> {
  const ours = `read_parquet(${literal(join(OURS, 'data/*.parquet'))})`;
  const theirs = `(FROM read_parquet(${literal(join(THEIRS, '*.parquet'))}) ${sparkOrder})`;
  const rows = (source: string) =>
    `(SELECT hash(*COLUMNS(*)) AS digest FROM (SELECT COLUMNS(*)::VARCHAR FROM ${source}))`;
  const [[total, different]] = (await withSession({}, ({ engine }) =>
    engine.tuples(
      `SELECT count(*), count_if(a.digest IS DISTINCT FROM b.digest) FROM ${rows(ours)} a POSITIONAL JOIN ${rows(theirs)} b`,
    ),
  )) as [[string, string]];
  if (different !== '0') throw new Error(`${different} of ${total} rows differ from Spark's.`);
  return `${grouped(Number(total))} rows equal`;
}

/** Fails unless every statistic that both sides computed agrees. */
async function compareStatistics(input: string, sparkFile: string): Promise<string> {
  const theirs = JSON.parse(readFileSync(sparkFile, 'utf8')) as Record<string, string | number>;
  const pairs = (await profile(input)).columns.flatMap(
    ({ name, distinctValuesCount, min, max, mean, standardDeviation }) =>
      Object.entries({ distinct: distinctValuesCount, min, max, mean, deviation: standardDeviation })
        .map(([statistic, ours]) => ({
          what: `${name}.${statistic}`,
          ours: Number(ours),
          spark: Number(theirs[`${name}.${statistic}`]),
        }))
        .filter(({ ours, spark }) => !Number.isNaN(ours + spark)),
  );
  const different = pairs.find(({ ours, spark }) => Math.abs(ours - spark) > 1e-9 * Math.max(1, Math.abs(spark)));
  if (different) throw new Error(`${different.what} is ${different.ours}, and ${different.spark} in Spark.`);
  return `${pairs.length} statistics agree`;
}

function line(job: string, ours: Timing, spark: SparkTiming, compared: string): string[] {
  const against = (theirs: number) => `${seconds(theirs)} (${(theirs / ours.wallSeconds).toFixed(1)}x)`;
  return [
    job,
    seconds(ours.wallSeconds),
    megabytes(ours.peakMb),
    against(spark.warmSeconds),
    against(spark.wholeSeconds),
    compared,
  ];
}

export const suite: Suite = async ({ runs }) => {
  const comments = csvInput('comments', 200 * MB);
  const sparkMask = timeSpark('mask', comments, THEIRS, runs);
  const five = timeCli(['run', comments, '--out', OURS, ...FIVE_TYPES], runs);
  const rows = [line('Mask five pattern types', five, sparkMask, await compareRows('ORDER BY id'))];
  const all = timeCli(['run', comments, '--out', OURS], runs);
  rows.push(line('Mask with every default detector', all, sparkMask, 'Spark finds five types only'));

  const orders = csvInput('orders', 200 * MB);
  const sparkRecipe = timeSpark('recipe', orders, THEIRS, runs);
  const edited = timeCli(['run', orders, '--out', OURS, '--no-mask', '--recipe', ordersRecipe()], runs);
  rows.push(line('Filter, edit, sort', edited, sparkRecipe, await compareRows()));

  const statistics = join(OUT, 'statistics.json');
  const sparkProfile = timeSpark('profile', orders, statistics, runs);
  const profiled = timeCli(['profile', orders, '--json'], runs);
  rows.push(
    line('Full profile (Spark: basic statistics)', profiled, sparkProfile, await compareStatistics(orders, statistics)),
  );
  return [
    {
      title: 'Beside Spark, 200 MB of CSV',
      columns: ['Job', 'lakewash', 'Peak memory', 'Spark, warmed up', 'Spark, whole job', 'Outputs'],
      rows,
    },
  ];
};
