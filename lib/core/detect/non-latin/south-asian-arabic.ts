import { anyOf, nameRule, type Rule, type ScriptRules, wordsFrom } from './rule';

interface NameWords {
  readonly letter: string;
  /** Titles and introductions, with `_` for a space. */
  readonly before: string;
  /** Common family names that are no everyday words. */
  readonly family: string;
  /** Small words that end a name. */
  readonly others: string;
}

/** Up to three words after a title or an introduction; and a family name with the word before it. */
function namesIn({ letter, before, family, others }: NameWords): Rule[] {
  const [starts, ends] = [`(?<!${letter})`, `(?!${letter})`];
  const lead = anyOf(before).replaceAll('_', ' ');
  const word = `(?!${anyOf(`${others} ${lead.replaceAll(' ', '_')}`)}${ends})${letter}{2,20}${ends}`;
  return [
    { ...nameRule(`(?<=${starts}${lead}:? )${word}(?: ${word}){0,2}`), cue: new RegExp(lead) },
    { ...nameRule(`${starts}(?:${word} )?${anyOf(family)}${ends}`), cue: new RegExp(anyOf(family)) },
  ];
}

const HINDI: NameWords = {
  letter: '[\u0900-\u0963]',
  before: 'मेरा_नाम उनका_नाम उसका_नाम माझे_नाव नाम(?=:) श्री श्रीमती सुश्री श्रीमान डॉ\\.?',
  family: `शर्मा वर्मा कुमार कुमारी सिंह गुप्ता यादव पटेल जोशी मिश्रा तिवारी पांडे पाण्डेय अग्रवाल चौहान मेहता खान ख़ान चौधरी दुबे शुक्ला
    त्रिपाठी श्रीवास्तव सक्सेना कपूर मल्होत्रा रेड्डी नायर पाटील पाटिल देशमुख कुलकर्णी अंसारी ठाकुर`,
  others: 'है हैं था थी हूँ हूं ने को से का की के में पर और या जी भी तो यह वह मैं कि नहीं क्या गलत आहे कृपया ग्राहक आज कल',
};
const BENGALI: NameWords = {
  letter: '[\u0980-\u09e3]',
  before: 'আমার_নাম নাম(?=:) জনাব শ্রী শ্রীমতী মোঃ ডাঃ',
  family: 'উদ্দিন রহমান হোসেন আহমেদ চৌধুরী বেগম খাতুন আক্তার ঘোষ বসু চক্রবর্তী মুখার্জি ব্যানার্জি চ্যাটার্জি মুখোপাধ্যায় বন্দ্যোপাধ্যায়',
  others: 'এবং ও আমি আমার এর কে থেকে না আজ গ্রাহক ভুল',
};
const TAMIL_AND_TELUGU: NameWords = {
  letter: '[\u0b80-\u0be3\u0c00-\u0c63]',
  before: 'என்_பெயர் எனது_பெயர் பெயர்(?=:) திரு\\. திருமதி\\.? నా_పేరు పేరు(?=:) శ్రీమతి',
  family: 'குமார் రెడ్డి కుమార్ నాయుడు శర్మ',
  others: 'நான் என் மற்றும் அவர்கள் నేను నా మరియు గారు',
};

const THAI_LETTER = '[\u0e01-\u0e2e\u0e30-\u0e3a\u0e40-\u0e4e]';
const THAI_POLITE = anyOf('ครับ ค่ะ คะ นะ');
const THAI_OTHER = anyOf(`${THAI_POLITE} โทร แจ้ง เบอร์ ได้ ไม่ จะ ต้อง มี เป็น อยู่ ที่ และ หรือ ขอ ให้ ว่า อายุ ติดต่อ สั่ง กับ ของ
  สามารถ แน่ใจ ควร อาจ กำลัง ยัง เคย คือ ใช้ ทำ ช่วย ลูกค้า มาก สำหรับ ใน เพื่อ แล้ว`);
const THAI_WORD = `(?:(?!${THAI_OTHER})${THAI_LETTER})`;
/** `คุณ` is a title, but also means `you`, so it counts only before a given and a family name. */
const THAI_TITLE = `นางสาว|นาย|นาง|น\\.ส\\.|ดร\\.|(?:ผม|ฉัน|หนู)ชื่อ|(?<!${THAI_LETTER})คุณ(?=${THAI_WORD}{3,12} ${THAI_WORD}{3,16}(?!${THAI_LETTER}))`;
const OPENS_THAI_NAME = new RegExp(`^(?:${THAI_TITLE}) ?`);

/** Thai has no spaces between words, so a title counts only where the dictionary ends a word with it. */
const THAI_NAME = nameRule(`(?:${THAI_TITLE}) ?${THAI_WORD}{2,14}(?: ${THAI_WORD}{3,20})?`, (match, index, text) => {
  const start = OPENS_THAI_NAME.exec(match)?.[0].length;
  const isTitle = start !== undefined && wordsFrom(text, index + start, 8).length > 0;
  return isTitle ? [start, match.length] : undefined;
});

export const SOUTH_ASIAN: ScriptRules = {
  leads: [0xe0, 0xe0],
  rules: [...[HINDI, BENGALI, TAMIL_AND_TELUGU].flatMap(namesIn), THAI_NAME],
};

export const ARABIC: ScriptRules = {
  leads: [0xd8, 0xd9],
  rules: namesIn({
    letter: '[\u0621-\u0655\u0671-\u06d3]',
    before: 'اسمي إسمي السيد السيدة الأستاذ الأستاذة الدكتور الدكتورة الآنسة آقای خانم',
    family: 'عبد\\s?(?:الله|الرحمن|العزيز|الكريم|الرحيم|القادر)',
    others:
      'و[\u0621-\u064a]{4,} في من إلى على عن مع أن لم لا هو هي قد كان قال اتصلت? يريد طلب المدير المحترم است را از به که',
  }),
};
