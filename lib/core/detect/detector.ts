import { headerReader } from './columns/header';
import { assignedNameProbe, encodedValueProbe } from './find/assignments';
import { Cell } from './find/cell';
import { commandLineProbe } from './find/command-line';
import { contactDetailsPass } from './find/contact-details';
import { allowPass, customPass, denyPass } from './find/custom';
import { emailProbe } from './find/email';
import { fieldsOf, searchNamed } from './find/fields';
import { FormatReader } from './find/format-reader';
import { hl7Probe } from './find/hl7';
import { Keywords } from './find/keywords';
import { type MarkProbe, marksPass } from './find/marks';
import { colonProbe } from './find/network';
import { NumberFinder } from './find/numbers';
import { assignedSecretProbe, oracleLoginProbe } from './find/passwords';
import { pastedTableProbe } from './find/pasted-table';
import { privateKeyProbe, secretTokensPass } from './find/secrets';
import { speltEmailProbe } from './find/spelt-email';
import { spokenDigitsPass } from './find/spoken-digits';
import { insertProbe } from './find/sql-insert';
import { plainPasswordProbe, quotedPasswordProbe } from './find/told-secrets';
import { narrowedPass, wideProbe } from './find/wide';
import type { Detector, ScanContext, Scanner } from './model';
import { builtInTypes, DENY_LIST, type DetectionSpec, entityNames } from './spec';
import { type TagScope, taggerPass } from './tagger/pass';

/** How far each sensitivity leans towards calling words a name or address, in log odds. */
const LEANS = { low: -0.5, normal: 0.4, high: 2 };

/** Towns, schools and products are often named after people, and some traders are people. */
const LABEL_SCOPES: Readonly<Record<string, TagScope>> = { thing: 'sentences', trader: 'sentences and names' };

let latest: { key: string; detector: Detector } | undefined;

/** Builds the scanners for a pipeline's settings. It loads no engine, so a worker thread can call it. */
export function createDetector(spec: DetectionSpec): Detector {
  // Each stage of a run asks for the same one.
  const key = JSON.stringify([spec.entities, spec.custom, spec.allow, spec.deny, spec.sensitivity]);
  if (latest?.key !== key) latest = { key, detector: buildDetector(spec) };
  return latest.detector;
}

function buildDetector(spec: DetectionSpec): Detector {
  const types = builtInTypes(spec);
  const entities = entityNames(spec);
  const indexes = new Map(types.map(({ name }) => [name, entities.indexOf(name)]));
  const entityOf = (name: string) => indexes.get(name) ?? -1;
  const keywords = new Keywords(types, entityOf);
  const formats = new FormatReader(entityOf);
  const headers = headerReader(types);
  const customs = (spec.custom ?? []).map((type) => customPass(type, entities.indexOf(type.name)));
  const deny = spec.deny?.length ? denyPass(spec.deny, entities.indexOf(DENY_LIST)) : undefined;
  const allow = spec.allow?.length ? allowPass(spec.allow) : undefined;
  const [email, secret] = [entityOf('EMAIL'), entityOf('SECRET')];
  const [ip, mac] = [entityOf('IP_ADDRESS'), entityOf('MAC_ADDRESS')];
  const [name, address] = [entityOf('PERSON_NAME'), entityOf('STREET_ADDRESS')];
  const lean = LEANS[spec.sensitivity ?? 'normal'];
  const fields = fieldsOf({
    meaningOf: (header) => headers.read(header),
    scanner: (context) => scanner(context, true),
    entityOf,
  });

  const probes = present<MarkProbe>([
    email >= 0 && [/[@046]/, emailProbe(email)],
    email >= 0 && [/[@ )\]}>]/, speltEmailProbe(email)],
    (ip >= 0 || mac >= 0) && [/:/, colonProbe(ip, mac)],
    secret >= 0 && [/[:=>]/, assignedSecretProbe(secret, keywords)],
    secret >= 0 && [/@/, oracleLoginProbe(secret)],
    secret >= 0 && [/-/, privateKeyProbe(secret)],
    secret >= 0 && [/-/, commandLineProbe(secret)],
    secret >= 0 && [/["']/, quotedPasswordProbe(secret)],
    secret >= 0 && [/s/i, plainPasswordProbe(secret)],
    name >= 0 && [/[:=>]/, assignedNameProbe(name)],
    [/[\x90-\xb9]/, wideProbe],
  ]);
  const marksOfFields = marksPass(probes);
  const marksOfCells = marksPass([
    ...probes,
    [/=/, encodedValueProbe(fields)],
    [/\)/, insertProbe(fields)],
    [/\n/, pastedTableProbe(fields)],
    [/\|/, hl7Probe(entityOf)],
  ]);
  const secretTokens = secret >= 0 ? secretTokensPass(secret, keywords) : undefined;
  const spokenDigits = spokenDigitsPass(entityOf, keywords);

  /** A field is a value inside a cell. The user's own lists and patterns are left to the search of that cell. */
  function scanner({ header, text = 'prose' }: ScanContext, isField: boolean): Scanner {
    const loose = spec.sensitivity === 'high' || (text === 'prose' && spec.sensitivity !== 'low');
    const codes = text === 'codes';
    const meaning = headers.read(header);
    const ofProse = meaning.role === 'thing' && meaning.isPlain ? 'all but lone words' : 'all';
    const scope = text === 'prose' ? ofProse : (LABEL_SCOPES[meaning.role] ?? 'sentences and plain names');
    const numbers = new NumberFinder({ types, entityOf, keywords, formats, header: meaning, loose, codes });
    const own = isField ? [] : present([...customs.map((custom) => custom(header)), deny]);
    const marks = (isField ? marksOfFields : marksOfCells)(numbers);
    const tagger = name >= 0 || address >= 0 ? taggerPass({ name, address, lean, keywords }, scope) : undefined;
    const contactDetails = loose ? contactDetailsPass(entityOf) : undefined;
    const narrowed = narrowedPass(() => scanner({ header, text }, isField));
    const cell = new Cell();
    return (bytes, start, end, found) => {
      cell.open(bytes, start, end, found);
      for (let pass = 0; pass < own.length; pass++) own[pass]!(cell);
      marks(cell);
      secretTokens?.(cell);
      spokenDigits(cell);
      tagger?.(cell);
      if (cell.isWide) narrowed(cell);
      if (cell.unexplained.length > 0) contactDetails?.(cell);
      if (cell.named.length > 0) searchNamed(bytes, cell.named, found, types.length);
      if (found.count === 0) return;
      allow?.(cell);
      if (found.count > 1) found.merge();
    };
  }

  return { entities, scanner: (context) => scanner(context, false) };
}

const present = <T>(items: readonly (T | false | undefined)[]): T[] => items.filter((item): item is T => Boolean(item));
