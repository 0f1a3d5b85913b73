import { type Command, Option } from 'commander';
import { openDataset } from '../../core/dataset';
import { type ScanReport, scanCells, scanColumns } from '../../core/run/scan';
import { alwaysClassified } from '../../core/spec/pipeline';
import { counted, grouped } from '../../core/wording';
import { entitiesOption, number, type PipelineFlags, pipelineFrom, withInputs } from '../flags';
import { inSession } from '../session';
import { type Cell, table } from '../table';
import { print, printJson, printNotes } from '../terminal';

interface ScanFlags extends PipelineFlags {
  readonly json?: boolean;
  readonly cells?: boolean;
  readonly explain?: boolean;
}

export function define(command: Command): void {
  withInputs(command)
    .addOption(entitiesOption())
    .option('--sample-fraction <share>', 'scan only this share of the rows, from 0 to 1', number)
    .option('--threshold-fraction <share>', 'the share of rows that puts a type in entityTypes (default: 0.1)', number)
    .option('--explain', 'say why each column, or with --cells each span, was flagged')
    .option('--json', 'print the result as JSON')
    .addOption(new Option('--cells', 'print a line of JSON for each span that a run would mask').conflicts('json'))
    .action(async (inputs: string[], flags: ScanFlags) => {
      const pipeline = alwaysClassified(pipelineFrom(flags));
      const report = await inSession(async (session) => {
        const dataset = await openDataset(session, inputs, pipeline);
        printNotes(dataset.notes);
        if (!flags.cells) return scanColumns(session, dataset, pipeline);
        for await (const findings of scanCells(session, dataset.relation, pipeline, flags.explain)) {
          await print(findings.map((finding) => JSON.stringify(finding)).join('\n'));
        }
      });
      if (report) await (flags.json ? printJson(report) : print(summary(report, flags.explain)));
    });
}

function summary({ rows, scannedRows, columns }: ScanReport, explain = false): string {
  const lines = columns.map(({ name, type, personal, entities, reason }): Cell[] => [
    name,
    { text: type, style: 'dim' },
    { text: personal ?? '', style: 'yellow' },
    Object.entries(entities)
      .map(([entity, cells]) => `${entity} ${grouped(cells)}`)
      .join(', '),
    ...(explain ? [reason ?? ''] : []),
  ]);
  const header = ['Column', 'Type', 'Personal', 'Cells with findings', ...(explain ? ['Why'] : [])];
  const scanned = scannedRows < rows ? `${grouped(scannedRows)} of ${counted(rows, 'row')}` : counted(rows, 'row');
  return `${table([header, ...lines])}\n\n${scanned} scanned.`;
}
