import { join } from 'node:path';
import fc from 'fast-check';
import { fileWith, folderWith } from '../../support/files';
import { wash } from '../../support/wash';
import { apply, texts } from './support';

describe('conditions', () => {
  const sql = `FROM (VALUES (1, 5, '5', DATE '2024-01-05', 'Émile'), (2, 20, '20', DATE '2024-02-01', '[TEST] b'),
    (3, NULL, NULL, NULL, NULL), (4, -1, 'x', DATE '2023-12-31', '')) t(id, n, digits, day, word)`;

  test.each([
    ['n', 'IS', '["5","20.0","x"]', [1, 2]],
    ['word', 'IS', '["Émile",""]', [1, 3, 4]],
    ['word', 'IS_NOT', '["Émile"]', [2, 3, 4]],
    ['n', 'IS_BETWEEN', '["5","20"]', [1, 2]],
    ['n', 'IS_BETWEEN', '{"max":"5","min":"-1"}', [1, 4]],
    ['n', 'IS_BETWEEN', '6,30', [2]],
    ['word', 'CONTAINS', 'mil', [1]],
    ['word', 'NOT_CONTAINS', 'mil', [2, 3, 4]],
    ['word', 'STARTS_WITH', '[TEST]', [2]],
    ['word', 'NOT_STARTS_WITH', 'É', [2, 3, 4]],
    ['n', 'ENDS_WITH', '0', [2]],
    ['word', 'NOT_ENDS_WITH', 'b', [1, 3, 4]],
    ['digits', 'LESS_THAN', '10', [1]],
    ['n', 'LESS_THAN_EQUAL', '5.5', [1, 4]],
    ['day', 'GREATER_THAN', '01/05/2024', [2]],
    ['word', 'GREATER_THAN_EQUAL', 'a', [1]],
    ['digits', 'IS_INVALID', 'int', [4]],
    ['digits', 'IS_INVALID', 'ZipCode', [1, 2, 4]],
    ['word', 'IS_MISSING', 'string', [3, 4]],
    ['word', 'IS_NOT_MISSING', undefined, [1, 2]],
  ])('%s %s %s', async (TargetColumn, Condition, Value, matching) => {
    const step = { Action: { Operation: 'REMOVE_VALUES' }, ConditionExpressions: [{ Condition, Value, TargetColumn }] };
    const { values } = await apply([step], { sql });
    expect(values('id')).toEqual([1, 2, 3, 4].filter((id) => !matching.includes(id)));
  });

  test('several must all hold, and they narrow any step', async () => {
    const where = [
      { column: 'n', greaterThan: 0 },
      { column: 'id', is: [1, 4] },
    ];
    const { values } = await apply(
      [{ upperCase: { sourceColumn: 'word', where } }, { len: { sourceColumn: 'word', targetColumn: 'size', where } }],
      { sql },
    );
    expect(values('word')).toEqual(['ÉMILE', '[TEST] b', null, '']);
    expect(values('size')).toEqual([5, null, null, null]);
  });

  test('a fill with IS_INVALID takes invalid and missing cells', async () => {
    const step = { fillWithCustom: { sourceColumn: 'digits', value: 0, where: { isInvalid: 'int' } } };
    expect((await apply([step], { sql })).values('digits')).toEqual(['5', '20', '0', '0']);
  });

  test('a step that cannot heed them says so', async () => {
    const { notes } = await apply([{ moveToEnd: { sourceColumn: 'n', where: { lessThan: 1 } } }], { sql });
    expect(notes).toEqual([expect.stringContaining('its conditions had no effect')]);
  });
});

