import type { Engine } from '../../engine/engine';
import type { ValueCount } from '../../statistics/model';
import { compareTexts, type Tally } from '../../statistics/tally';
import type { Column } from '../../table/relation';
import { type Discretion, isOpenText } from '../privacy';

// Spellings are compared only among labels: short values, in columns with few enough distinct ones.
const MOST_LABELS = 500_000;
const MOST_LABELS_IN_ALL = 10_000_000;
const LONGEST_LABEL = 100;
const GROUPS_SHOWN = 8;
/** A misspelling is this many times rarer than the word, which has at least this many characters. */
const RARITY = 30;
const SHORTEST_WORD = 6;
const MOST_LABELS_FOR_TYPOS = 20_000;
const MOST_WORDS_FOR_TYPOS = 500;

/** A tab or a no-break space, in a regular expression. */
export const ODD_SPACE = String.raw`[\t\xA0]`;

type Group = readonly ValueCount[];

export interface TextFaults {
  readonly placeholders: Group;
  /** Values that differ only in case or spaces, and the rows that do not have the most common spelling. */
  readonly spellings?: { readonly values: number; readonly rows: number; readonly inCase: boolean; examples: Group[] };
  /** Rows with leading, trailing or repeated white space. */
  readonly untidyRows: number;
  /** Some of that white space is tabs or no-break spaces. */
  readonly hasOddSpaces: boolean;
  /** Each a common value, then the rare ones that are a keystroke from it. */
  readonly misspellings: readonly Group[];
}

const distinctIn = ({ occurrences }: Tally) => occurrences.reduce((sum, [, values]) => sum + values, 0);

/** The places of the columns whose spellings are compared. Part of a column qualifies whenever all of it does. */
export function labelledPlaces(columns: readonly Column[], tallies: readonly Tally[]): number[] {
  const places = [...columns.keys()].filter((place) => isOpenText(columns[place]!));
  const most = Math.min(MOST_LABELS, MOST_LABELS_IN_ALL / places.length);
  return places.filter((place) => tallies[place]!.bytes > 0 && distinctIn(tallies[place]!) <= most);
}

/** SQL for the labels among some value counts. */
export const labelsIn = (counts: string, places: readonly number[]): string =>
  `SELECT col, txt, n FROM ${counts} WHERE list_contains([${places}], col) AND strlen(txt) <= ${LONGEST_LABEL}`;

/** Searches the text columns that are not personal. `counts` has at least the labels of the `labelledPlaces`. */
export async function findTextFaults(
  engine: Engine,
  discretion: Discretion,
  {
    columns,
    tallies,
    counts,
    rows,
  }: { columns: readonly Column[]; tallies: readonly Tally[]; counts: string; rows: number },
): Promise<TextFaults[]> {
  const byColumn = async <Row>(places: readonly number[], query: (labels: string) => string) => {
    const sql = `SELECT col, to_json(result)::VARCHAR FROM (${query(labelsIn(counts, places))})`;
    const found = places.length > 0 ? await engine.tuples<[number, string]>(sql) : [];
    return new Map(found.map(([place, json]) => [place, JSON.parse(json) as Row]));
  };
  const rarest = Math.max(3, Math.floor(rows / 10_000));
  const mayHaveSlips = (tally: Tally) => {
    const [least, most] = [tally.occurrences[0]![0], tally.occurrences.at(-1)![0]];
    return distinctIn(tally) <= MOST_LABELS_FOR_TYPOS && least <= rarest && least * RARITY <= most;
  };
  const labelled = labelledPlaces(columns, tallies);
  const spellings = await byColumn<SpellingsRow>(labelled, spellingsSql);
  const misspellings = await byColumn<Group[]>(
    labelled.filter((place) => mayHaveSlips(tallies[place]!)),
    (labels) => misspellingsSql(labels, rarest),
  );

  return columns.map((column, place) => {
    // One spelling would give away another that had to be masked, so such a group is left out.
    const harmless = (group: Group) => group.every(({ value }) => discretion.shown(column, String(value)) === value);
    const {
      untidyRows = 0,
      hasOddSpaces = false,
      examples,
      ...variants
    } = spellings.get(place) ?? ({} as SpellingsRow);
    return {
      placeholders: tallies[place]!.placeholders.filter((entry) => isOpenText(column) && harmless([entry])).sort(
        (a, b) => b.count - a.count || compareTexts(a.value, b.value),
      ),
      spellings: examples ? { ...variants, examples: examples.filter(harmless) } : undefined,
      untidyRows,
      hasOddSpaces,
      misspellings: (misspellings.get(place) ?? []).filter(harmless),
    };
  });
}

