import type { Sensitivity } from '../../table/relation';
import type { Evidence } from './evidence';
import type { HeaderMeaning } from './header';
import type { Trait } from './value-kind';

const NUMBERS: Trait[] = ['short number', 'number', 'long number'];

/** What the cells under a type's header may look like, even when they are not valid values of it. */
const LOOKS: Readonly<Record<string, Trait[]>> = {
  EMAIL: ['at sign'],
  PHONE_NUMBER: NUMBERS,
  USA_SSN: NUMBERS,
  CREDIT_CARD: ['long number'],
  BANK_ACCOUNT: NUMBERS,
  USA_PASSPORT_NUMBER: [...NUMBERS, 'code'],
  USA_DRIVING_LICENSE: [...NUMBERS, 'code'],
  NATIONAL_ID: [...NUMBERS, 'code', 'numbered'],
  IBAN_CODE: ['code', 'numbered'],
  DATE_OF_BIRTH: ['date'],
  SECRET: ['tiny number', ...NUMBERS, 'code'],
};
const ENOUGH_VALUES = 20;
/** Of the eight lots that values are hashed into, how many a column of names fills. */
const VARIED = 5;
const BIRTH_DECADES = 3;

const percent = (share: number) => `${Math.round(100 * share)}%`;

/** Decides what a column is, from its header and its first values together. */
export function judge(header: HeaderMeaning, values: Evidence, entities: readonly string[]): Sensitivity {
  if (header.role === 'text') {
    // A column of nothing but numbers is typed as numbers, which are not searched cell by cell.
    const asNumbers = values.share('tiny number', ...NUMBERS) === 1 ? asFormatted(header, values) : undefined;
    return asNumbers ?? { text: 'prose', reason: 'its header says it is free text' };
  }
  if (values.total === 0) return { text: header.role === 'thing' ? 'labels' : 'prose', reason: 'it has no values' };
  return (
    asFormatted(header, values) ??
    asNamedType(header, values) ??
    (entities.includes('SECRET') ? asTokens(header, values) : undefined) ??
    (entities.includes('STREET_ADDRESS') ? asAddresses(header, values) : undefined) ??
    (entities.includes('PERSON_NAME') ? asNames(header, values) : undefined) ??
    (entities.includes('PHONE_NUMBER') ? asBarePhones(header, values) : undefined) ??
    asText(header, values)
  );
}

/** A map that is keyed by people has no header to say so, and may have few keys. */
export function asPeopleKeys(values: Evidence, entities: readonly string[]): Sensitivity | undefined {
  const named = values.share('=PERSON_NAME', 'full name', 'given name');
  if (!entities.includes('PERSON_NAME') || values.total < 2 || named < 0.5 || values.share('place') >= 0.5)
    return undefined;
  return { personal: 'PERSON_NAME', reason: `${percent(named)} of its first keys read as people's names` };
}

/** In a table of people with no header row, only their form can tell that bare digits are SSNs or phone numbers. */
export function asBareDigits(values: Evidence, entities: readonly string[]): Sensitivity | undefined {
  const personal =
    values.share('bare ssn') >= 0.95 ? 'USA_SSN' : values.share('bare phone') >= 0.9 ? 'PHONE_NUMBER' : '';
  if (!entities.includes(personal) || values.marked('#').length < Math.min(VARIED, values.total / 2)) return undefined;
  return { personal, reason: `it has no header, stands beside personal data, and its first values fit ${personal}` };
}

/** In such a table, dates that lie mostly in the 1900s, over several decades, are the people's birth dates. */
export function asBareBirthDates(values: Evidence, entities: readonly string[]): Sensitivity | undefined {
  const isSpread = values.marked('#').length >= Math.min(BIRTH_DECADES, values.total / 2);
  if (!entities.includes('DATE_OF_BIRTH') || !isSpread || values.share('old date') < 0.5) return undefined;
  return { personal: 'DATE_OF_BIRTH', reason: 'it has no header, stands beside personal data, and spans a lifetime' };
}

