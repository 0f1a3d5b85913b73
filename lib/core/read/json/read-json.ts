import { UserError } from '../../errors';
import type { Intake, IntakeColumn } from '../intake';
import type { InputFile } from '../model';
import type { Note } from '../notes';
import type { SourceSpec } from '../spec';
import type { TextFile } from '../text/text-file';
import { dataKeyTest } from './keys';
import { isJsonLines, JsonReader } from './reader';
import { JsonRows } from './rows';
import { copyAsLines } from './table-copy';
import { findTableLayout } from './table-layout';
import { findWrappedRows } from './wrapper';

const keyTests = new WeakMap<Intake, (key: string) => boolean>();

/** Reads JSON documents and JSON Lines. False when the file holds no row. */
export async function readJson(intake: Intake, file: InputFile, text: TextFile, source: SourceSpec): Promise<boolean> {
  if (!keyTests.has(intake)) keyTests.set(intake, dataKeyTest(intake.options));
  const isDataKey = keyTests.get(intake)!;
  const rows = new JsonRows(intake, file, isDataKey);
  const before = intake.rows + intake.rejected;
  const note = (kind: Note['kind']) => intake.notes.add(kind, () => ({ file: file.name }));
  intake.table.setConstants(intake.addPartition(file));

  const isPart = Boolean(file.slice ?? file.range);
  const listAt = isPart || source.orient ? undefined : await findWrappedRows(text, source, isDataKey);
  const layout = !isPart && listAt === undefined && (await findTableLayout(text, source, isDataKey));
  const lines = layout && (await copyAsLines(intake, text, layout, source));
  if (!lines && source.orient && !isPart) {
    throw new UserError(
      `source.orient: ${file.name} is not one JSON object whose ${source.orient === 'index' ? 'keys are rows' : 'columns all list the same rows'}.`,
    );
  }
  if (lines) {
    await new JsonReader(intake, lines, rows, { byLine: true }).read().finally(() => lines.close());
    note('table');
  } else if (listAt !== undefined) {
    await new JsonReader(intake, text, rows, { listAt }).read();
    note('wrapped');
  } else {
    const byLine = Boolean(file.slice) || (await isJsonLines(text));
    await new JsonReader(intake, text, rows, { byLine, range: file.range }).read();
  }
  rows.finish();

  const isUndecided = !lines && listAt === undefined && source.format === 'json' && source.rowsAt === undefined;
  if (layout && !lines) note('uneven');
  else if (isUndecided && intake.rows === 1 && intake.room > 0 && mayHoldRows(intake.columns)) note('oneObject');
  return isPart || intake.rows + intake.rejected > before;
}

function mayHoldRows(columns: readonly IntakeColumn[]): boolean {
  return columns.some(({ evidence }) => evidence.element?.fields) || columns.every(({ evidence }) => evidence.fields);
}
