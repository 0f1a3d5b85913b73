import { type Size, Token } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import type { Pipeline } from '../../core/spec/pipeline';
import { LoadMode, OnDelete, type WashPipelineProps } from '../wash-pipeline-props';
import { type Finding, notOneOf, outside, refuse, unlike } from './findings';
import { DEFAULT_DISK, DEFAULT_MEMORY } from './functions';

const mebibytes = (size: Size | undefined) =>
  size && (size.isUnresolved() ? size.toMebibytes() : size.toBytes() / 2 ** 20);

export function validatePipeline(scope: Construct, props: WashPipelineProps, pipeline: Pipeline): void {
  const { prefix, vpc } = props;
  const disk = mebibytes(props.ephemeralStorageSize ?? DEFAULT_DISK)!;
  const memory = mebibytes(props.memorySize ?? DEFAULT_MEMORY)!;
  const overHalf = (name: string, size: Size | undefined, whole: number, of: string) =>
    size &&
    !Token.isUnresolved(whole) &&
    !size.isUnresolved() &&
    (size.toBytes() < 1 || mebibytes(size)! > whole / 2) &&
    `${name} must be above zero and at most half of ${of} (${whole} MiB), but is ${mebibytes(size)} MiB.`;
  refuse(scope, [
    !props.lake && 'lake is required.',
    Token.isUnresolved(prefix) && 'prefix must be known at synth.',
    unlike('prefix', prefix, /^(?!\/|s3:)[^*?$]*$/, 'is a folder such as orders/, with no leading /, and no *, ? or $'),
    notOneOf('mode', props.mode, LoadMode),
    notOneOf('onDelete', props.onDelete, OnDelete),
    props.onDelete === OnDelete.REMOVE &&
      !(props.runOnUpload ?? !props.schedule) &&
      "onDelete needs the bucket's events. Set runOnUpload: true.",
    outside('memorySize', memory, 1024, 10_240, ' MiB'),
    outside('ephemeralStorageSize', disk, 512, 10_240, ' MiB'),
    outside('maxConcurrency', props.maxConcurrency, 1, 10_000),
    overHalf('sliceSize', props.sliceSize, disk, 'ephemeralStorageSize'),
    overHalf('sliceSize', props.sliceSize, memory, 'memorySize'),
    overHalf('maxUnsplitSize', props.maxUnsplitSize, disk, 'ephemeralStorageSize'),
    notOneOf('architecture', props.architecture?.name, ['x86_64', 'arm64']),
    !vpc && (props.vpcSubnets || props.securityGroups) && 'vpcSubnets and securityGroups need vpc.',
    props.logGroup && props.logRetention !== undefined && 'Give logGroup or logRetention, not both.',
    ...tableSourceFaults(props, pipeline),
    ...databaseFaults('sourceDatabase', props, pipeline.source.query === undefined),
    ...databaseFaults('targetDatabase', props, true),
  ]);
}

/** `host:port/database/table`, without the user and the parameters. */
const tablePath = (url: string) => url.replace(/^\w+:\/\/([^/]*@)?|\/?(\?.*)?$/g, '').toLowerCase();

function tableSourceFaults(props: WashPipelineProps, { source, output }: Pipeline): Finding[] {
  const { sourceDatabase, sourceTable } = props;
  const mode = props.mode ?? output.mode;
  return [
    sourceDatabase && sourceTable && 'Give sourceDatabase or sourceTable, not both.',
    (sourceDatabase || sourceTable) &&
      (props.runOnUpload || props.onDelete === OnDelete.REMOVE) &&
      'A table has no uploads, so runOnUpload and onDelete do not apply. Use schedule.',
    sourceDatabase && (props.prefix || props.sourceBucket) && 'sourceDatabase takes no prefix or sourceBucket.',
    sourceTable && !props.sourceBucket && "sourceTable needs sourceBucket, to be allowed to read the table's files.",
    source.bookmark &&
      (!sourceDatabase || mode === 'replace') &&
      'source.bookmark needs sourceDatabase and append mode.',
    sourceDatabase && mode === 'append' && !source.bookmark && 'Appending from a database needs source.bookmark.',
    sourceDatabase &&
      props.targetDatabase &&
      tablePath(sourceDatabase.url) === tablePath(props.targetDatabase.url) &&
      'targetDatabase is the table that is read. Write to another.',
    props.targetDatabase && output.data === false && 'targetDatabase gets no rows under output.data: false.',
  ];
}

function databaseFaults(
  name: 'sourceDatabase' | 'targetDatabase',
  props: WashPipelineProps,
  needsTable: boolean,
): Finding[] {
  const table = props[name];
  if (!table) return [];
  // The URL is never quoted, as it may hold a password.
  const { url } = table;
  return [
    !/^(mysql|mariadb|postgres|postgresql):\/\//.test(url) && `${name}.url must start with mysql:// or postgres://.`,
    /^\w+:\/\/[^@]*:[^@]*@|[?&]password=/.test(url) &&
      `${name}.url holds a password, which would show in the template. Put it in the secret.`,
    needsTable &&
      !Token.isUnresolved(url.split('/').at(-1)) &&
      tablePath(url).split('/').length < 3 &&
      `${name}.url must end in /database/table.`,
    table.server && !props.vpc && `${name}.server needs vpc.`,
  ];
}
