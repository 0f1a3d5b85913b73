import fc from 'fast-check';
import { fileWith } from '../support/files';
import { rowsOf, snapshot } from './support/query';
import { killed, World } from './support/world';

const CITIES = ['Olathe', 'OLATHE', 'Salina', 'salina', 'Topeka', 'Wichita', '', 'Hays', null, 'Newton', 'Émporia'];

const order = fc.record(
  {
    rowid: fc.nat(150),
    city: fc.constantFrom(...CITIES),
    amount: fc.option(fc.oneof({ arbitrary: fc.integer({ min: -3, max: 20 }), weight: 30 }, fc.constant(900))),
    note: fc.nat(40).map((user) => `mail u${user}@example.com about the order`),
    extra: fc.constantFrom('{"a":1}', '{"b":"x"}', '{"c":[2],"a":3}', null),
  },
  { noNullPrototype: true },
);

/** Some of the rows come twice. */
function ordersFrom(seed, rows = 160) {
  const drawn = fc.sample(fc.noBias(order), { seed, numRuns: rows });
  return [...drawn, ...drawn.filter((_row, at) => at % 4 === 0)].map((row) => `${JSON.stringify(row)}\n`).join('');
}

const ORDERS = ordersFrom(1);
const DATASETS = {
  cities: [fileWith('cities.csv', 'city,region\nNowhere,none\nTopeka,east\nHays,west\nHays,plains\nElsewhere,none\n')],
};

/** Too large for one function, and cut into about so many slices. */
const inSlices = (slices, content = ORDERS) => ({
  sliceBytes: Math.ceil(Buffer.byteLength(content) / slices),
  wholeBytes: Buffer.byteLength(content) - 1,
});

/** Sums of fractions depend on their order in the last digits. */
const rounded = (value) =>
  JSON.parse(JSON.stringify(value), (_key, one) => (typeof one === 'number' ? Number(one.toPrecision(11)) : one));

async function load(pipeline, settings = {}, content = ORDERS, disturb = undefined) {
  const world = new World({ ...pipeline, datasets: undefined }, { ...settings, datasets: DATASETS });
  const steps = [];
  world.onStep = (name) => steps.push(name);
  const open = [];
  world.onWrite = (_operation, { Key = '', Body }) => /\/(shuffles|quarantine)\//.test(Key) || open.push(`${Body}`);
  disturb?.(world);
  await world.upload('a.jsonl', content);
  expect(world.leftovers()).toEqual([]);
  expect(JSON.stringify([open, world.payloads]).includes('@example.com')).toBe(false);
  const [stored] = world.s3.paths('work/t/reports/').filter((path) => path.endsWith('.json'));
  const { files: _files, masked, ...report } = stored ? JSON.parse(world.s3.objects.get(stored).body) : { masked: [] };
  const result = { ...report, masked: masked.map(JSON.stringify).sort(), table: await rowsOf(snapshot(world)) };
  const passes = steps.filter((name) => name === 'reconcile').length;
  return { world, steps, passes, error: world.record('a.jsonl').error, result: rounded(result) };
}

async function expectSameInSlices(pipeline, slices = 4, content = ORDERS) {
  const whole = await load(pipeline, {}, content);
  const sliced = await load(pipeline, inSlices(slices, content), content);
  expect(sliced.error).toBe(whole.error);
  expect(whole.result.status).toBeDefined();
  expect(sliced.steps).toContain('cut');
  expect(sliced.result).toEqual(whole.result);
  return sliced;
}

