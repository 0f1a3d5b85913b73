import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { checkRules, judgeRules, measureRules } from '../../../lib/core/rules';
import { ruleCatalogue } from '../../../lib/core/rules/catalogue';
import { fileWith } from '../../support/files';
import { csv, dataBrew, reportOn, resultsOf, withRules } from './support';

const failedRows = async (text, rules, ...rest) =>
  (await resultsOf(text, rules, ...rest)).map((result) => result.failedRows);
const values = async (text, rules, ...rest) => (await resultsOf(text, rules, ...rest)).map((result) => result.value);
const statuses = async (text, rules, ...rest) =>
  (await resultsOf(text, rules, ...rest)).map((result) => result.status === 'SUCCEEDED');

/** Checks a table of `[rule, expected]` in one scan. */
async function expectEach(read, text, cases, ...rest) {
  const found = await read(
    text,
    cases.map(([rule]) => rule),
    ...rest,
  );
  expect(cases.map(([rule], at) => [rule, found[at]])).toEqual(cases);
}

describe('missing values', () => {
  const CODES = 'id,code / 1,AB12 / 2, / 3,zz';

  test('fail only the checks that are about them', () =>
    expectEach(failedRows, CODES, [
      ['ColumnValues "code" matches "[A-Z]{2}[0-9]{2}"', [3]],
      [dataBrew(':c matches :v', { c: '`code`', v: '^[A-Z]{2}\\d{2}$' }), [3]],
      ['IsComplete "code"', [2]],
      [dataBrew('AGG(:c, MISSING_VALUES_COUNT) == :v', { c: '`code`', v: '0' }), [2]],
      ['ColumnValues "code" not in ["zz"]', [3]],
      ['ColumnValues "code" != NULL', [2]],
      ['ColumnValues "code" not in ["zz", EMPTY]', [2, 3]],
      ['ColumnValues "code" = NULL', [1, 3]],
      ['ColumnLength "code" > 2', [3]],
      ['ColumnDataType "code" = "INTEGER"', [1, 3]],
      ['IsPrimaryKey "code"', [2]],
      ['EachRow ((ColumnValues "code" = "zz") or (ColumnValues "id" = 9))', [1]],
    ]));

  test('never count against a threshold or a statistic', () =>
    expectEach(statuses, 'id,n,none / 1,5, / 2,, / 3,, / 4,7,', [
      ['ColumnValues "n" = 5 with threshold >= 0.75', true],
      ['ColumnValues "n" = 5 with threshold > 0.75', false],
      ['ColumnValues "n" = 5 with threshold <= 1 rows', true],
      ['IsUnique "n"', true],
      ['UniqueValuesPercentage "n" = 100', true],
      ['Mean "n" = 6', true],
      ['Mean "none" > 0', true],
      ['MissingValuesPercentage "none" = 100', true],
    ]));

  test('include empty text', async () => {
    const file = fileWith('a.jsonl', '{"a":""}\n{"a":"x"}\n{"a":null}\n{"a":""}\n');
    const [complete, length, unique] = (
      await reportOn(file, ['IsComplete "a"', 'ColumnLength "a" = 1', 'IsUnique "a"'])
    ).rulesetResults[0].ruleResults;
    expect([complete.failedRows, length.failedRows, unique.failedRows]).toEqual([[1, 3, 4], [], []]);
  });
});

