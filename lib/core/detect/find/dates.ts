const MONTH = String.raw`(?:jan|feb|f\S{1,2}v|m\S{1,2}r|apr|avr|abr|ma[iy]|jun|jul|jui|aug|ao\S{1,2}t|ago|sep|o[ck]t|nov|de[cz]|d\S{1,2}c|ene|gen|maa|mei|giu|lug|set|ott|out|dic)[a-z]{0,6}\.?`;
const DAY = String.raw`(?:3[01]|[12]\d|0?[1-9])`;
const ORDINAL = String.raw`${DAY}(?:st|nd|rd|th|\.)?`;
const YEAR = String.raw`(?:1[89]|20)\d\d`;
const NUMERIC = String.raw`${YEAR}[-/.]${DAY}[-/.]${DAY}|${DAY}[-/.]${DAY}[-/.](?:${YEAR}|\d\d)`;
const SPELT = String.raw`${MONTH} ${ORDINAL}(?:,? ${YEAR}|, '?\d\d)|${ORDINAL}[ /-]?(?:of |de )?${MONTH},?[ /-]?(?:de )?(?:${YEAR}|\d\d)`;
const SPACED = `${DAY} ${DAY} ${YEAR}`;
/** As `1990年6月5日` and `1990년 6월 5일`, in text or as Latin-1 shows its bytes. */
const sign = (signs: string) =>
  `(?:${[...signs].flatMap((one) => [one, Buffer.from(one).toString('latin1')]).join('|')})`;
const SIGNED = `${YEAR}${sign('年년')} ?${DAY}${sign('月월')} ?${DAY}${sign('日号일')}?`;
const PACKED = String.raw`${YEAR}(?:0[1-9]|1[0-2])[0-3]\d|[0-3]\d[0-3]\d${YEAR}`;

/** A whole date, in the usual ways of writing one. */
export const ANY_DATE = new RegExp(
  String.raw`(?<![\da-z])(?:${NUMERIC}|${SPELT}|${SPACED}|${SIGNED}|${PACKED})(?!\d)`,
  'gi',
);

/** A date, a span of years, an amount or a ZIP+4 at the start of a text: never an identifier, whatever is near. */
export const NOT_AN_IDENTIFIER = new RegExp(
  String.raw`^(?:${NUMERIC}|${YEAR} ?[-/] ?${YEAR}|\d+\.\d\d?)(?![\dA-SU-Za-z]|[-./]\d)`,
);
