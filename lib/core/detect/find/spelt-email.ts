import { Byte, byteSet, isLetter, runEnd } from '../text/bytes';
import type { Cell, Probe } from './cell';

const LABEL = byteSet(/[a-z\d-]/i);
const CLOSERS = byteSet(/[ )\]}>]/);
const LONGEST_PART = 80;

const DOT = String.raw`(?:\.| ?[([{<](?:dot|\.)[)\]}>] ?| dot )`;
const AT = String.raw`( ?[([{<] ?(?:at|@) ?[)\]}>] ?| at | @ |@)`;
const UP_TO_AT = new RegExp(String.raw`(?<![\w.+-])(\w[\w+-]{0,39}(?:${DOT}[\w+-]{1,40}){0,3})${AT}$`, 'i');
const DOMAIN = new RegExp(
  String.raw`^[)\]}>]? ?([a-z\d-]+(?:${DOT}[a-z\d-]+){0,3}?${DOT}([a-z]{2,10}))(?![\w-]|${DOT}[a-z])`,
  'i',
);
const COMMON_ENDING =
  /^(?:com|org|net|edu|gov|mil|info|biz|io|co|me|us|uk|ca|au|nz|ie|in|de|fr|es|it|nl|se|ch|br|ru|jp)$/i;
const MAIL_SERVICE =
  /^(?:g(?:oogle)?mail|hotmail|outlook|yahoo|icloud|aol|proton(?:mail)?|gmx|yandex|fastmail|comcast)\b/i;
/** What stands before `at` and a web site's name. */
const BEFORE_A_SITE =
  /^(?:us|me|it|them|him|her|you|online|available|found|here|out|up|in|more|(?:look|work|shop|host|order|account|support|job|team|store|site|website|page|sale|log|register|start)\w{0,3})$/i;
const NAMES_A_MAILBOX = /(?:mail|address|contact|write|reach|message|send)\b.{0,16}(?:\bis|\bat|\bto|\bon|:) $/i;
const LIKE_A_MAILBOX = /^[a-z]+[._](?!(?:html?|js|php|txt|pdf|json|ya?ml|com|org|net|io)$)[a-z]+\d*$/i;

/** Whether a label and a dot, plain or spelt out, follow. Most uses of `at` end here. */
function opensDomain(cell: Cell, at: number): boolean {
  const start = runEnd(cell.bytes, at, Math.min(cell.end, at + 2), CLOSERS);
  let end = runEnd(cell.bytes, start, Math.min(cell.end, start + LONGEST_PART), LABEL);
  if (end === start) return false;
  if (cell.at(end) === Byte.DOT) return isLetter(cell.at(end + 1));
  if (cell.at(end) === Byte.SPACE) end++;
  if (LABEL[cell.at(end)] === 0 && cell.at(++end) === Byte.DOT) return true;
  return (cell.at(end) | 0x20) === 0x64 && (cell.at(end + 1) | 0x20) === 0x6f && (cell.at(end + 2) | 0x20) === 0x74;
}

/** At an `@` or the sign after `at`, finds an address that is disguised, as `kit at example dot com` and `kit[at]example.com` are. */
export function speltEmailProbe(entity: number): Probe {
  return (cell, at) => {
    const isAt = cell.bytes[at] === Byte.AT || (cell.at(at - 1) | 0x20) === 0x74;
    if (!isAt || !opensDomain(cell, at + 1)) return 0;
    const [after, domain, ending] = DOMAIN.exec(cell.window(at + 1, at + 2 * LONGEST_PART)) ?? [];
    if (after === undefined) return 0;
    const end = at + 1 + after.length;
    const domainStart = end - domain!.length;
    const before = cell.window(domainStart - LONGEST_PART, domainStart);
    const match = UP_TO_AT.exec(before);
    if (!match) return 0;
    const [whole, local, sign] = match;
    const isBracketed = /[([{<]/.test(sign! + domain);
    if (!isBracketed && !isMailbox(before.slice(0, match.index), local!, domain!, ending!)) return 0;
    cell.found.add(entity, domainStart - whole.length, end, 'is an e-mail address that is spelt out');
    return end;
  };
}

/** Tells `kit at example dot com` from `shop at example.com` and `look at the dot com boom`. */
function isMailbox(lead: string, local: string, domain: string, ending: string): boolean {
  if (!COMMON_ENDING.test(ending) || /^(?:the|an?|www)\b/i.test(domain)) return false;
  if (NAMES_A_MAILBOX.test(lead)) return true;
  if (BEFORE_A_SITE.test(local)) return false;
  return / dot /i.test(local + domain) || MAIL_SERVICE.test(domain) || LIKE_A_MAILBOX.test(local);
}