const VALUE_COUNTS = "list({'value': txt, 'count': n} ORDER BY n DESC, txt)";

type SpellingsRow = Omit<NonNullable<TextFaults['spellings']>, 'examples'> & {
  untidyRows: number;
  hasOddSpaces: boolean;
  examples: Group[] | null;
};

function spellingsSql(labels: string): string {
  return `
    WITH tidied AS MATERIALIZED (
      SELECT *, lower(tidy) AS folded FROM (
        SELECT *, CASE WHEN regexp_matches(txt, '^ | $|  |${ODD_SPACE}|\\s$') THEN trim(regexp_replace(txt, '(\\s|${ODD_SPACE})+', ' ', 'g')) ELSE txt END AS tidy
        FROM (${labels})) WHERE tidy <> ''),
    repeated AS (SELECT col, folded FROM tidied GROUP BY ALL HAVING count(*) > 1),
    variants AS (
      SELECT col, folded, sum(n) - max(n) AS strays, min(tidy) <> max(tidy) AS in_case, ${VALUE_COUNTS}[:6] AS spellings
      FROM tidied SEMI JOIN repeated USING (col, folded) GROUP BY col, folded),
    varied AS (
      SELECT col, count(*) AS kinds, sum(strays) AS strays, bool_or(in_case) AS in_case,
        min_by(spellings, (-variants.strays, folded), ${GROUPS_SHOWN}) AS examples
      FROM variants GROUP BY col),
    untidy AS (SELECT col, sum(n) AS cells, bool_or(regexp_matches(txt, '${ODD_SPACE}')) AS odd FROM tidied WHERE txt <> tidy GROUP BY col)
    SELECT col, {'values': kinds, 'rows': strays, 'inCase': in_case, 'examples': examples, 
      'untidyRows': coalesce(cells, 0), 'hasOddSpaces': coalesce(odd, false)} AS result
    FROM varied FULL JOIN untidy USING (col)`;
}

function misspellingsSql(labels: string, rarest: number): string {
  // One slip leaves either the start or the end of a word as it was, so only those that share one are compared.
  // Words of one or two letters, as in "Plan B", are meant to differ by a letter.
  return `
    WITH words AS MATERIALIZED (
      SELECT *, lower(txt) AS folded, unnest(['<' || left(lower(txt), 2), '>' || right(lower(txt), 2)]) AS edge
      FROM (${labels}) WHERE length(txt) >= ${SHORTEST_WORD - 1} AND txt = trim(txt) AND NOT contains(txt, '  ')),
    common AS (
      FROM words WHERE n >= ${RARITY} AND length(txt) >= ${SHORTEST_WORD} AND NOT regexp_matches(txt, '[0-9]|(^|\\PL)\\pL\\pL?($|\\PL)')
      QUALIFY dense_rank() OVER (PARTITION BY col ORDER BY n DESC, txt) <= ${MOST_WORDS_FOR_TYPOS}),
    slips AS (
      SELECT rare.col, rare.txt, rare.n, max((common.n, common.txt)) AS meant
      FROM words AS rare JOIN common USING (col, edge)
      WHERE rare.n <= ${rarest} AND rare.n * ${RARITY} <= common.n
        AND CASE WHEN abs(strlen(rare.folded) - strlen(common.folded)) <= 1 THEN damerau_levenshtein(rare.folded, common.folded) = 1 END
      GROUP BY ALL),
    grouped AS (
      SELECT col, meant, list_prepend({'value': meant[2], 'count': meant[1]}, ${VALUE_COUNTS}) AS spellings FROM slips GROUP BY col, meant)
    SELECT col, list(spellings ORDER BY meant DESC) AS result FROM grouped GROUP BY col`;
}
