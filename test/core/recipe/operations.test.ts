import { catalogue } from '../../../lib/core/recipe/catalogue';
import { athenaType } from '../../../lib/core/table/data-type';
import { CASES, EVERY_STEP, TABLE } from './cases';
import { apply, texts } from './support';

const roughly = (value) => (typeof value === 'number' && !Number.isInteger(value) ? expect.closeTo(value, 9) : value);

test('every operation has a case', () => {
  const covered = new Set(EVERY_STEP.flatMap(Object.keys));
  expect(catalogue().operations.filter(({ key }) => !covered.has(key))).toEqual([]);
});

test.each(CASES)('%s %j', async (operation, parameters, result) => {
  const { rows, values, added, removed } = await apply([{ [operation]: parameters }]);
  const changed = parameters.targetColumn ?? parameters.sourceColumn ?? parameters.sourceColumns?.[0];
  for (const [name, expected] of Object.entries(Array.isArray(result) ? { [changed]: result } : result)) {
    expect(values(name)).toEqual(expected.map(roughly));
  }
  expect(rows).toHaveLength(4 + added - removed);
});

test('every operation runs on a table with no rows', async () => {
  for (const step of EVERY_STEP) {
    const { rows } = await apply([step], {
      sql: `FROM (${TABLE}) LIMIT 0`,
      other: "SELECT '' kind, '' AS label LIMIT 0",
    });
    expect(rows).toEqual([]);
  }
});

test.each([
  [{ delete: { sourceColumns: ['a', 'C'] } }, 'b'],
  [{ moveAfter: { sourceColumn: 'a', targetColumn: 'b' } }, 'b a c'],
  [{ moveBefore: { sourceColumn: 'c', targetColumn: 'b' } }, 'a c b'],
  [{ moveToEnd: { sourceColumn: 'a' } }, 'b c a'],
  [{ moveToIndex: { sourceColumn: 'a', targetIndex: 1 } }, 'b a c'],
  [{ moveToStart: { sourceColumn: 'c' } }, 'c a b'],
  [{ rename: { sourceColumn: 'b', targetColumn: 'B' } }, 'a B c'],
  [{ len: { sourceColumn: 'a', targetColumn: 'x' } }, 'a x b c'],
  [{ len: { sourceColumn: 'a', targetColumn: 'c' } }, 'a b c'],
  [{ merge: { sourceColumns: ['b', 'a'], targetColumn: 'x' } }, 'x c'],
  [{ splitColumnFromStart: { sourceColumn: 'b', position: 1 } }, 'a b_1 b_2 c'],
])('%j leaves the columns %s', async (step, names) => {
  expect((await apply([step], { sql: 'SELECT 1 a, 2 b, 3 c' })).names.join(' ')).toBe(names);
});

test.each([
  [',', ['a', '', 'b,c,']],
  ['[,;]', ['a', '', 'b,c,']],
  ['(?<!b),', ['a', '', 'b,c,']],
  ['(?=,)', ['a', ',', ',b,c,']],
])('a split at %s keeps empty pieces and the rest', async (pattern, pieces) => {
  const { rows } = await apply([{ splitColumnSingleDelimiter: { sourceColumn: 'v', pattern, limit: 2 } }], {
    sql: texts('a,,b,c,'),
  });
  expect(Object.values(rows[0])).toEqual(pieces);
});

test.each([
  ['ASCENDING', 'NULLS_BOTTOM', ['Tue', 'mon', 'a', 'b', null]],
  ['DESCENDING', 'NULLS_TOP', [null, 'mon', 'Tue', 'b', 'a']],
])('values that a custom order does not list follow the others (%s, %s)', async (ordering, nullsOrdering, expected) => {
  const expressions = [{ sourceColumn: 'v', ordering, nullsOrdering, customOrder: ['tue', 'Mon'] }];
  const { values } = await apply([{ sort: { expressions } }], { sql: texts('b', 'mon', null, 'a', 'Tue') });
  expect(values('v')).toEqual(expected);
});

