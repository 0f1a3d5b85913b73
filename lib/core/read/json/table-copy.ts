import type { Intake } from '../intake';
import type { ReadOptions } from '../model';
import type { SourceSpec } from '../spec';
import { CLOSE_OBJECT, OPEN_OBJECT } from '../text/ascii';
import { TextFile } from '../text/text-file';
import { TextWriter } from '../text/writer';
import { kindOfCell } from '../types/observe';
import { Cursor } from './cursor';
import { areNamesOfPeople } from './people';
import type { TableLayout } from './table-layout';
import { Tape } from './tape';

const ROWS_AT_ONCE = 32;

/** A row's members, as JSON text. Nothing where the document proves not to be a table. */
type Row = string[] | undefined;
type Layout<Orient> = Extract<TableLayout, { orient: Orient }>;

/** Writes a table again as JSON Lines. Nothing when some row does not follow the layout. */
export async function copyAsLines(
  intake: Intake,
  text: TextFile,
  layout: TableLayout,
  { header }: SourceSpec,
): Promise<TextFile | undefined> {
  const rows =
    layout.orient === 'columns'
      ? fromColumns(text, layout)
      : layout.orient === 'index'
        ? fromLabelledRows(text)
        : fromLists(text, layout, (rows) => header ?? startsWithHeader(rows, intake.options));
  const copy = new TextWriter(intake.engine.scratch);
  for await (const row of rows) {
    if (!row) return undefined;
    copy.write(`{${row.join().replace(/[\r\n]/g, ' ')}}\n`);
    await intake.pause(0);
  }
  return TextFile.ofCopy(text.name, copy.finish());
}

const member = (name: string, value: string) => `${JSON.stringify(name)}:${value}`;
const labelMember = (name: string, label: string) => member(name, label.replace(/^"(0|[1-9]\d*)"$/, '$1'));

/** The column for row labels, unless they only count the rows from 0. `step` is 2 for the keys of an object. */
async function labelColumn(text: TextFile, start: number, step: number): Promise<string | undefined> {
  let values = 0;
  let counts = true;
  await new Cursor(text, start).visit(Infinity, (bytes, from, to) => {
    if (values % step === 0) counts = bytes.toString('utf8', from, to).replaceAll('"', '') === String(values / step);
    values++;
    return counts;
  });
  if (counts) return undefined;
  const labels = (await new Cursor(text, start).take(step * ROWS_AT_ONCE)).filter((_value, at) => at % step === 0);
  // Under this name, all its values are masked, however they are spelt.
  return areNamesOfPeople(labels.map(textOf)) ? 'person' : 'index';
}

async function* fromColumns(text: TextFile, { columns, labelled }: Layout<'columns'>): AsyncGenerator<Row> {
  const step = labelled ? 2 : 1;
  const labelName = labelled && (await labelColumn(text, columns[0]!.inside, step));
  const cursors = columns.map(({ inside }) => new Cursor(text, inside));
  const names = columns.map(({ key }) => member(key, ''));
  for (;;) {
    const batches = await Promise.all(cursors.map((cursor) => cursor.take(step * ROWS_AT_ONCE)));
    const first = batches[0]!;
    if (batches.some(({ length }) => length !== first.length || length % step !== 0)) return yield undefined;
    if (first.length === 0) return;
    for (let at = 0; at < first.length; at += step) {
      if (labelled && batches.some((batch) => batch[at] !== first[at])) return yield undefined;
      const cells = batches.map((batch, column) => names[column] + batch[at + step - 1]!);
      yield labelName ? [labelMember(labelName, first[at]!), ...cells] : cells;
    }
  }
}

async function* fromLabelledRows(text: TextFile): AsyncGenerator<Row> {
  const cursor = new Cursor(text);
  await cursor.pass(OPEN_OBJECT);
  const labelName = await labelColumn(text, cursor.offset, 2);
  for (let [label, value] = await cursor.take(2); label; [label, value] = await cursor.take(2)) {
    if (!value) return yield undefined;
    const cells = value.startsWith('{') ? value.slice(1, -1).trim() : member('value', value);
    yield labelName ? [labelMember(labelName, label), cells] : [cells];
  }
  if (!(await cursor.pass(CLOSE_OBJECT)) || (await cursor.peek()) !== undefined) yield undefined;
}

async function* fromLists(
  text: TextFile,
  layout: Layout<'split'>,
  hasHeader: (firstRows: string[]) => boolean,
): AsyncGenerator<Row> {
  const rows = new Cursor(text, layout.data);
  let names: string[] = [];
  if (layout.names) names = await new Cursor(text, layout.names).take(Infinity);
  else if (hasHeader(await new Cursor(text, layout.data).take(2))) {
    names = itemsOf((await rows.take(1))[0]) ?? [];
  }
  if (names.some((name) => name.startsWith('{'))) return yield undefined;
  const keys = names.map(textOf);
  const labelName = layout.labels && (await labelColumn(text, layout.labels, 1));
  const labels = new Cursor(text, layout.labels);
  for (let [row] = await rows.take(1); row; [row] = await rows.take(1)) {
    const cells = itemsOf(row)?.map((cell, at) => member(keys[at] || `Column_${at + 1}`, cell));
    const [label] = labelName ? await labels.take(1) : [];
    yield cells && labelName && label ? [labelMember(labelName, label), ...cells] : cells;
  }
}

const tape = new Tape();

function itemsOf(list: string | undefined): string[] | undefined {
  if (!list?.startsWith('[')) return undefined;
  tape.use(Buffer.from(list));
  tape.parse(0);
  return tape.children(0).map((item) => tape.json(item));
}

/** A name with several levels is a list. */
const textOf = (json: string): string =>
  json.startsWith('"') ? JSON.parse(json) : (itemsOf(json)?.map(textOf).filter(Boolean).join('_') ?? json);

/** Whether the first row is all words, none personal, and stands above some number, date or boolean. */
function startsWithHeader(rows: readonly string[], { holdsPersonalData }: ReadOptions): boolean {
  const [first = [], second = []] = rows.map(itemsOf);
  const kindOf = (cell: string) => kindOfCell(textOf(cell));
  const isWord = (cell: string) => cell.startsWith('"') && kindOf(cell) === 'text';
  return (
    first.every(isWord) &&
    !holdsPersonalData(first.map(textOf)) &&
    second.some((cell) => !['text', 'empty'].includes(kindOf(cell)))
  );
}
