import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pipeline as pipe } from 'node:stream/promises';
import type { Command } from 'commander';
import { type Dataset, openDataset } from '../../core/dataset';
import { UserError } from '../../core/errors';
import { CIPHERTEXT, textCipher } from '../../core/mask/ciphers';
import { Keys } from '../../core/mask/keys';
import type { RunReport } from '../../core/report/run-report';
import { revealInto } from '../../core/run/reveal';
import { publishToFolder } from '../../core/run/run';
import { schemeOf } from '../../core/spec/pipeline';
import { counted } from '../../core/wording';
import { OUTPUT_FORMATS } from '../../core/write/spec';
import { list, type PipelineFlags, pipelineFrom, withInputs } from '../flags';
import { inSession } from '../session';
import { clearStatus, print, printable } from '../terminal';

interface RevealFlags extends PipelineFlags {
  readonly out?: string;
  readonly fpe?: string[];
}

export function define(command: Command): void {
  withInputs(command)
    .option('-o, --out <folder>', 'write the true values here (default: print them as CSV)')
    .option('--format <format>', `${OUTPUT_FORMATS.join(', ')} (default: parquet in a folder, csv when printing)`)
    .option('--fpe <columns>', "columns masked with fpe (default: those in the input's report.json)", list)
    .addHelpText('after', '\nAn input may also be one ciphertext, such as enc1{...}. The key is LAKEWASH_KEY.')
    .action(async (inputs: string[], flags: RevealFlags) => {
      if (inputs.every((input) => input.search(CIPHERTEXT) >= 0)) {
        const { decrypt } = textCipher(new Keys(process.env.LAKEWASH_KEY));
        return print(inputs.map((input) => printable(decrypt(input))).join('\n'));
      }
      return revealFiles(inputs, flags);
    });
}

async function revealFiles(inputs: readonly string[], flags: RevealFlags): Promise<void> {
  if (flags.out && schemeOf(flags.out)) throw new UserError('--out: reveal writes true values only to a local folder.');
  const { privacy, ...written } = pipelineFrom(flags);
  const named = Object.entries(privacy.columns ?? {}).filter(([, action]) => action.type === 'fpe');
  const fpe = flags.fpe ?? reportedFpeColumns(inputs[0]!) ?? named.map(([name]) => name);
  const pipeline = { ...written, source: flags.pipeline ? {} : written.source, privacy: { mask: false } };
  const { out, format = out === undefined ? 'csv' : 'parquet' } = flags;

  await inSession(async (session) => {
    const write = (dataset: Dataset, staging: string) => revealInto(session, dataset, { fpe, format }, staging);
    if (out !== undefined) {
      const { rows } = await publishToFolder(session, { inputs, out, pipeline }, write);
      return print(`${counted(rows.written, 'row')} written to ${printable(out)} with their true values.`);
    }
    const staging = session.engine.scratch.file();
    const { files } = await write(await openDataset(session, inputs, pipeline), staging);
    clearStatus();
    await pipe(createReadStream(join(staging, files[0]!)), process.stdout, { end: false });
  });
}

/** The columns that the run which wrote `input` masked whole with `fpe`, if its report is beside the data. */
function reportedFpeColumns(input: string): string[] | undefined {
  const path = resolve(input);
  const file = [path, dirname(path), dirname(dirname(path))]
    .map((folder) => join(folder, 'report.json'))
    .find((report) => existsSync(report) && existsSync(join(dirname(report), '.lakewash')));
  if (!file) return undefined;
  const { columns } = JSON.parse(readFileSync(file, 'utf8')) as RunReport;
  return columns.filter((column) => column.action === 'fpe').map((column) => column.name);
}
