import type { Pass } from './cell';

const NEAREST = 7;
// Ten or eleven bare digits, unless they are a time in seconds; or two to five groups.
const PHONE =
  /^(?!1[3-9]\d{8}$)(?:\d{10,11}|(?=(?:\D*\d){9,13}$)(?!(?:19|20)\d\d[ ./-]|\d\d?[./-]\d\d?[./-]\d{4})\d{2,5}(?:[ .-]\d{2,8}){1,4})$/;
const SSN = /^(?!000|666|9|\d{3}00|\d{5}0000)\d{9}$/;
const BETWEEN = /^(?:[\s,;|/()<>"'-]*(?:[TMPFCOD][:.]? )?|,? (?:or|and|at|on) )$/;

/**
 * A number with no keyword that is listed beside a name, e-mail address or street address is a phone number, or with
 * nine digits a Social Security number.
 */
export function contactDetailsPass(entityOf: (name: string) => number): Pass {
  const [phone, ssn] = [entityOf('PHONE_NUMBER'), entityOf('USA_SSN')];
  const contacts = ['PERSON_NAME', 'EMAIL', 'STREET_ADDRESS', 'PHONE_NUMBER'].map(entityOf);
  return (cell) => {
    const { unexplained, found } = cell;
    if (unexplained.length === 0) return;
    found.merge();
    const { count } = found;
    let next = 0;
    for (let at = 0; at < unexplained.length; at += 2) {
      const [start, end] = [unexplained[at]!, unexplained[at + 1]!];
      const { triples } = found;
      while (next < count && triples[3 * next + 2]! <= start) next++;
      const isBeside = (finding: number, from: number, to: number) =>
        contacts.includes(triples[3 * finding]!) &&
        from <= to &&
        to - from <= NEAREST &&
        BETWEEN.test(cell.window(from, to));
      const isListed =
        (next > 0 && isBeside(next - 1, triples[3 * next - 1]!, start)) ||
        (next < count && isBeside(next, end, triples[3 * next + 1]!));
      if (!isListed) continue;
      const text = cell.window(start, end);
      const entity = SSN.test(text) ? ssn : PHONE.test(text) ? phone : -1;
      if (entity >= 0) found.add(entity, start, end, 'is listed among contact details');
    }
  };
}