const upper = { upperCase: { sourceColumn: 'city' } };
const positive = { removeValues: { where: { column: 'amount', lessThanEqual: 0 } } };
const firstOf = (sourceColumn) => ({ removeDuplicates: { sourceColumn } });
const sortBy = (...expressions) => ({ sort: { expressions } });
const without = (...sourceColumns) => ({ delete: { sourceColumns } });
const summary = (sourceColumnName, functionName, targetColumnName) => ({
  sourceColumnName,
  functionName,
  targetColumnName,
});
const groupBy = (sourceColumns, ...groupByAggFunctionOptions) => ({
  groupBy: { sourceColumns, groupByAggFunctionOptions },
});
const totals = groupBy(['city'], summary('amount', 'SUM', 'total'), summary('note', 'FIRST', 'note'));
const join = (joinType) => ({
  join: { secondaryDatasetName: 'cities', joinType, joinKeys: [{ key: 'city', value: 'city' }] },
});
const union = { union: { secondaryDatasetNames: ['cities'] } };
const onAmount = (more) => ({ sourceColumn: 'amount', ...more });
const previous = (groupByColumns) => ({ prev: onAmount({ targetColumn: 'before', groupByColumns }) });
const rules = (...list) => `Rules = [ ${list} ]`;
const [WARN, QUARANTINE] = ['warn', 'quarantine'].map((action) => `labels=["onFailure"="${action}"]`);

test.each([
  ['a group, then a sort by its total', [upper, totals, sortBy({ sourceColumn: 'total', ordering: 'desc' })], 2],
  ['the first of each key, an edit and a sort', [firstOf('rowid'), upper, sortBy({ sourceColumn: 'city' })], 3],
  ['a sort in which most rows tie', [sortBy({ sourceColumn: 'city', customOrder: ['Topeka', 'Hays'] })], 2],
  ['steps by one key, which share a pass', [firstOf('rowid'), positive, previous(['rowid', 'city'])], 3],
  ['a key that is edited between two steps', [previous(['city']), upper, previous(['city'])], 4],
  ['a group of all rows', [groupBy([], summary('amount', 'MEDIAN'), summary('city', 'LAST'))], 2],
  ['a window over all the groups', [totals, { rowNumber: { targetColumn: 'rank', orderByColumns: ['total'] } }], 2],
  ['a join that keeps only the unmatched', [join('RIGHT_EXCLUDING_JOIN')], 3],
  [
    'a pivot',
    [without('note', 'extra'), { pivot: { sourceColumn: 'city', valueColumn: 'amount', aggregateFunction: 'SUM' } }],
    5,
  ],
  ['the shape of JSON', [firstOf('rowid'), { jsonToStructs: { sourceColumns: ['extra'] } }], 5],
  [
    'the commonest edited text',
    [{ upperCase: { sourceColumn: 'note' } }, union, { fillWithMode: { sourceColumn: 'note' } }],
    5,
  ],
  [
    'outliers, replaced by the median of the rest',
    [{ replaceOutliers: onAmount({ outlierStrategy: 'MODIFIED_Z_SCORE', replaceType: 'REPLACE_WITH_MEDIAN' }) }],
    5,
  ],
  [
    'an aggregate that goes by row order',
    [
      firstOf('rowid'),
      {
        caseOperation: {
          targetColumn: 'last',
          valueExpression: 'case when amount > 0 then `:last` end',
          withExpressions: [{ name: 'last', value: 'last(city)' }],
        },
      },
    ],
    5,
  ],
])('slices give the result of one machine for %s', async (_name, recipe, passes) => {
  const sliced = await expectSameInSlices({ recipe });
  expect([sliced.error, sliced.passes]).toEqual([undefined, passes]);
});

const STEPS = [
  upper,
  positive,
  union,
  join('RIGHT_JOIN'),
  join('LEFT_JOIN'),
  firstOf('rowid'),
  firstOf('note'),
  { deleteDuplicateRows: {} },
  { upperCase: { sourceColumn: 'note' } },
  previous(['city']),
  sortBy(onAmount({ ordering: 'desc' })),
  sortBy({ sourceColumn: 'city' }, { sourceColumn: 'rowid' }),
  groupBy(['rowid', 'city'], summary('amount', 'MEAN', 'amount'), summary('note', 'MAX', 'note')),
  groupBy(['city', 'note'], summary('amount', 'SUM', 'amount'), summary('rowid', 'FIRST', 'rowid')),
  { fillWithAverage: onAmount() },
  { fillWithMedian: onAmount() },
  { fillWithMode: { sourceColumn: 'city' } },
  { removeOutliers: onAmount({ outlierStrategy: 'IQR' }) },
  { scale: onAmount({ targetColumn: 'score', strategy: 'Z_SCORE' }) },
  { bucketization: onAmount({ targetColumn: 'band', bucketNames: ['low', 'middle', 'high'], percentage: 33 }) },
];
const RULES = [
  `IsUnique "rowid" ${WARN}`,
  `Uniqueness "note" "city" > 0.5 where "amount > 3" ${WARN}`,
  `DuplicateValuesCount "rowid" = 0 ${QUARANTINE}`,
  `DuplicateRowCount = 0 ${WARN}`,
  `Median "amount" > 0 ${WARN}`,
  `OutliersCount "amount" = 0 ${WARN}`,
  `Sum "city" > 0 ${WARN}`,
  `ColumnValues "amount" > 0 ${QUARANTINE}`,
];

