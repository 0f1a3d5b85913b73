import type { Command } from 'commander';
import { UserError } from '../../core/errors';
import type { StepOutcome } from '../../core/recipe/model';
import type { RunReport } from '../../core/report/run-report';
import { runPipeline } from '../../core/run/run';
import type { Pipeline } from '../../core/spec/pipeline';
import { counted, grouped } from '../../core/wording';
import { OUTPUT_FORMATS } from '../../core/write/spec';
import { isDatabaseUrl } from '../../databases/address';
import type { DatabaseReport } from '../../databases/copy-database';
import { EXIT } from '../exit-status';
import { entitiesOption, list, number, type PipelineFlags, pipelineFrom, withInputs } from '../flags';
import { rulesSummary } from '../rules-summary';
import { inSession } from '../session';
import { table } from '../table';
import { print, printable, printJson, printNotes, styled } from '../terminal';

interface RunFlags extends PipelineFlags {
  readonly out: string;
  readonly json?: boolean;
}

export function define(command: Command): void {
  withInputs(command)
    .requiredOption('-o, --out <place>', 'a folder, or an s3://, mysql:// or postgres:// URL')
    .option('--recipe <file>', 'cleaning steps, as a DataBrew recipe or in the short form')
    .option('--rules <file>', 'a DataBrew ruleset or DQDL; if a rule fails, nothing is published')
    .addOption(entitiesOption())
    .option('--no-mask', 'leave personal data as it is')
    .option('--json', 'print the report as JSON')
    .optionsGroup('Writing:')
    .option('--format <format>', `${OUTPUT_FORMATS.join(', ')} (default: parquet)`)
    .option('--files <n>', 'the most files to write; 1 is a single file', number)
    .option('--partition-by <columns>', 'columns that become col=value/ folders', list)
    .option('--out-delimiter <char>', 'between CSV cells (default: a comma)')
    .option('--compression <codec>', 'none, snappy, gzip or zstd')
    .option('--table <database.table>', 'give columns catalog-safe names and, with s3://, register this table')
    .optionsGroup('Writing to a database or S3:')
    .option('--append', 'add the rows to a database table, in one transaction')
    .option('--overwrite', 'replace a table or report that lakewash did not write')
    .option('--out-secret <name>', "a Secrets Manager secret with the output database's password")
    .option('--report-folder <dir>', 'keep the reports and the quarantine of a run into a database')
    .action(async (inputs: string[], flags: RunFlags) => {
      const pipeline = pipelineFrom(flags);
      refuseIdleFlags(flags, pipeline);
      const report = await inSession((session) => runPipeline(session, inputs, flags.out, pipeline));
      if (report.status === 'FAILED') process.exitCode = EXIT.ruleFailed;
      printNotes(report.notes);
      await (flags.json ? printJson(report) : print(sections(report, pipeline, flags.out).join('\n\n')));
    });
}

/** A pipeline file may serve several outputs, but a flag that does nothing is a mistake. */
function refuseIdleFlags({ out, outDelimiter, reportFolder }: RunFlags, { output }: Pipeline): void {
  if (outDelimiter && output.format !== 'csv') throw new UserError('--out-delimiter is for CSV. Add --format csv.');
  if (reportFolder && !isDatabaseUrl(out))
    throw new UserError('--report-folder is for a run into a database. This run writes its reports to --out.');
}

function sections(report: RunReport & Partial<DatabaseReport>, pipeline: Pipeline, out: string): string[] {
  const { tables, steps, rules } = report;
  const copied = tables?.map(({ name, rows }) => [name, { text: grouped(rows), right: true }]);
  return [
    copied && table([['Table', 'Rows'], ...copied]),
    steps && stepsSummary(steps),
    rules && rulesSummary(rules),
    summary(report, pipeline.privacy.mask !== false),
    whereToLook(report, isDatabaseUrl(out) ? pipeline.output.reportFolder : out),
  ].flatMap((section) => section || []);
}

/** A run into a database has a folder only on request. */
function whereToLook({ status, files }: RunReport, place?: string): string | undefined {
  if (place === undefined) return undefined;
  const folder = printable(place.replace(/\/$/, ''));
  const hasData = status === 'SUCCEEDED' && files.length > 0;
  return `${hasData ? `Data:   ${folder}/data/\n` : ''}Report: ${folder}/report.html`;
}

/** Lists only the steps that changed the rows or emptied cells, since a recipe may have a hundred. */
function stepsSummary(steps: readonly StepOutcome[]): string {
  const lines = steps
    .filter(({ added, removed, nulled }) => added + removed + nulled > 0)
    .map(({ step, operation, added, removed, nulled }) => [
      `${step}. ${operation}`,
      ...[added, removed, nulled].map((count) => ({ text: grouped(count), right: true })),
    ]);
  const headline = `${counted(steps.length, 'recipe step')} ran.`;
  return lines.length === 0
    ? headline
    : `${headline}\n\n${table([['Step', 'Rows added', 'Rows removed', 'Cells emptied'], ...lines])}`;
}

function summary({ status, rows, masked, files }: RunReport, masking: boolean): string {
  if (status === 'FAILED') return styled('red', 'A rule failed, so no data was published.');
  const changes = (['added', 'removed', 'rejected'] as const)
    .filter((kind) => rows[kind] > 0)
    .map((kind) => `, ${grouped(rows[kind])} ${kind}`);
  const headline = styled(
    'green',
    `${counted(rows.read, 'row')} read${changes.join('')}, ${grouped(rows.written)} written${files.length > 0 ? ` in ${counted(files.length, 'file')}` : ''}.`,
  );
  if (masked.length === 0) return `${headline} ${masking ? 'No personal data was found.' : 'Masking was off.'}`;
  const lines = masked.map(({ column, entity, action, count }) => [
    column,
    entity,
    action,
    { text: grouped(count), right: true },
  ]);
  return `${headline}\n\n${table([['Column', 'Found', 'Action', 'Count'], ...lines])}`;
}
