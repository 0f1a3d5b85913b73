import { chance, oneOf, pick, pickCommon, weighted } from '../random';
import * as sources from '../sources';
import { capital, english, foreign, letter, maybe, sampledLanguages, spliced } from './basics';

// ⟦…⟧ marks a name.

const single = (names: readonly string[]) => names.filter((name) => /^\p{Lu}\p{Ll}{2,}$/u.test(name));
const [givenNames, familyNames] = [single(sources.wikidataGiven), single(sources.wikidataFamily)];
export const famous = sources.knownNames.filter(
  ({ name, category, isInstance }) => category === 18 && isInstance && /^[A-Z][a-z]+ [A-Z][a-z]+$/.test(name),
);

export const given = (): string =>
  weighted(
    [60, () => capital(pickCommon(sources.births).name)],
    [20, () => pick(foreign).person.firstName()],
    [10, () => pick(givenNames)],
    [8, () => spliced(() => pick(givenNames))],
  );
export const family = (): string =>
  weighted(
    [35, () => capital(pickCommon(sources.censusNames))],
    [10, () => pick(english).person.lastName()],
    [15, () => pick(foreign).person.lastName()],
    [18, () => pick(familyNames)],
    [8, () => pick(famous).name.split(' ')[1]!],
    [20, () => spliced(() => pick(familyNames))],
    [2, () => `${oneOf("Mc|Mac|O'|Al-|El-|De |Van |D'")}${pick(familyNames)}`],
  );
const everyday = new Set(sources.wordBands.filter(({ band }) => band >= 3).flatMap(({ words }) => words));
const plainOf = (names: readonly string[]) => {
  const plain = names.filter((name) => everyday.has(name.toLowerCase())).map(capital);
  return () => pick(plain);
};
/** Names that are everyday words too, as `Hope` and `Sharp` are. */
export const plainGiven = plainOf(sources.births.filter(({ count }) => count > 5000).map(({ name }) => name));
export const plainFamily = plainOf(sources.censusNames.slice(0, 5000));
export const fullName = (): string =>
  weighted(
    [60, () => `${given()} ${family()}`],
    [9, () => `${given()} ${letter()}${oneOf('.|.|')} ${family()}`],
    [6, () => `${given()} ${given()} ${family()}`],
    [3, () => `${given()} ${family()}${oneOf('-| ')}${family()}`],
    [2, () => `${given()} ${oneOf('van|van der|de|von|da|del|de la|bin|al|di|dos')} ${family()}`],
    [3, () => `${letter()}.${maybe(0.3, () => `${oneOf(' |')}${letter()}.`)} ${family()}`],
    [2, () => `${given()} ${letter()}`],
    [1, () => `${given()} ${family()} ${oneOf('Jr|Sr|II|III')}`],
    [3, () => pick(famous).name],
  );
export const recased = (text: string) =>
  chance(text.includes(' ') ? 0.04 : 0.01) ? text.toUpperCase() : chance(0.05) ? text.toLowerCase() : text;
export const name = (make: () => string) => () => `⟦${recased(make())}⟧`;
const title = () => oneOf('Mr.|Mrs.|Ms.|Dr.|Mr|Mrs|Ms|Dr|Miss|Prof.|Officer|Judge|Nurse|Senator|President|Coach');
export const person = (): string =>
  weighted(
    [58, name(fullName)],
    [20, name(given)],
    [6, name(family)],
    [7, name(() => `${family()}${oneOf(', |, |, |,')}${given()}${maybe(0.15, () => ` ${letter()}`)}`)],
    [9, () => `${title()} ${name(chance(0.6) ? family : fullName)()}`],
  );

/** A name among words of its own language. */
export function inItsLanguage(): string {
  const { faker, leads } = pick(sampledLanguages);
  const words = () => faker.lorem.words({ min: 1, max: 5 });
  const [first, last] = [faker.person.firstName(), faker.person.lastName()];
  const who = chance(0.4) ? first : chance(0.6) ? `${first} ${last}` : `${last} ${first}`;
  const lead = maybe(0.6, () => `${oneOf(leads)} `);
  const before = chance(0.3) ? `. ${capital(lead)}` : ` ${lead}`;
  return `${capital(words())}${before}⟦${who}⟧${oneOf(' | |, ')}${words()}${maybe(0.5, () => `. ${capital(words())}`)}`;
}
