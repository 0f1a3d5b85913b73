import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { UserError } from '../core/errors';
import { loadPipeline, type Pipeline, parsePipeline } from '../core/spec/pipeline';
import type { OutputFormat } from '../core/write/spec';

/** Every flag that overrides a key of the pipeline file. A command offers those that apply to it. */
export interface PipelineFlags {
  readonly pipeline?: string;
  readonly recipe?: string;
  readonly rules?: string;
  readonly delimiter?: string;
  readonly encoding?: string;
  readonly header?: boolean;
  readonly skipRows?: number;
  readonly sheet?: string;
  readonly dateOrder?: string;
  readonly query?: string;
  readonly secret?: string;
  readonly mask?: boolean;
  readonly entities?: string[];
  readonly sampleFraction?: number;
  readonly thresholdFraction?: number;
  readonly format?: OutputFormat;
  readonly files?: number;
  readonly partitionBy?: string[];
  readonly outDelimiter?: string;
  readonly compression?: string;
  readonly table?: string;
  readonly append?: boolean;
  readonly overwrite?: boolean;
  readonly outSecret?: string;
  readonly reportFolder?: string;
}

export function number(text: string): number {
  if (text.trim() === '' || Number.isNaN(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

/** A flag that is given again adds to its list. */
export function list(text: string, earlier: readonly string[] = []): string[] {
  const items = text.split(',').flatMap((item) => item.trim() || []);
  if (items.length === 0) throw new InvalidArgumentError('It must not be empty.');
  return [...earlier, ...items];
}

/** Adds the inputs, and the flags of every command that reads. */
export function withInputs(command: Command): Command {
  return command
    .argument('<input...>', 'files, folders, globs, or s3://, glue://, mysql:// and postgres:// URLs')
    .option('-p, --pipeline <file>', 'a pipeline file; flags win over it')
    .optionsGroup('Reading:')
    .option('--delimiter <char>', 'the character between cells, or tab (default: worked out)')
    .option('--encoding <name>', 'such as windows-1252 (default: UTF-8)')
    .option('--header', 'the first row is the header, whatever it looks like')
    .option('--no-header', 'the first row is data')
    .option('--skip-rows <n>', 'lines above the header', number)
    .option('--sheet <name|index>', 'the sheet of a workbook (default: the first)')
    .option('--date-order <order>', 'DMY, MDY or YMD, where a column does not prove it')
    .option('--query <sql>', 'a SELECT to read in place of a database table')
    .option('--secret <name>', 'a Secrets Manager secret with the database password')
    .optionsGroup('Options:');
}

export const entitiesOption = (): Option =>
  new Option('--entities <types>', 'the entity types or groups to find, with commas between').argParser(list);

export function pipelineFrom(flags: PipelineFlags): Pipeline {
  const named = (...keys: (keyof PipelineFlags)[]) => Object.fromEntries(keys.map((key) => [key, flags[key]]));
  const overrides = {
    ...given({ recipe: flags.recipe && resolve(flags.recipe), rules: flags.rules && { file: resolve(flags.rules) } }),
    source: given(named('delimiter', 'encoding', 'header', 'skipRows', 'sheet', 'dateOrder', 'query', 'secret')),
    // Commander sets `mask` to true unless --no-mask is given.
    privacy: given({
      ...named('entities', 'sampleFraction', 'thresholdFraction'),
      mask: flags.mask ? undefined : flags.mask,
    }),
    output: given({
      ...named('format', 'files', 'partitionBy', 'compression', 'table', 'overwrite', 'reportFolder'),
      delimiter: flags.outDelimiter,
      mode: flags.append && 'append',
      secret: flags.outSecret,
    }),
  };
  try {
    return flags.pipeline === undefined ? parsePipeline(overrides) : loadPipeline(flags.pipeline, overrides);
  } catch (error) {
    throw error instanceof UserError ? new UserError(withFlagsBlamed(error.message, overrides)) : error;
  }
}

/** A fault in a value that a flag gave is told by the flag's name, and not as a key of the file. */
function withFlagsBlamed(message: string, overrides: Readonly<Record<string, object>>): string {
  return message.replace(/^.*?: (source|privacy|output)\.(\w+)\S*:/gm, (place, section: string, key: string) => {
    if (!(key in overrides[section]!)) return place;
    const prefix = section === 'output' && (key === 'delimiter' || key === 'secret') ? 'out-' : '';
    return `--${prefix}${key.replace(/[A-Z]/g, '-$&').toLowerCase()}:`;
  });
}

function given(settings: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}
