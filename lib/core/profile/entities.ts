import { type Detector, Spans } from '../detect/model';
import type { Engine } from '../engine/engine';
import type { Tally } from '../statistics/tally';
import { KEPT_TEXT, LONGEST_KEPT_BYTES } from '../statistics/value-counts';
import { visitTexts } from '../statistics/visit-texts';
import type { Column } from '../table/relation';
import type { ColumnProfile } from './model';
import { isOpenText } from './privacy';

// Where there is much text, a share of the values is searched. A value's depth is the number of zeros that its hash ends
// in, so those of depth d or more are one in 2^d. Part of a column is thus searched for at least what all of it needs.

/** How much distinct text is searched for personal data, shared among the text columns. */
const SEARCHED_BYTES = 4e6;
const LEAST_SEARCHED_BYTES = 32e3;
const HASH = `(hash(txt) | ${2 ** 48})`;
const DEPTH = `bit_count(xor(${HASH}, ${HASH} - 1)) - 1`;

/** What the search of some values of one depth found. `searched` and `found` count rows. */
export interface Search {
  readonly depth: number;
  readonly types: Set<string>;
  searched: number;
  found: number;
  /** A value was too long to be searched to its end. */
  cut: boolean;
}

/** The least depth that is searched in each column, if any is. */
function depthsOf(columns: readonly Column[], tallies: readonly Tally[]): (number | undefined)[] {
  const room = Math.max(LEAST_SEARCHED_BYTES, SEARCHED_BYTES / columns.filter(isOpenText).length);
  return columns.map((column, place) => {
    const { bytes } = tallies[place]!;
    return isOpenText(column) && bytes > 0 ? Math.max(0, Math.ceil(Math.log2(bytes / room))) : undefined;
  });
}

/** Searches a table of value counts, and gives each column's searches. */
export async function searchTexts(
  engine: Engine,
  detector: Detector,
  { columns, tallies, counts }: { columns: readonly Column[]; tallies: readonly Tally[]; counts: string },
): Promise<Search[][]> {
  const depths = depthsOf(columns, tallies);
  const searches = columns.map(() => new Map<number, Search>());
  const scanners = columns.map(({ header, name, text }, place) =>
    depths[place] === undefined ? undefined : detector.scanner({ header: header ?? name, text }),
  );
  const spans = new Spans();
  const least = `([${depths.map((depth) => depth ?? 'NULL')}]::INTEGER[])[col + 1]`;
  const picked = `(SELECT col, n, ${DEPTH} AS depth, ${KEPT_TEXT} AS txt FROM ${counts} WHERE txt IS NOT NULL AND depth >= ${least})`;
  if (scanners.some(Boolean)) {
    await visitTexts(engine, picked, ['col', 'n', 'depth'], (read, bytes, start, end) => {
      const [place, rows, depth] = [read[0]!, read[1]!, read[2]!];
      const search = searches[place]!.get(depth) ?? { depth, types: new Set(), searched: 0, found: 0, cut: false };
      searches[place]!.set(depth, search);
      scanners[place]!(bytes, start, end, spans);
      search.cut ||= end - start > LONGEST_KEPT_BYTES;
      search.searched += rows;
      if (spans.count > 0) search.found += rows;
      for (let at = 0; at < spans.count; at++) search.types.add(detector.entities[spans.triples[at * 3]!]!);
    });
  }
  return searches.map((byDepth) => [...byDepth.values()]);
}

/** The personal data in each column, from the tallies and searches of all its values. */
export function entitiesOf(
  columns: readonly Column[],
  tallies: readonly Tally[],
  searches: readonly (readonly Search[])[],
): { entity?: ColumnProfile['entity']; estimated: boolean }[] {
  return depthsOf(columns, tallies).map((least = 0, place) => {
    const column = columns[place]!;
    const kept = searches[place]!.filter(({ depth }) => depth >= least);
    const total = (count: 'searched' | 'found') => kept.reduce((sum, search) => sum + search[count], 0);
    const filled = tallies[place]!.occurrences.reduce((sum, [times, values]) => sum + times * values, 0);
    const marked = [column, ...Object.values(column.leaves ?? {})].flatMap(({ personal }) => personal ?? []);
    const entityTypes = [...new Set([...marked, ...kept.flatMap(({ types }) => [...types])])].sort();
    const rowsCount = marked.length > 0 ? filled : Math.round((filled * total('found')) / total('searched'));
    return {
      entity: rowsCount > 0 ? { entityTypes, rowsCount } : undefined,
      estimated: least > 0 || kept.some(({ cut }) => cut),
    };
  });
}
