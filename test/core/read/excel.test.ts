import { strToU8, zipSync } from 'fflate';
import { readAs } from './support';

const FORMATS = [
  'General',
  'dd/mm/yyyy',
  'yyyy-mm-dd hh:mm',
  '[h]:mm',
  '00000',
  '#,##0.00 "days"',
  '[&lt;=9999999]###\\-####;\\(###\\)\\ ###\\-####',
  '[&lt;=99999]00000;00000\\-0000',
  '#,##0.00 CHF',
  'mm:ss.00',
];

/** `sheets` maps each name to the XML of its rows. A cell's style is its place in FORMATS. */
function workbook(sheets, { strings = [], from1904 = false } = {}) {
  const names = Object.keys(sheets);
  const link = (id, type, target) => `<Relationship Id="${id}" Type="http://x/${type}" Target="${target}"/>`;
  const list = (items, each) => items.map(each).join('');
  const parts = {
    '_rels/.rels': `<Relationships>${link('w', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${link('t', 'sharedStrings', 't.xml')}${link('f', 'styles', '/xl/f.xml')}${list(names, (_, at) => link(at, 'worksheet', `${at}.xml`))}</Relationships>`,
    'xl/workbook.xml': `<workbook><workbookPr date1904="${from1904}"/>${list(names, (name, at) => `<sheet name="${name}" r:id="${at}" state="${name === 'Hidden' ? 'hidden' : 'visible'}"/>`)}</workbook>`,
    'xl/t.xml': `<sst>${list(strings, (item) => `<si>${item}</si>`)}</sst>`,
    'xl/f.xml': `<styleSheet><numFmts>${list(FORMATS, (code, at) => `<numFmt numFmtId="${170 + at}" formatCode='${code}'/>`)}</numFmts><cellXfs>${list(FORMATS, (_, at) => `<xf numFmtId="${170 + at}"/>`)}</cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, at) => [`xl/${at}.xml`, `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

const text = (value, at = '') => `<c t="inlineStr"${at && ` r="${at}"`}><is><t>${value}</t></is></c>`;
const number = (value, style = 0) => `<c s="${style}"><v>${value}</v></c>`;
const row = (...cells) => `<row>${cells.join('')}</row>`;
const read = (content, source) => readAs('in.XLSX', content, source);

test.each([
  [number('0.10000000000000001'), 'double', '0.1'],
  [number('1.125', 5), 'double', '1.125'],
  [number(45725, 1), 'date', '2025-03-09'],
  [number('45725.416666666664', 2), 'timestamp', '2025-03-09 10:00:00'],
  [number(1.5, 3), 'string', '36:00:00'],
  [number(59, 1), 'date', '1900-02-28'],
  [number('45725.00000058', 2), 'timestamp', '2025-03-09 00:00:00.05'],
  [number(-363, 1), 'date', '1899-01-01'],
  [number(12.5, 8), 'double', '12.5'],
  [number(0.5, 9), 'string', '12:00:00'],
  [number(2134, 4), 'string', '02134'],
  [number(2125550147, 6), 'string', '(212) 555-0147'],
  [number(2134, 7), 'string', '02134'],
  [number(21341234, 7), 'string', '02134-1234'],
  ['<c t="b"><v>1</v></c>', 'boolean', 'true'],
  ['<c t="str"><f>A1</f><v>sum</v></c>', 'string', 'sum'],
  ['<c t="s"><v>0</v></c>', 'string', ' a "b"\r\n&'],
])('the cell %s', async (cell, type, value) => {
  const strings = ['<r><t> a "b"_x000D_\n</t></r><r><t>&amp;</t></r><rPh><t>guide</t></rPh>'];
  expect(await read(workbook({ S: row(text('x')) + row(cell) }, { strings }))).toMatchObject({
    types: [type],
    rows: [[value]],
  });
});

test('dates counted from 1904', async () => {
  const content = workbook({ S: row(text('x')) + row(number(44263, 1)) }, { from1904: true });
  expect((await read(content)).rows).toEqual([['2025-03-09']]);
});

test('a table below a title and away from the corner, with notes by row', async () => {
  const rows = [
    `<row r="2">${text('Trees\nof 2025', 'B2')}</row>`,
    `<row r="4">${text('tree', 'B4')}${text('age')}</row>`,
    row(text('oak', 'B5'), number(3)),
    row(text('elm', 'B6'), '<c><f>1+1</f></c>'),
    `<row r="8">${text('Source: our own count', 'B8')}</row>`,
  ];
  const result = await read(workbook({ S: rows.join('') }));
  expect(result).toMatchObject({
    names: ['tree', 'age'],
    rows: [
      ['oak', '3'],
      ['elm', null],
    ],
  });
  expect(result.notes).toMatch(/formula.*line 6\).*lines 1, 2, 3\).*line 8\)/s);
});

test('sheets are chosen by name or index; by default, the first that shows cells', async () => {
  const content = workbook({ Hidden: row(text('h')), Blank: '', Sales: row(text('s')) });
  const namesIn = async (sheet) => (await read(content, { sheet })).names;
  expect([await namesIn('sales'), await namesIn(2), await namesIn('0')]).toEqual([['s'], ['s'], ['h']]);
  expect((await read(workbook({ 2025: row(text('y')) }), { sheet: 2025 })).names).toEqual(['y']);
  await expect(namesIn('Sale')).rejects.toThrow('Did you mean "Sales"?');
  expect((await read(workbook({ Hidden: row(text('h')), Blank: '', Sales: row(text('s')) }))).names).toEqual(['s']);
});

test.each([
  [workbook({ S: row(text('x')) }).subarray(0, 300), /damaged or cut short/],
  [workbook({ S: '<row><secret></row>' }), /damaged or cut short/],
  [zipSync({ 'a.csv': strToU8('a') }), /\.zip archive/],
])('bad workbook %# is refused', async (content, message) => {
  await expect(read(content)).rejects.toMatchObject({ name: 'UserError', message: expect.stringMatching(message) });
});
