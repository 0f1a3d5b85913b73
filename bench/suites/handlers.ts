import { Size } from 'aws-cdk-lib';
import { beginRun, endRun } from '../../test/e2e/harness/servers';
import { type MeteredLoad, meterLoad, type Use } from '../handlers-meter';
import { ASSUMED, byStep, costOf, model, PRICES, sumOf } from '../handlers-model';
import { csvInput, MB, sizeLabel } from '../inputs';
import { commentsAs } from '../inputs/formats';
import { megabytes, type Results, type Suite, seconds } from '../measure';

const GB = 1000 * MB;
const MODELLED = { '1 GB': GB, '100 GB': 100 * GB, '1 TB': 1000 * GB };
const CONCURRENCIES = [8, 200];
/** Both services bill at least a minute: Glue for two DPUs, DataBrew for its default of five nodes. */
const SMALLEST_JOBS = { glue: (2 * PRICES.glueDpuHour) / 60, databrew: (5 * PRICES.databrewNodeHour) / 60 };

/** Five passes: slices, key buckets, sorted ranges, then the rule beside the profile's counts, and the profile. */
const ACROSS_ROWS = {
  recipe: [
    { removeDuplicates: { sourceColumn: 'id' } },
    { upperCase: { sourceColumn: 'city' } },
    { sort: { expressions: [{ sourceColumn: 'city' }, { sourceColumn: 'rating' }] } },
  ],
  rules: 'Rules = [ IsUnique "id" ]',
  output: { profile: true },
};

const dollars = (value: number) => `$${value < 1 ? value.toPrecision(2) : value.toFixed(2)}`;
const duration = (value: number) => (value < 120 ? `${Math.round(value)} s` : `${Math.round(value / 60)} min`);

function stepRow(uses: readonly Use[]): string[] {
  const most = (measure: (use: Use) => number) => Math.max(...uses.map(measure));
  const { step, memoryLimitMb, diskLimitMb } = uses[0]!;
  const [memory, disk] = [most((use) => use.peakMb), most((use) => use.peakDiskMb)];
  if (memory > memoryLimitMb || disk > diskLimitMb) {
    throw new Error(`${step} used ${megabytes(memory)} of memory and ${megabytes(disk)} of disk, more than it has.`);
  }
  return [
    step,
    String(uses.length),
    seconds(most((use) => use.wallSeconds)),
    seconds(sumOf(uses, (use) => use.cpuSeconds)),
    `${Math.round(memory)} of ${memoryLimitMb} MB`,
    `${Math.round(disk)} of ${diskLimitMb} MB`,
    megabytes(sumOf(uses, (use) => use.bytesMoved) / MB),
    String(sumOf(uses, (use) => use.reads + use.otherCalls)),
  ];
}

function stepTable(title: string, uses: readonly Use[]): Results {
  const columns = [
    'Handler',
    'Runs',
    'Longest',
    'CPU in all',
    'Peak memory',
    'Peak disk',
    'To and from S3',
    'AWS calls',
  ];
  return { title, columns, rows: byStep(uses).map(stepRow) };
}

function modelTable(tiny: MeteredLoad, halved: MeteredLoad, sliced: MeteredLoad): Results {
  const rows = Object.entries(MODELLED).map(([label, bytes]) => {
    const runs = CONCURRENCIES.map((concurrency) => model(halved, sliced, bytes, concurrency));
    const perGb = runs[0]!.dollars / (bytes / GB);
    const toMatch = [PRICES.glueDpuHour, PRICES.databrewNodeHour].map((hourly) => `${Math.round(hourly / perGb)} GB`);
    return [label, ...runs.map((run) => duration(run.seconds)), dollars(runs[0]!.dollars), dollars(perGb), ...toMatch];
  });
  const times = CONCURRENCIES.map((concurrency) => `Time, ${concurrency} at once`);
  return {
    title: 'A model of time and cost on AWS',
    columns: ['Input', ...times, 'Cost', 'Per GB', 'Glue, to match: per DPU-hour', 'DataBrew: per node-hour'],
    rows,
    remarks: [
      `A 10 KB upload costs ${dollars(costOf(tiny))}. The smallest Glue job costs ${dollars(SMALLEST_JOBS.glue)}, and DataBrew's at its default size ${dollars(SMALLEST_JOBS.databrew)}.`,
      `A function is taken to need its measured CPU time on at most one core, then S3 at ${ASSUMED.s3BytesPerSecond / MB} MB/s, then ${ASSUMED.callSeconds * 1000} ms a call.`,
    ],
  };
}

export const suite: Suite = async ({ large }) => {
  const size = large ? 2 * GB : GB;
  await beginRun();
  try {
    const tiny = await meterLoad(csvInput('comments', 10_000));
    const halved = await meterLoad(csvInput('comments', 100_000), { sliceSize: Size.kibibytes(64) });
    const sliced = await meterLoad(csvInput('comments', size));
    const whole = await meterLoad(await commentsAs('csv.gz', size));
    const inPasses = await meterLoad(csvInput('comments', size), { maxUnsplitSize: Size.mebibytes(768) }, ACROSS_ROWS);
    return [
      stepTable(`${sizeLabel(size)} of comments through the bundled handlers`, sliced.uses),
      {
        ...stepTable(
          'The same, deduplicated, sorted, checked for uniqueness and profiled',
          inPasses.uses.filter(({ step }) => step.startsWith('wash')),
        ),
        remarks: [`The model puts this load at ${dollars(costOf(inPasses) / (size / GB))} per GB.`],
      },
      stepTable(
        'The same as one gzip stream, which cannot be cut',
        whole.uses.filter(({ isTask }) => isTask),
      ),
      modelTable(tiny, halved, sliced),
    ];
  } finally {
    endRun();
  }
};
