import { isNested } from '../../table/data-type';
import { leavesOf } from '../../table/leaves';
import { type Column, lookUpColumn, type Sensitivity } from '../../table/relation';
import type { PrivacySurvey } from '../model';
import { builtInTypes, type DetectionSpec } from '../spec';
import { Evidence, headerOf, placeKey } from './evidence';
import { headerReader } from './header';
import { asBareBirthDates, asBareDigits, asPeopleKeys, judge } from './judge';

/** What readers and other tools call a column that has no header. */
const NO_HEADER = /^(?:_?c|col(?:umn)?|f(?:ield)?|v(?:ar)?|unnamed:?)[ _]?\d+$/i;

/** Marks the personal columns, and says how the text of the others is searched. What was personal `earlier` stays so. */
export function classifyColumns(
  columns: readonly Column[],
  surveys: readonly PrivacySurvey[],
  spec: DetectionSpec,
  earlier: readonly Column[] = [],
): Column[] {
  const types = builtInTypes(spec);
  const names = types.map((type) => type.name);
  const headers = headerReader(types);
  const judged = columns.map((column): Column => {
    const before = lookUpColumn(earlier, column.name);
    const verdicts = leavesOf(column).map((leaf): [string, Sensitivity] => {
      const { personal } = (before?.personal ? before : before?.leaves?.[leaf.path]) ?? {};
      if (personal) return [leaf.path, { personal, reason: 'an earlier load found it personal' }];
      const header = headerOf(column, leaf);
      const values = new Evidence(surveys, placeKey(column, leaf));
      const verdict =
        (leaf.path.endsWith('{key}') && asPeopleKeys(values, names)) || judge(headers.read(header), values, names);
      // Only text is searched, so there is nothing to say of a harmless number or date.
      const isMoot = !verdict.personal && leaf.type.kind !== 'string' && leaf.type.kind !== 'binary';
      return [leaf.path, isMoot ? {} : { ...verdict, ...(leaf.path && { header }) }];
    });
    if (isNested(column.type)) return { ...column, leaves: Object.fromEntries(verdicts) };
    return { ...column, ...verdicts[0]![1] };
  });
  if (!judged.some((column) => column.personal)) return judged;
  return judged.map((column) => {
    if (column.personal || isNested(column.type) || !NO_HEADER.test(column.name)) return column;
    const values = new Evidence(surveys, placeKey(column, leavesOf(column)[0]!));
    const verdict = asBareDigits(values, names) ?? asBareBirthDates(values, names);
    return verdict ? { ...column, text: undefined, ...verdict } : column;
  });
}