test('values are compared as what they are', () =>
  expectEach(
    failedRows,
    'n,zip,day,flag,big,word / 1,02134,2025-01-01,true,90071992547409931234,7 / 2.5,59101,2025-06-01,false,90071992547409931235,x / 30,2134,2026-01-01,true,1, y',
    [
      ['ColumnValues "n" between 1 and 30', [1, 3]],
      [dataBrew(':c is_between :a and :b', { c: '`n`', a: '1', b: '30' }), []],
      ['ColumnValues "n" in ["1", "2.50"]', [3]],
      ['ColumnValues "`n`" = 1', [2, 3]],
      ['ColumnValues "n" startsWith "2"', [1, 3]],
      ['ColumnValues "n" < 2.50001', [3]],
      [dataBrew(':c == :v', { c: '`zip`', v: '02134' }), [2, 3]],
      ['ColumnValues "zip" > 9000', [1, 3]],
      ['ColumnValues "big" = 90071992547409931234', [2, 3]],
      ['ColumnValues "big" > 1.00000000000000000000001', [3]],
      ['ColumnValues "word" > 0', [2, 3]],
      ['ColumnValues "word" != 7', [1]],
      ['ColumnValues "word" matches "(?!x).+"', [2]],
      ['ColumnValues "day" >= "2025-06-01"', [1]],
      ['ColumnValues "day" in ["2025-06-01"]', [1, 3]],
      ['ColumnValues "day" > (now() - 2 days)', [1, 2]],
      ['DataFreshness "day" <= 24 hours', [1, 2]],
      ['ColumnValues "flag" = "TRUE"', [2]],
      ['ColumnValues "flag" in [0]', [1, 3]],
      ['ColumnValues "n" < column "word"', [2, 3]],
      ['ColumnDataType "n" = "Integer"', [2]],
      ['ColumnDataType "day" = "Date"', []],
      ['ColumnValues "n" > 2 where "flag and `day` < \'2026-01-01\'"', [1]],
    ],
    {},
    { now: Date.parse('2026-01-01T12:00Z') },
  ));

test('text is read as a number or a date only when it is one', () =>
  expectEach(
    failedRows,
    'word,time,day / Nan,2025-03-09T01:00:00+02:00,2025-03-09 / 1_0,9 March 2025,2025-03-09 / Infinity,epoch,2025-11-01 / 5,03/10/2025,2026-01-01',
    [
      ['ColumnValues "word" > 0', [1, 2, 3]],
      ['ColumnDataType "word" = "DOUBLE"', [1, 2, 3]],
      ['ColumnValues "time" >= "2025-03-09"', [1, 3]],
      ['ColumnValues "time" = column "day"', [1, 3, 4]],
      ['ColumnDataType "time" = "DATE"', [3]],
      ['ColumnValues "day" > "03/10/2025"', [1, 2]],
      ['ColumnValues "day" > (now() - 999999999999 days)', [1, 2, 3, 4]],
    ],
  ));

test('NaN is neither more nor less than a number', () =>
  withRules(csv('a / 1'), ['ColumnValues "a" > 0', 'ColumnValues "a" < 0'], async (session, _dataset, pipeline) => {
    const sql = "SELECT unnest(['nan', 'inf', '-1']::DOUBLE[]) AS a";
    const columns = await session.engine.describe(sql);
    const [{ ruleResults }] = (await checkRules(session, { sql, columns }, pipeline)).rulesetResults;
    expect(ruleResults.map((result) => result.failedRows.join())).toEqual(['1,3', '1,2']);
  }));

test('long numbers are compared in every digit', () =>
  expectEach(
    failedRows,
    'n,text / 1234567890123456788,1234567890123456789 / 1234567890123456789,1234567890123456789 / 1,x',
    [
      ['ColumnValues "n" = column "text"', [1, 3]],
      ['ColumnValues "text" > 1234567890123456788', [3]],
      ['ColumnValues "n" > 1234567890123456788.5', [1, 3]],
      [`ColumnValues "n" < ${'9'.repeat(41)}`, []],
    ],
    { source: { columns: { n: 'bigint' } }, privacy: { mask: false } },
  ));

test('a statistic meets a limit that is its own value in full', () =>
  expectEach(statuses, 'a,b / 0.6666666666666666,1234567890123.45', [
    ['Maximum "a" <= 0.6666666666666666', true],
    ['Sum "b" = 1234567890123.45', true],
  ]));

