import { counted } from '../../wording';
import type { Intake, IntakeColumn } from '../intake';
import { LIMITS, ROW_TOO_LONG } from '../limits';
import type { InputFile } from '../model';
import type { Note } from '../notes';
import { BACKSLASH, LF } from '../text/ascii';
import type { TextFile } from '../text/text-file';
import { Window } from '../text/window';
import { mergeEvidence, Seen } from '../types/evidence';
import { copyRow, copyRows } from './copy';
import { FOOTER_BYTES, findFooter } from './footer';
import type { Layout } from './model';
import { RowSurvey } from './row-survey';
import { holdsFalseRow, nextSeam } from './seams';
import { type Stretch, Stretches } from './stretches';
import { INCOMPLETE } from './tokenizer';

const MARK_OF_DELIMITER: Readonly<Record<string, number>> = { ',': Seen.pointFile, ';': Seen.commaFile };

const touchesEscapedBreak = (bytes: Buffer, start: number, end: number) =>
  [start, end].some((at) => bytes[at - 2] === BACKSLASH && bytes[at - 1] === LF);

/**
 * Surveys the rows of a delimited file. While they are regular nothing is written, and the engine reads the file itself.
 * At the first that is not, the rows so far are copied to the scratch table and the rest follow as they are read.
 */
export class CsvReader {
  private readonly columns: IntakeColumn[];
  private readonly slots: number[];
  private readonly survey: RowSurvey;
  private readonly stretches = new Stretches();
  private readonly startsFile: boolean;
  private readonly endsFile: boolean;
  private readonly dataStart: number;
  private readonly hasHeader: boolean;
  private window: Window;
  private inPlace: boolean;
  private lineEnd: string | undefined;
  private stoppedAtIrregular = false;

  constructor(
    private readonly intake: Intake,
    private readonly file: InputFile,
    private readonly text: TextFile,
    private readonly layout: Layout,
  ) {
    const { dialect, names } = layout;
    this.columns = names.map((name, at) => {
      const known = intake.columns.length;
      const column = intake.column(name, file);
      column.trailing = layout.trailing && at === names.length - 1 && (column.trailing || column.slot >= known);
      column.evidence.seen |= MARK_OF_DELIMITER[dialect.delimiter] ?? 0;
      return column;
    });
    this.slots = this.columns.map((column) => column.slot);
    const evidence = this.columns.map((column) => column.evidence);
    this.survey = new RowSurvey(layout, evidence, intake.missing, (cell, offset) =>
      intake.turnedToText(this.columns[cell]!, text, offset),
    );
    this.startsFile = file.slice?.kind !== 'text' || file.slice.isFirst;
    this.endsFile = file.slice?.kind !== 'text' || file.slice.isLast;
    this.dataStart = this.startsFile ? layout.dataStart : 0;
    this.hasHeader = this.startsFile && layout.above === 'header';
    this.lineEnd = this.hasHeader ? layout.lineEnd : undefined;
    this.window = new Window(text, this.dataStart, text.windowBytes);
    // A small file is held in memory and has no path. Copying it is quicker than a scan of its own.
    this.inPlace =
      text.path !== '' &&
      intake.room === Infinity &&
      (!this.startsFile || layout.above !== 'more') &&
      Buffer.byteLength(dialect.delimiter) === 1 &&
      dialect.delimiter !== ' ';
  }

  async read(): Promise<void> {
    const { intake, file, layout, slots } = this;
    if (this.startsFile) for (const [kind, offset] of layout.setAside) this.note(kind, offset);
    intake.table.setConstants(intake.addPartition(file).filter(([slot]) => !slots.includes(slot)));
    const at = await this.readBody().finally(() => this.stretches.stop());
    if (this.endsFile && intake.room > 0) await this.readTail(at);
    if (!this.inPlace) return;
    const { delimiter, quote } = layout.dialect;
    intake.addPart({
      kind: 'text',
      files: [{ path: this.text.path, partition: file.partition }],
      slots,
      dialect: { delimiter, quote, lineEnd: this.lineEnd ?? '\n', header: this.hasHeader, keepsEmptyText: false },
      longestRow: Math.max(this.survey.longestRow, this.dataStart),
    });
  }

  /** Reads up to the bytes that may hold a footer, and returns their place in the window. */
  private async readBody(): Promise<number> {
    const { intake, stretches, text } = this;
    for (let at = 0, isFirst = true; ; isFirst = false) {
      const { window } = this;
      await window.advance(at);
      await intake.pause(window.offset);
      const end = window.bytes.length - (window.atEnd && !this.endsFile ? 0 : FOOTER_BYTES);
      at = await this.readRows(0, Math.min(end, stretches.nextOffset - window.offset));
      if (window.offset + at >= stretches.nextOffset) {
        const stretch = await stretches.take(window.offset + at);
        if (!stretch) continue;
        this.addStretch(stretch);
        this.window = new Window(text, stretch.end);
        at = 0;
      } else if (window.atEnd || intake.room === 0) return at;
      else if (window.bytes.length - at > 2 * LIMITS.rowBytes) throw this.tooLong(at);
      else if (isFirst && this.inPlace && this.lineEnd && text.path === this.file.path) this.startStretches();
    }
  }

  private startStretches(): void {
    const { intake, text, layout } = this;
    const range = { path: text.path, from: this.dataStart, to: text.storedBytes - FOOTER_BYTES };
    const fits = this.survey.evidence.map((evidence) => evidence.fits);
    this.stretches.start(
      { ...range, layout, fits, lineEnd: this.lineEnd!, missingValues: intake.missing.texts },
      intake.engine.threads,
    );
  }

