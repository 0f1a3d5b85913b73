import type { Intake } from '../intake';
import { LIMITS, ROW_TOO_LONG } from '../limits';
import type { InputFile } from '../model';
import { CLOSE_ARRAY, COMMA, OPEN_ARRAY, OPEN_OBJECT, SPACE } from '../text/ascii';
import { byteOrderMarkLength, nextLineStart } from '../text/lines';
import type { TextFile } from '../text/text-file';
import { Window } from '../text/window';
import type { JsonRows } from './rows';
import { repeatsNestedKey } from './shape';
import { withoutTags } from './tagged';
import { Stop, Tape } from './tape';

const REMARK = /^(\/[/*]|#|```)/;

/** Shared, as it is costly to make for each small file. Nothing waits between its use and the last look at it. */
const tape = new Tape();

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

/** Where the rows are. */
interface Extent extends Pick<InputFile, 'range'> {
  readonly byLine?: boolean;
  /** Where the only list to read starts. */
  readonly listAt?: number;
}

/** Finds and checks the values that are rows: objects one after another, or the items of arrays. */
export class JsonReader {
  private readonly window: Window;
  private inArray = false;
  private isPastRows = false;

  constructor(
    private readonly intake: Intake,
    private readonly text: TextFile,
    private readonly rows: JsonRows,
    private readonly extent: Extent,
  ) {
    // Only lines show where a row starts. In an array, the rows before the range are passed over.
    this.window = new Window(text, extent.byLine ? extent.range?.start : extent.listAt, text.windowBytes);
  }

  private get wantsMore(): boolean {
    return this.intake.room > 0 && !this.isPastRows;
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
    const { byLine, listAt, range } = this.extent;
    const [start, end] = range ? [range.start - window.offset, range.end - window.offset] : [0, Infinity];
    tape.use(bytes, byLine);
    let at = 0;
    while (this.wantsMore) {
      at = skipSeparators(bytes, at);
      if (at === bytes.length) break;
      if (at >= end) this.isPastRows = true;
      else if (byteOrderMarkLength(bytes, at)) at += 3;
      else if (!byLine && bytes[at] === (this.inArray ? CLOSE_ARRAY : OPEN_ARRAY)) {
        this.isPastRows = this.inArray && listAt !== undefined;
        this.inArray = !this.inArray;
        at++;
      } else {
        const next = this.takeValue(at, at < start);
        if (next < 0) break;
        at = next;
      }
    }
    return at;
  }

  /** Returns where the next value may start, or -1 when more bytes are needed. */
  private takeValue(at: number, passOver: boolean): number {
    const { window, intake, text } = this;
    const { bytes, atEnd, offset } = window;
    let end = tape.parse(at);
    if (end === Stop.incomplete && !atEnd) return -1;
    if (end - at > LIMITS.rowBytes) throw this.tooLong(at);
    if (passOver && end >= 0) return end;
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
      else if (end < 0 && REMARK.test(bytes.toString('latin1', tape.faultAt, tape.faultAt + 3))) {
        fault = 'JSON allows no comments or code fences';
      }
      if (!this.extent.byLine) throw this.brokenDocument(end >= 0 ? at : tape.faultAt, fault);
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
