import { allLocales } from '@faker-js/faker';
import { between, chance, pick, weighted } from '../random';
import * as sources from '../sources';
import { capital, spliced } from './basics';

// Short words are used most, so the lists are sorted by length. In scripts without capitals, only a list tells a name.
const vocabularies = [...sources.littleWords]
  .filter(([, little]) => /^\p{Ll}/u.test(little.at(-1)!))
  .map(([locale, little]) => {
    const { word, commerce, color, hacker, food, company, lorem } = allLocales[locale as 'de'];
    const texts = sources.stringsIn([word, commerce, color, hacker, food, company, lorem]);
    const all = texts.flatMap((text) => text.split(' '));
    return {
      little: little.toSorted((a, b) => a.length - b.length),
      all: locale === 'de' ? all : all.map((text) => text.toLowerCase()),
    };
  });

/** A few words of another language, in no sensible order. No list holds some of them. */
export function abroad(): string {
  const { little, all } = pick(vocabularies);
  const unlisted = () => spliced(() => pick(little) + pick(little));
  const word = () =>
    weighted(
      [25, () => little[between(0, between(0, little.length - 1))]!],
      [15, () => pick(little)],
      [30, () => pick(all) ?? unlisted()],
      [30, unlisted],
    );
  const text = Array.from({ length: between(3, 10) }, word).join(' ');
  return chance(0.7) ? capital(chance(0.7) ? `${pick(all) ?? unlisted()} ${text}` : `${pick(little)} ${text}`) : text;
}
