import { UserError } from '../../errors';
import { athenaType, type DataType, isInteger, isNumeric, isTemporal, parseAthenaType } from '../../table/data-type';
import { findColumn, lookUpColumn } from '../../table/relation';
import { counted } from '../../wording';
import type { ColumnSurvey, ReadSchema, ReadSurvey, SchemaColumn, SettledTypes } from '../model';
import { Notes } from '../notes';
import type { SourceSpec } from '../spec';
import { FIRST_SHORT_YEAR } from './dates';
import { type Decision, decide, decideDate, type Hints, provenMark, spellingOfNumbers } from './decide';
import { keepsEarlierType, storedEvidence, undecidedPaths } from './earlier';
import { COUNTED_CELLS, type Evidence, Fits, holdsNested, mergeEvidence, noEvidence, Seen } from './evidence';

const DOUBTS: Record<NonNullable<Decision['doubt']>, string> = {
  dateOrder: 'the order of day and month is not proven. Set source.dateOrder (--date-order) to read it as dates',
  decimalMark: 'its separators may mark thousands or decimals. Set source.decimalMark to read it as numbers',
  century: 'its two-digit years may be in either century. Give it a type in source.columns to read it as dates',
  zones: 'some of its times have a zone and some have none',
  currencies: 'it mixes currencies',
  size: 'no number type holds all its values exactly',
};

const NANOSECONDS_KEPT =
  'times with nanoseconds kept as text. To cut them to microseconds, give the type timestamp in source.columns';
const NANOSECONDS_CUT = 'times cut to microseconds where the given type is timestamp';

/**
 * Gives each column the type that all its values fit. `earlier` is the schema of a table's earlier loads: its columns
 * stay, in order, and keep their types unless these rows need wider ones.
 */
export function settleTypes(surveys: readonly ReadSurvey[], source: SourceSpec, earlier?: ReadSchema): SettledTypes {
  const before = new Map(earlier?.columns.map((column) => [column.name.toLowerCase(), column]));
  const surveyed = mergeColumns(surveys, earlier);
  const given = new Map(
    Object.entries(source.columns ?? {}).flatMap(([name, type]) => {
      // One slice of a file, or one upload of many, may lack a column.
      const mayLack = surveys.some((survey) => survey.partial) || earlier;
      const column = mayLack ? lookUpColumn(surveyed, name) : findColumn(surveyed, name, 'source.columns');
      return column ? [[column, parseAthenaType(type)] as const] : [];
    }),
  );
  const neighbours = new Set(surveyed.flatMap(({ evidence }) => provenMark(evidence) ?? []));
  const fileNotes = new Notes();
  for (const survey of surveys) fileNotes.merge(survey.notes);
  const notes = fileNotes.sentences();

  const columns = surveyed.map((column): SchemaColumn => {
    const { name } = column;
    const stored = before.get(name.toLowerCase());
    const evidence = stored ? mergeEvidence(storedEvidence(stored), column.evidence) : column.evidence;
    const hints = {
      dateOrder: stored?.dateOrder ?? source.dateOrder,
      decimalMark: stored?.decimalMark ?? source.decimalMark,
      neighbours,
    };
    const wanted = given.get(column) ?? column.declared;
    const decision = wanted ? decideAs(wanted, name, column.evidence, hints) : decide(name, evidence, hints);
    const type = !wanted && stored && keepsEarlierType(stored, decision.type, evidence) ? stored.type : decision.type;
    if (stored) checkAgainstEarlier(stored, decision);
    notes.push(...notesOn(name, decision, column.evidence, Boolean(wanted)));

    const isUndecided = !wanted && evidence.filled === 0 && !(evidence.seen & Seen.value) && !holdsNested(evidence);
    const filled = evidence.filled - (dropsMarkers(type) ? evidence.markers : 0);
    return withoutBlanks({
      name,
      type,
      filled: evidence.seen & Seen.uncounted || filled >= COUNTED_CELLS ? undefined : filled,
      undecided: isUndecided || undefined,
      given: wanted && true,
      dateOrder: decision.dateOrder ?? (isTemporal(type) ? stored?.dateOrder : undefined),
      decimalMark: decision.decimalMark ?? (isNumeric(type) ? stored?.decimalMark : undefined),
      wholeDigits: isNumeric(type) && evidence.seen & Seen.inexact ? evidence.wholeDigits : undefined,
      undecidedPaths: wanted ? undefined : undecidedPaths(type, evidence),
    });
  });
  const total = (count: 'rows' | 'rejected') => surveys.reduce((sum, survey) => sum + survey[count], 0);
  return { schema: { columns }, rows: total('rows'), rejected: total('rejected'), notes };
}

