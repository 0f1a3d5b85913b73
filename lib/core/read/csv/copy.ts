import type { Intake } from '../intake';
import type { TextFile } from '../text/text-file';
import { Window } from '../text/window';
import type { Dialect } from './model';
import { INCOMPLETE, Tokenizer } from './tokenizer';

/** Writes the record that was just read to the scratch table. */
export function copyRow({ table }: Intake, slots: readonly number[], tokenizer: Tokenizer, bytes: Buffer): void {
  const { starts, ends } = tokenizer;
  for (let cell = 0, cells = Math.min(tokenizer.count, slots.length); cell < cells; cell++) {
    if (tokenizer.isNull(cell)) continue;
    tokenizer.unescape(cell);
    table.set(slots[cell]!, bytes, starts[cell]!, ends[cell]!);
  }
  table.endRow();
}

/** Copies a stretch that has been surveyed and holds only regular rows and blank lines. */
export async function copyRows(
  intake: Intake,
  slots: readonly number[],
  text: TextFile,
  dialect: Dialect,
  [start, end]: readonly [number, number],
): Promise<void> {
  const tokenizer = new Tokenizer(dialect);
  const window = new Window(text, start);
  for (let at = 0; window.offset + at < end; ) {
    await window.advance(at);
    await intake.pause(end);
    tokenizer.use(window.bytes, window.atEnd);
    for (at = 0; window.offset + at < end; ) {
      const next = tokenizer.next(at);
      if (next === INCOMPLETE) break;
      if (next - at > tokenizer.lineEnd.length) copyRow(intake, slots, tokenizer, window.bytes);
      at = next;
    }
  }
}
