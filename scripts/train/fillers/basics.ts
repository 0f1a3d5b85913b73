import { allLocales, base, en, Faker } from '@faker-js/faker';
import { listed } from '../../../lib/core/detect/entity-type';
import { between, chance, oneOf, pick, randomizer } from '../random';
import * as sources from '../sources';

const fakerOf = (locale: string) => {
  const locales = allLocales as Record<string, typeof en>;
  const faker = new Faker({ locale: [locales[locale]!, locales[locale.split('_')[0]!] ?? en, en, base], randomizer });
  faker.setDefaultRefDate('2025-03-09');
  return faker;
};
export const us = fakerOf('en_US');
export const english = ['en_GB', 'en_GB', 'en_AU', 'en_CA', 'en_IE', 'en_IN', 'en_ZA', 'en_NG'].map(fakerOf);
export const foreign =
  listed(`af_ZA, cs_CZ, da, de, de, de_AT, de_CH, el, es, es, es_MX, fi, fr, fr, fr_BE, fr_CH, hr, hu, id_ID, it,
  it, lv, nb_NO, nl, nl_BE, pl, pt_BR, pt_PT, ro, ru, sk, sl_SI, sr_RS_latin, sv, tr, uk, vi`).map(fakerOf);

/** Languages of which Faker has sample words, and how each introduces a name. */
export const sampledLanguages = Object.entries({
  ar: 'اسمي|أنا|السيد|مع',
  fa: 'آقای|خانم|من',
  he: 'שמי|מר|עם',
  ru: 'меня зовут|это|менеджер|курьер|спасибо,',
  vi: 'tôi là|tên tôi là|anh|chị|gặp',
}).map(([locale, leads]) => ({ faker: fakerOf(locale), leads }));

export const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
export const titled = (text: string) => text.split(' ').map(capital).join(' ');
export const letter = () => String.fromCharCode(between(65, 90));
export const digits = (count: number) => us.string.numeric(count);
export const maybe = (share: number, text: () => string) => (chance(share) ? text() : '');

const commonWords = sources.wordBands.filter(({ band }) => band >= 4).flatMap(({ words }) => words);
const rareWords = sources.wordBands.filter(({ band }) => band === 2 || band === 3).flatMap(({ words }) => words);

/** Half of one name and half of another: a name that no list holds. */
export function spliced(make: () => string): string {
  const [head, tail] = [make(), make()];
  return (
    head.slice(0, Math.ceil(head.length / 2) + between(0, 1)) + tail.slice(Math.floor(tail.length / 2)).toLowerCase()
  );
}

export const word = () => (chance(0.75) ? pick(commonWords) : pick(rareWords));
export const words = (least: number, most: number) => Array.from({ length: between(least, most) }, word).join(' ');
export const coined = () =>
  capital(chance(0.5) ? word() + oneOf('ly|ify|io|ex|tech|soft|net|hub|ware|co|ix|ia|on|works') : spliced(word));