const dropsMarkers = ({ kind }: DataType) => kind !== 'string' && kind !== 'binary';

function mergeColumns(surveys: readonly ReadSurvey[], earlier?: ReadSchema): ColumnSurvey[] {
  const merged = new Map<string, ColumnSurvey>(
    earlier?.columns.map(({ name }) => [name.toLowerCase(), { name, evidence: noEvidence() }]),
  );
  const found = surveys.flatMap((survey) => survey.columns);
  for (const column of found.sort((a, b) => Number(a.fromFolders ?? 0) - Number(b.fromFolders ?? 0))) {
    const known = merged.get(column.name.toLowerCase());
    merged.set(
      column.name.toLowerCase(),
      known
        ? {
            name: known.name,
            evidence: mergeEvidence(known.evidence, column.evidence),
            declared: known.declared ?? column.declared,
            trailing: known.trailing && column.trailing,
          }
        : column,
    );
  }
  return [...merged.values()].filter(({ trailing, evidence }) => !trailing || evidence.filled > 0);
}

/** For a column whose type the user gave. No value may be rounded or cut to fit it. */
function decideAs(type: DataType, name: string, evidence: Evidence, hints: Hints): Decision {
  const refuse = (reason: string) =>
    new UserError(`source.columns: "${name}" cannot be ${athenaType(type)}: ${reason}.`);
  if (evidence.declared || !(evidence.seen & Seen.value)) return { type };
  if (isTemporal(type)) {
    if (!(evidence.fits & Fits.date)) throw refuse('not all its values are dates. Use string');
    if (type.kind === 'date' && evidence.seen & Seen.time) throw refuse('it holds times of day. Use timestamp');
    const { doubt, dateOrder } = decideDate(evidence, hints);
    if (doubt) throw refuse(DOUBTS[doubt]);
    return { type, dateOrder };
  }
  if (!isNumeric(type)) return { type };
  if (!(evidence.fits & Fits.number)) throw refuse('not all its values are numbers. Use string');
  const spelling = spellingOfNumbers(evidence, hints);
  if (!spelling) throw refuse(DOUBTS.decimalMark);
  const scale = spelling.scale > evidence.scale ? spelling.scale : evidence.neededScale;
  const room = type.kind === 'decimal' ? type.scale : isInteger(type) ? 0 : Infinity;
  if (scale > room && !(evidence.seen & Seen.floating)) {
    throw refuse(`it has values with ${counted(scale, 'decimal')}, which would be rounded. Use a type that holds them`);
  }
  return { type, decimalMark: spelling.mark };
}

function checkAgainstEarlier(stored: SchemaColumn, { dateOrder }: Decision): void {
  if (!stored.dateOrder || !dateOrder || stored.dateOrder === dateOrder) return;
  throw new UserError(
    `Column "${stored.name}" has its dates in ${dateOrder} order, but earlier loads had ${stored.dateOrder}. Save them as in the earlier files, or as 2025-03-09.`,
  );
}

function notesOn(
  name: string,
  { type, doubt, decimalMark, dateOrder }: Decision,
  evidence: Evidence,
  isGiven: boolean,
): string[] {
  const { seen, markers, currencies } = evidence;
  if (seen & Seen.nanoseconds)
    return [`Column "${name}": ${isGiven && type.kind !== 'string' ? NANOSECONDS_CUT : NANOSECONDS_KEPT}.`];
  if (doubt) return [`Column "${name}" stays text: ${DOUBTS[doubt]}.`];
  if (!dropsMarkers(type)) return [];
  const spelling = [
    currencies && 'a currency sign',
    seen & (Seen.thousands | (decimalMark === ',' ? Seen.eitherPoint : Seen.eitherComma)) && 'thousands separators',
    decimalMark === ',' && seen & (Seen.fraction | Seen.eitherComma) && 'a decimal comma',
  ].filter(Boolean);
  return [
    spelling.length > 0 && `read as numbers with ${spelling.join(' and ')}`,
    seen & Seen.orderMatters && `dates read in ${dateOrder} order`,
    seen & Seen.shortYear && `two-digit years read as ${FIRST_SHORT_YEAR} to ${FIRST_SHORT_YEAR + 99}`,
    seen & Seen.offset && 'times converted to UTC',
    markers && `${counted(markers, 'cell')} with a marker such as N/A read as missing`,
  ].flatMap((note) => (note ? `Column "${name}": ${note}.` : []));
}

function withoutBlanks<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, entry]) => entry !== undefined)) as T;
}
