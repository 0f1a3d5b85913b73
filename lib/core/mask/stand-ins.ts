// Stored stand-ins depend on these lists and on the order of the draws.
const GIVEN =
  `Ada Alan Alma Amir Anika Arlo Aya Basil Bea Bruno Cara Cleo Cyrus Dara Dev Dina Edda Eli Elsa Emeka Enzo Esme
Farah Felix Finn Gia Gus Hana Hugo Ida Idris Imani Ines Ivo Jada Joel Juno Kai Kenji Kira Lars Leila Lena Luca Mae Malik
Mina Nadia Nico Noor Olga Omar Orla Pablo Petra Quinn Ravi Rosa Sana Soren Tess Theo Vera Yusuf`.split(/\s+/);
const FAMILY =
  `Abara Alder Amsel Arden Baro Bellamy Brandt Calloway Castell Corwin Dalby Demir Dorsey Eastman Ekberg Ferro
Fontaine Galvan Garrick Haddad Halloran Hirano Ibarra Ingram Jansen Joshi Kamara Keating Kovac Lacey Lindqvist Lozano
Madsen Marlow Mehra Moreau Nakano Novak Oakes Okafor Orlov Paget Pereira Quill Rahman Renner Rocha Sandoval Sato Sorley
Tamura Thorne Ulrich Underhill Vance Varga Wexler Whitlock Xiong Yardley Yilmaz Zamora Zeller Zhou`.split(/\s+/);
const STREETS =
  'Alder Birch Canal Cedar Chapel Elm Harbor Hill Juniper Lake Maple Meadow Mill Orchard River Willow'.split(' ');
const STREET_KINDS = ['Street', 'Avenue', 'Road', 'Lane'];

/** Draws a whole number from 0 up to, but not including, `limit`. */
export type Draw = (limit: number) => number;

const pick = (draw: Draw, list: readonly string[]) => list[draw(list.length)]!;
const padded = (value: number, width: number, radix = 10) => value.toString(radix).padStart(width, '0');

const SYMBOL = /[\p{L}\p{N}]/gu;

/** Writes `symbols` over a text's letters and digits from the right, keeping its punctuation. */
function inLayoutOf(text: string, symbols: string): string {
  let next = symbols.length - (text.match(SYMBOL)?.length ?? 0);
  return text.replace(SYMBOL, (character) => symbols[next++] ?? character);
}

function sameShape(text: string, draw: Draw): string {
  return text.replace(/[\p{L}\p{N}]\p{M}*/gu, (character) => {
    if (/\p{N}/u.test(character)) return String(draw(10));
    return String.fromCharCode((/\p{Lu}/u.test(character) ? 65 : 97) + draw(26));
  });
}

const digitsIn = (text: string) => text.replace(/\D/g, '');

function luhnDigit(digits: string): number {
  const doubled = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9];
  const sum = [...digits]
    .reverse()
    .reduce((total, digit, at) => total + (at % 2 ? Number(digit) : doubled[Number(digit)]!), 0);
  return (10 - (sum % 10)) % 10;
}

/** Each gives nothing when the text is not in the form it knows. */
const BY_ENTITY: Readonly<Record<string, (text: string, draw: Draw) => string | false>> = {
  PERSON_NAME(text, draw) {
    const [given, family] = [pick(draw, GIVEN), pick(draw, FAMILY)];
    if (text.includes(',')) return `${family}, ${given}`;
    return /\S\s+\S/.test(text) ? `${given} ${family}` : given;
  },
  EMAIL: (_text, draw) => `${pick(draw, GIVEN)}.${pick(draw, FAMILY)}${draw(1e9)}@example.com`.toLowerCase(),
  STREET_ADDRESS: (_text, draw) => `${1 + draw(9999)} ${pick(draw, STREETS)} ${pick(draw, STREET_KINDS)}`,
  PHONE_NUMBER: (text, draw) =>
    /^1?\d{10}$/.test(digitsIn(text)) &&
    !/\p{L}/u.test(text) &&
    inLayoutOf(text, `${201 + draw(789)}555${padded(draw(10_000), 4)}`),
  // Areas from 900 are never issued.
  USA_SSN: (text, draw) =>
    /^\d{3}\W?\d\d\W?\d{4}$/.test(text) &&
    inLayoutOf(text, `9${padded(draw(100), 2)}${10 + draw(39)}${1000 + draw(9000)}`),
  CREDIT_CARD(text, draw) {
    if (!/^[\d -]{12,24}$/.test(text)) return false;
    const body = `4${sameShape(digitsIn(text).slice(2), draw)}`;
    return inLayoutOf(text, body + luhnDigit(body));
  },
  IBAN_CODE(text, draw) {
    if (!/^[A-Z]{2}\d\d[A-Z\d ]{10,40}$/.test(text)) return false;
    const country = text.slice(0, 2);
    const account = sameShape(text.slice(4).replaceAll(' ', ''), draw);
    const remainder =
      BigInt(`${account}${country}00`.replace(/[A-Z]/g, (letter) => String(Number.parseInt(letter, 36)))) % 97n;
    return inLayoutOf(text, country + padded(98 - Number(remainder), 2) + account);
  },
  IP_ADDRESS: (text, draw) =>
    text.includes(':')
      ? `2001:db8::${[0, 0, 0, 0].map(() => draw(65_536).toString(16)).join(':')}`
      : `10.${draw(256)}.${draw(256)}.${1 + draw(254)}`,
  MAC_ADDRESS: (_text, draw) => `02:${[0, 0, 0, 0, 0].map(() => padded(draw(256), 2, 16)).join(':')}`,
  DATE_OF_BIRTH: (_text, draw) => `${1940 + draw(65)}-${padded(1 + draw(12), 2)}-${padded(1 + draw(28), 2)}`,
};

/** A made-up value of the same kind, which never equals the true one unless that has no letter or digit. */
export function standIn(entity: string, text: string, draw: Draw): string {
  for (let attempt = 0; ; attempt++) {
    const result = BY_ENTITY[entity]?.(text, draw) || sameShape(text, draw);
    if (result.toLowerCase() !== text.toLowerCase() || attempt === 20) return result;
  }
}
