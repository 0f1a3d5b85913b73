import type { Cell, Pass } from './cell';
import { BARE_PHONE, BARE_SSN } from './formats';

const NEAREST = 7;
// Ten or eleven bare digits, unless they are a time in seconds; or two to five groups.
const PHONE =
  /^(?!1[3-9]\d{8}$)(?:\d{10,11}|(?=(?:\D*\d){9,13}$)(?!(?:19|20)\d\d[ ./-]|\d\d?[./-]\d\d?[./-]\d{4})\d{2,5}(?:[ .-]\d{2,8}){1,4})$/;
const BETWEEN = /^(?:[\s,;|/()<>"'-]*(?:[TMPFCOD][:.]? )?|,? (?:or|and|at|on) )$/;
/** Those of Britain, Germany and Japan; and of Australia, France and the Netherlands. */
const MOBILE = /^0(?:7[1-9]\d{8}|1[5-7]\d{8,9}|[789]0\d{8}|[467]\d{8})$/;
const REACHED_AT = /\bat $/;
const LONGEST_ROW = 200;
const OPENS_FIELD = /(?:^|[\n\t,;|(]| {2}) ?["']?$/;
const CLOSES_FIELD = /^["']? ?(?:$|[\r\n\t,;|)]|(?<= ) )/;

/** Whether a number is a field of its own in a row of a table. */
function isField(cell: Cell, start: number, end: number): boolean {
  return OPENS_FIELD.test(cell.window(start - 4, start)) && CLOSES_FIELD.test(cell.window(end, end + 3));
}

/**
 * Judges the long numbers that no keyword or format explained. Listed beside a name, e-mail address or street address, or
 * in a row with one, they are phone numbers, or with nine digits Social Security numbers.
 */
export function contactDetailsPass(entityOf: (name: string) => number): Pass {
  const [phone, ssn] = [entityOf('PHONE_NUMBER'), entityOf('USA_SSN')];
  const contacts = ['PERSON_NAME', 'EMAIL', 'STREET_ADDRESS', 'PHONE_NUMBER'].map(entityOf);

  /** `gaps` is the text between the number and the nearest contact details at each side. */
  function entityAt(cell: Cell, start: number, end: number, gaps: readonly string[]): number {
    const text = cell.window(start, end);
    const isBeside = gaps.some((gap) => gap.length <= NEAREST && BETWEEN.test(gap));
    const isListed = isBeside || (gaps.some((gap) => !gap.includes('\n')) && isField(cell, start, end));
    if (BARE_SSN.test(text)) return isListed ? ssn : -1;
    if (MOBILE.test(text) || (isBeside && PHONE.test(text))) return phone;
    return BARE_PHONE.test(text) && (isListed || REACHED_AT.test(cell.window(start - 4, start))) ? phone : -1;
  }

  return (cell) => {
    const { unexplained, found } = cell;
    found.merge();
    const details: { start: number; end: number }[] = [];
    for (let at = 0, { triples } = found; at < 3 * found.count; at += 3)
      if (contacts.includes(triples[at]!)) details.push({ start: triples[at + 1]!, end: triples[at + 2]! });
    const gapOf = (from = Infinity, to = -1) => (from <= to && to - from <= LONGEST_ROW ? [cell.window(from, to)] : []);
    for (let at = 0, next = 0; at < unexplained.length; at += 2) {
      const [start, end] = [unexplained[at]!, unexplained[at + 1]!];
      while (next < details.length && details[next]!.end <= start) next++;
      const gaps = [...gapOf(details[next - 1]?.end, start), ...gapOf(end, details[next]?.start)];
      const entity = entityAt(cell, start, end, gaps);
      if (entity >= 0) found.add(entity, start, end, 'has the form and place of a contact detail');
    }
  };
}