test(
  'any pipeline, cut anywhere, gives the rows, the order and the report of one machine',
  () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom(...STEPS), { minLength: 1, maxLength: 4 }),
        fc.subarray(RULES, { maxLength: 3 }),
        fc.integer({ min: 3, max: 6 }),
        fc.boolean(),
        fc.nat(),
        async (recipe, picked, slices, profile, seed) => {
          const pipeline = { recipe, rules: picked.length > 0 ? rules(...picked) : undefined, output: { profile } };
          await expectSameInSlices(pipeline, slices, ordersFrom(seed));
        },
      ),
      { seed: 7, numRuns: 10, endOnFailure: true },
    ),
  180_000,
);

test.each([true, false])('a profile of slices is exact, with data: %s', async (data) => {
  const { result, passes } = await expectSameInSlices({ output: { data, profile: true } });
  expect([result.profile.totalRows, result.profile.duplicateRowsCount >= 40, passes]).toEqual([200, true, 3]);
});

test('rules with different keys are measured apart, after a step with a third', async () => {
  const { result } = await expectSameInSlices({ recipe: [firstOf('rowid')], rules: rules(...RULES) });
  expect(result.rules.rulesetResults[0].ruleResults[1].failedRows.length).toBeGreaterThan(0);
});

test('a repeat in another slice fails a uniqueness rule, and nothing is published', async () => {
  let next = 0;
  const content = ORDERS.replace(/"rowid":\d+/g, () => `"rowid":${next++ % 199}`);
  const { world, result, passes } = await load({ rules: rules('IsUnique "rowid"') }, inSlices(3, content), content);
  expect([result.table, passes]).toEqual([[], 2]);
  expect(world.events.map(({ type }) => type)).toEqual(['Load Failed', 'Rule Failed']);
});

test.each([
  ['a group', [groupBy(['kind'], ...['COUNT', 'SUM', 'MEAN', 'MIN', 'LAST'].map((name) => summary('amount', name)))]],
  ['a deduplication', [firstOf('kind')]],
  ['a group with no key', [groupBy([], summary('city', 'SUM'), summary('note', 'MAX'), summary('note', 'COUNT'))]],
  [
    'a pivot',
    [
      without('note', 'extra', 'city'),
      { pivot: { sourceColumn: 'rowid', valueColumn: 'amount', aggregateFunction: 'MEAN' } },
    ],
  ],
])('%s of more rows than one function takes is done in halves', async (_name, recipe) => {
  const content = ORDERS.replace(/"rowid":\d*(\d)/g, '"kind":"all","rowid":$1');
  const sliced = await load({ recipe }, { sliceBytes: 5000, wholeBytes: 5000 }, content);
  expect([sliced.error, sliced.result]).toEqual([undefined, (await load({ recipe }, {}, content)).result]);
});

test('a summary of a large load can be one file', async () => {
  const { world } = await expectSameInSlices(
    { recipe: [groupBy(['rowid', 'note'], summary('extra', 'MAX'))], output: { files: 1 } },
    6,
  );
  expect(world.s3.paths('clean/')).toHaveLength(1);
});

test('a load that one function can take has one pass, and so has one whose rules merge', async () => {
  const small = await load({ recipe: [firstOf('rowid')] }, { sliceBytes: 5000 });
  const merged = await load({ rules: rules('Mean "amount" > 0') }, inSlices(3));
  expect([small, merged].map(({ passes, error }) => [passes, error])).toEqual(Array(2).fill([1, undefined]));
});