test.each([true, false])('each step counts its own rows and failed casts (readOnce: %s)', async (readOnce) => {
  const recipe = [
    { removeValues: { where: { column: 'n', lessThan: 100_000 } } },
    { changeDataType: { sourceColumn: 'v', columnDataType: 'int' } },
    { removeMissing: { sourceColumn: 'v' } },
    { removeValues: { where: { column: 'n', lessThan: 0 }, disabled: true } },
    { fillWithAverage: { sourceColumn: 'v' } },
    { unpivot: { sourceColumns: ['n', 'v'], unpivotColumn: 'name', valueColumn: 'value' } },
    {
      groupBy: {
        sourceColumns: ['name'],
        groupByAggFunctionOptions: [{ sourceColumn: 'value', functionName: 'COUNT' }],
      },
    },
  ];
  const sql = "SELECT range AS n, CASE WHEN range % 4 = 0 THEN 'x' ELSE '1' END AS v FROM range(300000)";
  const { steps, values, notes } = await apply(recipe, { sql, readOnce });
  expect(steps.map(({ step, added, removed, nulled }) => [step, added, removed, nulled])).toEqual([
    [1, 0, 100_000, 0],
    [2, 0, 0, 50_000],
    [3, 0, 50_000, 0],
    [5, 0, 0, 0],
    [6, 150_000, 0, 0],
    [7, 0, 299_998, 0],
  ]);
  expect(values('value_count')).toEqual([150_000, 150_000]);
  expect(notes).toEqual(['In recipe step 2 (CHANGE_DATA_TYPE), 50,000 cells could not be converted and became null.']);
});

test('a failed cast is counted though its column is deleted and its row removed later', async () => {
  const recipe = [
    { changeDataType: { sourceColumn: 'v', columnDataType: 'int' } },
    { delete: { sourceColumns: ['v'] } },
    { removeValues: { where: { column: 'n', lessThan: 3 } } },
    { removeValues: { where: { column: 'n', lessThan: 4 } } },
  ];
  const { steps } = await apply(recipe, { sql: "SELECT range AS n, 'x' || range AS v FROM range(5)" });
  expect(steps.map(({ nulled, removed }) => nulled + removed)).toEqual([5, 0, 3, 1]);
});

test('a sort is stable across threads, and later steps see its order', async () => {
  const recipe = [
    { sort: { expressions: [{ sourceColumn: 'k', customOrder: ['2', '0'] }] } },
    { prev: { sourceColumn: 'n', targetColumn: 'before' } },
    { sql: { expression: 'n - before', targetColumn: 'gap' } },
    { removeValues: { where: { column: 'gap', is: 3 } } },
  ];
  const { values } = await apply(recipe, { sql: 'SELECT range AS n, range % 3 AS k FROM range(400000)' });
  expect(values('n')).toEqual([2, 0, 1]);
});

test('a date that one step lays out is read back the same way', async () => {
  const recipe = [
    { formatDate: { sourceColumn: 'v', targetDateFormat: 'dd/mm/yyyy' } },
    { month: { sourceColumn: 'v', targetColumn: 'month' } },
  ];
  expect((await apply(recipe, { sql: texts('2024-03-04') })).values('month')).toEqual([3]);
});

test.each([
  ['few', 130_000],
  ['many', 1000],
])('with %s repeats, the first of each stays, in order and across threads', async (_how, different) => {
  const keyOf = (id) => (id % 1001 === 5 ? null : (id * 7919) % different);
  const sql = `SELECT range AS id, CASE WHEN id % 1001 <> 5 THEN id * 7919 % ${different} END AS k FROM range(140000)`;
  const seen = new Set();
  const firsts = Array.from({ length: 140_000 }, (_unused, id) => id).filter(
    (id) => !seen.has(keyOf(id)) && seen.add(keyOf(id)),
  );
  const { values, removed } = await apply([{ removeDuplicates: { sourceColumn: 'k' } }, { deleteDuplicateRows: {} }], {
    sql,
  });
  expect([values('id').join(), removed]).toEqual([firsts.join(), 140_000 - firsts.length]);
});

test('a column with dates in both orders gets a note', async () => {
  const { values, notes } = await apply([{ month: { sourceColumn: 'v', targetColumn: 'v' } }], {
    sql: texts('01/02/2024', '13/02/2024'),
  });
  expect(values('v')).toEqual([1, 2]);
  expect(notes).toEqual([expect.stringContaining('source.dateOrder')]);
});