describe('random steps', () => {
  const sql = "SELECT range AS n, range % 2 AS side, range::VARCHAR AS word, DATE '2000-01-01' AS day FROM range(600)";
  const drawn = async (step, name) => (await apply([step], { sql })).values(name);

  test('repeat for a seed, and differ between seeds', async () => {
    const draw = (seed) => drawn({ random: { targetColumn: 'r', seed } }, 'r');
    const values = await draw(1);
    expect(await draw(1)).toEqual(values);
    expect(await draw(2)).not.toEqual(values);
    expect(new Set(values.map((value) => Math.floor(value * 10)))).toEqual(new Set([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]));
  });

  test('reach both bounds and no further', async () => {
    const bounds = { lowerBound: -1, upperBound: 1 };
    expect(new Set(await drawn({ randomBetween: { targetColumn: 'r', ...bounds } }, 'r'))).toEqual(new Set([-1, 0, 1]));
    expect(new Set(await drawn({ replaceWithRandomBetween: { sourceColumns: ['n'], ...bounds } }, 'n'))).toEqual(
      new Set([-1, 0, 1]),
    );
    const dates = { sourceColumns: ['day'], startDate: '2020-01-01', endDate: '2020-01-02 23:59:59' };
    expect(new Set(await drawn({ replaceWithRandomDateBetween: dates }, 'day'))).toEqual(
      new Set(['2020-01-01', '2020-01-02']),
    );
  });

  test('a shuffle keeps every value within its group', async () => {
    const words = (await drawn({ shuffleRows: { sourceColumns: ['word'], groupByColumns: ['side'] } }, 'word')).map(
      Number,
    );
    expect(words.filter((word, row) => word === row).length).toBeLessThan(10);
    expect(words.every((word, row) => word % 2 === row % 2)).toBe(true);
    expect(new Set(words).size).toBe(600);
  });
});

