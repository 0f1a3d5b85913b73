import { between, chance, oneOf, pick, pickCommon } from '../random';
import * as sources from '../sources';
import { abroad } from './abroad';
import { capital, coined, digits, foreign, titled, us, word, words } from './basics';
import { family, famous, fullName, given, inItsLanguage, name, person, plainFamily, plainGiven } from './people';
import { address, country, firstLine, place, postcode, street, town, unit } from './places';
import { acronym, brands, clubs, date, firm, nationalities, noise, slang, term, thing, unspaced } from './things';

/** What each `{slot}` of a sentence frame can be. */
export const FILLERS: Readonly<Record<string, () => string>> = {
  person,
  full: name(fullName),
  given: name(given),
  family: name(family),
  plainGiven: name(plainGiven),
  plainFamily: name(plainFamily),
  surname: family,
  vehicle: () => us.vehicle.vehicle(),
  year: () => String(between(1995, 2030)),
  charted: () => `⟦${`${family()}${oneOf(',|, |^')}${given()}`.toUpperCase()}⟧`,
  ticketed: () => `⟦${`${family()}/${given()}`.toUpperCase()}⟧`,
  shouted: () => `⟦${fullName().toUpperCase()}⟧`,
  digits: () => digits(between(4, 12)),
  address,
  street: () => `⟪${chance(0.5) ? street() : firstLine()}⟫`,
  place,
  town,
  country,
  firm,
  thing,
  namesake: () => pick(famous).name.split(' ')[1]!,
  nationality: () => titled(pick(nationalities)),
  club: () => (chance(0.5) ? titled(pick(clubs)) : `${town()} ${oneOf('United|City|FC|Rovers|Tigers|Athletic')}`),
  account: () => `${given()}${oneOf('.|_||')}${chance(0.6) ? family() : ''}${between(1, 2025)}`,
  chatty: () => `⟦${(chance(0.8) ? capital(pickCommon(sources.births).name) : fullName()).toLowerCase()}⟧`,
  blurb: () =>
    chance(0.8) ? us.commerce.productDescription().replace(/ from .*|^.*'s most/, '') : us.internet.userAgent(),
  term,
  codename: given,
  brand: () => pick(brands),
  abroad,
  unspaced,
  inItsLanguage,
  coined,
  acronym,
  slang,
  date,
  postcode,
  unit,
  word,
  words: () => words(1, 4),
  heading: () => titled(words(1, 4)),
  job: () => (chance(0.5) ? us.person.jobTitle() : capital(us.person.jobType().toLowerCase())),
  team: () =>
    oneOf(
      'Team|Support|Customer|Sir|Madam|All|Everyone|Colleagues|Hiring Manager|Customer Service|Valued Member|there|guys|Admin|Sales|Doctor|Friends',
    ),
  number: () => String(between(1, 10 ** between(1, 5))),
  score: () => String(between(1, 31)),
  code: () =>
    us.helpers.replaceSymbols(oneOf('??-####|???-#####-??|#?#?##|??####??|?##|INV-####|####-??|#.#.#|??? ###|??#?##?')),
  phone: () => us.helpers.replaceSymbols(oneOf('(2##) ###-####|3##-###-####|+44 20 #### ####')),
  email: () => us.internet.email(),
  url: () =>
    `${us.internet.url({ appendSlash: true })}${chance(0.5) ? noise() : words(1, 3).replaceAll(' ', oneOf('-|/'))}`,
  noise: () => (chance(0.6) ? noise() : `${noise()} ${us.string.alphanumeric(between(3, 8))}`),
  camel: () => titled(words(2, 4)).replaceAll(' ', ''),
  foreign: () => pick(foreign).lorem.words({ min: 2, max: 6 }),
};
