import { Annotations, Duration, Size } from 'aws-cdk-lib';
import type { IDatabase } from 'aws-cdk-lib/aws-glue';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import type { Construct } from 'constructs';
import { UserError } from '../../core/errors';
import { spreadOf } from '../../core/run/spread';
import { type Pipeline, parsePipeline } from '../../core/spec/pipeline';
import type { Deployment } from '../../lake/deployment';
import type { DataLake } from '../data-lake';
import type { WashPipelineProps } from '../wash-pipeline-props';
import { DEFAULT_DISK } from './functions';
import { nameOfDatabase, nameOfTable, sqlName } from './names';
import { type Origin, originOf } from './origin';
import { CLEAN_PREFIX, Place, RESULTS_PREFIX, WORK_PREFIX } from './places';
import { validatePipeline } from './validate-pipeline';

const DEFAULT_SLICE = Size.mebibytes(256);
/** A function holds the input, an unpacked or spilled copy of it, and the output. */
const DISK_PER_INPUT_BYTE = 5;

/** A pipeline's props, checked and with the defaults worked out. */
export interface Settings {
  readonly pipeline: Pipeline;
  readonly database: IDatabase;
  readonly databaseName: string;
  readonly tableName: string;
  readonly origin: Origin;
  readonly mode: Deployment['mode'];
  readonly data: Place;
  readonly home: Place;
}

/** The paths of the pipelines on each lake, by table. */
const writers = new WeakMap<DataLake, Map<string, string>>();

export function resolveSettings(scope: Construct, props: WashPipelineProps): Settings {
  const written = props.pipeline?._checked ?? parsePipeline({});
  validatePipeline(scope, props, written);
  const { lake, database = lake.database } = props;
  const { id, path } = scope.node;
  const origin = originOf(props, written);
  const databaseName = nameOfDatabase(database);
  const tableName = nameOfTable(written.output.table ?? sqlName(origin.name ?? id), databaseName, path);
  const table = `${databaseName}/${tableName}/`;

  const taken = writers.get(lake) ?? new Map<string, string>();
  if (taken.has(table)) {
    throw new UserError(
      `${path}: ${taken.get(table)} already writes the table "${tableName}". Set another output.table.`,
    );
  }
  writers.set(lake, taken.set(table, path));

  if (origin.url.toLowerCase() === `glue://${databaseName}/${tableName}`.toLowerCase()) {
    throw new UserError(`${path}: sourceTable is the table that the pipeline writes. Set another output.table.`);
  }

  const data = new Place(lake.cleanBucket, CLEAN_PREFIX + table);
  const home = new Place(lake.workBucket, WORK_PREFIX + table);
  const outputs = [
    new Place(lake.cleanBucket, CLEAN_PREFIX),
    new Place(lake.workBucket, WORK_PREFIX),
    new Place(lake.resultsBucket, RESULTS_PREFIX),
  ];
  const looped = !props.sourceTable && outputs.find((output) => origin.files?.overlaps(output));
  if (looped) {
    throw new UserError(
      `${path}: the lake writes below "${looped.prefix}" in the watched bucket, so its output would start runs without end. Watch a prefix apart from that one, or use another bucket.`,
    );
  }
  const pipeline = { ...written, datasets: undefined, output: { ...written.output, table: tableName } };
  const mode = props.mode ?? written.output.mode ?? origin.defaultMode;
  noteSpread(scope, written, mode);
  return { pipeline, database, databaseName, tableName, origin, mode, data, home };
}

function noteSpread(scope: Construct, pipeline: Pipeline, mode: Deployment['mode']): void {
  const spread = spreadOf(pipeline);
  if (spread.kind === 'slices' || mode === 'replace') return;
  Annotations.of(scope).addWarningV2(
    'lakewash:withinOneLoad',
    `${spread.reason} looks across rows, and sees one uploaded object at a time. To apply it to the whole table, use LoadMode.REPLACE.`,
  );
}

export function deploymentOf(
  props: WashPipelineProps,
  settings: Settings,
  assets: Pick<Deployment, 'pipeline' | 'datasets'>,
): Deployment {
  const disk = props.ephemeralStorageSize ?? DEFAULT_DISK;
  const unsplitBytes = props.maxUnsplitSize?.toBytes() ?? Math.floor(disk.toBytes() / DISK_PER_INPUT_BYTE);
  const { lake, sourceDatabase, targetDatabase: target } = props;
  const idOf = (secret: ISecret) => secret.secretFullArn ?? secret.secretName;
  return {
    database: settings.databaseName,
    table: settings.tableName,
    data: settings.data.url,
    home: settings.home.url,
    source: settings.origin.url,
    sourceSecret: sourceDatabase && idOf(sourceDatabase.secret),
    target: target && { url: target.url, secret: idOf(target.secret) },
    ...assets,
    keySecret: idOf(lake.maskingKey),
    mode: settings.mode,
    sliceBytes: props.sliceSize?.toBytes() ?? Math.min(DEFAULT_SLICE.toBytes(), unsplitBytes),
    wholeBytes: unsplitBytes,
    keepReplacedSeconds: (props.replacedFileRetention ?? Duration.hours(1)).toSeconds(),
  };
}
