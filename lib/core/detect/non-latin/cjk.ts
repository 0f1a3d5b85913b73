import { loadLexicon, profileOf } from '../tagger/lexicon';
import { familyOf, pairHash } from '../tagger/profile';
import { wordHashes } from '../text/words';
import { addressRule, anyOf, type Cut, nameRule, type ScriptRules, wordsFrom } from './rule';

const HAN = '[\u3400-\u9fff々]';
const HANGUL = '[가-힣]';
const KATAKANA = '[ァ-ヺー]';

function isFamilyName(text: string): boolean {
  loadLexicon();
  const [first, second] = wordHashes(text);
  return familyOf(profileOf(second === undefined ? first! : pairHash(first!, second))) > 0;
}

/** Where the name starts among the characters that a rule matched, or -1. */
type Start = (text: string) => number;

const atStart: Start = () => 0;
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

const CUE =
  /さ[んま]|[様氏君殿叫姓]|申し|くん|ちゃん|先生|長|です|女士|小姐|太太|[师師]|[医醫]生|理|教授|同[学學]|我是|名[字前]|[系絡件货]人|[님씨장]|대리|이름|성[명함]/;

/** A rule for the characters before an honorific or after an introduction. */
function marked(source: string, startOf: Start) {
  const cut: Cut = (match, index, text) => {
    // `お` and `ご` make a plain word polite.
    const start = NO_NAME.test(match) || /[おご御]/.test(text[index - 1] ?? '') ? -1 : startOf(match);
    return start < 0 ? undefined : [start, match.trimEnd().length];
  };
  return { ...nameRule(source, cut), cue: CUE };
}

const MARKED_NAMES = [
  marked(`${HAN}{1,3} ?${HAN}{0,3}(?= ?(?:さん|様|さま|と申します))`, (text) =>
    Math.max(atPair(text), text.length > 4 ? -1 : 0),
  ),
  marked(`${HAN}{2,6}(?=氏(?!名)|くん|君|ちゃん|殿|先生|[部課社]長|です)`, atPair),
  marked(`${KATAKANA}{2,12}(?:・${KATAKANA}{2,12}){0,2}(?=さん|様|さま|氏(?!名)|と申します)`, atStart),
  marked(`${HAN}{1,3}(?=先生|女士|小姐|太太|老[师師]|[医醫]生|[经經]理|教授|同[学學]|[师師]傅)`, atAnyFamilyName),
  marked(
    `(?<=我叫|名叫|我姓|(?:我是|名字[是叫]|(?:联系|聯絡|收件|收货)人[:：是]? ?)(?=${HAN}{2,3}(?!${HAN})))${HAN}{1,3}`,
    atFamilyName,
  ),
  marked(`(?<=(?:姓名|氏名|名前) ?[:：] ?)${HAN}{1,5}(?:[ \u3000]${HAN}{1,3}(?![:：]|${HAN}))?`, atStart),
  marked(`(?<!${HANGUL})${HANGUL}{3}(?= ?(?:님|씨|고객님|선생님|[팀과부차실]장|대리))`, atFamilyName),
  marked(
    `(?<=(?:이름|성명|성함)(?: ?[:：]|[은이]) ?)${HANGUL}{2,3}(?=입니다|이에요|예요|이고|(?!${HANGUL}))`,
    atFamilyName,
  ),
];

/** Common family names that are seldom words by themselves, and characters that are common in given names. */
const CHINESE_FAMILY =
  '[王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾肖田董袁潘蒋蔣蔡杜叶葉苏蘇魏吕呂丁沈姚卢盧姜崔钟鍾谭譚陆陸汪范廖贾夏韦邹孟熊秦邱薛雷侯陶贺顾郝龚邵]';