describe('keyed steps', () => {
  const sql = texts('é', 'é', 'b', '', null);

  test.each([
    ['encrypt', 'decrypt'],
    ['deterministicEncrypt', 'deterministicDecrypt'],
  ])('%s is undone by %s', async (encrypt, decrypt) => {
    const steps = [{ [encrypt]: { sourceColumns: ['v'] } }, { [decrypt]: { sourceColumns: ['v'] } }];
    const [first, second, third] = (await apply(steps, { sql, to: 1 })).values('v');
    expect(first).toMatch(/^enc1\{/);
    expect([first === second, first === third]).toEqual([true, false]);
    expect((await apply(steps, { sql })).values('v')).toEqual(['é', 'é', 'b', '', null]);
  });

  test("DataBrew's own ciphertext is refused, with what to do", async () => {
    const step = { deterministicDecrypt: { sourceColumns: ['v'] } };
    await expect(apply([step], { sql: texts('QUJD'.repeat(40)) })).rejects.toThrow(
      /step 1 .*Decrypt it in a DataBrew job/,
    );
  });

  test('an entity filter takes a group', async () => {
    const step = { replaceWithCustom: { sourceColumns: ['v'], value: 'x', entityTypeFilter: ['USA_ALL'] } };
    expect((await apply([step], { sql: texts('SSN 536-22-8714, kit@example.com') })).values('v')).toEqual(['SSN x, x']);
  });

  test('an entity filter changes only those findings', async () => {
    const step = { maskRange: { sourceColumns: ['v'], entityTypeFilter: ['USA_SSN'], alphabet: ['SYMBOLS'] } };
    const { values } = await apply([step], { sql: texts('é SSN 536-22-8714, kit@example.com') });
    expect(values('v')).toEqual(['é SSN ###-##-####, kit@example.com']);
  });
});

test.each([
  [{ sentenceCase: {} }, 'the quick fox. JUMPED over. the fence', 'The quick fox. Jumped over. The fence'],
  [{ unnestArray: { targetColumn: 'v' } }, '[{"a":"é"}]', '{"a":"é"}'],
  [{ bucketization: { targetColumn: 'v', bucketNames: ['a', 'b'], splits: [5] } }, '7', 'b'],
  [{ upperCase: {} }, 'straße', 'STRASSE'],
  [{ lowerCase: {} }, 'ΣΩΣΤΟΣ, Σ', 'σωστος, σ'],
  [{ capitalCase: {} }, 'ΩΣ ΣΩΣΤΟΣ', 'Ως Σωστος'],
  [{ formatDate: { targetDateFormat: 'H:m:ss.SSSSSS d/M' } }, '2024-03-09 14:05:06.123456', '14:5:06.123456 9/3'],
  [{ replaceText: { pattern: '(', value: '$' } }, 'a(b', 'a$b'],
  [{ replaceText: { pattern: 'b', value: '$5' } }, 'abc', 'a$5c'],
  [{ replaceText: { pattern: '(?i)^(n/a|none)$', value: '' } }, 'N/A', ''],
  [{ replaceText: { pattern: '(a+)+(?=b)', value: '' } }, `${'a'.repeat(5000)}!`, `${'a'.repeat(5000)}!`],
  [{ changeDataType: { columnDataType: 'long' } }, '9007199254740993.0x', null],
  [{ changeDataType: { columnDataType: 'int' } }, '0x1F', null],
  [{ changeDataType: { columnDataType: 'int' } }, ' -1.7 ', -1],
  [{ changeDataType: { columnDataType: 'boolean' } }, 'Yes', true],
  [{ formatDate: { targetDateFormat: "yyyy-MM-dd'T'HH:mm:ss" } }, '2020-01-01T10:07:00+02:00', '2020-01-01T08:07:00'],
  [{ formatDate: { targetDateFormat: 'month yyyy' } }, '19230501', 'May 1923'],
  [{ numberFormat: { numericThousandSeparator: ',', decimalPlaces: 2 } }, '-1234567.005', '-1,234,567.01'],
  [{ numberFormat: { numericAbbreviatedUnit: 'MILLION' } }, '2500000', '2.5M'],
  [{ tokenization: { targetColumn: 'v', expandContractions: 'ENABLED' } }, "don't", 'do not'],
  [{ tokenization: { targetColumn: 'v', stemmingMode: 'PORTER' } }, 'running cats', 'run cat'],
  [{ tokenization: { targetColumn: 'v', stemmingMode: 'LANCASTER' } }, 'maximum', 'maxim'],
  [
    { extractAdvancedDatatypeDetails: { targetColumn: 'v', advancedDataType: 'ZipCode', pattern: 'TIMEZONE' } },
    '02134',
    'America/New_York',
  ],
  [
    { extractAdvancedDatatypeDetails: { targetColumn: 'v', advancedDataType: 'Credit Card', pattern: 'NETWORK' } },
    '4111 1111 1111 1111',
    'Visa',
  ],
])('%j', async (step, input, output) => {
  const [[operation, parameters]] = Object.entries(step);
  const { values } = await apply([{ [operation]: { sourceColumn: 'v', ...parameters } }], { sql: texts(input) });
  expect(values('v')).toEqual([output]);
});

test.each([
  ['COUNT_DISTINCT', 3],
  ['MEAN', 3],
  ['MEDIAN', 2],
  ['MODE', 2],
  ['FIRST', 7],
  ['LAST', 1],
  ['PRODUCT', 28],
  ['VARIANCE', 22 / 3],
  ['STANDARD_ERROR_OF_MEAN', Math.sqrt(22 / 3) / 2],
  ['MEAN_ABSOLUTE_DEVIATION', 2],
  ['COLLECT_SET', [1, 2, 7]],
])('the aggregate %s, in a group and beside the rows', async (functionName, expected) => {
  for (const useNewDataFrame of [true, false]) {
    const groupByAggFunctionOptions = [{ sourceColumnName: 'v', targetColumnName: 'out', functionName }];
    const step = { groupBy: { sourceColumns: [], groupByAggFunctionOptions, useNewDataFrame } };
    const { values } = await apply([step], { sql: 'SELECT unnest([7, 2, NULL, 2, 1]) AS v' });
    expect(values('out')[0]).toEqual(roughly(expected));
  }
});

test.each([
  ['INNER_JOIN', ['1a', '1b']],
  ['LEFT_JOIN', ['1a', '1b', '2', '']],
  ['RIGHT_JOIN', ['1a', '1b', 'c']],
  ['LEFT_EXCLUDING_JOIN', ['2', '']],
  ['RIGHT_EXCLUDING_JOIN', ['c']],
  ['OUTER_EXCLUDING_JOIN', ['2', '', 'c']],
])('%s matches a number with its text', async (joinType, expected) => {
  const step = {
    join: { secondaryDatasetName: 'o', joinKeys: [{ key: 'v', value: 'k' }], joinType, rightColumns: ['v'] },
  };
  const other = "FROM (VALUES ('01', 'a'), ('9', 'c'), ('1', 'b')) t(k, v)";
  const { rows } = await apply([step], { sql: 'SELECT unnest([1, 2, NULL]) AS v', other });
  expect(rows.map((row) => [row.v, row.v_2].join(''))).toEqual(expected);
});

describe('long numbers keep every digit', () => {
  const idsAfter = async (step, sql, other?) => (await apply([step], { sql, other })).values('id');
  const pair = (first, second, type) =>
    `SELECT unnest([1, 2]) AS id, unnest(['${first}', '${second}']::${type}[]) AS v`;
  const TYPES = [
    ['BIGINT', '1234567890123456788', '1234567890123456789'],
    ['DECIMAL(22,2)', '90071992547409931234.01', '90071992547409931234.02'],
    ['VARCHAR', '1234567890123456788', '1234567890123456789'],
    ['FLOAT', '0.05', '0.1'],
  ];

  test.each(TYPES)('in conditions on %s', async (type, low, high) => {
    for (const where of [{ is: high }, { greaterThan: low }]) {
      expect(await idsAfter({ removeValues: { where: { column: 'v', ...where } } }, pair(low, high, type))).toEqual([
        1,
      ]);
    }
    const choice = {
      caseOperation: { valueExpression: `case when v = ${high} then 9 else id end`, targetColumn: 'id' },
    };
    expect(await idsAfter(choice, pair(low, high, type))).toEqual([1, 9]);
  });

  test.each(TYPES.slice(0, 2))('in a join of %s with text', async (type, low, high) => {
    const join = { secondaryDatasetName: 'o', joinKeys: [{ key: 'v', value: 'v' }], joinType: 'INNER_JOIN' };
    expect(await idsAfter({ join }, pair(low, high, type), texts(high))).toEqual([2]);
  });

  test('in parsed JSON', async () => {
    const steps = [
      { jsonToStructs: { sourceColumns: ['v'] } },
      { extractValue: { sourceColumn: 'v_unnested', path: 'a', targetColumn: 'a' } },
      { toStringColumn: { sourceColumn: 'a' } },
    ];
    const { values } = await apply(steps, { sql: texts('{"a":1}', '{"a": 12345678901234567890}') });
    expect(values('a')).toEqual(['1', '12345678901234567890']);
  });

  test.each([
    ['BIGINT', '9223372036854775807'],
    ['DECIMAL(38,0)', '9'.repeat(38)],
  ])('a sum too large for %s is refused', async (type, largest) => {
    const step = {
      groupBy: { sourceColumns: [], groupByAggFunctionOptions: [{ sourceColumnName: 'v', functionName: 'SUM' }] },
    };
    await expect(apply([step], { sql: pair(largest, largest, type) })).rejects.toMatchObject({
      name: 'UserError',
      message: expect.stringContaining('too large for its type'),
    });
  });
});

test('a constant that fits leaves the type of the column that it fills', async () => {
  const sql = 'SELECT NULL::DECIMAL(6,2) AS a, NULL::FLOAT AS b';
  const steps = ['a', 'b'].map((sourceColumn) => ({ fillWithCustom: { sourceColumn, value: '0.5' } }));
  expect((await apply(steps, { sql })).columns.map(({ type }) => athenaType(type))).toEqual(['decimal(6,2)', 'float']);
});

describe('a step with conditions', () => {
  const sql = "FROM (VALUES (1, 'a-b', [7, 8]), (2, 'c-d', [9, 9])) rows(id, v, list)";
  const where = { column: 'id', is: 1 };
  const narrowed = (operation, parameters) => apply([{ [operation]: { ...parameters, where } }], { sql });

  test.each([
    ['merge', { sourceColumns: ['v', 'id'], targetColumn: 'out' }, 2],
    ['splitColumnSingleDelimiter', { sourceColumn: 'v', pattern: '-' }, 2],
    ['unpivot', { sourceColumns: ['v', 'id'], unpivotColumn: 'name', valueColumn: 'value' }, 3],
    ['unnestArray', { sourceColumn: 'list' }, 3],
  ])('%s neither loses nor repeats the other rows', async (operation, parameters, count) => {
    const { rows } = await narrowed(operation, parameters);
    expect(rows).toHaveLength(count);
    expect(rows.at(-1)).toMatchObject({ id: 2, v: 'c-d', list: [9, 9] });
  });

  const groupByAggFunctionOptions = [{ sourceColumnName: 'id', functionName: 'SUM', targetColumnDataType: 'int' }];
  test.each([
    ['groupBy', { sourceColumns: [], groupByAggFunctionOptions }, { id_sum: 3 }],
    [
      'transpose',
      { pivotColumns: ['v'], valueColumns: ['id'], aggregateFunction: 'SUM', newColumn: 'of' },
      { of: 'id', 'a-b': 1, 'c-d': 2 },
    ],
  ])('%s says that they have no effect', async (operation, parameters, row) => {
    const { rows, notes } = await narrowed(operation, parameters);
    expect([rows, notes]).toEqual([[row], [expect.stringContaining('conditions had no effect')]]);
  });
});

test('equal numbers have no outliers', async () => {
  const step = { removeOutliers: { sourceColumn: 'v', outlierStrategy: 'Z_SCORE' } };
  expect((await apply([step], { sql: 'SELECT 0.1::DOUBLE AS v FROM range(3)' })).rows).toHaveLength(3);
});

test('a value with a NUL character is refused as a column name', () =>
  expect(apply([{ oneHotEncoding: { sourceColumn: 'v' } }], { sql: "SELECT 'a' || chr(0) AS v" })).rejects.toThrow(
    /step 1 .*NUL character/,
  ));