  private addStretch({ rows, longestRow, evidence, turnedToText }: Stretch): void {
    this.intake.rows += rows;
    this.survey.longestRow = Math.max(this.survey.longestRow, longestRow);
    const turns = turnedToText.filter(([cell]) => this.columns[cell]!.evidence.fits !== 0);
    for (const [cell, column] of this.columns.entries()) {
      column.evidence = mergeEvidence(column.evidence, evidence[cell]!);
      this.survey.evidence[cell] = column.evidence;
    }
    for (const [cell, offset] of turns) this.intake.turnedToText(this.columns[cell]!, this.text, offset);
  }

  private async readTail(from: number): Promise<void> {
    const { bytes, offset } = this.window;
    const footer = findFooter(bytes, from, this.layout, this.startsFile && offset + from === this.dataStart);
    const end = await this.readRows(from, footer[0]?.start ?? bytes.length);
    if (footer.length > 0) await this.startCopying(offset + end);
    for (const { start, filled } of footer) if (filled.length > 0) this.note('footer', offset + start);
  }

  /** Takes the whole records that start in the window from `from` and before `to`, and returns where it stopped. */
  private async readRows(from: number, to: number): Promise<number> {
    const at = this.scan(from, to);
    if (!this.stoppedAtIrregular) return at;
    await this.startCopying(this.window.offset + at);
    return this.scan(at, to);
  }

  private scan(from: number, to: number): number {
    const { survey, intake, window } = this;
    const seam = nextSeam(window.offset) - window.offset;
    const { room } = intake;
    let rows = 0;
    let at = from;
    survey.use(window.bytes, window.atEnd);
    this.stoppedAtIrregular = false;
    for (let end = at; at < to && rows < room; at = end) {
      if (this.inPlace && this.lineEnd?.endsWith('\n')) {
        const passed = survey.passPlainRows(window, at, to, this.lineEnd);
        rows += passed.rows;
        at = passed.end;
        if (at >= to) break;
      }
      end = survey.tokenizer.next(at);
      if (end === INCOMPLETE) break;
      if (end - at > LIMITS.rowBytes) throw this.tooLong(at);
      if (end - at > survey.longestRow) survey.longestRow = end - at;
      if (this.takeRecord(at, end, at <= seam && end > seam)) rows++;
      else if (this.stoppedAtIrregular) break;
    }
    intake.rows += rows;
    return at;
  }

  /** Whether the record that the tokenizer has just read was taken as a row. */
  private takeRecord(at: number, end: number, isOnSeam: boolean): boolean {
    const { survey } = this;
    const { bytes, offset } = this.window;
    if (isOnSeam || !survey.isPlain(bytes, this.lineEnd)) {
      this.stoppedAtIrregular = this.inPlace && !this.engineCanRead(bytes.subarray(at, end), isOnSeam);
      if (this.stoppedAtIrregular || !this.admit(at, end)) return false;
    }
    survey.observe(bytes, offset + at);
    if (!this.inPlace) copyRow(this.intake, this.slots, survey.tokenizer, bytes);
    return true;
  }

  private engineCanRead(record: Buffer, isOnSeam: boolean): boolean {
    const { survey } = this;
    const { lineEnd } = survey.tokenizer;
    this.lineEnd ??= lineEnd || '\n';
    if (lineEnd === '\r' || (lineEnd !== '' && lineEnd !== this.lineEnd)) return false;
    // The engine skips blank lines, except in a file of one column.
    if (record.length === lineEnd.length) return this.columns.length > 1;
    return survey.isPlain(this.window.bytes, lineEnd) && !(isOnSeam && holdsFalseRow(record, this.layout));
  }

  /** Whether a record that is not plain is a row. */
  private admit(at: number, end: number): boolean {
    const { survey, text } = this;
    const { count, openQuote } = survey.tokenizer;
    const { bytes } = this.window;
    const offset = this.window.offset + at;
    const width = this.columns.length;
    if (openQuote) {
      const fix =
        "Close it and double any quote inside it, or set source.escape or source.quote to the file's own rule";
      this.intake.reject(text, offset, bytes.subarray(at, end), 'the row has a quote that is never closed', fix);
    } else if (count > width && !survey.isEmptyFrom(width)) {
      const fault = `the row has ${counted(count, 'cell')} but the table has ${counted(width, 'column')}`;
      const fix = 'Put quotes around cells that hold the delimiter, or check --delimiter and --skip-rows';
      this.intake.reject(text, offset, bytes.subarray(at, end), fault, fix);
    } else if (count < width && this.layout.mayEscapeBreaks && touchesEscapedBreak(bytes, at, end)) {
      const fault = 'the row is short, and a backslash stands before a line break';
      const fix = `If it escapes the break, as in MySQL's dumps, set source.escape to '\\'; if not, to ''`;
      this.intake.reject(text, offset, bytes.subarray(at, end), fault, fix);
    } else if (survey.isEmpty()) this.note('empty', offset);
    else if (survey.isHeader(bytes)) this.note('repeatedHeader', offset);
    else {
      if (count < width - Number(this.layout.trailing) && !text.sheetRowAt) this.note('short', offset);
      return true;
    }
    return false;
  }

  private async startCopying(offset: number): Promise<void> {
    if (!this.inPlace) return;
    this.inPlace = false;
    this.stretches.stop();
    await copyRows(this.intake, this.slots, this.text, this.layout.dialect, [this.dataStart, offset]);
  }

  private note(kind: Note['kind'], offset: number): void {
    this.intake.notes.add(kind, () => this.text.placeOf(offset));
  }

  private tooLong(at: number): Error {
    return this.text.errorAt(this.window.offset + at, `${ROW_TOO_LONG}. Shorten its longest cell.`);
  }
}
