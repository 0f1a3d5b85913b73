import { LIMITS } from '../limits';
import type { SourceSpec } from '../spec';
import { CLOSE_ARRAY, CLOSE_OBJECT, OPEN_ARRAY, OPEN_OBJECT } from '../text/ascii';
import type { TextFile } from '../text/text-file';
import { kindOfCell } from '../types/observe';
import { Cursor } from './cursor';
import { areNamesOfPeople } from './people';
import { isAboutTheResponse } from './wrapper';

/** A key of the file's one object. */
interface Member {
  readonly key: string;
  /** The place after its value's first byte, and so inside any brackets. */
  readonly inside: number;
  readonly firstByte?: number;
}

/** How a JSON document holds a table whose rows are not a list of objects. The names are those of pandas. */
export type TableLayout =
  /** `{"tree": {"0": "oak"}}`, or without `labelled`, `{"tree": ["oak"]}` */
  | { readonly orient: 'columns'; readonly columns: readonly Member[]; readonly labelled: boolean }
  /** `{"0": {"tree": "oak"}}` */
  | { readonly orient: 'index' }
  /** `[["oak"]]`, with the places of the first row, name and label. */
  | { readonly orient: 'split'; readonly data: number; readonly names?: number; readonly labels?: number };

type KeyTest = (key: string) => boolean;

const HOLDS_ROWS = /^(data|rows|values)$/i;
const HOLDS_NAMES = /^(columns|headers?|fields)$/i;

/** What the document looks like. Its rows are checked as they are copied. */
export async function findTableLayout(
  text: TextFile,
  { format, orient, rowsAt }: SourceSpec,
  isDataKey: KeyTest,
): Promise<TableLayout | undefined> {
  if (rowsAt !== undefined) return undefined;
  const cursor = new Cursor(text);
  if ((await cursor.peek()) === OPEN_ARRAY) return layoutOfLists(text, cursor.offset);
  if (format === 'jsonl' || !(await cursor.pass(OPEN_OBJECT))) return undefined;
  if (orient === 'index') return { orient };

  const isLabel = (key: string) => !/\p{L}/u.test(key) || kindOfCell(key) === 'date' || isDataKey(key);
  const members = await membersOf(cursor, (key) => isLabel(key) || isAboutTheResponse(key));
  if (!members?.length) return undefined;
  const keys = members.map(({ key }) => key);
  const allStart = (bracket: number) => members.every(({ firstByte }) => firstByte === bracket);
  /** Whether an object with these keys would be a map. */
  const areLabels = (names: readonly string[]) =>
    names.length > LIMITS.structFields || names.every(isLabel) || areNamesOfPeople(names);

  if (allStart(OPEN_OBJECT)) {
    const inner = await firstKeysOf(text, members[0]!);
    const areWideRows = keys.every(isLabel) && !inner.every(isLabel);
    const mayBeColumns = members.length <= LIMITS.columns && !keys.some(isDataKey) && !areWideRows;
    if (orient || (mayBeColumns && areLabels(inner) && inner.length + members.length > 1)) {
      return { orient: 'columns', columns: members, labelled: true };
    }
    return areLabels(keys) ? { orient: 'index' } : undefined;
  }
  if (keys.every(isLabel)) return { orient: 'index' };
  const split = await layoutOfSplit(text, members);
  if (split || !allStart(OPEN_ARRAY) || (members.length < 2 && !orient)) return split;
  const isOfValues = orient || ![OPEN_OBJECT, OPEN_ARRAY].includes((await firstItemOf(text, members[0]!))!);
  return isOfValues ? { orient: 'columns', columns: members, labelled: false } : undefined;
}

/** One list of lists, or a list on each line. Lists of objects are read as they are. */
async function layoutOfLists(text: TextFile, start: number): Promise<TableLayout | undefined> {
  const firstRow = new Cursor(text, start + 1);
  const isNested = await firstRow.pass(OPEN_ARRAY);
  if ([OPEN_OBJECT, CLOSE_ARRAY].includes((await firstRow.peek())!)) return undefined;
  const whole = new Cursor(text, start);
  const hasRows = isNested ? await whole.skip() : (await whole.visit(Infinity)) > 1;
  return hasRows && (await whole.peek()) === undefined
    ? { orient: 'split', data: start + Number(isNested) }
    : undefined;
}

async function layoutOfSplit(text: TextFile, members: readonly Member[]): Promise<TableLayout | undefined> {
  const [data, names, labels] = [HOLDS_ROWS, HOLDS_NAMES, /^index$/].map((name) =>
    members.find(({ key, firstByte }) => name.test(key) && firstByte === OPEN_ARRAY),
  );
  if (!data || (!names && (await firstItemOf(text, data)) !== OPEN_ARRAY)) return undefined;
  const others = members.filter((member) => ![data, names, labels].includes(member));
  if (!others.every(({ key }) => isAboutTheResponse(key))) return undefined;
  return { orient: 'split', data: data.inside, names: names?.inside, labels: labels?.inside };
}

/** Nothing for a record, which has other simple values than `mayBeSimple` allows, or when more follows the object. */
async function membersOf(cursor: Cursor, mayBeSimple: KeyTest): Promise<Member[] | undefined> {
  const members: Member[] = [];
  for (let key = await cursor.key(); key !== undefined; key = await cursor.key()) {
    const firstByte = await cursor.peek();
    if (firstByte !== OPEN_OBJECT && firstByte !== OPEN_ARRAY && !mayBeSimple(key)) return undefined;
    if (members.push({ key, inside: cursor.offset + 1, firstByte }) > LIMITS.columns) return members;
    if (!(await cursor.skip())) return undefined;
  }
  return (await cursor.pass(CLOSE_OBJECT)) && (await cursor.peek()) === undefined ? members : undefined;
}

const firstItemOf = (text: TextFile, { inside }: Member) => new Cursor(text, inside).peek();

async function firstKeysOf(text: TextFile, { inside }: Member): Promise<string[]> {
  const values = await new Cursor(text, inside).take(2 * (LIMITS.structFields + 1));
  return values.filter((value, at) => at % 2 === 0 && value.startsWith('"')).map((key) => JSON.parse(key));
}
