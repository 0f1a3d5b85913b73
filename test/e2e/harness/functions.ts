import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { installTool } from '../../../scripts/install-tools';
import type { Json } from './calls';
import { awsEnvironment, runFolder } from './servers';
import type { Resource } from './template';

export interface Outcome {
  readonly payload: Json;
  readonly failed?: boolean;
  /** The invocation's CPU time, a cold start included, and the process's peak memory so far. Not after a crash. */
  readonly usage?: { readonly cpuSeconds: number; readonly peakMb: number };
}

export const lambdaError = (errorType: string, errorMessage: string): Outcome => ({
  failed: true,
  payload: { errorType, errorMessage },
});

export const TIMED_OUT = lambdaError('Sandbox.Timedout', 'Task timed out');

/** One execution environment: a process that runs a function's bundled code, one event at a time. */
export class Sandbox {
  /** The function's `/tmp`. As on Lambda, it outlives a crash of the process. */
  readonly temp = runFolder('sandbox');
  busy = false;
  private process?: ChildProcess;

  constructor(
    public lambda: Resource,
    private readonly host: Sandboxes,
  ) {}

  /** The access key that its calls carry: its role's name, then its own. */
  get caller(): string {
    return `${this.lambda.properties.Role.split('/').at(-1)}@${this.temp.slice(-6)}`;
  }

  async run(event: Json): Promise<Outcome> {
    const { name, arn, properties } = this.lambda;
    const limitMs = (properties.Timeout ?? 3) * 1000;
    const context = { functionName: name, invokedFunctionArn: arn, awsRequestId: crypto.randomUUID() };
    this.process ??= this.start();
    const child = this.process;
    return new Promise<Outcome>((resolve) => {
      const settle = (outcome: Outcome) => {
        clearTimeout(timer);
        child.off('message', settle).off('close', exited);
        resolve(outcome);
      };
      const exited = () => settle(lambdaError('Runtime.ExitError', 'Runtime exited without providing a reason'));
      const timer = setTimeout(() => {
        settle(TIMED_OUT);
        this.kill();
      }, limitMs);
      child.on('message', settle).on('close', exited);
      const variables = properties.Environment?.Variables;
      child.send({ event, context, variables, limitMs, aheadMs: this.host.clockAheadMs });
    });
  }

  kill(): void {
    this.process?.kill('SIGKILL');
    this.process = undefined;
  }

  private start(): ChildProcess {
    const { name, assetPath, properties } = this.lambda;
    if (properties.Runtime !== 'nodejs24.x') throw new Error(`The harness cannot run ${properties.Runtime}.`);
    const child = fork(join(__dirname, 'lambda-runtime.mjs'), {
      execPath: join(installTool('node24'), 'bin', 'node'),
      execArgv: [],
      cwd: assetPath,
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      env: {
        ...properties.Environment?.Variables,
        ...awsEnvironment(this.caller),
        _HANDLER: properties.Handler,
        AWS_LAMBDA_FUNCTION_NAME: name,
        AWS_LAMBDA_FUNCTION_MEMORY_SIZE: String(properties.MemorySize ?? 128),
        LAMBDA_TASK_ROOT: assetPath,
        HOME: join(this.temp, 'no', 'home'),
        NODE_COMPILE_CACHE: this.host.compileCache,
        PATH: '',
        TMPDIR: this.temp,
        TZ: ':UTC',
      },
    });
    for (const stream of [child.stdout!, child.stderr!]) {
      stream.setEncoding('utf8').on('data', (text) => {
        this.host.log += text;
      });
    }
    return child.on('exit', () => {
      if (this.process === child) this.process = undefined;
    });
  }
}

/** A function keeps its sandboxes through a deployment that changes only its variables. */
const identityOf = ({ assetPath, properties }: Resource) =>
  JSON.stringify([assetPath, { ...properties, Environment: undefined }]);

/** Keeps sandboxes warm between invocations, as Lambda does. */
export class Sandboxes {
  readonly all: Sandbox[] = [];
  log = '';
  /** Moves the functions' clocks on, for what happens only after a wait. */
  clockAheadMs = 0;

  /** Compiled code that is kept in `compileCache` makes a start quicker than it is on Lambda. */
  constructor(readonly compileCache?: string) {}

  async use<T>(lambda: Resource, work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
    let sandbox = this.all.find((other) => identityOf(other.lambda) === identityOf(lambda) && !other.busy);
    if (!sandbox) {
      sandbox = new Sandbox(lambda, this);
      this.all.push(sandbox);
    }
    sandbox.lambda = lambda;
    sandbox.busy = true;
    try {
      return await work(sandbox);
    } finally {
      sandbox.busy = false;
    }
  }

  /** Leaves only idle sandboxes, for another cloud to use. */
  reset(): void {
    for (const sandbox of this.all) if (sandbox.busy) sandbox.kill();
    this.log = '';
    this.clockAheadMs = 0;
  }

  killAll(): void {
    for (const sandbox of this.all) sandbox.kill();
  }
}