/** One in five of any other numbers of ten digits that are so varied would fit no phone. */
function asBarePhones({ role }: HeaderMeaning, values: Evidence): Sensitivity | undefined {
  const isVaried = values.total >= 2 * ENOUGH_VALUES && values.marked('#').length > VARIED;
  if (role === 'harmless' || role === 'thing' || !isVaried || values.share('dialable') < 0.98) return undefined;
  return { personal: 'PHONE_NUMBER', reason: 'nearly all of its first values could be dialled in North America' };
}

function asFormatted({ role }: HeaderMeaning, values: Evidence): Sensitivity | undefined {
  for (const type of values.marked('=')) {
    const share = values.share(`=${type}`);
    if (type === 'PERSON_NAME' || type === 'STREET_ADDRESS' || share < 0.3) continue;
    if (role === 'harmless' && (type === 'PHONE_NUMBER' || type === 'USA_SSN')) {
      return { text: 'codes', reason: `its header says it holds codes, which only look like ${type}` };
    }
    // Under a header that names nothing, the odd phone number that no format knows must not make the column harmless.
    const alike = type === 'PHONE_NUMBER' && share >= 0.5 ? values.share(`=${type}`, ...NUMBERS) : share;
    if (alike >= 0.8 && values.share('sentence', 'phrase') < 0.05) {
      return { personal: type, reason: `${percent(share)} of its first values are ${type}` };
    }
  }
  return undefined;
}

function asNamedType({ types, isPlain }: HeaderMeaning, values: Evidence): Sensitivity | undefined {
  if (values.share('sentence') >= 0.3) return undefined;
  const fits = types.map(({ name }) => {
    const looks: Trait[] = isPlain ? (LOOKS[name] ?? []) : name === 'DATE_OF_BIRTH' ? ['date'] : [];
    // A password can be a plain word, but then they are not all the same few.
    const isPasswords = isPlain && name === 'SECRET' && values.marked('#').length > 3;
    return { name, share: values.share(`=${name}`, ...looks, ...(isPasswords ? (['words'] as const) : [])) };
  });
  const best = fits.toSorted((a, b) => b.share - a.share)[0];
  if (best === undefined || best.share < 0.5) return undefined;
  return {
    personal: best.name,
    reason: `its header names ${best.name}, and ${percent(best.share)} of its first values fit`,
  };
}

function asTokens({ role, isPlain }: HeaderMeaning, values: Evidence): Sensitivity | undefined {
  if (role !== 'token' || !isPlain || values.share('code') < 0.7) return undefined;
  return { personal: 'SECRET', reason: 'its header names tokens, and its values are codes' };
}

function asAddresses({ role, isPlain }: HeaderMeaning, values: Evidence): Sensitivity | undefined {
  const share = values.share('=STREET_ADDRESS');
  if (role === 'address' && (isPlain || share >= 0.2)) {
    const fitting = values.share('=STREET_ADDRESS', 'numbered', 'words', 'tagged') - values.share('at sign');
    const isOnlyTowns = values.share('place') > 0.8;
    if (fitting >= 0.5 && !isOnlyTowns && values.share('sentence') - share < 0.5)
      return { personal: 'STREET_ADDRESS', reason: 'its header names addresses' };
  }
  const least = values.share('numbered') >= 0.9 && values.share('tagged') >= 0.6 && role !== 'thing' ? 0.4 : 0.7;
  if (share < least || values.share('sentence') > 0.1) return undefined;
  return { personal: 'STREET_ADDRESS', reason: `${percent(share)} of its first values read as street addresses` };
}

