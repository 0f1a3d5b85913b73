import type { LabelledSpan, LabelledText } from '../corpus';
import { FILLERS } from './fillers';
import { ABROAD, ADDRESSES, FIELDS, LOOK_ALIKES, PEOPLE, REPORTS } from './frames';
import { between, chance, oneOf, pick, weighted } from './random';

type Field = readonly [key: string, value: string];

function fill(frame: string): string {
  return frame
    .replace(/\(([^()]*)\)/g, (_, choices: string) => oneOf(choices))
    .replace(/\{(\w+)\}/g, (_, slot: string) => FILLERS[slot]!())
    .replaceAll('¦', '|');
}

/** Turns marked text into text and spans. */
function unmark(marked: string): LabelledText {
  const spans: LabelledSpan[] = [];
  const text = marked.replace(/[⟦⟪]([^⟧⟫]*)[⟧⟫]/g, (all, value: string, at: number) => {
    const start = at - 2 * spans.length;
    spans.push({ start, end: start + value.length, type: all[0] === '⟦' ? 'PERSON_NAME' : 'STREET_ADDRESS' });
    return value;
  });
  return { text, spans };
}

const recased = (text: string) => (chance(0.07) ? text.toLowerCase() : chance(0.02) ? text.toUpperCase() : text);
const capitalised = (key: string) => key.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

function sentence(): string {
  const frames = weighted([4, () => PEOPLE], [3, () => ADDRESSES], [5, () => LOOK_ALIKES], [2, () => REPORTS]);
  return fill(pick(frames)) + oneOf('.|.|.|.|||?|!');
}

const each = (fields: readonly Field[], write: (key: string, value: string) => string, separator = '') =>
  fields.map(([key, value]) => write(key, value)).join(separator);

const LAYOUTS: readonly ((fields: readonly Field[]) => string)[] = [
  (fields) => `{${each(fields, (key, value) => `"${key}": "${value.replaceAll('\n', '\\n')}"`, ', ')}}`,
  (fields) => `{${each(fields, (key, value) => `"${key}":"${value}"`, ',')}}`,
  (fields) => `{${each(fields, (key, value) => `'${key}': '${value}'`, ', ')}}`,
  (fields) => `<root>${each(fields, (key, value) => `<${key}${oneOf('| type="str"')}>${value}</${key}>`)}</root>`,
  (fields) => `<row ${each(fields, (key, value) => `${key}="${value}"`, ' ')}/>`,
  (fields) => `<table>${each(fields, (key, value) => `<tr><th>${key}</th><td>${value}</td></tr>`)}</table>`,
  (fields) =>
    `SELECT * FROM ${fill('{word}')} WHERE ${each(fields, (key, value) => `${key}${oneOf('=| = |<>| LIKE ')}'${value}'`, oneOf(' AND | OR '))} ORDER BY id`,
  (fields) => `UPDATE \`${fill('{word}')}\` SET ${each(fields, (key, value) => `\`${key}\`='${value}'`, ',')} LIMIT 1`,
  (fields) =>
    `INSERT INTO ${fill('{word}')} (${each(fields, (key) => key, ', ')}) VALUES (${each(fields, (_, value) => `'${value}'`, oneOf(',|, '))})`,
  (fields) => `INFO ${each(fields, (key, value) => `${key}=${value}`, oneOf(' |&|, |; '))}`,
  (fields) => each(fields, (_, value) => value, pick([',', ', ', ' | ', ';', ' - '])),
];

const FORMS: readonly ((fields: readonly Field[]) => string)[] = [
  (fields) => each(fields, (key, value) => `${key}: ${value}`, pick(['\n', '\n', '\n\n', ', ', ' ', ' | ', '; '])),
  (fields) => each(fields, (key, value) => `${key}: ${value}`, '\n'),
  (fields) => each(fields, (key, value) => `- **${key}${oneOf(':**|**:')} ${value}`, '\n'),
  (fields) => each(fields, (key, value) => `**${key}:**${oneOf(' |\n')}${value}`, '\n\n'),
  (fields) => each(fields, (key, value) => `| ${key} | ${value} |`, '\n'),
];

function record(): string {
  const isForm = chance(0.45);
  const joiner = isForm ? ' ' : oneOf('_|_|-| |');
  const isCapitalised = chance(isForm ? 0.8 : joiner ? 0.1 : 0.8);
  const fields = Array.from({ length: between(1, 6) }, (): Field => {
    const [, keys, value] = weighted(...FIELDS.map((field) => [field[0], () => field] as const));
    const key = fill(oneOf(keys));
    return [(isCapitalised ? capitalised(key) : key).replaceAll(' ', joiner), fill(value)];
  });
  return pick(isForm ? FORMS : LAYOUTS)(fields);
}

/** Sentences and records with names, addresses and things that resemble them. `plain` is real text with no label. */
export function madeUpText(plain: readonly string[]): LabelledText {
  if (chance(0.25)) return unmark(record());
  if (chance(0.1)) return unmark(fill(pick(ABROAD)) + oneOf('.|.||?'));
  const parts = Array.from({ length: chance(0.55) ? 1 : between(2, 3) }, (_, at) =>
    at > 0 && chance(0.3) ? pick(plain) : sentence(),
  );
  const text = recased(parts.join(oneOf(' | | |\n|\n\n')));
  return unmark(chance(0.02) ? text.replace(/^/gm, oneOf('> |>|* |# ')) : text);
}
