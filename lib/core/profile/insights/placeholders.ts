import { quote } from '../../rules/print';
import { PLACEHOLDERS } from '../../statistics/definitions';
import type { ValueCount } from '../../statistics/model';
import { counted, listed } from '../../wording';
import { percent } from '../figures';
import { type ColumnFacts, type Inspector, spoken, total } from './facts';
import { anyOf, completenessRule, replace, step } from './fixes';
import { conversionToNumbers } from './formats';

const EXAMPLES = 8;

const fold = ({ value }: ValueCount) => String(value).trim().toLowerCase();

/** Splits what looks like a placeholder into what surely is one and what may be. */
function sortOut(facts: ColumnFacts): { certain: readonly ValueCount[]; possible: readonly ValueCount[] } {
  const { placeholders: all, shapes, filled, profile } = facts;
  if (conversionToNumbers(facts, 0)) return { certain: all, possible: [] };
  // Among other two-letter codes, NA is Namibia or North America.
  const nas = all.filter(({ value }) => value === 'NA');
  const usesCodes = total(shapes.filter(({ shape }) => shape === 'AA')) - total(nas) > (filled - total(all)) / 2;
  const isListed = (entry: ValueCount) => PLACEHOLDERS.includes(fold(entry));
  return {
    certain: all.filter((entry) => isListed(entry) || (nas.includes(entry) && !usesCodes)),
    possible: profile.duplicateValuesCount === 0 ? [] : all.filter((entry) => !isListed(entry) && !nas.includes(entry)),
  };
}

function insightInto(facts: ColumnFacts, found: readonly ValueCount[]) {
  const { name, filled } = facts;
  const conversion = conversionToNumbers(facts, 0);
  return {
    cells: `${counted(total(found), 'cell')} (${percent(total(found), filled)})`,
    title: `${name} has ${listed([...new Set(found.map(spoken))].slice(0, 3))} in place of a value`,
    rows: total(found),
    examples: [found.slice(0, EXAMPLES)],
    fix: {
      summary: conversion ? 'Make them missing, and the rest numbers' : 'Make them missing values',
      steps: [
        replace(name, `(?i)^ *${anyOf([...new Set(found.map(fold))])} *$`, ''),
        conversion ?? step('FILL_WITH_NULL', { sourceColumn: name }),
      ],
      rule: `ColumnValues ${quote(name)} not in [${found.map(({ value }) => quote(String(value))).join(', ')}]`,
    },
  };
}

export const placeholders: Inspector = (facts) => {
  const { certain } = sortOut(facts);
  if (certain.length === 0) return undefined;
  const { cells, ...insight } = insightInto(facts, certain);
  const harm = conversionToNumbers(facts, 0)
    ? 'keeps a column of numbers text'
    : 'is counted and grouped like a real value';
  return {
    kind: 'placeholders',
    severity: 'warning',
    ...insight,
    detail: `In ${cells}, a text that means "no value" ${harm}.`,
  };
};

export const possiblePlaceholders: Inspector = (facts) => {
  const { possible } = sortOut(facts);
  if (possible.length === 0) return undefined;
  const { cells, ...insight } = insightInto(facts, possible);
  const detail = `If that means "no value", ${cells} should be missing.`;
  return { kind: 'possiblePlaceholders', severity: 'info', ...insight, detail };
};

export const markersAmongNumbers: Inspector = ({ name, markers, filled, rows, profile }) => {
  if (!markers) return undefined;
  return {
    kind: 'placeholders',
    severity: 'info',
    title: `${name} has a placeholder such as N/A in ${counted(markers, 'row')}`,
    detail: `They were read as missing, so the column is ${profile.type}. Other tools may read all of it as text.`,
    rows: markers,
    fix: { summary: 'Check that no more go missing', rule: completenessRule(name, filled / rows) },
  };
};
