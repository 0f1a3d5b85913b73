import { allLocales } from '@faker-js/faker';
import { listed } from '../../lib/core/detect/entity-type';
import { type Profile, packProfile, pairHash, Role } from '../../lib/core/detect/tagger/profile';
import { wordHashes } from '../../lib/core/detect/text/words';
import * as sources from './sources';
import { HOUSEHOLD_NAMES, NAMESAKE_BRANDS, WORD_ROLES } from './word-roles';

const BIRTHS_BY_BAND = [0, 100, 1000, 5000, 25_000, 100_000, 500_000];
const CENSUS_RANKS = [0, 300, 1500, 5000, 12_000, 25_000, 50_000];
const SPOKEN_RANKS = [0, 3500, 15_000];
const EVERYDAY_ABROAD = 10_000;
const PEOPLE_BY_BAND = [0, 0, 15_000, 100_000, 700_000];
const [GROUPS, PLACES, OBJECTS, PEOPLE] = [14, 15, 17, 18];

/** The role after WordNet's own categories. */
const PEOPLES = Role.MEANING + 45;

const bandOf = (count: number, bands: readonly number[]) => bands.filter((least) => count >= least).length;

class Profiles {
  readonly byHash = new Map<number, Profile>();

  at(hash: number): Profile {
    if (!this.byHash.has(hash))
      this.byHash.set(hash, { given: 0, family: 0, word: 0, place: 0, proper: 0, firm: 0, usage: 0, role: 0 });
    return this.byHash.get(hash)!;
  }

  /** Raises a field of a word, or of each pair of words in a longer name. `ofParts` is for that name's single words. */
  raise(name: string, field: keyof Profile, value: number, ofParts = 0): void {
    const words = wordHashes(name);
    const set = (hash: number, least: number) => {
      if (least > 0) this.at(hash)[field] = Math.max(this.at(hash)[field], least);
    };
    for (const [at, hash] of words.entries()) {
      set(hash, words.length === 1 ? value : ofParts);
      if (at > 0) set(pairHash(words[at - 1]!, hash), value);
    }
  }

  raiseWords(name: string, field: keyof Profile, value: number): void {
    // `McDonald` is also written `MCDONALD`.
    const parts = [name.toLowerCase(), ...(/\p{Ll}\p{Lu}/u.test(name) ? name.split(/(?=\p{Lu})/u) : [])];
    for (const part of parts) if (wordHashes(part).length === 1 && part.length > 1) this.raise(part, field, value);
  }
}

function addNames(profiles: Profiles): void {
  for (const { name, count } of sources.births.filter((entry) => entry.count >= 20))
    profiles.raiseWords(name, 'given', bandOf(count, BIRTHS_BY_BAND));
  for (const name of sources.wikidataGiven) profiles.raiseWords(name, 'given', 2);
  for (const name of sources.wikidataFamily) profiles.raiseWords(name, 'family', 1);
  for (const { given, family } of sources.localeNames) {
    for (const name of given) profiles.raiseWords(name, 'given', 3);
    for (const name of family) profiles.raiseWords(name, 'family', family.length < 300 ? 4 : 3);
  }
  for (const { family } of sources.localeNames) {
    for (const name of family.filter((text) => /^[\p{sc=Han}\p{sc=Hangul}]{1,2}$/u.test(text)))
      profiles.raise(name, 'family', 4);
  }
  for (const [rank, name] of sources.censusNames.slice(0, 60_000).entries())
    profiles.raiseWords(name, 'family', 8 - bandOf(rank, CENSUS_RANKS));
  for (const name of sources.tagged('MaleName', 'FemaleName', 'FirstName')) profiles.raiseWords(name, 'given', 3);
  for (const name of sources.tagged('LastName')) profiles.raiseWords(name, 'family', 4);
}

function addPlaces(profiles: Profiles): void {
  for (const { name, country, population } of sources.cities) {
    const isEnglish = ['US', 'GB', 'CA', 'AU', 'IE', 'NZ'].includes(country);
    if (population < 15_000 && !isEnglish) continue;
    profiles.raise(name, 'place', bandOf(population * (isEnglish ? 2 : 0.5), PEOPLE_BY_BAND), 1);
  }
  for (const { countryName, regions } of sources.countries) {
    profiles.raise(countryName, 'place', 6, 1);
    const isLarge = /United States$|Canada|Australia/.test(countryName);
    for (const { name } of regions) profiles.raise(name, 'place', isLarge ? 5 : 3, 1);
  }
  const { country, continent } = allLocales.en.location!;
  for (const name of sources.stringsIn([country, continent])) profiles.raise(name, 'place', 6, 1);
}

