import { classifyColumns, createDetector, holdsPersonalData, surveyPrivacy } from '../../../lib/core/detect';
import { Engine } from '../../../lib/core/engine/engine';
import { identifier, literalList } from '../../../lib/core/engine/sql';

let engine;
beforeAll(async () => {
  engine = await Engine.open({ threads: 1 });
});
afterAll(() => engine.close());

const detector = createDetector({});

async function survey(sql) {
  const columns = await engine.describe(sql);
  return { columns, survey: await surveyPrivacy(engine, { sql, columns }, { columns }, detector) };
}

async function classify(sql, earlier = undefined) {
  const slice = await survey(sql);
  return classifyColumns(slice.columns, [slice.survey], {}, earlier)[0];
}

const columnOf = (header, values) => `SELECT unnest(${literalList(values)}) AS ${identifier(header)}`;
const many = (values) => Array(10).fill(values).flat();
const numbers = (make) => Array.from({ length: 50 }, (_, at) => Number(make(at)));
const people = ['Marta Okonkwo', 'Lars Whitfield', 'Priya Nandakumar', 'Ida Brandt', 'Wei Zhang', 'Ana Ruiz'];
const towns = ['Charlotte', 'Austin', 'Florence', 'Madison', 'Warren', 'Lincoln'];

test.each([
  ['customer_name', ['MARTA OKONKWO', 'lars whitfield', 'Priya Nandakumar'], 'PERSON_NAME'],
  ['lastname', ['Xqwert', 'Green', '王'], 'PERSON_NAME'],
  ['column3', people, 'PERSON_NAME'],
  ['customer', ['张伟', '王芳', '李娜'], 'PERSON_NAME'],
  ['FIRST', ['Jose871', 'Maria12'], 'PERSON_NAME'],
  ['contact', ['ana.ruiz@example.com', 'bo.lind@example.org'], 'EMAIL'],
  ['2nd phone', ['555 0147', 'N/A', '25 470375'], 'PHONE_NUMBER'],
  ['homephone', [2125550147], 'PHONE_NUMBER'],
  ['ssn', [536228714, 36228714], 'USA_SSN'],
  ['x', [4111111111111111n, 5500005555555559n], 'CREDIT_CARD'],
  ['note', [4111111111111111n], 'CREDIT_CARD'],
  ['Address Line 1', ['Ullevålsveien 14', 'The Old Mill'], 'STREET_ADDRESS'],
  ['date_of_birth', ['1980-03-04', '5/16/1978'], 'DATE_OF_BIRTH'],
  ['NationalID', ['AB 12 34 56', '7705061234'], 'NATIONAL_ID'],
  ['cpf', ['390.533.447-05'], 'BRAZIL_NATURAL_PERSON_REGISTRY_NUMBER'],
  ['MBR_BRTH_DT', ['1980-03-04'], 'DATE_OF_BIRTH'],
  ['HM_PHN', [2125550147], 'PHONE_NUMBER'],
  ['Best number to reach you', [2125550147], 'PHONE_NUMBER'],
  ['DRV_LIC_NBR', ['D1234567'], 'USA_DRIVING_LICENSE'],
  ['誕生日', ['1980-03-04'], 'DATE_OF_BIRTH'],
  ['token', ['k3Jd92LxQp01', 'Zz81mWq7Tr55'], 'SECRET'],
  ['手机号码', [13800138000], 'PHONE_NUMBER'],
  ['Doğum Tarihi', ['1980-03-04'], 'DATE_OF_BIRTH'],
  ['cvv', [737, 123], 'SECRET'],
  ['Work #', numbers((at) => `${212 + 7 * at}${555 + at}0147`), 'PHONE_NUMBER'],
])('%s is personal', async (header, values, type) => {
  expect((await classify(columnOf(header, values))).personal).toBe(type);
});

test.each([
  ['created_ms', [1767225600009], undefined],
  ['order_id', [7104482, 7109935], undefined],
  ['phone_id', [2125550147], undefined],
  ['serials', numbers((at) => 2125550147 + at), undefined],
  ['scattered', numbers((at) => 2e9 + 123_456_789 * at), undefined],
  ['birth_year', [1980], undefined],
  ['city', towns, 'labels'],
  ['name', many(towns), 'labels'],
  ['company_name', ['Ralph Lauren', 'Edward Jones'], 'labels'],
  ['supplier', many(['Smith, Jones and Brown', 'Okonkwo LLC', 'Brandt - Ruiz']), 'labels'],
  ['email_status', ['sent', 'bounced'], 'labels'],
  ['token', many(['ETH', 'BTC']), 'labels'],
  ['order_no', ['212-555-0147', '212-555-0148'], 'codes'],
  ['version', ['1.2.3.4', '1.2.3.5'], 'labels'],
  ['text', people, 'prose'],
  ['address', ['Today we thank Marta Okonkwo for all that she has done'], 'prose'],
  ['q3', many([...people, 'Marta was very kind to us all']), 'prose'],
  ['x', many(['a@example.com', 'b@example.com', 'write to me at c@example.com please']), 'prose'],
])('%s is not personal', async (header, values, text) => {
  const column = await classify(columnOf(header, values));
  expect([column.personal, column.text]).toEqual([undefined, text]);
});

