import { UserError } from '../../errors';
import { FOOTER_BYTES } from '../csv/footer';
import { INCOMPLETE, Tokenizer } from '../csv/tokenizer';
import { LIMITS, ROW_TOO_LONG } from '../limits';
import { countLineBreaks, nextLineStart } from '../text/lines';
import { type ByteSource, Window } from '../text/window';
import type { ByteRange, RangeProbe, RemoteFile, Slice, TextPlan } from './model';

// A line starts a row, or the rest of a quoted or escaped cell. Each range is parsed each way by the reader's own tokenizer,
// and following the ranges from the file's first row shows which way was right.

function rangeOf({ sliceBytes, size }: TextPlan, index: number): ByteRange {
  return { start: index * sliceBytes, end: Math.min(size, (index + 1) * sliceBytes) };
}

/** Holds the range in memory, and reads beyond it only to finish its last row. */
export async function probeRange(file: RemoteFile, plan: TextPlan, index: number): Promise<RangeProbe> {
  const { start, end } = rangeOf(plan, index);
  // One byte either side shows whether a line starts at an edge.
  const heldFrom = Math.max(0, start - 1);
  const held = await file.read(heldFrom, Math.min(file.size, end + 1));
  const source: ByteSource = {
    async read(target, position) {
      const stop = Math.min(file.size, position + target.length);
      const copied = position < heldFrom + held.length ? held.copy(target, 0, position - heldFrom) : 0;
      if (position + copied < stop) (await file.read(position + copied, stop)).copy(target, copied);
      return stop - position;
    },
  };
  const breaksBefore = (offset: number) => countLineBreaks(held.subarray(start - heldFrom), offset - start);
  const rows = new RowFinder(source, plan);

  const starts: (number | undefined)[] = [plan.dataStart];
  if (plan.dataStart < start) {
    const line = heldFrom + nextLineStart(held, 0, true);
    const quote = plan.layout?.dialect.quote;
    const mayBeInQuotes = line < end && quote && held.includes(quote);
    starts.splice(0, 1, line, mayBeInQuotes ? await rows.firstFrom(line, line + 1, true) : undefined);
    if (line < end && plan.layout?.dialect.escape) starts.push(await rows.firstFrom(line, line + 1, false));
  }
  const entries = [];
  for (const first of new Set(starts)) {
    const exit = first !== undefined && first < end ? await rows.firstFrom(first, end, false) : undefined;
    if (exit !== undefined) entries.push({ start: first!, lineBreaks: breaksBefore(first!), exit });
  }
  return { lineBreaks: breaksBefore(end), entries };
}

class RowFinder {
  private readonly tokenizer?: Tokenizer;

  constructor(
    private readonly source: ByteSource,
    { layout }: TextPlan,
  ) {
    this.tokenizer = layout && new Tokenizer(layout.dialect);
  }

  /** Parses from `from` to the first row that starts at or after `target`. Nothing when a row is past the size limit. */
  async firstFrom(from: number, target: number, startsInQuotes: boolean): Promise<number | undefined> {
    const { tokenizer } = this;
    const window = new Window(this.source, tokenizer ? from : target - 1);
    let inQuotes = startsInQuotes;
    for (let at = 0; window.bytes.length - at <= 2 * LIMITS.rowBytes; ) {
      await window.advance(at);
      tokenizer?.use(window.bytes, window.atEnd);
      for (at = 0; window.offset + at < target; inQuotes = false) {
        const end = tokenizer ? tokenizer.next(at, inQuotes) : nextLineStart(window.bytes, at, window.atEnd);
        if (end === INCOMPLETE) break;
        at = end;
      }
      if (window.offset + at >= target) return window.offset + at;
    }
    return undefined;
  }
}

/** The slices of a file, given the probes of all its ranges in order. There may be fewer slices than ranges. */
export function chainCuts(name: string, plan: TextPlan, probes: readonly RangeProbe[]): Slice[] {
  if (probes.length !== plan.ranges)
    throw new Error(`${plan.ranges} ranges were planned, but ${probes.length} probed.`);
  const { size, layout, encoding } = plan;
  // The last slice holds all the bytes in which a footer is looked for.
  const lastCut = layout ? size - FOOTER_BYTES : size - 1;
  const cuts = [{ start: 0, firstLine: 1 }];
  let position = plan.dataStart;
  let line = 1;
  for (const [index, { entries, lineBreaks }] of probes.entries()) {
    if (position < rangeOf(plan, index).end) {
      const entry = entries.find(({ start }) => start === position);
      if (!entry) throw new UserError(`${name}, from line ${line} on: ${ROW_TOO_LONG}. Shorten its longest cell.`);
      if (position > plan.dataStart && position <= lastCut)
        cuts.push({ start: position, firstLine: line + entry.lineBreaks });
      position = entry.exit;
    }
    line += lineBreaks;
  }
  return cuts.map(({ start, firstLine }, at) => ({
    ranges: [{ start, end: cuts[at + 1]?.start ?? size }],
    place: { kind: 'text', firstLine, isFirst: at === 0, isLast: at === cuts.length - 1, encoding, layout },
  }));
}
