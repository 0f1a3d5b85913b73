import type { Cell } from '../find/cell';
import { wordHashes } from '../text/words';
import { loadLexicon, profileOf } from './lexicon';
import { familyOf, pairHash } from './profile';
import type { TagSettings } from './reporter';

const HAN = '[\u3400-\u9fff々]';
const HANGUL = '[가-힣]';
const KATAKANA = '[ァ-ヺー]';

function isFamilyName(text: string): boolean {
  const [first, second] = wordHashes(text);
  return familyOf(profileOf(second === undefined ? first! : pairHash(first!, second))) > 0;
}

/** Where the name starts among the characters that a rule matched, or -1. */
type Start = (text: string) => number;

const whole: Start = () => 0;
const atPair: Start = (text) =>
  [...text].findIndex((_, at) => at + 1 < text.length && isFamilyName(text.slice(at, at + 2)));
const atFamilyName: Start = (text) => (isFamilyName(text[0]!) || isFamilyName(text.slice(0, 2)) ? 0 : -1);
const atAnyFamilyName: Start = (text) => [...text].findIndex((_, at) => atFamilyName(text.slice(at)) === 0);

/** Words for roles and kin that take an honorific too, and words that end as one does. */
const NO_NAME = new RegExp(
  `(?:[者員客長生屋社店師士主族皆奥神各仕同模多異一彼]|旦那|担当|大家|先方|相手|両親|息子|高级|常务|任课|主任|课程|工程|方面|任何|客户|${[
    '고객|선생|사장|기사|회원|부모|어머|아버|할머|아저|담당자?|상담[원사]|판매자|구매자|관리자|사용자|하나|마음|사모|이사|원장|교수|주인|선배|[팀과부차실]장|대[리표]|매니저|간호사|변호사',
    'ユーザー?|スタッフ|メーカー|ドライバー|オーナー|パパ|ママ|ショップ|パートナー|タク',
  ].join('|')})$`,
);

/** The characters before an honorific or after an introduction, and how to find a name among them. */
const RULES = (
  [
    [
      `${HAN}{1,3} ?${HAN}{0,3}(?= ?(?:さん|様|さま|と申します))`,
      (text) => Math.max(atPair(text), text.length > 4 ? -1 : 0),
    ],
    [`${HAN}{2,6}(?=氏(?!名)|くん|君|ちゃん|殿|先生|[部課社]長|です)`, atPair],
    [`${KATAKANA}{2,12}(?:・${KATAKANA}{2,12}){0,2}(?=さん|様|さま|氏(?!名)|と申します)`, whole],
    [`${HAN}{1,3}(?=先生|女士|小姐|太太|老[师師]|[医醫]生|[经經]理|教授|同[学學]|[师師]傅)`, atAnyFamilyName],
    [
      `(?<=我叫|名叫|我姓|(?:我是|名字[是叫]|(?:联系|聯絡|收件|收货)人[:：是]? ?)(?=${HAN}{2,3}(?!${HAN})))${HAN}{1,3}`,
      atFamilyName,
    ],
    [`(?<=(?:姓名|氏名|名前) ?[:：] ?)${HAN}{1,5}(?:[ \u3000]${HAN}{1,3}(?![:：]|${HAN}))?`, whole],
    [`(?<!${HANGUL})${HANGUL}{3}(?= ?(?:님|씨|고객님|선생님|[팀과부차실]장|대리))`, atFamilyName],
    [
      `(?<=(?:이름|성명|성함)(?: ?[:：]|[은이]) ?)${HANGUL}{2,3}(?=입니다|이에요|예요|이고|(?!${HANGUL}))`,
      atFamilyName,
    ],
  ] as [string, Start][]
).map(([source, start]) => ({ pattern: new RegExp(source, 'g'), start }));

const CUE =
  /さ[んま]|[様氏君殿叫姓]|申し|くん|ちゃん|先生|長|です|女士|小姐|太太|[师師]|[医醫]生|理|教授|同[学學]|我是|名[字前]|[系絡件货]人|[님씨장]|대리|이름|성[명함]/;

const NUMBER = '[\\d０-９]{1,5}';
const DASH = '[-－ー−]';
const ADDRESS_CUE = /[\d０-９](?:[-－ー−号號]|丁目|番)|[로길] ?\d/;
/** A town or ward, then a block or street, and its numbers. */
const ADDRESS = new RegExp(
  [
    `(?:〒 ?${NUMBER}${DASH}${NUMBER} ?)?${HAN}{1,8}[市区町村郡][\u3400-\u9fff々ヶケがの]{1,10}${NUMBER}(?:(?:丁目|番地?|${DASH})(?:${NUMBER})?){1,4}号?`,
    `${HAN}{1,12}[市区區县縣镇鎮]${HAN}{1,10}[路街道巷弄段](?:${NUMBER}(?:[号號弄巷栋楼樓室]|单元)){1,5}`,
    `(?:${HANGUL}{1,8}[시도군구] ){1,3}${HANGUL}{1,10}[로길](?: ?${NUMBER}번?길)? ?${NUMBER}(?:-${NUMBER})?`,
  ].join('|'),
  'g',
);

/** A name and its cue are six bytes or more of characters that start with `0xe3` to `0xed`. */
function hasCjk({ bytes, start, end }: Cell): boolean {
  for (let at = start + 2; at < end; at += 4) {
    if (bytes[at]! < 0x80) continue;
    for (let lead = at - 2; lead <= at; lead++) if (bytes[lead]! >= 0xe3 && bytes[lead]! <= 0xed) return true;
  }
  return false;
}

/** Finds Chinese, Japanese and Korean street addresses, and the names that an honorific or an introduction marks. */
export function findInCjk(cell: Cell, { name, address }: TagSettings): void {
  if (!hasCjk(cell)) return;
  const text = cell.bytes.toString('utf8', cell.start, cell.end);
  const add = (entity: number, pattern: RegExp, startOf: (match: string, index: number) => number, reason: string) => {
    let position = cell.start;
    let passed = 0;
    for (const { 0: match, index } of text.matchAll(pattern)) {
      const from = startOf(match, index);
      if (from < 0) continue;
      position += Buffer.byteLength(text.slice(passed, index + from));
      passed = index + from;
      cell.found.add(entity, position, position + Buffer.byteLength(match.slice(from).trimEnd()), reason);
    }
  };
  if (address >= 0 && ADDRESS_CUE.test(text)) add(address, ADDRESS, whole, 'is written like a street address');
  if (name < 0 || !CUE.test(text)) return;
  loadLexicon();
  for (const { pattern, start } of RULES) {
    // `お` and `ご` make a plain word polite.
    const startOf = (match: string, index: number) =>
      NO_NAME.test(match) || /[おご御]/.test(text[index - 1] ?? '') ? -1 : start(match);
    add(name, pattern, startOf, 'is marked as a name by the words beside it');
  }
}
