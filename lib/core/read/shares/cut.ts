import { formatOf } from '../format';
import type { Intake } from '../intake';
import { MB } from '../limits';
import type { InputFile } from '../model';
import { settingsFor } from '../spec';
import { nextLineStart } from '../text/lines';
import { TextFile } from '../text/text-file';

const LIST_OF_OBJECTS = /^\ufeff?\s*\[\s*\{/;

/** Cuts Avro, or plain JSON Lines or a JSON array, near these offsets. Any other file stays whole. */
export async function cutFile(intake: Intake, file: InputFile, edges: readonly number[]): Promise<InputFile[]> {
  const source = settingsFor(file.source, intake.options.source);
  const text = TextFile.open(file, intake.engine.scratch, source.encoding);
  const cutAt = (cuts: readonly number[]) =>
    [0, ...cuts].map((start, at) => ({ ...file, range: { start, end: cuts[at] ?? text.storedBytes } }));
  const buffer = Buffer.allocUnsafe(MB);
  const bytesAt = async (offset: number) => buffer.subarray(0, await text.read(buffer, offset));
  try {
    if (text.path !== file.path || source.rowsAt || source.orient) return [file];
    const format = await formatOf(text, source, file.slice);
    if (format === 'avro') return cutAt(edges);
    if (format !== 'json' && format !== 'jsonl') return [file];
    if (!file.slice && !(await (await import('../json/reader')).isJsonLines(text))) {
      return LIST_OF_OBJECTS.test(String(await bytesAt(0))) ? cutAt(edges) : [file];
    }
    const lines: number[] = [];
    for (const edge of edges) {
      const line = nextLineStart(await bytesAt(edge), 0, false);
      if (line >= 0) lines.push(edge + line);
    }
    return cutAt(lines);
  } finally {
    await text.close();
  }
}