test('a thousand steps run', async () => {
  const recipe = Array(1000).fill({ add: { sourceColumn1: 'n', value2: 1, targetColumn: 'n' } });
  expect((await apply(recipe, { sql: 'SELECT 0 AS n' })).rows).toEqual([{ n: 1000 }]);
});

test('a hundred steps run on a thousand columns', async () => {
  const sql = `SELECT ${Array.from({ length: 1000 }, (_, at) => `'${at}' || range AS k${at}`)} FROM range(3)`;
  const recipe = Array.from({ length: 100 }, (_, at) =>
    at % 20 === 0
      ? { removeValues: { where: { column: `k${at}`, endsWith: 1 } } }
      : { changeDataType: { sourceColumn: `k${at}`, columnDataType: 'int' } },
  );
  expect((await apply(recipe, { sql })).values('k99')).toEqual([990, 992]);
});

test('names and values stay text, whatever they hold', () => {
  const awkward = fc.string({
    unit: fc.constantFrom("'", '"', '`', '\\', '%', ';', '--', ')', 'c1', 'rowid', 'place', '$1', 'é'),
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.asyncProperty(awkward, awkward, async (name, value) => {
    const recipe = [
      { rename: { sourceColumn: 'v', targetColumn: name } },
      { fillWithCustom: { sourceColumn: name, value } },
      { addSuffix: { sourceColumn: name, pattern: value } },
      { sort: { expressions: [{ sourceColumn: name, customOrder: [value + value] }] } },
      { removeValues: { where: { column: name, is: [`x${value}`] } } },
    ];
    expect((await apply(recipe, { sql: texts('x', 'y', null) })).values(name)).toEqual([value + value, `y${value}`]);
  });
  return fc.assert(property, { seed: 5, numRuns: 25 });
});

describe('a SQL step', () => {
  const run = (expression) => apply([{ sql: { expression, targetColumn: 'out' } }], { sql: texts('7', 'x') });

  test('takes functions and lambdas, and is null where it fails', async () => {
    expect((await run("list_transform([v], lambda s: upper(s))[1] || '!'")).values('out')).toEqual(['7!', 'X!']);
    expect((await run('v::INT + 1')).values('out')).toEqual([8, null]);
  });

  test.each([
    (file) => `(SELECT content FROM read_text('${file}'))`,
    (file) => `(FROM '${file}')`,
    () => "current_setting('temp_directory')",
    () => '(SELECT max(v) FROM input)',
    () => 'max(v) OVER ()',
    () => '1); DROP TABLE x; SELECT (1',
    () => 'c0',
  ])('cannot reach beyond its row (%#)', async (expression) => {
    await expect(run(expression(fileWith('own.csv', 'a\n1\n')))).rejects.toMatchObject({
      name: 'UserError',
      message: expect.stringContaining('step 1 (SQL)'),
    });
  });
});

describe('a whole run', () => {
  test('names a missing column, with the nearest one', async () => {
    const recipe = [
      { rename: { sourceColumn: 'city', targetColumn: 'town' } },
      { upperCase: { sourceColumn: 'twon' } },
    ];
    await expect(wash('id,city\n1,Oslo\n', { recipe })).rejects.toThrow(
      'recipe step 2 (UPPER_CASE): there is no column "twon". Did you mean "town"?',
    );
  });

  test('joins a named dataset, whose personal columns are masked', async () => {
    const folder = folderWith({ 'people.csv': 'id,email,tier\n1,kit@example.com,gold\n' });
    const recipe = [
      { join: { secondaryDatasetName: 'people', joinKeys: [{ key: 'id', value: 'id' }], joinType: 'INNER_JOIN' } },
    ];
    const { rows, report } = await wash('id,qty\n2,5\n1,3\n', {
      recipe,
      datasets: { people: join(folder, 'people.csv') },
    });
    expect(rows).toEqual([{ id: 1, qty: 3, email: '####', tier: 'gold' }]);
    expect(report.rows).toMatchObject({ read: 2, removed: 1, written: 1 });
    await expect(wash('id,qty\n1,3\n', { recipe })).rejects.toThrow(/people/);
  });
});