test('bad rows are counted and kept once, though their slice is read twice', async () => {
  const pipeline = { source: { badRows: 'quarantine' }, recipe: [{ fillWithMedian: onAmount() }, firstOf('rowid')] };
  const { world, result } = await expectSameInSlices(pipeline, 3, `${ORDERS}{"rowid": oops}\n${ORDERS}`);
  expect([result.rows.rejected, world.s3.paths('work/t/quarantine/').length]).toEqual([1, 1]);
});

test.each([
  [{ recipe: [firstOf('rowid'), previous([])] }, /^Step 2 \(PREV\) needs every row in one function/],
  [{ rules: rules('CustomSql "select count(*) from primary" > 0') }, /^A rule \(CustomSql\) needs every row/],
  [
    { rules: rules(`IsUnique "rowid" ${QUARANTINE}`, `IsUnique "note" ${QUARANTINE}`) },
    /^A rule \(IsUnique\) needs every row/,
  ],
  [{ recipe: [totals], rules: rules('FileSize < 1 KB') }, /^A rule \(FileSize\) needs every row/],
  [{ output: { files: 1 } }, /^output.files: 1 needs every row/],
])('what cannot be split is refused before it is read: %#', async (pipeline, message) => {
  const { error, steps } = await load(pipeline, inSlices(4));
  expect([error, steps.filter((name) => /probe|survey|wash/.test(name))]).toEqual([expect.stringMatching(message), []]);
});

test.each([{ recipe: [sortBy(onAmount())] }, { output: { profile: true } }])(
  'so are too many slices for buckets: %#',
  async (pipeline) => {
    const { error, steps } = await load(pipeline, { sliceBytes: 40, wholeBytes: 40 });
    expect([error, steps.includes('probe')]).toEqual([expect.stringMatching(/ takes at most 362 slices/), false]);
  },
);

test.each([
  [previous(['rowid']), /needs rows with the same key in one function/],
  [groupBy([], summary('note', 'MODE')), /needs what it reads of every row in one function/],
])('rows that must be together, and are too many, fail the load: %#', async (step, message) => {
  const { error, result } = await load(
    { recipe: [step] },
    { sliceBytes: 3000, wholeBytes: 3000 },
    ORDERS.replace(/"rowid":\d+/g, '"rowid":1'),
  );
  expect([error, result.table]).toEqual([expect.stringMatching(message), []]);
});

describe('a load with a statistic, a sort and rules', () => {
  const pipeline = {
    recipe: [{ fillWithMedian: onAmount() }, sortBy(onAmount())],
    rules: rules(`IsUnique "rowid" ${WARN}`, `Median "amount" > 0 ${WARN}`),
  };

  /** Each function first times out with its work done but for the receipt, and is then run twice at once. */
  function repeatEveryPass(world) {
    const [step, { onWrite }] = [world.step.bind(world), world];
    world.step = async (name, input) => {
      if (name !== 'wash' && name !== 'reconcile') return step(name, input);
      world.onWrite = (_operation, { Key }) => /\/receipt\/|draft/.test(Key) && Promise.reject(killed());
      await step(name, input).catch(() => undefined);
      world.onWrite = onWrite;
      return (await Promise.all([step(name, input), step(name, input)]))[0];
    };
  }

  test('is right, profile and all, when every function of every pass is repeated', async () => {
    const profiled = { ...pipeline, output: { profile: true } };
    const { result, error, passes } = await load(profiled, inSlices(2), ORDERS, repeatEveryPass);
    expect([error, passes, result]).toEqual([undefined, 3 * 6, (await load(profiled)).result]);
  });

  test.each([0, 1, 3, 4])('is kept out when a part of pass %i never ends', async (failing) => {
    const world = new World(pipeline, inSlices(3));
    world.onStep = (name, { task, pass }) => {
      if (name === 'wash' && task === 0 && pass === failing) throw new Error('Timed out');
    };
    expect(await world.upload('a.jsonl', ORDERS)).toBe('LoadFailed');
    const outcome = [world.record('a.jsonl').error, await world.rows(), world.leftovers()];
    expect(outcome).toEqual([expect.stringMatching(/timed out/), [], []]);
  });
});
