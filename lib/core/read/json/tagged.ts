import { DOLLAR } from '../text/ascii';
import { Tape, Token } from './tape';

// MongoDB and DynamoDB export a value inside an object that names its type: {"$oid": "…"} or {"N": "2.5"}.

const JSON_NUMBER = /^(-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?|NaN|-?Infinity)$/;
const LONGEST_DYNAMO_TAG = 4;
/** Where full and incremental exports put items. */
const HOLDS_ITEM = /^(Item|Keys|NewImage|OldImage|Metadata)$/;

/** The plain JSON of a tagged value, or nothing when it is not one after all. */
type Untag = (tape: Tape, token: number) => string | undefined;

const ofKind =
  (...kinds: Token[]): Untag =>
  (tape, token) =>
    kinds.includes(tape.kinds[token]!) ? tape.json(token) : undefined;
const text = ofKind(Token.text, Token.escapedText);
const boolean = ofKind(Token.boolean);
const number: Untag = (tape, token) =>
  tape.isText(token) && JSON_NUMBER.test(tape.text(token)) ? tape.text(token) : text(tape, token);

const listOf =
  (item: Untag): Untag =>
  (tape, token) => {
    const items = tape.kinds[token] === Token.array && tape.children(token).map((child) => item(tape, child));
    return items && !items.includes(undefined) ? `[${items}]` : undefined;
  };
const objectOf =
  (member: Untag): Untag =>
  (tape, token) => {
    if (tape.kinds[token] !== Token.object) return undefined;
    const keys = tape.children(token);
    const values = keys.map((key) => member(tape, key + 1));
    return values.includes(undefined) ? undefined : `{${keys.map((key, at) => `${tape.json(key)}:${values[at]}`)}}`;
  };

const hasOneMember = ({ kinds, afters }: Tape, token: number) =>
  kinds[token] === Token.object && afters[token]! > token + 1 && afters[token + 2] === afters[token];

function byTag(tags: Record<string, Untag>): Untag {
  const known = new Map(Object.entries(tags));
  return (tape, token) => (hasOneMember(tape, token) ? known.get(tape.text(token + 1))?.(tape, token + 2) : undefined);
}

const dynamoItem: Untag = objectOf((tape, token) => dynamoValue(tape, token));
const dynamoValue: Untag = byTag({
  S: text,
  N: number,
  B: text,
  BOOL: boolean,
  NULL: (tape, token) => boolean(tape, token) && 'null',
  M: dynamoItem,
  L: listOf((tape, token) => dynamoValue(tape, token)),
  SS: listOf(text),
  NS: listOf(number),
  BS: listOf(text),
});

const long = byTag({ $numberLong: number });
const fromMilliseconds: Untag = (tape, token) => {
  const time = new Date(Number(long(tape, token) ?? tape.json(token)));
  return Number.isNaN(time.getTime()) ? undefined : JSON.stringify(time);
};

const mongoTagged: Untag = byTag({
  $oid: text,
  $uuid: text,
  $numberInt: number,
  $numberLong: number,
  $numberDouble: number,
  $numberDecimal: number,
  $date: (tape, token) => text(tape, token) ?? fromMilliseconds(tape, token),
});
const mongoValue: Untag = (tape, token) =>
  mongoTagged(tape, token) ?? mongoObject(tape, token) ?? mongoList(tape, token) ?? tape.json(token);
const mongoObject = objectOf(mongoValue);
const mongoList = listOf(mongoValue);

function dynamoRow(tape: Tape): string | undefined {
  const holdsItems = tape.children(0).every((key) => HOLDS_ITEM.test(tape.text(key)));
  if (!holdsItems) return dynamoItem(tape, 0);
  return hasOneMember(tape, 0) ? dynamoItem(tape, 2) : objectOf(dynamoItem)(tape, 0);
}

function untaggedRow(tape: Tape): string | undefined {
  const { kinds, afters, starts, ends, bytes } = tape;
  let mayBeDynamo = kinds[0] === Token.object && kinds[2] === Token.object;
  for (let token = 2; token < afters[0]!; token++) {
    if (!hasOneMember(tape, token)) continue;
    if (bytes[starts[token + 1]!] === DOLLAR) return mongoValue(tape, 0);
    if (!mayBeDynamo || ends[token + 1]! - starts[token + 1]! > LONGEST_DYNAMO_TAG) continue;
    const row = dynamoRow(tape);
    if (row) return row;
    mayBeDynamo = false;
  }
  return undefined;
}

const plain = new Tape();

/** A tape with the same row in plain JSON. It is the same tape when the row has no tags. */
export function withoutTags(tape: Tape): Tape {
  const row = untaggedRow(tape);
  if (row === undefined) return tape;
  plain.use(Buffer.from(row));
  plain.parse(0);
  return plain;
}