function addProperNouns(profiles: Profiles): void {
  for (const word of sources.capitalisedWords) profiles.raiseWords(word, 'proper', 1);
  for (const { name, category, isInstance } of sources.knownNames) {
    const words = name.split(' ');
    if (category === PEOPLE && isInstance && words.length > 1 && /^[A-Z][a-z]/.test(words.at(-1)!)) {
      profiles.raiseWords(words.at(-1)!, 'proper', 2);
    } else if ((category === PLACES || category === OBJECTS) && isInstance) {
      profiles.raise(name, 'place', 3, 1);
    } else if (category === GROUPS && words.length === 2 && words.every((word) => /^[A-Z]/.test(word))) {
      profiles.raise(name, 'firm', 1);
    }
  }
  const { vehicle, airline, book } = allLocales.en;
  for (const name of [...sources.tagged('Person'), ...sources.stringsIn(book?.author)]) {
    profiles.raise(name, 'proper', 2);
    profiles.raiseWords(name.split(' ').at(-1)!, 'proper', 2);
  }
  for (const name of sources.tagged('Organization', 'SportsTeam')) profiles.raise(name, 'firm', 1);
  for (const name of sources.tagged('City', 'Region', 'Place')) profiles.raise(name, 'place', 4, 1);
  const brands = sources.stringsIn([vehicle?.manufacturer, airline?.airline?.map(({ name }) => name)]);
  for (const name of [...sources.firms, ...brands, ...listed(NAMESAKE_BRANDS)]) profiles.raise(name, 'firm', 1);
}

function addWords(profiles: Profiles): void {
  const categories = sources.commonestCategories();
  for (const { band, words } of sources.wordBands) {
    for (const word of words.filter((candidate) => /^\p{Ll}+$/u.test(candidate))) {
      profiles.raise(word, 'word', band);
      const stems = [/$/, /s$/, /es$/, /e?d$/, /d$/, /ing$/].map((ending) => word.replace(ending, ''));
      const category = [...stems, word.replace(/ing$/, 'e')]
        .map((stem) => categories.get(stem))
        .find((found) => found !== undefined);
      if (category !== undefined) profiles.at(wordHashes(word)[0]!).role = Role.MEANING + category;
    }
  }
  // Nationalities and faiths, such as `Texan`, are capitalised but name nobody.
  for (const { name, isInstance } of sources.knownNames) {
    const [hash, second] = wordHashes(name);
    const profile = second === undefined && !isInstance ? profiles.byHash.get(hash!) : undefined;
    if (profile && profile.word === 0 && profile.given < 3 && profile.proper === 1) profile.role = PEOPLES;
  }
  for (const word of sources.tagged('Demonym').filter((name) => !name.includes(' ')))
    profiles.at(wordHashes(word)[0]!).role = PEOPLES;
  for (const [rank, word] of sources.spokenWords.entries())
    profiles.raiseWords(word, 'usage', 4 - bandOf(rank, SPOKEN_RANKS));
  for (const [role, words] of WORD_ROLES)
    for (const hash of words.trim().split(/\s+/).flatMap(wordHashes)) profiles.at(hash).role = role;
}

/** An everyday word of another language is no name, though German writes it with a capital. Films name people in all. */
function addWordsAbroad(profiles: Profiles): void {
  const inEnglish = new Set(sources.spokenWords.flatMap(wordHashes));
  const little = [...sources.littleWords.values()].flat();
  // Scripts without capitals cannot show when such a word is a name.
  for (const word of little.filter((text) => /^\p{Lo}/u.test(text)))
    Object.assign(profiles.at(wordHashes(word)[0]!), { given: 0, family: 0, role: Role.GRAMMAR });
  for (const word of [...little, ...sources.wordsAbroad.flatMap((words) => words.slice(0, EVERYDAY_ABROAD))]) {
    if (!/^\p{Ll}{3,}$/u.test(word) || inEnglish.has(wordHashes(word)[0]!)) continue;
    const profile = profiles.at(wordHashes(word)[0]!);
    const isName = profile.given > 2 || profile.family > 2 || profile.proper > 0 || profile.place > 1;
    if (!isName && profile.role === Role.NONE) profile.role = Role.GRAMMAR;
  }
}

function addHouseholdNames(profiles: Profiles): void {
  for (const name of listed(HOUSEHOLD_NAMES)) {
    Object.assign(profiles.at(wordHashes(name)[0]!), { family: 6, proper: 2, word: 0, place: 0, firm: 0, role: 0 });
  }
}

/** Folds the lists of names, words, places and firms into one table. */
export function buildProfiles(): Map<number, number> {
  const profiles = new Profiles();
  for (const add of [addNames, addPlaces, addProperNouns, addWords, addWordsAbroad, addHouseholdNames]) add(profiles);
  return new Map([...profiles.byHash].map(([hash, profile]) => [hash, packProfile(profile)]));
}
