import { utf16Length } from '../engine/cell-builder';
import { literal } from '../engine/sql';
import { type DataType, STRING, sqlType } from '../table/data-type';
import type { Column } from '../table/relation';
import { declarationOf } from './actions';
import { Finder, type Search } from './finder';
import { actionFor } from './policy';
import type { MaskingSpec } from './spec';

export interface Finding {
  readonly entityType: string;
  /** `DETECT` when the value is left as it is. */
  readonly actionUsed: string;
  /** In UTF-16 units of the true text. */
  readonly start: number;
  readonly end: number;
  readonly reason?: string;
}

const INT: DataType = { kind: 'int' };
const FINDING_LIST: DataType = {
  kind: 'array',
  element: {
    kind: 'struct',
    fields: [
      { name: 'entityType', type: STRING },
      { name: 'actionUsed', type: STRING },
      { name: 'start', type: INT },
      { name: 'end', type: INT },
    ],
  },
};

export const FINDINGS_TYPE: DataType = { kind: 'map', key: STRING, value: FINDING_LIST };

/** A function for SQL that gives a cell's findings as JSON, or NULL when it has none. */
export function findingsFunction(
  finder: Finder,
  privacy: MaskingSpec,
  search: Search,
  explain = false,
): (text: string) => string {
  const openings: string[] = [];
  const opening = (index: number) => {
    const entityType = search.entities[index]!;
    const { glueName, type } = declarationOf(actionFor(privacy, entityType, search.sensitivity));
    return JSON.stringify({ entityType, actionUsed: glueName ?? type.toUpperCase() }).slice(0, -1);
  };
  return finder.engine.cellFunction((batch, answer) =>
    search.scan(batch, (cell, { count, triples }) => {
      let byte = batch.starts[cell]!;
      let units = 0;
      const unitsTo = (offset: number) => {
        units += utf16Length(batch.bytes, byte, offset);
        byte = offset;
        return units;
      };
      const reasons = explain ? finder.reasons(search, batch.bytes.toString('utf8', byte, batch.ends[cell])) : [];
      const findings: string[] = [];
      for (let at = 0; at < count * 3; at += 3) {
        openings[triples[at]!] ??= opening(triples[at]!);
        const reason = explain ? `,"reason":${JSON.stringify(reasons[at / 3] ?? '')}` : '';
        findings.push(
          `${openings[triples[at]!]},"start":${unitsTo(triples[at + 1]!)},"end":${unitsTo(triples[at + 2]!)}${reason}}`,
        );
      }
      answer(cell, `[${findings}]`);
    }),
  );
}

/** SQL for Glue's map from column name to findings. A place inside a nested column is named by its path. */
export function findingsSql(finder: Finder, privacy: MaskingSpec, columns: readonly Column[]): string {
  const entries = columns.flatMap((column) =>
    finder.searches(column).map((search) => {
      const call = findingsFunction(finder, privacy, search);
      const lists = Finder.eachValue(
        column,
        search,
        (text) => `CAST(CAST(${call(text)} AS JSON) AS ${sqlType(FINDING_LIST)})`,
      );
      return `{key: ${literal(column.name + search.leaf.path)}, value: flatten(${lists})}`;
    }),
  );
  const map =
    entries.length > 0 ? `map_from_entries(list_filter([${entries}], lambda entry: len(entry.value) > 0))` : 'MAP {}';
  return `CAST(${map} AS ${sqlType(FINDINGS_TYPE)})`;
}