test('statistics agree with a calculation by hand', () =>
  expectEach(
    async (...given) => (await values(...given)).map((value) => Number(value.toFixed(6))),
    'x,y / 2,1 / 4,2 / 4,2 / 4,4 / 5,5 / 5,6 / 7,7 / 9,8',
    Object.entries({
      'Minimum "x"': 2,
      'Maximum "x"': 9,
      'Sum "x"': 40,
      'Mean "x"': 5,
      'StandardDeviation "x"': 2,
      'Variance "x"': 4,
      'SampleVariance "x"': 4.571429,
      'Median "x"': 4.5,
      'Quantile "x" 0.75': 5.5,
      'MedianAbsoluteDeviation "x"': 0.5,
      'Mode "x"': 4,
      'Skewness "x"': 0.65625,
      'Kurtosis "x"': -0.21875,
      'Entropy "x"': 1.494175,
      'DistinctValuesCount "x"': 5,
      'Uniqueness "x"': 0.375,
      'Uniqueness "x" "y"': 0.75,
      'UniqueValueRatio "x"': 0.6,
      'DuplicateValuesCount "x"': 3,
      DuplicateRowPercentage: 12.5,
      'OutliersCount "x" 1.5': 1,
      'ColumnCorrelation "x" "y"': 0.913493,
      'CustomSql "select max(x - y) from primary"': 2,
      'AggregateMatch "sum(y)" "avg(x)"': 7,
    }).map(([rule, value]) => [`${rule} > -9`, value]),
  ));

test('a statistic fails on words, and exact sums stay exact', async () => {
  const [words, sum, constant] = await resultsOf('a,b,c / 1,0.1,3 / x,0.2,3', [
    'Mean "a" > 0',
    'Sum "b" = 0.3',
    'ColumnCorrelation "b" "c" < 2',
  ]);
  expect(words).toMatchObject({ status: 'FAILED', message: '1 value is not a number.' });
  expect([sum.status, constant.status]).toEqual(['SUCCEEDED', 'FAILED']);
});

test('where narrows every kind of rule', () =>
  expectEach(values, 'k,n / a,1 / b,1 / a,3 / b,1', [
    ['RowCount > 0 where "k = \'a\'"', 2],
    ['Median "n" > 0 where "k = \'a\'"', 2],
    ['Uniqueness "n" > 0 where "k = \'a\'"', 1],
    ['DuplicateRowCount > 0 where "k = \'b\'"', 1],
    ['DistinctValuesCount "n" > 0 where "k = \'b\'"', 1],
    ['CustomSql "select sum(n) from primary" > 0 where "k = \'b\'"', 2],
  ]));

test('other datasets', async () => {
  const spec = { datasets: { ref: csv('key,v,extra / 1,a,0 / 2,x,0 / 4,,0 / 5,e,0') } };
  const table = 'key,v / 1,a / 2,b / 3,c / 4, / ,e';
  const rules = [
    ['ReferentialIntegrity "key" "ref.key" = 1', [3]],
    ['DatasetMatch "ref" "key" = 1', [2, 3]],
    ['CustomSql "select p.key, p.v from primary p join ref on p.v = ref.v"', [2, 3, 4]],
  ];
  await expectEach(failedRows, table, rules, spec);
  const ratios = [
    ['RowCountMatch "ref" > 0', 1.25],
    ['SchemaMatch "ref" > 0', 0.66666666666667],
    ['AggregateMatch "avg(ref.key)" "avg(key)" > 0', 1.2],
  ];
  await expectEach(values, table, ratios, spec);
  await expect(resultsOf(table, 'RowCountMatch "reff" > 0', spec)).rejects.toThrow('Did you mean "ref"?');
});

test('files', () =>
  expectEach(statuses, 'a / 1', [
    ['FileSize = 4 B', true],
    ['FileSize "input.csv" > 1 KB', false],
    ['FileFreshness < (now() - 1 hours)', false],
    [`FileMatch in ["${createHash('md5').update('a\n1\n').digest('hex')}"]`, true],
  ]));

