import { type DataType, isNumeric, isTemporal } from '../../table/data-type';
import { SPACE, TAB } from '../text/ascii';
import { observeDate } from './dates';
import { type Evidence, Fits, noEvidence, Seen } from './evidence';
import { observeNumber } from './numbers';

/** In lower case. They mean "no value" in any column but one of text. */
export const MISSING_MARKERS = [
  ...['', 'n/a', 'na', 'n.a.', '<na>', 'nan', 'nat', 'null', '(null)', 'none', 'nil', '\\n'],
  ...['-', '--', '–', '—', '?', '.'],
  ...['#n/a', '#div/0!', '#value!', '#ref!', '#name?', '#num!', '#null!', '#spill!', '#calc!', '#error!'],
  ...['0000-00-00', '0000-00-00 00:00:00', '00.00.0000', '00/00/0000'],
];
export const PADDING = ' \t\u00a0';

const bytesOf = (word: string) => Buffer.from(word);
const MARKERS = MISSING_MARKERS.map(bytesOf);
const INFINITIES = ['inf', 'infinity'].flatMap((word) => [word, `+${word}`, `-${word}`]).map(bytesOf);
const [TRUE, FALSE] = [bytesOf('true'), bytesOf('false')];

/** Adds one cell that is not empty to the evidence. */
export function observe(evidence: Evidence, bytes: Buffer, start: number, end: number): void {
  evidence.filled++;
  const { fits } = evidence;
  if (fits === 0) return;
  if (fits & Fits.number && observeNumber(evidence, bytes, start, end)) return;
  if (fits & Fits.date && observeDate(evidence, bytes, start, end)) return;
  observeOther(evidence, bytes, start, end);
}

function observeOther(evidence: Evidence, bytes: Buffer, start: number, end: number): void {
  let from = start;
  let to = end;
  while (from < to && paddingAt(bytes, from)) from += paddingAt(bytes, from);
  while (to > from && (paddingAt(bytes, to - 1) || paddingAt(bytes, to - 2) === 2)) to -= paddingAt(bytes, to - 1) || 2;
  if (to - from < end - start) {
    evidence.seen |= Seen.padded;
    if (from < to) {
      evidence.filled--;
      observe(evidence, bytes, from, to);
      return;
    }
  }
  if (spells(bytes, from, to, TRUE) || spells(bytes, from, to, FALSE)) {
    evidence.fits &= Fits.boolean;
    evidence.seen |= Seen.value;
    return;
  }
  if (isMarker(bytes, from, to)) evidence.markers++;
  else if (INFINITIES.some((word) => spells(bytes, from, to, word))) {
    evidence.fits &= Fits.number;
    evidence.seen |= Seen.value | Seen.floating | Seen.doubtful;
  } else observeText(evidence);
}

/** For a JSON string, which may be a date or a marker but is never a number. */
export function observeString(evidence: Evidence, bytes: Buffer, start: number, end: number): void {
  evidence.filled++;
  if (evidence.fits === 0 || (evidence.fits & Fits.date && observeDate(evidence, bytes, start, end))) return;
  if (isMarker(bytes, start, end)) evidence.markers++;
  else observeText(evidence);
}

export function observeText(evidence: Evidence): void {
  evidence.fits = 0;
  evidence.seen |= Seen.value;
}

/** The bytes that the padding character at a place takes, or 0. */
function paddingAt(bytes: Buffer, at: number): number {
  if (bytes[at] === SPACE || bytes[at] === TAB) return 1;
  return bytes[at] === 0xc2 && bytes[at + 1] === 0xa0 ? 2 : 0;
}

function isMarker(bytes: Buffer, start: number, end: number): boolean {
  for (const marker of MARKERS) if (spells(bytes, start, end, marker)) return true;
  return false;
}

/** In any letter case. */
function spells(bytes: Buffer, start: number, end: number, word: Buffer): boolean {
  if (end - start !== word.length) return false;
  for (let at = 0; at < word.length; at++) {
    const byte = bytes[start + at]!;
    if ((byte >= 65 && byte <= 90 ? byte + 32 : byte) !== word[at]) return false;
  }
  return true;
}

/** The readings that a column of a given type needs. Other types are checked as they are converted. */
export function readingsFor(type: DataType): number {
  return isNumeric(type) ? Fits.number : isTemporal(type) ? Fits.date : 0;
}

export type CellKind = 'empty' | 'number' | 'date' | 'boolean' | 'text';

/** What one cell looks like by itself. Markers count as empty. */
export function kindOfCell(text: string): CellKind {
  if (text === '') return 'empty';
  const evidence = noEvidence();
  const bytes = Buffer.from(text);
  observe(evidence, bytes, 0, bytes.length);
  if (evidence.markers) return 'empty';
  if (evidence.fits === 0) return 'text';
  return evidence.fits & Fits.number ? 'number' : evidence.fits & Fits.date ? 'date' : 'boolean';
}
