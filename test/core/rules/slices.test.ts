import fc from 'fast-check';
import { checkRules, judgeRules, measureRules } from '../../../lib/core/rules';
import { csv, withRules } from './support';

const MERGING = [
  'RowCount',
  'Minimum "a"',
  'Maximum "a"',
  'Sum "a"',
  'Mean "a"',
  'Variance "a"',
  'SampleStandardDeviation "a"',
  'ColumnCorrelation "a" "b"',
  'Completeness "a"',
  'MaximumLength "a"',
  'ColumnValues "a"',
  'each [matches ".*"] ColumnValues',
].map((rule) => `${rule} > 0`);
const KEYED = ['Uniqueness', 'UniqueValueRatio', 'Entropy', 'DistinctValuesCount', 'DuplicateValuesCount'].map(
  (type) => `${type} "a" > 0`,
);

const rounded = (report) =>
  JSON.parse(JSON.stringify(report), (key, value) => (key === 'value' ? Number(value.toFixed(8)) + 0 : value));
const cell = fc.option(fc.integer({ min: -5, max: 9 }));

function expectSameWhenSplit(rules, splits, options) {
  return withRules(csv('a,b / 1,1'), rules, (session, { relation }, pipeline) => {
    const property = fc.asyncProperty(
      fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 30 }),
      fc.nat(30),
      async (rows, cut) => {
        const all = `SELECT * FROM (VALUES ${rows.map(([a, b], at) => `(${a}::BIGINT, ${b}::BIGINT, ${at + 1})`)}) t(a, b, n)`;
        const judged = async (filters) => {
          const slices = [];
          for (const filter of filters) {
            const slice = { ...relation, sql: `${all} WHERE ${filter}` };
            slices.push((await measureRules(session, slice, pipeline, { reportOnly: true, ...options })).measures);
          }
          return rounded(judgeRules(pipeline.rules, JSON.parse(JSON.stringify(slices))));
        };
        expect(await judged(splits(cut))).toEqual(await judged(['true']));
      },
    );
    return fc.assert(property, { seed: 6, numRuns: 12 });
  });
}

test('slices cut anywhere give the report of the whole', () =>
  expectSameWhenSplit(MERGING, (cut) => [`n <= ${cut}`, 'false', `n > ${cut}`]));

test('rules about repeats merge when equal keys share a slice', () =>
  expectSameWhenSplit([...KEYED, ...MERGING], () => ['coalesce(a, 0) % 2 = 0', 'a % 2 <> 0'], { rowNumbers: 'n' }));

test('a rule is judged by the slices that measured it', () =>
  withRules(
    csv('a / 1 / 1 / -2'),
    ['IsUnique "a"', 'ColumnValues "a" > 0'],
    async (session, { relation }, pipeline) => {
      const [ruleset] = pipeline.rules.rulesets;
      const measuredWith = async (enabled) => {
        const rules = ruleset.rules.map((rule, at) => ({ ...rule, disabled: at !== enabled }));
        const only = { ...pipeline, rules: { ...pipeline.rules, rulesets: [{ ...ruleset, rules }] } };
        return (await measureRules(session, relation, only, { reportOnly: true })).measures;
      };
      const apart = [{ ...(await measuredWith(0)), rows: 0, numberedInWhole: true }, await measuredWith(1)];
      expect(judgeRules(pipeline.rules, apart)).toEqual(await checkRules(session, relation, pipeline));
    },
  ));
