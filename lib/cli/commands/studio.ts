import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type Command, InvalidArgumentError } from 'commander';
import { connectors } from '../../connectors';
import { listFiles } from '../../core/read';
import { schemeOf } from '../../core/spec/pipeline';
import { startStudio } from '../../studio/server';
import { STOP_SIGNALS } from '../exit-status';
import { type PipelineFlags, pipelineFrom, withInputs } from '../flags';
import { print, printable } from '../terminal';

interface StudioFlags extends PipelineFlags {
  readonly port?: number;
  readonly open: boolean;
}

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}

export function define(command: Command): void {
  withInputs(command)
    .option('--port <n>', 'the port on 127.0.0.1 (default: a free one)', port)
    .option('--no-open', 'print the URL without opening a browser')
    .action(async (inputs: string[], flags: StudioFlags) => {
      for (const input of inputs) if (!schemeOf(input)) await listFiles(input);
      const options = {
        inputs,
        connectors,
        folder: process.cwd(),
        pipelineFile: flags.pipeline,
        readingFlags: pipelineFrom({ ...flags, pipeline: undefined }).source,
        key: process.env.LAKEWASH_KEY || undefined,
      };
      const studio = await startStudio(options, flags.port);
      const stopped = Promise.race(STOP_SIGNALS.map((signal) => once(process, signal)));
      await print(studio.url);
      process.stderr.write(
        `Changes are saved to ${printable(studio.pipelineFile)} as you make them. Ctrl-C stops the studio.\n`,
      );
      if (flags.open) openBrowser(studio.url);
      await stopped;
      await studio.close();
    });
}

function openBrowser(url: string): void {
  const [opener, ...options] = OPENERS[process.platform] ?? ['xdg-open'];
  spawn(opener!, [...options, url], { stdio: 'ignore', detached: true })
    .on('error', () => process.stderr.write('No browser could be opened. Open the URL yourself.\n'))
    .unref();
}
