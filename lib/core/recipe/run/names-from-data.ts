import { isNested } from '../../table/data-type';
import { present, textOf } from '../../values/sql';
import { grouped } from '../../wording';
import type { Field } from './field';
import type { Frame } from './frame';
import { holdsText, maskedPlace } from './lineage';

const MOST_NAMES = 1000;

/** Refuses text that cannot be a name, and text that would be masked in a cell, because names are never masked. */
export async function checkNames(frame: Frame, source: Field, names: readonly string[]): Promise<void> {
  if (names.some((name) => name.includes('\0')))
    throw frame.fault(`"${source.name}" holds a NUL character, which a column name cannot have. Remove it first.`);
  if (!frame.isMasking || !holdsText(source)) return;
  const { findInText } = await import('../../detect');
  const context = { header: source.header ?? source.name, text: source.text };
  if (names.some((name) => findInText(frame.around.masker.finder.detector, name, context).length > 0))
    throw personalNames(frame, source);
}

function personalNames(frame: Frame, { name }: Field): Error {
  return frame.fault(
    `"${name}" holds personal data, which cannot become column names. If it is harmless, give it the keep action in privacy.columns.`,
  );
}

/** A field's different values as text, in their order, for use as column names. Null is among them if a cell is missing. */
export async function valuesAsNames(frame: Frame, source: Field): Promise<(string | null)[]> {
  if (frame.isMasking && maskedPlace([source], frame.around.pipeline.privacy)) throw personalNames(frame, source);
  if (isNested(source.type))
    throw frame.fault(`"${source.name}" is a nested column. Extract a simple value from it first.`);
  const value = present(source);
  const rows = `SELECT ${value.sql} AS value, ${source.twin ?? source.sql} IS DISTINCT FROM ${source.sql} AS masked FROM ${await frame.rows.snapshot()}`;
  const distinct = (from: string) =>
    `SELECT value, bool_or(masked) AS masked FROM ${from} GROUP BY value ORDER BY value LIMIT ${MOST_NAMES + 1}`;
  const found = await frame.ask<[string | null, boolean]>(
    distinct(`(${rows})`),
    (partials) => `SELECT ${textOf({ ...value, sql: 'value' })}, masked FROM (${distinct(partials)}) ORDER BY value`,
  );
  if (found.length > MOST_NAMES)
    throw frame.fault(`"${source.name}" has over ${grouped(MOST_NAMES)} different values, and each would be a column.`);
  if (found.some(([, isMasked]) => isMasked)) throw personalNames(frame, source);
  const names = found.map(([name]) => name);
  await checkNames(
    frame,
    source,
    names.filter((name) => name !== null),
  );
  return names;
}
