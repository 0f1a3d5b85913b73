import { type Detector, type ScanContext, Spans } from './model';

/** A finding in a string. Offsets are UTF-16 units, `end` excluded. */
export interface TextFinding {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  readonly reason: string;
}

const found = new Spans();
let textBytes = Buffer.alloc(1024);

/** A function that searches strings, for a caller with many of one column. */
export function textSearch(detector: Detector, context: ScanContext): (text: string) => TextFinding[] {
  const scan = detector.scanner(context);
  return (text) => {
    if (textBytes.length < 3 * text.length) textBytes = Buffer.alloc(3 * text.length);
    const length = textBytes.write(text);
    scan(textBytes, 0, length, found);
    let position = 0;
    let units = 0;
    const offsetOf = (next: number) => {
      units += length === text.length ? next - position : textBytes.toString('utf8', position, next).length;
      position = next;
      return units;
    };
    const findings: TextFinding[] = [];
    for (let at = 0; at < 3 * found.count; at += 3) {
      const type = detector.entities[found.triples[at]!]!;
      const start = offsetOf(found.triples[at + 1]!);
      findings.push({ type, start, end: offsetOf(found.triples[at + 2]!), reason: found.reasons[at / 3]! });
    }
    return findings;
  };
}

const searches = new WeakMap<Detector, Map<string, (text: string) => TextFinding[]>>();

/** Searches one string. With no context, it is read as prose under no header. */
export function findInText(detector: Detector, text: string, context: Partial<ScanContext> = {}): TextFinding[] {
  const { header = '', text: kind } = context;
  const key = `${kind} ${header}`;
  const known = searches.get(detector) ?? new Map();
  if (!known.has(key)) searches.set(detector, known.set(key, textSearch(detector, { header, text: kind })));
  return known.get(key)(text);
}
