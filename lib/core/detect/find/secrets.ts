import { Byte, byteSet, runEnd, runStart, viewOf } from '../text/bytes';
import type { Cell, Pass, Probe } from './cell';
import type { Keywords } from './keywords';

const TOKEN = byteSet(/[\w.+/-]/);
const SHORTEST_TOKEN = 20;
const STRIDE = SHORTEST_TOKEN - 7;

/** Keys and tokens by their issuers' published prefixes. */
const ISSUED = new RegExp(
  `(?<![A-Za-z\\d])(?:${[
    /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}(?![A-Za-z\d])/,
    /AIza[\w-]{35}/,
    /ya29\.[\w.-]{20,}/,
    /gh[opsur]_[A-Za-z\d]{30,}/,
    /github_pat_\w{30,}/,
    /glpat-[\w-]{20,}/,
    /xox[abeoprs]-[A-Za-z\d-]{12,}/,
    /hooks\.slack\.com\/services\/[\w/]{20,}/,
    /(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{12,}/,
    /sk-(?:(?:proj|ant|svcacct)-[\w-]{20,}|[A-Za-z\d]{32,})/,
    /SG\.[\w-]{16,32}\.[\w-]{30,}/,
    /(?:npm|hf|shpat|dop_v1)_[A-Za-z\d]{30,}/,
    /pypi-AgE[\w-]{40,}/,
    /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*/,
  ]
    .map((pattern) => pattern.source)
    .join('|')})`,
  'g',
);
const KEY_OPENING = '-----BEGIN ';
const PRIVATE_KEY = /^-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/;
const KEY_BODY = /^(?:[\s\S]*?-----END [A-Z\d ]{0,50}-----|(?:[\w+/=]{16,}|[ \t\r\n]|\\[nr]|[\w+/]+={1,2})*)/;
const LONGEST_KEY = 16_384;

/** Not 0 when one of four bytes is a space or below it. */
const spacesIn = (four: number) => ~(((four & 0x7f7f7f7f) + 0x5f5f5f5f) | four) & 0x80808080;

/** Finds long tokens and tells those that are keys. A long token covers one of the blocks of eight bytes that it looks at. */
export function secretTokensPass(entity: number, keywords: Keywords): Pass {
  return (cell) => {
    const { bytes, start, end } = cell;
    const view = viewOf(bytes);
    for (let at = start + STRIDE - 1; at + 8 <= end; at += STRIDE) {
      if ((spacesIn(view.getInt32(at, true)) | spacesIn(view.getInt32(at + 4, true))) !== 0) continue;
      const to = runEnd(bytes, at, end, TOKEN);
      if (to < at + 8) continue;
      const from = runStart(bytes, at, start, TOKEN);
      if (to - from >= SHORTEST_TOKEN) judgeToken(cell, from, to, entity, keywords);
      at = to;
    }
  };
}

function judgeToken(cell: Cell, start: number, end: number, entity: number, keywords: Keywords): void {
  const token = cell.window(start, end);
  ISSUED.lastIndex = 0;
  for (let match = ISSUED.exec(token); match; match = ISSUED.exec(token)) {
    cell.found.add(entity, start + match.index, start + ISSUED.lastIndex, 'has the form of a key or token');
  }
  if (cell.at(start - 1) !== Byte.SPACE || !/\d/.test(token)) return;
  if (/\bbearer $/i.test(cell.window(start - 8, start)) || keywords.before(cell, start, 2)[0]?.entity === entity) {
    let last = end;
    while (cell.at(last) === Byte.EQUALS) last++;
    cell.found.add(entity, start, cell.at(last - 1) === Byte.DOT ? last - 1 : last, 'is a long token after a keyword');
  }
}

/** At a dash, finds a private key in PEM form, from the opening line to the closing one or the end of what was pasted. */
export function privateKeyProbe(entity: number): Probe {
  return (cell, at) => {
    if (cell.at(at + 4) !== Byte.HYPHEN || cell.at(at + 5) !== 0x42) return 0;
    const opening = PRIVATE_KEY.exec(cell.window(at, at + 64))?.[0];
    if (opening === undefined) return 0;
    const body = at + opening.length;
    const end =
      body + KEY_BODY.exec(cell.window(body, body + LONGEST_KEY).split(KEY_OPENING, 1)[0]!)![0].trimEnd().length;
    cell.found.add(entity, at, end, 'is a private key');
    return end;
  };
}