test('every example in the catalogue runs, also on a table with no rows', async () => {
  const header = 'id,code,status,amount,quantity,ordered';
  const examples = ruleCatalogue().map(({ example }) => example);
  for (const text of [`${header} / 1,AB12,open,1.5,1,2025-01-01 / 2,CD34,paid,2.5,2,2025-01-02`, header]) {
    const spec = { datasets: { reference: csv(text) }, source: { columns: { amount: 'double' } } };
    const results = await resultsOf(text, examples, spec, { now: Date.now() });
    const failed = results.filter(({ status }) => status === 'FAILED').map(({ name }) => name);
    expect(failed.filter((name) => !/^(DataFreshness|SchemaMatch)/.test(name))).toEqual(
      text === header ? ['RowCount > 0'] : [],
    );
  }
});

test("the report has DataBrew's shape", async () => {
  const rule = dataBrew('>= :v', { v: '2' }, { ColumnSelectors: [{ Regex: '[ab]' }], Threshold: { Value: 50 } });
  const report = await reportOn(csv('a,b,rowid / 1,1,9 / 2,1,8'), {
    Name: 'set',
    Rules: [rule, { ...rule, Disabled: true }],
  });
  expect(report).toMatchObject({
    sampleSize: 2,
    status: 'FAILED',
    rulesetResults: [{ name: 'set', status: 'FAILED' }],
  });
  expect(report.rulesetResults[0].ruleResults).toMatchObject([
    {
      name: 'rule',
      status: 'FAILED',
      definition: rule,
      failedCount: 3,
      columnResults: [
        { name: 'a', status: 'SUCCEEDED', failedRows: [1] },
        { name: 'b', status: 'FAILED', value: 0 },
      ],
    },
  ]);
});

test('a column that is not there is a wrong setting, except to ColumnExists', async () => {
  await expect(resultsOf('amount / 1', 'Mean "amont" > 0')).rejects.toThrow(
    'rule Mean "amont" > 0: there is no column "amont". Did you mean "amount"?',
  );
  await expect(resultsOf('amount / 1', 'each [matches "am"] IsComplete')).rejects.toThrow('pick no column');
  expect(await statuses('amount / 1', ['ColumnExists "amont"', 'ColumnExists "AMOUNT"'])).toEqual([false, true]);
});

test('no personal value reaches the measures or the report', async () => {
  const file = csv('ssn,email,note / 536228714,kit@example.com,4111111111111111 / 536228714,kit@example.com,');
  const hidden = ['Minimum', 'Maximum', 'Mean', 'Sum', 'Mode', 'Median'].map((type) => `${type} "ssn" > 1000`);
  const others = [
    'Maximum "note" > 1',
    'CustomSql "select max(ssn) from primary" > 1',
    'ColumnValues "email" = "kit@example.com"',
    'ColumnValues "note" not contains "lee@example.com"',
    `RowCount = 0 where "email in ('zed', 'okonkwo') or email like 'marta%'"`,
    'RowCount = 2 where "email = \'kit@example.com\'"',
  ];
  const report = await reportOn(file, [...hidden, ...others], {
    source: { columns: { ssn: 'bigint', note: 'string' } },
  });
  expect(report.status).toBe('SUCCEEDED');
  expect(JSON.stringify(report)).toContain('select max(ssn)');
  expect(JSON.stringify(report)).not.toMatch(/536228714|1072457428|kit@|lee@|okonkwo|marta|41111111/);
});