test('with no header row, bare digits beside personal data are judged by their form', async () => {
  const rows = (
    first,
  ) => `FROM (VALUES (${first}, 536228714, '07700900123', 100000001), (${first}, 218447190, '02079460958', 100000002),
    (${first}, 401936627, '01134960753', 100000003)) t(column_1, column_2, column_3, column_4)`;
  const typesIn = async (sql) => {
    const slice = await survey(sql);
    return classifyColumns(slice.columns, [slice.survey], {}).map((column) => column.personal);
  };
  expect(await typesIn(rows("'kit@example.com'"))).toEqual(['EMAIL', 'USA_SSN', 'PHONE_NUMBER', undefined]);
  expect(await typesIn(rows("'bolt'"))).toEqual(Array(4).fill(undefined));
});

test.each([
  ['births', 'kit@example.com', "DATE '1950-01-01' + n * 400", 'DATE_OF_BIRTH'],
  ['births as text', 'kit@example.com', "strftime(DATE '1950-01-01' + n * 400, '%d %b %Y')", 'DATE_OF_BIRTH'],
  ['births as digits', 'kit@example.com', "strftime(DATE '1950-01-01' + n * 400, '%Y%m%d')::INT", 'DATE_OF_BIRTH'],
  ['orders', 'kit@example.com', "DATE '2019-01-01' + n * 40", undefined],
  ['hirings', 'kit@example.com', "DATE '1986-01-01' + n * 200", undefined],
  ['films', 'bolt', "DATE '1950-01-01' + n * 400", undefined],
])('with no header row, the dates of %s are judged by their spread', async (_name, beside, date, expected) => {
  const slice = await survey(
    `SELECT '${beside}' AS column_1, ${date} AS column_2 FROM (SELECT range::INT AS n FROM range(50))`,
  );
  expect(classifyColumns(slice.columns, [slice.survey], {})[1].personal).toBe(expected);
});

test('a date column is personal by its header', async () => {
  expect((await classify(`SELECT DATE '1980-03-04' AS dob`)).personal).toBe('DATE_OF_BIRTH');
  expect((await classify(`SELECT DATE '1980-03-04' AS joined`)).personal).toBeUndefined();
});

test('a field is read with the names around it', async () => {
  const { leaves } = await classify(
    `SELECT {company: {name: 'Edward Jones'}, owner: {name: 'Ida Brandt', mails: ['kit@example.com']}, qty: 2} AS sale`,
  );
  expect(Object.entries(leaves).map(([path, leaf]) => [path, leaf.personal])).toEqual([
    ['.company.name', undefined],
    ['.owner.name', 'PERSON_NAME'],
    ['.owner.mails[]', 'EMAIL'],
    ['.qty', undefined],
  ]);
});

test('a sparse column is judged on values far down', async () => {
  const sql = 'SELECT CASE WHEN range > 50000 THEN 536228714 END AS ssn FROM range(50010)';
  expect((await classify(sql)).personal).toBe('USA_SSN');
});

test('what was personal stays personal', async () => {
  const earlier = [{ name: 'Contact', type: { kind: 'string' }, personal: 'EMAIL' }];
  expect((await classify(columnOf('contact', ['none yet']), earlier)).personal).toBe('EMAIL');
});

test('the verdict does not depend on the cut, and the surveys hold no value', async () => {
  const rows = (from, to) =>
    `SELECT CASE WHEN range < 850 THEN 'kit' || range || '@example.com' ELSE 'Z' || range END AS x FROM range(${from}, ${to})`;
  const whole = await classify(rows(0, 3000));
  expect(whole.personal).toBe('EMAIL');
  for (const cut of [1, 700, 999, 2000]) {
    const slices = [await survey(rows(0, cut)), await survey(rows(cut, 3000))];
    const surveys = slices.map((slice) => slice.survey);
    expect(classifyColumns(slices[0].columns, surveys, {})).toEqual([whole]);
    expect(JSON.stringify(surveys)).not.toMatch(/kit|example/);
  }
});

test.each([
  [['1', 'kit@example.com'], true],
  [['Ida', '212-555-0147'], true],
  [['Marta Okonkwo', 'Oslo'], true],
  [['12 Elm Street', '3'], true],
  [['First Name', 'Last Name', 'E-mail', 'Address 1'], false],
  [['Grant Amount', 'Mark Price', 'Max Temp', 'Will Call', 'San Jose'], false],
  [['2019-2020', '2024-01-31', 'Q1 2024', '100-200'], false],
  [['What is your e-mail (such as name@example.com)?'], false],
  [['Ida', 'Brandt', 'NY'], true],
  [['ida', 'brandt', 'ny'], true],
  [['max', 'min', 'mark', 'price'], false],
  [['County', 'Marta Okonkwo', 'Lars Whitfield'], false],
])('the row %j holds personal data: %s', (cells, holds) => {
  expect(holdsPersonalData(cells)).toBe(holds);
});