const CHINESE_GIVEN = `[${`伟偉芳娜敏静靜丽麗强強磊军軍洋勇艳杰傑娟涛明超秀英霞平刚桂兰华華建国國志文玉红玲辉鹏飞鑫波斌宇浩凯健俊帆帅旭宁龙林
  欢佳婷雪琳晶燕萍颖慧莉倩丹梅海春晓小永金美淑惠雅怡家宏德云峰亮东阳晨子涵欣轩梓诗思雨嘉豪博泽瑞婉琪瑶萱悦彤睿昊
  凤珍荣祥福庆忠义立成新振学光天松良坤彬毅锋兵洁琴芬蓉薇璐露媛莹秋冬`.replace(/\s/g, '')}]`;
const CHINESE_NAME = `(?<![\\d一二两兩三四五六七八九十几这這那每上下本])${CHINESE_FAMILY}${CHINESE_GIVEN}{1,2}`;

/** A name is no word of the dictionary, and shares no character with the words at its sides. */
const chineseName: Cut = (match, index, text) => {
  const [family, ...rest] = /[ぁ-ん]/.test(text.slice(Math.max(0, index - 8), index + 8))
    ? []
    : wordsFrom(text, index, 3);
  if (family?.length !== 1) return undefined;
  const given = [rest[0]! + rest[1], rest[0]!].find((words) => match.startsWith(words, 1));
  return given ? [0, 1 + given.length] : undefined;
};

/** How Japanese given names end. */
const JAPANESE_ENDING =
  '[郎朗子美太介輔助也哉樹人斗翔平一二三司志史夫男雄生彦之幸行弘博宏浩明昭治健誠隆剛学茂清実豊勇修進香花菜奈咲衣愛恵江枝代里紀希織乃穂葵優真麻陽結]';
const japaneseName: Cut = (match) => {
  const start = atPair(match.slice(0, -1));
  return start >= 0 && match.length - start <= 6 ? [start, match.length] : undefined;
};

const KOREAN_GIVEN =
  '[민서지현준수영은진우연윤예도주유성재승혜경미정희호훈철숙순상동태아린빈원석규환옥종병용광창선나채소]';
const KOREAN_PARTICLE = anyOf('[이가은는을를와과의도] 에게서? 한테서? 께서? 입니다 이에요 예요 이?라고');
const KOREAN_NAME = `(?<!${HANGUL})(?!이미지|[이정조]상|정규|이동|최[소상종]|정지|[장임]소|강[제도])[김이박최정강조윤장임한오신권황송홍류]${KOREAN_GIVEN}{2}(?=${KOREAN_PARTICLE}(?!${HANGUL})|(?!${HANGUL}))`;

const NUMBER = '[\\d０-９]{1,5}';
const DASH = '[-－ー−]';
const ADDRESS_CUE = /[\d０-９](?:[-－ー−号號]|丁目|番)|[로길] ?\d/;
/** A town or ward, then a block or street, and its numbers. */
const ADDRESS = [
  `(?:〒 ?${NUMBER}${DASH}${NUMBER} ?)?${HAN}{1,8}[市区町村郡][\u3400-\u9fff々ヶケがの]{1,10}${NUMBER}(?:(?:丁目|番地?|${DASH})(?:${NUMBER})?){1,4}号?`,
  `${HAN}{1,12}[市区區县縣镇鎮]${HAN}{1,10}[路街道巷弄段](?:${NUMBER}(?:[号號弄巷栋楼樓室]|单元)){1,5}`,
  `(?:${HANGUL}{1,8}[시도군구] ){1,3}${HANGUL}{1,10}[로길](?: ?${NUMBER}번?길)? ?${NUMBER}(?:-${NUMBER})?`,
].join('|');

export const CJK: ScriptRules = {
  leads: [0xe3, 0xed],
  rules: [
    { ...addressRule(ADDRESS), cue: ADDRESS_CUE },
    ...MARKED_NAMES,
    nameRule(CHINESE_NAME, chineseName),
    { ...nameRule(`${HAN}{2,6}[ \u3000]?${HAN}{0,2}${JAPANESE_ENDING}(?!${HAN})`, japaneseName), cue: /[ぁ-ん]/ },
    nameRule(KOREAN_NAME),
  ],
};
