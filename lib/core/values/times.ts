import type { Engine } from '../engine/engine';
import { literal } from '../engine/sql';
import { remembering } from '../mask/remembering';
import { isoTimestamp, observeDate } from '../read/types/dates';
import { type DateOrder, Fits, noEvidence } from '../read/types/evidence';
import { isTemporal } from '../table/data-type';
import { textOf, type Value } from './sql';

/** The engine reads these itself. It would ignore an offset. */
const PLAIN_ISO = String.raw`\d{4}-\d\d-\d\d([ T]\d\d:\d\d:\d\d(\.\d+)?Z?)?`;
const ORDERS: readonly DateOrder[] = ['MDY', 'DMY', 'YMD'];

export interface ReadDate {
  /** ISO 8601, in UTC. */
  readonly iso: string;
  readonly order: DateOrder;
}

/** Reads any spelling that a column of dates may have, in the preferred order if it fits. */
export function readDate(text: string, preferred: DateOrder = 'MDY'): ReadDate | undefined {
  const bytes = Buffer.from(text);
  const evidence = noEvidence();
  if (!observeDate(evidence, bytes, 0, bytes.length)) return undefined;
  const order = [preferred, ...ORDERS].find((candidate) => evidence.fits & Fits[candidate])!;
  return { iso: isoTimestamp(text, order), order };
}

/** SQL for any value as a time stamp, or null. */
export function timeOf(engine: Engine, value: Value, read: (text: string) => ReadDate | undefined): string {
  if (isTemporal(value.type)) return `CAST(${value.sql} AS TIMESTAMP)`;
  const text = textOf(value);
  const asIso = engine.textFunction(remembering((cell) => read(cell.trim())?.iso ?? null));
  return `TRY_CAST(CASE WHEN regexp_full_match(${text}, ${literal(PLAIN_ISO)}) THEN ${text} ELSE ${asIso(text)} END AS TIMESTAMP)`;
}
