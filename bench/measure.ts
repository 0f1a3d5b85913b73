import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { BENCH_FOLDER } from './inputs';

export const CLI = resolve('dist/cli/lakewash.mjs');
export const OUT = join(BENCH_FOLDER, `out-${process.pid}`);

export interface Timing {
  readonly wallSeconds: number;
  readonly cpuSeconds: number;
  readonly peakMb: number;
}

/** What a suite prints: a table, and how to read it. */
export interface Results {
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
  readonly remarks?: readonly string[];
}

/** Each file in `suites/` exports one of these as `suite`. */
export type Suite = (options: SuiteOptions) => Promise<Results[]>;

interface SuiteOptions {
  /** Counted runs of each job; the median is reported. */
  readonly runs: number;
  /** Include the 2 GB inputs. */
  readonly large: boolean;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

// Not maxRSS, in which a child inherits the size of this process.
const REPORT_USAGE = `data:text/javascript,${encodeURIComponent(
  `import { readFileSync, writeSync } from 'node:fs'; import { isMainThread } from 'node:worker_threads';
   const peakKb = () => parseInt(readFileSync('/proc/self/status', 'utf8').split('VmHWM:')[1]);
   if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify({ ...process.cpuUsage(), peakKb: peakKb() })));`,
)}`;

/** Times a whole Node process, start-up included. */
export function timeNode(args: readonly string[], runs: number): Timing {
  const timings = Array.from({ length: runs }, () => {
    const started = performance.now();
    const env = { ...process.env, LAKEWASH_KEY: 'a key for the benchmark and nothing else' };
    const { status, output } = spawnSync(process.execPath, ['--import', REPORT_USAGE, ...args], {
      env,
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    });
    const wallSeconds = (performance.now() - started) / 1000;
    if (status !== 0) throw new Error(`${args.join(' ')} exited with ${status}:\n${output[2]}`);
    const usage = JSON.parse(String(output[3])) as NodeJS.CpuUsage & { peakKb: number };
    return { wallSeconds, cpuSeconds: (usage.user + usage.system) / 1e6, peakMb: usage.peakKb / 1024 };
  });
  return {
    wallSeconds: median(timings.map((timing) => timing.wallSeconds)),
    cpuSeconds: median(timings.map((timing) => timing.cpuSeconds)),
    peakMb: Math.max(...timings.map((timing) => timing.peakMb)),
  };
}

export const timeCli = (args: readonly string[], runs: number): Timing => timeNode([CLI, ...args], runs);

export const seconds = (value: number): string => `${value.toFixed(value < 10 ? 2 : 1)} s`;
export const megabytes = (value: number): string => `${Math.round(value)} MB`;
export const timeAndMemory = ({ wallSeconds, peakMb }: Timing): string =>
  `${seconds(wallSeconds)}, ${megabytes(peakMb)}`;

/** Writes a pipeline or rules file for a job, and gives its path. */
export function settingsFile(name: string, content: unknown): string {
  const path = join(BENCH_FOLDER, name);
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

export const FIVE_TYPES = ['--entities', 'EMAIL,USA_SSN,PHONE_NUMBER,CREDIT_CARD,IP_ADDRESS'];
