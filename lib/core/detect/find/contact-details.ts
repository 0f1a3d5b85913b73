import type { Cell, Pass } from './cell';
import { BARE_PHONE, BARE_SSN } from './formats';

const NEAREST = 7;
// Ten or eleven bare digits, unless they are a time in seconds; or two to five groups.
const PHONE =
  /^(?!1[3-9]\d{8}$)(?:\d{10,11}|(?=(?:\D*\d){9,13}$)(?!(?:19|20)\d\d[ ./-]|\d\d?[./-]\d\d?[./-]\d{4})\d{2,5}(?:[ .-]\d{2,8}){1,4})$/;
const BETWEEN = /^(?:[\s,;|/()<>"'-]*(?:[TMPFCOD][:.]? )?|,? (?:or|and|at|on) )$/;
const LONGEST_ROW = 200;
const OPENS_FIELD = /(?:^|[\n\t,;|(]| {2}) ?["']?$/;
const CLOSES_FIELD = /^["']? ?(?:$|[\r\n\t,;|)]|(?<= ) )/;

/** Whether a number is a field of its own in a row of a table. */
function isField(cell: Cell, start: number, end: number): boolean {
  return OPENS_FIELD.test(cell.window(start - 4, start)) && CLOSES_FIELD.test(cell.window(end, end + 3));
}

/**
 * A number with no keyword that is listed beside a name, e-mail address or street address, or in a row with one, is a
 * phone number, or with nine digits a Social Security number.
 */
export function contactDetailsPass(entityOf: (name: string) => number): Pass {
  const [phone, ssn] = [entityOf('PHONE_NUMBER'), entityOf('USA_SSN')];
  const contacts = ['PERSON_NAME', 'EMAIL', 'STREET_ADDRESS', 'PHONE_NUMBER'].map(entityOf);
  return (cell) => {
    const { unexplained, found } = cell;
    if (unexplained.length === 0) return;
    found.merge();
    const listed: { start: number; end: number }[] = [];
    for (let at = 0, { triples } = found; at < 3 * found.count; at += 3)
      if (contacts.includes(triples[at]!)) listed.push({ start: triples[at + 1]!, end: triples[at + 2]! });
    const gapOf = (from = Infinity, to = -1) => (from <= to && to - from <= LONGEST_ROW ? [cell.window(from, to)] : []);
    let next = 0;
    for (let at = 0; at < unexplained.length; at += 2) {
      const [start, end] = [unexplained[at]!, unexplained[at + 1]!];
      while (next < listed.length && listed[next]!.end <= start) next++;
      const gaps = [...gapOf(listed[next - 1]?.end, start), ...gapOf(end, listed[next]?.start)];
      const isBeside = gaps.some((gap) => gap.length <= NEAREST && BETWEEN.test(gap));
      if (!isBeside && !(gaps.some((gap) => !gap.includes('\n')) && isField(cell, start, end))) continue;
      const text = cell.window(start, end);
      const entity = BARE_SSN.test(text) ? ssn : (isBeside ? PHONE : BARE_PHONE).test(text) ? phone : -1;
      if (entity >= 0) found.add(entity, start, end, 'is listed among contact details');
    }
  };
}