test('quarantining rules set their rows aside, in order, and stop nothing', () => {
  const quarantine = (rule) => `${rule} labels=["onFailure"="quarantine"]`;
  const rules = [
    quarantine('ColumnValues "n" > 0'),
    quarantine('DuplicateRowCount = 0'),
    'RowCount = 0 labels=["onFailure"="warn"]',
  ];
  return withRules(csv('k,n / a,1 / b,-1 / c, / b,-1 / a,1 / d,2'), rules, async (session, { relation }, pipeline) => {
    const hidden = { ...relation, sql: `SELECT *, upper(k) AS __lakewash_twin FROM (${relation.sql})` };
    const measured = await measureRules(session, hidden, pipeline);
    expect(await session.engine.tuples(measured.relation.sql)).toEqual([
      ['a', '1', 'A'],
      ['c', null, 'C'],
      ['d', '2', 'D'],
    ]);
    expect(measured.quarantined).toBe(3);
    expect(readFileSync(measured.quarantineFile, 'utf8').trim().split('\n').map(JSON.parse)).toEqual([
      { row: 2, rules: ['ColumnValues "n" > 0'], values: { k: 'b', n: -1 } },
      { row: 4, rules: ['ColumnValues "n" > 0', 'DuplicateRowCount = 0'], values: { k: 'b', n: -1 } },
      { row: 5, rules: ['DuplicateRowCount = 0'], values: { k: 'a', n: 1 } },
    ]);
    expect(judgeRules(pipeline.rules, [measured.measures]).status).toBe('SUCCEEDED');
  });
});

test('row numbers are right when many threads read', () =>
  withRules(
    csv('n / 1'),
    [
      'ColumnValues "n" not in [7, 250000, 399999, 1, 2, 3, 4, 5]',
      'IsComplete "n" where "n in (130000, 260000, -1, -2, -3, -4, -5) or n is null"',
    ],
    async (session, { relation }, pipeline) => {
      const table = await session.engine.materialize('SELECT nullif(range, 300000) AS n FROM range(1, 400001)');
      const { measures } = await measureRules(session, { ...relation, sql: `FROM ${table}` }, pipeline);
      expect(measures.rules.map(({ tests }) => tests[0].tally.failedRows)).toEqual([
        [1, 2, 3, 4, 5, 7, 250000, 399999],
        [300000],
      ]);
    },
  ));

test('a table too wide to keep at once gives the same results and rows', () => {
  const names = Array.from({ length: 150 }, (_, at) => `c${at}`);
  const rows = [
    names.map(() => 1),
    names.map((_name, at) => (at === 140 ? '' : 2)),
    names.map(() => 1),
    names.map(() => 4),
  ];
  const rules = [
    'each [matches ".*"] IsComplete labels=["onFailure"="quarantine"]',
    'DuplicateRowCount = 1',
    'Median "c140" = 1',
  ];
  return withRules(csv([names, ...rows].join('\n')), rules, async (session, { relation }, pipeline) => {
    const measured = await measureRules(session, relation, pipeline);
    const { ruleResults } = judgeRules(pipeline.rules, [measured.measures]).rulesetResults[0];
    expect(ruleResults).toMatchObject([{ failedRows: [2] }, { value: 1, failedRows: [3] }, { value: 1 }]);
    expect(await session.engine.tuples(measured.relation.sql)).toEqual([0, 2, 3].map((at) => rows[at].map(String)));
  });
});

test('a number that a recipe cut from free text is not shown', () =>
  withRules(csv('n / 8714'), 'Maximum "n" > 1', async (session, { relation }, pipeline) => {
    const cut = { ...relation, columns: [{ ...relation.columns[0], maskedTwin: '__lakewash_twin' }] };
    expect(JSON.stringify((await measureRules(session, cut, pipeline)).measures)).not.toContain('8714');
  }));

test('a row that is set aside is valid JSON, though it holds NaN', () =>
  withRules(
    csv('x / 0.5'),
    ['ColumnValues "x" < 0 labels=["onFailure"="quarantine"]'],
    async (session, { relation }, pipeline) => {
      const columns = [...relation.columns, { name: 'y', type: { kind: 'double' } }];
      const sql = `SELECT *, 'NaN'::DOUBLE AS y FROM (${relation.sql})`;
      const { quarantineFile } = await measureRules(session, { sql, columns }, pipeline);
      expect(JSON.parse(readFileSync(quarantineFile, 'utf8')).values).toEqual({ x: 0.5, y: 'nan' });
    },
  ));
