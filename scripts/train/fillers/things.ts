import { listed } from '../../../lib/core/detect/entity-type';
import { between, chance, oneOf, pick, pickCommon, weighted } from '../random';
import * as sources from '../sources';
import { NAMESAKE_BRANDS } from '../word-roles';
import { capital, coined, letter, maybe, spliced, titled, us, word, words } from './basics';
import { family, given } from './people';
import { town } from './places';

const rarestWords = sources.wordBands.filter(({ band }) => band === 1).flatMap(({ words }) => words);
export const nationalities = sources.tagged('Demonym');
export const clubs = sources.tagged('SportsTeam', 'Organization');
export const brands = listed(NAMESAKE_BRANDS);
const properNouns = sources.knownNames.filter(
  ({ category, isInstance }) => !(category === 18 && isInstance) && category !== 5 && category !== 20,
);

export const acronym = () =>
  chance(0.5)
    ? letter() + letter() + letter() + maybe(0.3, letter)
    : spliced(given).slice(0, between(3, 5)).toUpperCase();
const firmWord = () =>
  oneOf(
    'Inc|Inc.|LLC|Ltd|Group|Corp|Corporation|& Co|& Sons|and Sons|PLC|GmbH|Holdings|Partners|Associates|Bank|Capital|Insurance|Industries|Systems|Solutions|Services|Technologies|Labs|Motors|Foods|Foundation|Institute|University|College|High School|Hospital|Medical Center|Clinic|Consulting|Logistics|Restaurant|Hotel',
  );
export const firm = (): string =>
  weighted(
    [22, () => `${family()} ${firmWord()}`],
    [5, () => `${given()} ${family()} ${firmWord()}`],
    [2, () => `${family()}, ${family()} and ${family()}`],
    [5, () => `${family()}${oneOf('-| & | & ')}${family()}${maybe(0.4, () => ` ${firmWord()}`)}`],
    [14, () => `${titled(words(1, 2))} ${firmWord()}`],
    [14, () => coined() + maybe(0.4, () => ` ${firmWord()}`)],
    [16, () => pick(sources.firms)],
    [8, () => pick(brands)],
    [5, () => `${town()} ${chance(0.5) ? firmWord() : titled(us.word.noun())}`],
    [2, () => `${oneOf('St.|St|Saint')} ${given()}'s ${oneOf('Hospital|Church|School')}`],
    [10, acronym],
  );
export const thing = (): string =>
  weighted(
    [30, () => titled(words(1, 3))],
    [10, () => us.commerce.productName()],
    [
      8,
      () =>
        `${chance(0.5) ? pick(sources.firms) : coined()} ${capital(word())}${maybe(0.5, () => ` ${between(1, 500)}`)}`,
    ],
    [18, () => pick(properNouns).name],
    [8, coined],
    [8, acronym],
    [5, () => us.vehicle.vehicle()],
    [4, () => us.food.dish()],
    [4, () => us.book.title()],
    [4, () => us.music.songName()],
    [
      5,
      () =>
        `${family()}${oneOf("'s||")} ${oneOf('disease|syndrome|theorem|law|equation|algorithm|method|test|effect|Act|Prize|Award|Index|Cup|scale|principle|distribution')}`,
    ],
  );

export function date(): string {
  const [month, day, year] = [us.date.month({ abbreviated: chance(0.3) }), between(1, 28), between(1940, 2030)];
  return oneOf(
    `${month} ${day}, ${year}|${day} ${month} ${year}|${month} ${year}|${month} ${day}|${year}-0${between(1, 9)}-${day}|${between(1, 12)}/${day}/${year}|${us.date.weekday()}|${year}`,
  );
}

/** A word as people mistype or stretch it. */
export function slang(): string {
  const plain = pickCommon(sources.spokenWords);
  const at = between(1, plain.length - 1);
  const typed = weighted(
    [2, () => plain.slice(0, at) + plain.slice(at + 1)],
    [2, () => plain.slice(0, at) + plain.charAt(at).repeat(between(1, 4)) + plain.slice(at)],
    [1, () => plain.replace(/(?<=.)[aeiou]/g, '')],
  );
  return chance(0.3) ? capital(typed) : typed;
}

const UNSPACED = [
  '担当は|から連絡|さんに|です|で買った|の件|を使って|について|昨日|と',
  '请联系|的订单|我用|处理|和|是|已经|在|客户',
  '님이 |에서 |고객 |의 |문의 ',
];

/** A few words of a language that puts no space around a foreign word. */
export const unspaced = (): string => oneOf(pick(UNSPACED));

/** A word of medicine, science or trade. */
export function term(): string {
  const text = chance(0.7)
    ? pick(rarestWords)
    : spliced(() => pick(rarestWords)) + oneOf('itis|emia|mab|ine|osis|ol|ide|uria|ally|al');
  return chance(0.5) ? capital(text) : text;
}

export const noise = () => us.string.alpha({ length: { min: 3, max: 9 } });
