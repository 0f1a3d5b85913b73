import type { Command } from 'commander';
import { openDataset } from '../../core/dataset';
import { type Preview, previewRows } from '../../core/run/preview';
import { parseSample } from '../../core/table/sample';
import { counted, grouped } from '../../core/wording';
import { entitiesOption, number, type PipelineFlags, pipelineFrom, withInputs } from '../flags';
import { inSession } from '../session';
import { type Cell, foldedTable } from '../table';
import { print, printJson, printNotes } from '../terminal';

interface PreviewFlags extends PipelineFlags {
  readonly sample: string;
  readonly step?: number;
  readonly json?: boolean;
}

export function define(command: Command): void {
  withInputs(command)
    .option('--recipe <file>', 'a recipe to apply to the sample')
    .option('--step <n>', 'show the data after this step, and mark what it did', number)
    .option('--sample <sample>', 'first:N, last:N, random:N or random:N:SEED', 'first:20')
    .addOption(entitiesOption())
    .option('--no-mask', 'show true values')
    .option('--json', 'print the result as JSON')
    .action(async (inputs: string[], flags: PreviewFlags) => {
      const pipeline = pipelineFrom(flags);
      const sample = parseSample(flags.sample);
      const preview = await inSession(async (session) =>
        previewRows(session, await openDataset(session, inputs, pipeline), pipeline, sample, { step: flags.step }),
      );
      printNotes(preview.notes);
      await (flags.json ? printJson(preview) : print(grid(preview)));
    });
}

const CHANGE_MARK = '*';

function grid({ columns, rows, rowNumbers, totalRows, changed, removed }: Preview): string {
  const lines = rows.map((row, at): Cell[] => [
    { text: String(rowNumbers[at] ?? ''), style: 'dim', right: true },
    ...row.map((text, column): Cell => {
      if (changed[at]!.includes(column)) return { text: `${text ?? '∅'} ${CHANGE_MARK}`, style: 'yellow' };
      return text ?? { text: '∅', style: 'dim' };
    }),
  ]);
  const types = columns.map(({ type }): Cell => ({ text: type, style: 'dim' }));
  const laidOut = foldedTable([['', ...columns.map(({ name }) => name)], ['', ...types], ...lines]);
  const summary = [
    `${grouped(rows.length)} shown, of ${counted(totalRows, 'row')} read.`,
    removed.rows.length > 0 && `${counted(removed.rows.length, 'row')} of the sample removed.`,
    changed.some((cells) => cells.length > 0) && `${CHANGE_MARK} marks a changed cell.`,
  ];
  return `${laidOut}\n\n${summary.filter(Boolean).join(' ')}`;
}
