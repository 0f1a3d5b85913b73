/** What a word does in a sentence. From `MEANING` up, the number is its commonest WordNet category. */
export enum Role {
  NONE = 0,
  /** `the`, `with`, and the everyday words of other languages */
  GRAMMAR = 1,
  /** `Mrs`, `Senator` */
  TITLE = 2,
  /** `van`, `de` */
  PARTICLE = 3,
  /** `Avenue`, `rue` */
  STREET = 4,
  /** `Apt`, `Box` */
  UNIT = 5,
  /** `Inc`, `Bank` */
  FIRM = 6,
  /** `County`, `Lake` */
  SITE = 7,
  /** `td`, `str` */
  MARKUP = 8,
  /** `dear`, `thanks`, `surname` */
  INTRODUCTION = 9,
  /** `March`, `Monday` */
  CALENDAR = 10,
  /** `TX`, `NSW` */
  REGION = 11,
  /** `North`, `SW` */
  DIRECTION = 12,
  /** `address`, `lives` */
  RESIDENCE = 13,
  /** `Jr`, `PhD` */
  SUFFIX = 14,
  /** `IBAN`, `SKU` */
  LABEL = 15,
  /** `he`, `her` */
  PRONOUN = 16,
  /** `shares`, `headquarters` */
  BUSINESS = 17,
  MEANING = 18,
}

/** What the lists say of a word or a pair of words. Higher is commoner; 0 is unlisted. */
export interface Profile {
  /** As a given name, up to 7. */
  given: number;
  /** As a family name, up to 7. */
  family: number;
  /** As an English word in lower case, up to 5. */
  word: number;
  /** As the name of a place, up to 6 for a country. 1 is part of a longer name. */
  place: number;
  /** 1 for a capitalised dictionary entry, 2 for part of a well-known person's name. */
  proper: number;
  /** 1 for a firm or brand. */
  firm: number;
  /** In everyday speech, whatever its meaning, up to 3. */
  usage: number;
  role: number;
}

export function packProfile({ given, family, word, place, proper, firm, usage, role }: Profile): number {
  const asFamily = Math.max(family >> 1, Math.min(family, 1), proper & 2);
  const asName = Math.min((given + 1) >> 1, 3) | (asFamily << 2);
  const rough = asName | (((word + 1) >> 1) << 4) | (Number(place > 2 || firm === 1) << 6);
  const brief = role > Role.NONE && role < Role.BUSINESS ? 128 | role : rough;
  const lists = given | (family << 3) | (word << 6) | (place << 9) | (proper << 12) | (firm << 14) | (usage << 15);
  return lists | (role << 17) | (brief << 23);
}

/** The bits of a packed profile that hold each field. */
export enum Field {
  GIVEN = 7,
  FAMILY = 7 << 3,
  WORD = 7 << 6,
  PLACE = 7 << 9,
  PROPER = 3 << 12,
  FIRM = 1 << 14,
  USAGE = 3 << 15,
}

export const givenOf = (profile: number): number => profile & 7;
export const familyOf = (profile: number): number => (profile >> 3) & 7;
export const wordOf = (profile: number): number => (profile >> 6) & 7;
export const placeOf = (profile: number): number => (profile >> 9) & 7;
export const properOf = (profile: number): number => (profile >> 12) & 3;
export const firmOf = (profile: number): number => (profile >> 14) & 1;
export const roleOf = (profile: number): number => (profile >> 17) & 63;
/** The role, or else roughly what the lists say, in 8 bits. */
export const briefOf = (profile: number): number => profile >> 23;

/** The key of two words that follow each other. */
export const pairHash = (first: number, second: number): number => (Math.imul(first, 0x2c1b3c6d) + second) ^ 0x5bd1e995;

/** How a word is used in a large body of text. A word that is not listed has 0 for each. */
export interface Sense {
  /** How much it is used as people's names are, from 1 to 15. */
  readonly person: number;
  /** The same among proper nouns only, from 1 to 7. */
  readonly amongNames: number;
  /** How seldom it is used, up to 3. */
  readonly rarity: number;
  /** Its group of words that are used alike, from 1 to 255. */
  readonly group: number;
}

export const packSense = ({ person, amongNames, rarity, group }: Sense): number =>
  person | (amongNames << 4) | (rarity << 7) | (group << 9);
export const personOf = (sense: number): number => sense & 15;
export const amongNamesOf = (sense: number): number => (sense >> 4) & 7;
export const groupOf = (sense: number): number => sense >> 9;
export const rarityOf = (sense: number): number => (sense >> 7) & 3;
