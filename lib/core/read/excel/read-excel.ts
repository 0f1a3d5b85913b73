import { findLayout } from '../csv/layout';
import { CsvReader } from '../csv/read-csv';
import type { Intake } from '../intake';
import { checkColumnCount, checkExpansion } from '../limits';
import type { InputFile } from '../model';
import type { SourceSpec } from '../spec';
import { TextFile } from '../text/text-file';
import { TextWriter } from '../text/writer';
import { Seen } from '../types/evidence';
import { numberText } from './numbers';
import { type Attributes, WorkbookPackage } from './package';
import { chooseSheet, RichText, readWorkbook, type Sheet, type Workbook } from './workbook';

const COVER_NAME = /^(read ?me|notes?|cover|about|info|instructions|contents)$/i;
const ROWS_FOR_LAYOUT = 200;
const MOST_SHEET_ROWS = 1 << 24;

/** Writes a sheet as tab-separated text, which is then read like any other, titles and types included. */
export async function readExcel(intake: Intake, file: InputFile, source: SourceSpec): Promise<boolean> {
  const zip = await WorkbookPackage.open(file);
  try {
    const workbook = await readWorkbook(zip);
    const visible = workbook.sheets.filter((sheet) => !sheet.hidden);
    const sheets = source.sheet === undefined ? visible : [chooseSheet(workbook.sheets, source.sheet, file.name)];
    for (const sheet of sheets) {
      let copy = await new SheetCopy(intake, zip, workbook, 0).write(sheet);
      const isCover = COVER_NAME.test(sheet.name) && copy.width - copy.firstColumn <= 2 && sheet !== sheets.at(-1);
      if (copy.width === 0 || isCover) continue;
      if (copy.firstColumn > 0) copy = await new SheetCopy(intake, zip, workbook, copy.firstColumn).write(sheet);
      if (sheets.length > 1) intake.notes.add('otherSheets', () => ({ file: file.name }));
      return await readCopy(intake, file, copy, source);
    }
    return false;
  } finally {
    zip.close();
  }
}

async function readCopy(intake: Intake, file: InputFile, copy: SheetCopy, source: SourceSpec): Promise<boolean> {
  const rowAt = (offset: number) => copy.rowStarts.findLastIndex((start) => start <= offset) + 1;
  const text = TextFile.ofCopy(file.name, copy.writer.finish(), rowAt);
  try {
    const layout = await findLayout(text, {
      source: { ...source, delimiter: '\t', quote: '"', escape: '' },
      holdsPersonalData: intake.options.holdsPersonalData,
      width: copy.width,
    });
    if (!layout) return false;
    await new CsvReader(intake, file, text, layout).read();
    for (const name of layout.names) intake.column(name, file).evidence.seen |= Seen.nativeNumbers;
    return true;
  } finally {
    await text.close();
  }
}

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

const quoted = (text: string) => text && `"${text.replaceAll('"', '""')}"`;

class SheetCopy {
  readonly writer: TextWriter;
  /** The offset at which each row of the sheet starts. */
  readonly rowStarts: number[] = [];
  width = 0;
  firstColumn = Infinity;
  private readonly content = new RichText();
  private cell: Attributes = {};
  private isFormula = false;
  private column = -1;
  private cells: string[] = [];
  private filledRows = 0;
  private size = 0;

  /** `skipped` columns at the left are known to be empty. */
  constructor(
    private readonly intake: Intake,
    private readonly zip: WorkbookPackage,
    private readonly workbook: Workbook,
    private readonly skipped: number,
  ) {
    this.writer = new TextWriter(intake.engine.scratch);
  }

  async write(sheet: Sheet): Promise<this> {
    const { intake, content } = this;
    const wanted = intake.room + ROWS_FOR_LAYOUT + (intake.options.source.skipRows ?? 0);
    await this.zip.parse(sheet.part, {
      open: (name, attributes) => this.open(name, attributes),
      text: (text) => content.text(text),
      close: (name) => {
        if (name === 'c') this.endCell();
        else if (name === 'row') this.endRow();
        else content.close(name);
      },
      more: async () => {
        await intake.pause(0);
        return this.filledRows < wanted;
      },
    });
    return this;
  }

  private open(name: string, attributes: Attributes): void {
    if (name === 'c') {
      this.cell = attributes;
      this.isFormula = false;
      this.column = attributes.r ? columnOf(attributes.r) : this.column + 1;
    } else if (name === 'row') {
      const row = Math.min(Number(attributes.r), MOST_SHEET_ROWS);
      while (this.rowStarts.length + 1 < row) this.endRow();
      this.column = -1;
    } else if (name === 'f') this.isFormula = true;
    else this.content.open(name);
  }

  private endCell(): void {
    const { workbook, zip } = this;
    const stored = this.content.take();
    const { t: type = 'n', s: style = '0' } = this.cell;
    if (stored === '') {
      const place = () => ({ file: zip.name, line: this.rowStarts.length + 1 });
      if (this.isFormula && type === 'n' && this.skipped === 0) this.intake.notes.add('formula', place);
      return;
    }
    let text: string;
    if (type === 'n') text = numberText(stored.trim(), workbook.styles[Number(style)] ?? 'number', workbook.from1904);
    else if (type === 'b') text = String(stored === '1' || stored === 'true');
    else text = quoted(type === 's' ? (workbook.strings[Number(stored)] ?? '') : stored);
    if (text === '') return;
    const column = this.column - this.skipped;
    checkColumnCount(column + 1, zip.name);
    this.cells[column] = text;
    this.firstColumn = Math.min(this.firstColumn, column);
    this.width = Math.max(this.width, column + 1);
  }

  private endRow(): void {
    const line = `${this.cells.join('\t')}\n`;
    if (this.cells.length > 0) this.filledRows++;
    this.cells = [];
    this.rowStarts.push(this.size);
    this.writer.write(line);
    this.size += Buffer.byteLength(line);
    checkExpansion(this.zip.storedBytes, this.size, this.zip.name);
  }
}