function asNames({ role, isPlain }: HeaderMeaning, values: Evidence): Sensitivity | undefined {
  const personal = 'PERSON_NAME';
  if ((role === 'people' || role === 'person') && isPlain && values.share('numbered name') >= 0.5) {
    return { personal, reason: 'its header names a person, and its values are names with a number' };
  }
  if (values.share('words', '=PERSON_NAME') < 0.5) return undefined;
  if (role === 'people' && isPlain) return { personal, reason: "its header names people's names" };
  if (role === 'thing' || role === 'harmless' || values.share('sentence') > 0.05) return undefined;

  const full = values.share('full name');
  const named = values.share('=PERSON_NAME', 'full name', 'given name', 'family name');
  const others = values.share('place', 'firm', 'plain words');
  const isVaried = values.marked('#').length >= Math.min(VARIED, values.total / 4);
  const reason = `${percent(named)} of its first values read as people's names`;
  if (role === 'person' || role === 'people' || role === 'entity') {
    // Names that no list holds are still names when nothing else explains them.
    const isUnlisted = others < 0.2 && named >= 0.25 && isPlain && role !== 'entity';
    const isNames =
      values.share('firm') < 0.2 &&
      named >= 0.5 &&
      (role === 'entity' ? full >= 0.5 : isVaried || full >= 0.5 || values.share('given name') >= 0.8);
    return isNames || isUnlisted ? { personal, reason: `its header names a person, and ${reason}` } : undefined;
  }
  if (values.share('place') >= 0.75 || values.share('firm') >= 0.15) return undefined;
  const least = role === 'name' ? 0.55 : 0.75;
  const isFull = full >= least || (values.share('=PERSON_NAME') >= least + 0.1 && full >= 0.3);
  const isSingle =
    values.share('given name', 'full name') >= least + 0.1 ||
    (values.share('family name') >= 0.7 && values.share('plain words') < 0.2);
  const isEnough = role === 'name' || values.total >= 5;
  return isEnough && (isFull || (isSingle && isVaried && role !== 'fact')) ? { personal, reason } : undefined;
}

function asText({ role }: HeaderMeaning, values: Evidence): Sensitivity {
  const prose = (reason: string): Sensitivity => ({ text: 'prose', reason });
  const labels = (reason: string): Sensitivity => ({ text: 'labels', reason });
  if (values.share('long number') - values.share('=CREDIT_CARD') >= 0.5 && role !== 'entity') {
    return { text: 'codes', reason: 'it holds long numbers, of which some pass a card check by chance' };
  }
  const sentences = values.share('sentence');
  if (role === 'thing' || role === 'trader' || role === 'harmless' || role === 'version') {
    return sentences >= 0.5
      ? prose('most of its first values are sentences')
      : labels('its header names things, not people');
  }
  if (sentences >= 0.03) return prose('its first values include sentences');
  if (role === 'entity' || role === 'people') return prose('its header names personal data');
  if (values.share('code', 'date', 'tiny number', ...NUMBERS) >= 0.95 && values.share('tagged') < 0.3) {
    return labels('its first values are codes, numbers or dates');
  }
  if (values.share('place') >= 0.75) return labels('its first values are places');
  const people = values.share('full name', '=STREET_ADDRESS');
  if (values.share('firm') >= 0.3 && people < 0.1) return labels('its first values are firms');
  if (role === 'address' || (values.share('at sign') >= 0.3 && values.share('tagged') > 0))
    return prose('it holds contact details');
  if (role === 'person' && values.share('tagged') > 0 && (people > 0 || values.marked('#').length >= VARIED)) {
    return prose('its header names a person, but not all of its values do');
  }
  if (values.total < ENOUGH_VALUES && role !== 'fact') return prose('it has too few values to tell');
  if (people >= 0.2 || (values.share('phrase') >= 0.3 && role !== 'name' && role !== 'fact'))
    return prose('its first values are short texts');
  // Where the full search changes nothing in the first values, it is safe to keep for the rest.
  if (values.share('tagged') === 0 && role === 'unknown') return prose('nothing marks it as labels');
  return labels('its first values are short labels, not sentences or names');
}
