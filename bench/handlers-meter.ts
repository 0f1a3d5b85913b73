import { createReadStream, statSync } from 'node:fs';
import { basename } from 'node:path';
import { globSync } from 'tinyglobby';
import type { WashPipelineProps } from '../lib';
import type { AwsCall, Layer, Reply } from '../test/e2e/harness/calls';
import { Cloud, s3Location } from '../test/e2e/harness/cloud';
import { DeployedPipeline } from '../test/e2e/harness/deployed-pipeline';

/** What one invocation of a handler used. */
export interface Use {
  readonly step: string;
  /** It is one item of a map. */
  readonly isTask: boolean;
  readonly memoryLimitMb: number;
  readonly diskLimitMb: number;
  wallSeconds: number;
  cpuSeconds: number;
  peakMb: number;
  peakDiskMb: number;
  /** To and from S3. */
  bytesMoved: number;
  /** Calls that S3 bills as a GET. */
  reads: number;
  otherCalls: number;
}

export interface MeteredLoad {
  readonly bytes: number;
  readonly sliceBytes: number;
  readonly uses: readonly Use[];
  /** State transitions, not counting those inside maps. */
  readonly transitions: number;
}

const DISK_POLL_MS = 100;

/** Loads a file through the deployed pipeline, one invocation at a time so that each has the machine to itself. */
export async function meterLoad(
  path: string,
  props: Partial<WashPipelineProps> = {},
  pipelineFile = {},
): Promise<MeteredLoad> {
  const cloud = await Cloud.open();
  try {
    const pipeline = await DeployedPipeline.deploy(cloud, pipelineFile, props);
    const event = await pipeline.upload(basename(path), '');
    const uses = meterInvocations(cloud, serveFromDisk(pipeline.settings.source + basename(path), path));
    await pipeline.process(event);
    const entered = cloud.executions[0]!.history.filter(({ type }) => type?.endsWith('StateEntered'));
    return { bytes: statSync(path).size, sliceBytes: pipeline.settings.sliceBytes, uses, transitions: entered.length };
  } finally {
    cloud.sandboxes.killAll();
    await cloud.close();
  }
}

function meterInvocations(cloud: Cloud, source: Layer): Use[] {
  const uses: Use[] = [];
  cloud.onCall = async (call, next) => {
    const reply = await source(call, next);
    if (call.caller.includes('@')) count(uses.at(-1)!, call, reply);
    return reply;
  };
  let turn: Promise<unknown> = Promise.resolve();
  cloud.onInvoke = ({ step, event, sandbox }) => {
    const outcome = turn.then(async () => {
      const { MemorySize, EphemeralStorage } = sandbox.lambda.properties;
      const limits = { memoryLimitMb: MemorySize, diskLimitMb: EphemeralStorage?.Size ?? 512 };
      const label = step === 'wash' && event.pass ? `wash, pass ${event.pass + 1}` : step;
      const use: Use = { step: label, isTask: 'task' in event, ...limits, ...NOTHING_USED };
      uses.push(use);
      const watch = setInterval(() => {
        use.peakDiskMb = Math.max(use.peakDiskMb, mebibytesIn(sandbox.temp));
      }, DISK_POLL_MS);
      const started = performance.now();
      const result = await sandbox.run(event);
      clearInterval(watch);
      Object.assign(use, result.usage, { wallSeconds: (performance.now() - started) / 1000 });
      return result;
    });
    turn = outcome;
    return outcome;
  };
  return uses;
}

const NOTHING_USED = {
  wallSeconds: 0,
  cpuSeconds: 0,
  peakMb: 0,
  peakDiskMb: 0,
  bytesMoved: 0,
  reads: 0,
  otherCalls: 0,
};

function count(use: Use, call: AwsCall, reply: Reply): void {
  use[/^(Get|Head)Object$/.test(call.operation) ? 'reads' : 'otherCalls']++;
  use.bytesMoved += call.operation === 'GetObject' ? Number(reply.headers['content-length'] ?? 0) : call.body.length;
}

function mebibytesIn(folder: string): number {
  const files = globSync('**', { cwd: folder, dot: true, absolute: true });
  return files.reduce((sum, file) => sum + (statSync(file, { throwIfNoEntry: false })?.size ?? 0), 0) / 2 ** 20;
}

/** moto reads a whole object for every range of it, so it holds an empty one and the content comes from the file. */
function serveFromDisk(url: string, path: string): Layer {
  const { Bucket, Key } = s3Location(url);
  const { size } = statSync(path);
  return async (call, next) => {
    if (call.input.Bucket !== Bucket || call.input.Key !== Key) return next(call);
    if (call.operation === 'HeadObject') {
      const reply = await next(call);
      return { ...reply, headers: { ...reply.headers, 'content-length': String(size) } };
    }
    const [start = 0, last = size - 1] = call.headers.range?.match(/\d+/g)?.map(Number) ?? [];
    const end = Math.min(last, size - 1);
    const headers = { 'content-length': String(end - start + 1), 'content-range': `bytes ${start}-${end}/${size}` };
    return { status: 206, headers, body: createReadStream(path, { start, end, highWaterMark: 2 ** 20 }) };
  };
}
