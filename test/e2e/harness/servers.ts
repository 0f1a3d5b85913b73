import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

// Each test worker has a folder and ports of its own. A server starts when a test first needs it, and serves that worker's later tests.

export const ACCOUNT = '123456789012';
export const REGION = 'us-east-1';

const SERVERS = ['moto', 'gateway', 'trino'] as const;
type Server = (typeof SERVERS)[number];
const START_LIMIT_MS = 180_000;
/** Below the ports that the system hands out, so that nothing is given one before its server starts. */
const PORTS = { from: 20_000, to: 30_000 };

interface Place {
  readonly folder: string;
  readonly ports: Record<Server, number>;
}

async function isFree(port: number): Promise<boolean> {
  const probe = createServer().listen(port, '127.0.0.1');
  return once(probe, 'listening').then(
    () => Boolean(probe.close()),
    () => false,
  );
}

export async function beginRun(workers = 1): Promise<void> {
  const places: Place[] = [];
  let port = randomInt(PORTS.from, PORTS.to);
  while (places.length < workers) {
    const ports = {} as Place['ports'];
    for (const server of SERVERS) {
      while (!(await isFree(++port)));
      ports[server] = port;
    }
    places.push({ folder: mkdtempSync(join(tmpdir(), 'lakewash-e2e-')), ports });
  }
  process.env.LAKEWASH_E2E = JSON.stringify(places);
}

export function endRun(): void {
  for (const { folder } of placesOfRun()) {
    for (const file of readdirSync(folder).filter((name) => name.endsWith('.pid'))) {
      try {
        process.kill(Number(readFileSync(join(folder, file), 'utf8')), 'SIGKILL');
      } catch {
        // It has stopped already.
      }
    }
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

function placesOfRun(): Place[] {
  if (!process.env.LAKEWASH_E2E) throw new Error('Run the end-to-end tests with `npm run test:e2e`.');
  return JSON.parse(process.env.LAKEWASH_E2E);
}

const ownPlace = (): Place => placesOfRun()[Number(process.env.JEST_WORKER_ID ?? 1) - 1]!;

export const portOf = (server: Server): number => ownPlace().ports[server];
export const urlOf = (server: Server): string => `http://127.0.0.1:${portOf(server)}`;

/** A new folder that is removed when the run ends. */
export const runFolder = (name: string): string => mkdtempSync(join(ownPlace().folder, `${name}-`));

export const compileCache = (): string => join(ownPlace().folder, 'compiled');

interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

/** Starts a server in its own folder, unless this worker has done so already. */
export function startOnce(server: Server, prepare: (folder: string) => Launch): void {
  const folder = join(ownPlace().folder, server);
  if (existsSync(`${folder}.pid`)) return;
  mkdirSync(folder, { recursive: true });
  const { command, args, env } = prepare(folder);
  const log = openSync(`${folder}.log`, 'w');
  const child = spawn(command, args, { cwd: folder, env: { TMPDIR: folder, ...env }, stdio: ['ignore', log, log] });
  child.unref();
  writeFileSync(`${folder}.pid`, String(child.pid));
}

export async function untilReady(server: Server, isReady: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + START_LIMIT_MS;
  while (!(await isReady().catch(() => false))) {
    if (Date.now() > deadline) {
      const log = readFileSync(join(ownPlace().folder, `${server}.log`), 'utf8');
      throw new Error(`${server} did not start:\n${log.slice(-4000)}`);
    }
    await sleep(200);
  }
}

/** Keeps an AWS SDK or tool on the gateway, where the access key tells who is calling. */
export function awsEnvironment(caller: string): Record<string, string> {
  return {
    AWS_ENDPOINT_URL: urlOf('gateway'),
    AWS_REGION: REGION,
    AWS_ACCESS_KEY_ID: caller,
    AWS_SECRET_ACCESS_KEY: 'unused',
    AWS_EC2_METADATA_DISABLED: 'true',
  };
}
