import type { Intake, IntakeColumn } from '../intake';
import { LIMITS, ROW_TOO_LONG } from '../limits';
import type { InputFile } from '../model';
import type { Note } from '../notes';
import type { SourceSpec } from '../spec';
import { CLOSE_ARRAY, COMMA, OPEN_ARRAY, OPEN_OBJECT, SPACE } from '../text/ascii';
import { byteOrderMarkLength, nextLineStart } from '../text/lines';
import type { TextFile } from '../text/text-file';
import { Window } from '../text/window';
import { dataKeyTest } from './keys';
import { JsonRows } from './rows';
import { repeatsNestedKey } from './shape';
import { copyAsLines } from './table-copy';
import { findTableLayout } from './table-layout';
import { withoutTags } from './tagged';
import { Stop, Tape } from './tape';
import { findWrappedRows } from './wrapper';

/** Shared, as it is costly to make for each small file. Nothing waits between its use and the last look at it. */
const tape = new Tape();
const keyTests = new WeakMap<Intake, (key: string) => boolean>();

function skipSeparators(bytes: Buffer, from: number): number {
  let at = from;
  while (at < bytes.length && (bytes[at]! <= SPACE || bytes[at] === COMMA)) at++;
  return at;
}

/** Whether the file has an object on each line. Otherwise it holds arrays, objects over several lines, or one object. */
export async function isJsonLines(text: TextFile): Promise<boolean> {
  const head = new Window(text, 0, text.windowBytes);
  for (;;) {
    await head.advance(0);
    const { bytes, atEnd } = head;
    const start = skipSeparators(bytes, byteOrderMarkLength(bytes));
    if (bytes[start] === OPEN_ARRAY) return false;
    tape.use(bytes);
    const end = tape.parse(start);
    const isLast = end === Stop.incomplete || (end >= 0 && skipSeparators(bytes, end) === bytes.length);
    if (isLast && !atEnd) {
      if (bytes.length > LIMITS.rowBytes) return false;
      continue;
    }
    const nextLine = nextLineStart(bytes, start, true);
    if (end >= 0) return !isLast && end <= nextLine;
    // A broken first line is one bad row if an object starts the next.
    return bytes[nextLine] === OPEN_OBJECT || skipSeparators(bytes, nextLine) === bytes.length;
  }
}

/** Reads JSON documents and JSON Lines. False when the file holds no row. */
export async function readJson(intake: Intake, file: InputFile, text: TextFile, source: SourceSpec): Promise<boolean> {
  if (!keyTests.has(intake)) keyTests.set(intake, dataKeyTest(intake.options));
  const isDataKey = keyTests.get(intake)!;
  const rows = new JsonRows(intake, file, isDataKey);
  const before = intake.rows + intake.rejected;
  const note = (kind: Note['kind']) => intake.notes.add(kind, () => ({ file: file.name }));
  intake.table.setConstants(intake.addPartition(file));

  const isPart = Boolean(file.slice ?? file.lines);
  const listAt = isPart ? undefined : await findWrappedRows(text, source, isDataKey);
  const layout = !isPart && listAt === undefined && (await findTableLayout(text, source, isDataKey));
  const lines = layout && (await copyAsLines(intake, text, layout, source));
  if (lines) {
    await new JsonReader(intake, lines, rows, true).read().finally(() => lines.close());
    note('table');
  } else if (listAt !== undefined) {
    await new JsonReader(intake, text, rows, false, { start: listAt }).read();
    note('wrapped');
  } else await new JsonReader(intake, text, rows, isPart || (await isJsonLines(text)), file.lines).read();
  rows.finish();

  const isUndecided = !lines && listAt === undefined && source.format === 'json' && source.rowsAt === undefined;
  if (isUndecided && intake.rows === 1 && intake.room > 0 && mayHoldRows(intake.columns)) note('oneObject');
  return isPart || intake.rows + intake.rejected > before;
}

function mayHoldRows(columns: readonly IntakeColumn[]): boolean {
  return columns.some(({ evidence }) => evidence.element?.fields) || columns.every(({ evidence }) => evidence.fields);
}

class JsonReader {
  private readonly window: Window;
  private inArray = false;
  private isPastRange = false;

  constructor(
    private readonly intake: Intake,
    private readonly text: TextFile,
    private readonly rows: JsonRows,
    private readonly byLine: boolean,
    /** The only lines to read, or the only list. */
    private readonly range?: { readonly start: number; readonly end?: number },
  ) {
    this.window = new Window(text, range?.start, text.windowBytes);
  }

  private get wantsMore(): boolean {
    return this.intake.room > 0 && !this.isPastRange;
  }

  async read(): Promise<void> {
    const { window, intake } = this;
    let at = 0;
    do {
      await window.advance(at);
      await intake.pause(window.offset);
      at = this.scan();
      if (window.bytes.length - at > LIMITS.rowBytes && this.wantsMore) throw this.tooLong(at);
    } while (!window.atEnd && this.wantsMore);
    if (this.inArray && this.wantsMore) throw this.brokenDocument(at, 'the file ends inside its JSON array');
  }

  /** Takes the window's whole values, and returns where it stopped. */
  private scan(): number {
    const { window } = this;
    const { bytes } = window;
    tape.use(bytes, this.byLine);
    const end = (this.range?.end ?? Infinity) - window.offset;
    let at = 0;
    while (this.wantsMore) {
      at = skipSeparators(bytes, at);
      this.isPastRange = at >= end;
      if (at === bytes.length || this.isPastRange) break;
      if (byteOrderMarkLength(bytes, at)) at += 3;
      else if (!this.byLine && bytes[at] === (this.inArray ? CLOSE_ARRAY : OPEN_ARRAY)) {
        this.isPastRange = this.inArray && this.range !== undefined;
        this.inArray = !this.inArray;
        at++;
      } else {
        const next = this.takeValue(at);
        if (next < 0) break;
        at = next;
      }
    }
    return at;
  }

  /** Returns where the next value may start, or -1 when more bytes are needed. */
  private takeValue(at: number): number {
    const { window, intake, text } = this;
    const { bytes, atEnd, offset } = window;
    let end = tape.parse(at);
    if (end === Stop.incomplete && !atEnd) return -1;
    if (end - at > LIMITS.rowBytes) throw this.tooLong(at);
    let fault: string;
    if (end >= 0 && (this.inArray || bytes[at] === OPEN_OBJECT)) {
      const isFlat = tape.innerObjects === 0;
      if (isFlat || !repeatsNestedKey(tape)) {
        const misfit = this.rows.add(isFlat ? tape : withoutTags(tape));
        if (misfit) intake.turnedToText(misfit, text, offset + at);
        return end;
      }
      fault = 'a nested object has the same key twice';
    } else {
      fault = end >= 0 ? 'the row is not a JSON object' : 'the JSON is not valid or is cut short';
      if (end === Stop.tooDeep) fault = `the JSON is nested more than ${LIMITS.nesting} deep`;
      if (!this.byLine) throw this.brokenDocument(end >= 0 ? at : tape.faultAt, fault);
      end = nextLineStart(bytes, at, atEnd);
      if (end < 0) return -1;
    }
    intake.reject(text, offset + at, bytes.subarray(at, end), fault, 'Correct the line');
    return end;
  }

  private brokenDocument(at: number, fault: string): Error {
    return this.text.errorAt(this.window.offset + at, `${fault}. Correct it, or export the file again.`);
  }

  private tooLong(at: number): Error {
    const fix = 'Save the records as one JSON array, or one to a line.';
    return this.text.errorAt(this.window.offset + at, `${ROW_TOO_LONG}. ${fix}`);
  }
}
