import { quote } from '../../rules/print';
import { OUTLIER_Z } from '../../statistics/definitions';
import { counted, listed } from '../../wording';
import { figure, percent } from '../figures';
import { type Inspector, total, wordsOf } from './facts';
import { completenessRule, step } from './fixes';

const NOTABLY_MISSING = 0.2;
const CODE_NAME = /\b(id|code|key|no|number|zip|postcode|lat|latitude|lon|lng|longitude)$/;

const deleteColumn = (name: string) => step('DELETE', { sourceColumns: JSON.stringify([name]) });

export const personalData: Inspector = ({ name, column, profile: { entity, personal, approximate } }) => {
  if (!entity || column.action || column.cleared) return undefined;
  const where = `${approximate?.includes('entity') ? 'about ' : ''}${counted(entity.rowsCount, 'row')}`;
  const types = listed(entity.entityTypes);
  return {
    kind: 'personalData',
    severity: 'warning',
    title: personal ? `${name} is personal data: ${types}` : `${name} holds personal data in ${where}`,
    detail: personal
      ? 'A run masks it unless told not to. This profile shows only its counts and lengths.'
      : `It holds ${types}. A run masks each finding unless told not to, and none is shown here.`,
    rows: entity.rowsCount,
    fix: { summary: 'Delete the column, if it is not needed', steps: [deleteColumn(name)] },
  };
};

export const emptyColumn: Inspector = ({ name, rows, filled }) => {
  if (filled > 0 || rows === 0) return undefined;
  return {
    kind: 'emptyColumn',
    severity: 'warning',
    title: `${name} is empty`,
    detail: 'No row has a value.',
    rows,
    fix: { summary: 'Delete the column', steps: [deleteColumn(name)], rule: `Completeness ${quote(name)} > 0` },
  };
};

export const constantColumn: Inspector = ({ name, rows, filled, profile }) => {
  if (profile.distinctValuesCount !== 1 || filled < rows || rows < 2) return undefined;
  const only = profile.mostCommonValues?.[0]?.value;
  return {
    kind: 'constantColumn',
    severity: 'info',
    title: `${name} is the same in every row`,
    detail: `${only === undefined ? 'It has one value' : `It is always "${only}"`}, so it tells no row from another.`,
    rows,
    fix: { summary: 'Delete the column', steps: [deleteColumn(name)] },
  };
};

export const missingValues: Inspector = ({ name, rows, filled, profile }) => {
  // A column with one value is a flag, where missing means "no".
  if (profile.distinctValuesCount < 2 || rows - filled < NOTABLY_MISSING * rows) return undefined;
  return {
    kind: 'missingValues',
    severity: 'info',
    title: `${name} is missing in ${percent(rows - filled, rows)} of rows`,
    detail: `Its statistics rest on the other ${counted(filled, 'row')}.`,
    rows: rows - filled,
    fix: { summary: 'Check that no more go missing', rule: completenessRule(name, filled / rows) },
  };
};

export const outliers: Inspector = ({ name, filled, profile }) => {
  const { measured, zScoreOutliersSample: [farthest] = [], zScoreOutliersCount = 0, standardDeviation = 0 } = profile;
  if (measured !== 'value' || !farthest || CODE_NAME.test(wordsOf(name))) return undefined;
  // Any large sample has values past the threshold. Those that matter lie farther out than chance puts any.
  const isFlag =
    profile.distinctValuesCount <= 2 &&
    total(profile.mostCommonValues!.filter(({ value }) => value === 0 || value === 1)) === filled;
  if (isFlag || Math.abs(farthest.zScore) < Math.sqrt(2 * Math.log(filled)) + 0.75) return undefined;
  const bound = (sign: number) => Number((Number(profile.mean) + sign * OUTLIER_Z * standardDeviation).toPrecision(12));
  return {
    kind: 'outliers',
    severity: 'info',
    title: `${name} has ${counted(zScoreOutliersCount, 'outlier')}`,
    detail: `The farthest, ${figure(farthest.value)}, is ${Math.round(Math.abs(farthest.zScore))} standard deviations from the mean. The median is ${figure(profile.median!)}.`,
    rows: zScoreOutliersCount,
    fix: {
      summary: 'Find their rows',
      rule: `ColumnValues ${quote(name)} between ${bound(-1)} and ${bound(1)}`,
    },
  };
};
