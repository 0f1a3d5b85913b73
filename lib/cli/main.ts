import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { EXIT, Interrupted } from './exit-status';
import { refuseSlips } from './slips';
import { printable } from './terminal';

interface CommandEntry {
  readonly summary: string;
  /** Only the command that is called is loaded, so that help is instant. */
  load(): Promise<{ define(command: Command): void }>;
}

const COMMANDS: Readonly<Record<string, CommandEntry>> = {
  run: { summary: 'Clean, check and mask the input, and write it with a report', load: () => import('./commands/run') },
  scan: { summary: 'Say what personal data each column holds', load: () => import('./commands/scan') },
  preview: {
    summary: 'Show the schema and some rows as a run would write them',
    load: () => import('./commands/preview'),
  },
  profile: { summary: 'Describe every column and point out what is wrong', load: () => import('./commands/profile') },
  check: { summary: 'Check the input against quality rules', load: () => import('./commands/check') },
  suggest: { summary: 'Propose quality rules that hold on the input', load: () => import('./commands/suggest') },
  studio: { summary: 'Look at the data and build the pipeline in a browser', load: () => import('./commands/studio') },
  recipe: { summary: 'Check, convert, publish and compare recipes', load: () => import('./commands/recipe') },
  reveal: { summary: 'Undo the encrypt and fpe actions, with the key', load: () => import('./commands/reveal') },
  backfill: {
    summary: 'Load what was in S3 before a pipeline was deployed',
    load: () => import('./commands/backfill'),
  },
  runs: { summary: "List a deployed pipeline's loads", load: () => import('./commands/runs') },
  init: { summary: 'Write a commented pipeline file, and a CDK app on request', load: () => import('./commands/init') },
};

export async function main(argv: readonly string[]): Promise<void> {
  // The SDK's notice about Node versions is about its later releases, not the one that is bundled.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  // A reader such as `head` may stop early, which must not hide a failed rule.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? process.exitCode : explain(error)),
  );
  process.stderr.on('error', () => {});
  await runCommand(argv.slice(2));
}

/** Prints the result or one message, and sets `process.exitCode`. */
export async function runCommand(args: readonly string[]): Promise<void> {
  const program = new Command('lakewash')
    .description('Masks, cleans and checks data files.')
    .version(version)
    .addHelpText('after', '\nExit status: 0 done, 1 a rule failed, 2 the input or a setting is wrong, 3 anything else.')
    .configureOutput({ outputError: (message, write) => write(message.replace(/^error:/, 'lakewash:')) })
    .exitOverride();
  try {
    const called = args[0] === 'help' ? args[1] : args[0];
    for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
      const command = program.command(name).description(summary);
      if (name === called) (await load()).define(command);
    }
    refuseSlips(program);
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = explain(error as Error);
  }
}

const SYSTEM_FAULTS: Readonly<Record<string, string>> = {
  ENOSPC: 'The disk is full. Free some space, or set TMPDIR to a larger disk.',
  EDQUOT: 'The disk quota is used up. Free some space, or set TMPDIR to a larger disk.',
  EFBIG: 'A file grew past the size that this disk or `ulimit -f` allows.',
};

/** Prints one message and gives the exit status. */
function explain(error: NodeJS.ErrnoException): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.wrongCall;
  const message = SYSTEM_FAULTS[error.code ?? ''] ?? error.message;
  const lines = (process.env.LAKEWASH_DEBUG ? (error.stack ?? message) : message).split('\n');
  process.stderr.write(`lakewash: ${lines.map(printable).join('\n')}\n`);
  if (error instanceof Interrupted) return error.status;
  return error.name === 'UserError' ? EXIT.wrongCall : EXIT.fault;
}
