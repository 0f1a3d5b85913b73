import type { HeaderMeaning } from '../columns/header';
import { type ScanContext, type Scanner, Spans } from '../model';

const REMEMBERED = 512;
const LONGEST_WHOLE = 200;
const PLACEHOLDER = /^(?:[^a-z\x80-\xff]*|n\/?a|null|nil|none|unknown|undefined|default|string|required|true|false)$/i;
const PARAMETER = /^(?:[:@$%]\w+|\$?\{.*|.*\))$/;

/** Whether a value stands for a missing one, or for one that a program fills in. */
export const isPlaceholder = (value: string): boolean => PLACEHOLDER.test(value) || PARAMETER.test(value);

/** What the search of a named value inside a cell needs. */
export interface FieldSettings {
  readonly meaningOf: (header: string) => HeaderMeaning;
  readonly scanner: (context: ScanContext) => Scanner;
  readonly entityOf: (name: string) => number;
}

/** A value that has a name of its own inside a cell, searched as if it were a cell under that header. */
export class Field {
  /** Whether the name says that the value is a thing or a code, such as a town or an order number. */
  readonly isLabel: boolean;
  readonly meaning: HeaderMeaning;
  private readonly scan: Scanner;
  private readonly whole: number;
  private readonly found = new Spans();

  constructor(header: string, { meaningOf, scanner, entityOf }: FieldSettings) {
    this.meaning = meaningOf(header);
    const { role, isPlain, types } = this.meaning;
    this.isLabel = isPlain && (role === 'thing' || role === 'harmless' || role === 'version');
    const isSecret = types[0]?.name === 'SECRET';
    this.scan = scanner({ header, text: this.isLabel ? 'labels' : 'prose' });
    this.whole = isPlain && (isSecret || role === 'people') ? entityOf(isSecret ? 'SECRET' : 'PERSON_NAME') : -1;
  }

  /** The findings in a value. They last until the next call. */
  search(bytes: Buffer, start: number, end: number): Spans {
    const { found, whole } = this;
    this.scan(bytes, start, end, found);
    if (whole >= 0 && end - start <= LONGEST_WHOLE && !isPlaceholder(bytes.toString('latin1', start, end))) {
      found.count = 0;
      found.add(whole, start, end, 'is named by its field');
    }
    return found;
  }
}

export type Fields = (header: string) => Field;

export function fieldsOf(settings: FieldSettings): Fields {
  const known = new Map<string, Field>();
  return (header) => {
    if (!known.has(header)) {
      if (known.size === REMEMBERED) known.clear();
      known.set(header, new Field(header, settings));
    }
    return known.get(header)!;
  };
}

export interface NamedValue {
  readonly start: number;
  readonly end: number;
  readonly field: Field;
}

/**
 * Searches a cell's named values. Their findings go first, so that they win a tie. In a column of labels they replace
 * the others of the built-in types, which are the first `builtIn` entities.
 */
export function searchNamed(bytes: Buffer, values: readonly NamedValue[], found: Spans, builtIn: number): void {
  found.merge();
  const { count } = found;
  const triples = found.triples.slice(0, 3 * count);
  const reasons = found.reasons.slice(0, count);
  found.count = 0;
  for (const { start, end, field } of values) found.addAll(field.search(bytes, start, end), (at) => at);
  for (let finding = 0, next = 0; finding < count; finding++) {
    const [start, end] = [triples[3 * finding + 1]!, triples[3 * finding + 2]!];
    while (next < values.length && values[next]!.end < end) next++;
    const value = values[next];
    const entity = triples[3 * finding]!;
    if (!value?.field.isLabel || start < value.start || entity >= builtIn)
      found.add(entity, start, end, reasons[finding]);
  }
}
