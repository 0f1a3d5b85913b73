import { posix } from 'node:path';
import { didYouMean, UserError } from '../../errors';
import { lookUpColumn } from '../../table/relation';
import { LIMITS, MB } from '../limits';
import { unreadableFormat } from '../names';
import { type NumberStyle, numberStyle } from './numbers';
import type { WorkbookPackage } from './package';

export interface Sheet {
  readonly name: string;
  readonly part: string;
  readonly hidden: boolean;
}

/** What the cells of every sheet refer to. */
export interface Workbook {
  readonly sheets: readonly Sheet[];
  readonly strings: readonly string[];
  readonly styles: readonly NumberStyle[];
  readonly from1904: boolean;
}

interface Relationship {
  readonly id: string;
  readonly type: string;
  readonly part: string;
}

async function relationshipsOf(zip: WorkbookPackage, owner: string): Promise<Relationship[]> {
  const folder = posix.dirname(owner);
  const list = posix.join(folder, '_rels', `${posix.basename(owner)}.rels`);
  const found: Relationship[] = [];
  if (zip.sizeOf(list) === undefined) return found;
  await zip.parse(list, {
    open(name, { Id: id = '', Type: type = '', Target: target = '' }) {
      if (name === 'Relationship')
        found.push({ id, type: posix.basename(type), part: posix.resolve('/', folder, target).slice(1) });
    },
  });
  return found;
}

export async function readWorkbook(zip: WorkbookPackage): Promise<Workbook> {
  const main = (await relationshipsOf(zip, '')).find(({ type }) => type === 'officeDocument')?.part;
  if (!main?.endsWith('.xml') || main.startsWith('word/'))
    throw unreadableFormat(zip.name, main?.endsWith('.bin') ? 'xlsb' : 'zip');
  const related = await relationshipsOf(zip, main);
  const partOf = (wanted: string) => related.find(({ type, part }) => type === wanted && zip.sizeOf(part))?.part;
  const sheets: Sheet[] = [];
  let from1904 = false;
  await zip.parse(main, {
    open(name, attributes) {
      if (name === 'workbookPr') from1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
      if (name !== 'sheet') return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      const part = related.find((candidate) => candidate.id === id && candidate.type === 'worksheet')?.part;
      if (part) sheets.push({ name: attributes.name ?? '', part, hidden: /hidden/i.test(attributes.state ?? '') });
    },
  });
  return {
    sheets,
    from1904,
    strings: await readStrings(zip, partOf('sharedStrings')),
    styles: await readStyles(zip, partOf('styles')),
  };
}

/** Text is first a name, and a number first an index, which counts from 0. */
export function chooseSheet(sheets: readonly Sheet[], wanted: string | number, file: string): Sheet {
  const named = lookUpColumn(sheets, String(wanted));
  const counted = /^\d+$/.test(String(wanted)) ? sheets[Number(wanted)] : undefined;
  const sheet = typeof wanted === 'string' ? (named ?? counted) : (counted ?? named);
  if (sheet) return sheet;
  const offer = didYouMean(
    String(wanted),
    sheets.map(({ name }) => name),
  );
  throw new UserError(`${file} has no sheet "${wanted}".${offer} An index counts from 0 to ${sheets.length - 1}.`);
}

/** Collects the text of a string item, leaving out phonetic guides. */
export class RichText {
  private value = '';
  private inText = false;
  private inGuide = false;

  open(name: string): void {
    if (name === 'rPh') this.inGuide = true;
    this.inText = (name === 't' || name === 'v') && !this.inGuide;
  }

  text(text: string): void {
    if (this.inText) this.value += text;
  }

  close(name: string): void {
    if (name === 'rPh') this.inGuide = false;
    this.inText = false;
  }

  take(): string {
    const { value } = this;
    this.value = '';
    if (!value.includes('_x')) return value;
    return value.replace(/_x([\da-f]{4})_/gi, (_escape, code) => String.fromCharCode(Number.parseInt(code, 16)));
  }
}

async function readStrings(zip: WorkbookPackage, part: string | undefined): Promise<string[]> {
  const strings: string[] = [];
  if (!part) return strings;
  if (zip.sizeOf(part)! > LIMITS.sharedStringBytes) {
    throw new UserError(
      `${zip.name} holds more than ${LIMITS.sharedStringBytes / MB} MB of text. Save the sheet as CSV.`,
    );
  }
  const item = new RichText();
  await zip.parse(part, {
    open: (name) => item.open(name),
    text: (text) => item.text(text),
    close: (name) => (name === 'si' ? strings.push(item.take()) : item.close(name)),
  });
  return strings;
}

async function readStyles(zip: WorkbookPackage, part: string | undefined): Promise<NumberStyle[]> {
  const codes = new Map<number, string>();
  const styles: NumberStyle[] = [];
  if (!part) return styles;
  let section = '';
  await zip.parse(part, {
    open(name, { numFmtId = '0', formatCode = '' }) {
      if (name === 'numFmts' || name === 'cellXfs') section = name;
      if (name === 'numFmt' && section === 'numFmts') codes.set(Number(numFmtId), formatCode);
      if (name === 'xf' && section === 'cellXfs')
        styles.push(numberStyle(Number(numFmtId), codes.get(Number(numFmtId))));
    },
    close(name) {
      if (name === section) section = '';
    },
  });
  return styles;
}
