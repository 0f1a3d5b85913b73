import type { SourceSpec } from '../spec';
import type { Dialect } from './model';
import { eachRecord, type Head, mostCommon } from './records';

/** Stands in for the delimiter of a file that has one column. */
export const NO_DELIMITER = '\x1f';

const DELIMITERS = ['\t', ';', '|', '\x01', ','];
const RECORDS_TRIED = 100;

/** The dialect under which the head's records agree best. Settings are taken as they are. */
export function findDialect(head: Head, from: number, source: SourceSpec): Dialect {
  const quote = source.quote ?? '"';
  const present = DELIMITERS.filter((delimiter) => head.bytes.includes(delimiter, from));
  const mayEscape = source.escape === undefined && showsEscape(head.bytes.toString('latin1', from), quote);
  const escapes = mayEscape
    ? [{ escape: '' }, { escape: '\\', escapesOnlyInQuotes: true }, { escape: '\\' }]
    : [{ escape: source.escape ?? '' }];
  const candidates = (source.delimiter ? [source.delimiter] : present).flatMap((delimiter) =>
    escapes.map((escaping) => ({ delimiter, quote, ...escaping })),
  );
  const [best] = candidates
    .map((dialect) => ({ dialect, score: agreement(head, from, dialect) }))
    .sort((a, b) => b.score - a.score);
  if (best && (source.delimiter || best.score > 0)) return best.dialect;
  return { delimiter: NO_DELIMITER, quote, escape: source.escape ?? '' };
}

/** A backslash before a quote, or before the tab or line break after a cell of a dump. */
const showsEscape = (text: string, quote: string) =>
  (quote !== '' && text.includes(`\\${quote}`)) || /\t[^\t\n]*\\[\t\n]/.test(text);

/** Above 0 when the delimiter splits the records at all, and highest when it splits them all alike. */
function agreement(head: Head, from: number, dialect: Dialect): number {
  const widths: number[] = [];
  let strayQuotes = 0;
  eachRecord(head, from, dialect, ({ count, starts, ends, openQuote }, start) => {
    if (count === 1 && starts[0] === ends[0]) return true;
    widths.push(count);
    let stray = openQuote;
    // A cell without quotes of its own that starts or ends with one was cut in the wrong place.
    for (let cell = 0; cell < count && !stray; cell++) {
      const isQuoted = starts[cell]! > start && head.bytes[starts[cell]! - 1] === 34;
      stray = !isQuoted && (head.bytes[starts[cell]!] === 34 || head.bytes[ends[cell]! - 1] === 34);
    }
    if (stray) strayQuotes++;
    return widths.length < RECORDS_TRIED;
  });
  const split = widths.filter((width) => width > 1);
  const usual = mostCommon(split);
  if (usual === undefined) return 0;
  const alike = split.filter((width) => width === usual).length;
  // The first line is most often the header, which holds no stray delimiters.
  const splitsFirst = widths[0]! > 1 ? 0.25 : 0;
  // Among equals the widest wins, but commas need a lead, since they are the likeliest to be part of the values.
  const tieBreak = (Math.min(usual, 100) - (dialect.delimiter === ',' ? 1.5 : 0)) / 1e5;
  return (alike + split.length - strayQuotes / 2) / widths.length + splitsFirst + tieBreak;
}
