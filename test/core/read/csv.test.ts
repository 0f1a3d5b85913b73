import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { openFiles, settleTypes } from '../../../lib/core/read';
import { fileWith } from '../../support/files';
import { engine, readAs, readCsv } from './support';

const TABLE = {
  names: ['id', 'name'],
  types: ['bigint', 'string'],
  rows: [
    ['1', 'oak'],
    ['2', 'elm'],
  ],
};

describe('the same table', () => {
  test.each([
    ['with semicolons', 'id;name\n1;oak\n2;elm\n'],
    ['with tabs', 'id\tname\n1\toak\n2\telm'],
    ['with pipes', 'id|name\n1|oak\n2|elm'],
    ['with mixed line ends', 'id,name\r\n1,oak\r2,elm\n'],
    ['with a byte order mark', '\ufeff"id",name\n1,oak\n2,elm'],
    ['with a sep= line', 'sep=:\nid:name\n1:oak\n2:elm'],
    ['with spaces', ' id , name \n 1, "oak" \n2 ,elm '],
    ['with a trailing separator', 'id,name,\n1,oak,\n2,elm,\n'],
    ['with one on the rows only', 'id,name\n1,oak,\n2,elm,\n'],
    ['with empty rows', '\nid,name\n\n1,oak\n,\n  \n2,elm\n,\n\n'],
    ['under a title', 'Trees of 2025\nid,name\n1,oak\n2,elm'],
    ['under a padded title', 'Trees,\n,\nid,name\n1,oak\n2,elm'],
    ['under a title with a comma', 'Trees, by id\n\nid;name\n1;oak\n2;elm'],
    ['under export details', 'Report:,Trees\nDate:,2025-03-09\n\nid,name\n1,oak\n2,elm'],
    ['under the name of a folder', 'Trees in C:\\park\\\nid\tname\n1\toak\n2\telm'],
    ['under comments', '# made by hand, twice\n# version 2\nid,name\n1,oak\n2,elm'],
    ['above notes', 'id,name\n1,oak\n2,elm\n\nSource: forestry office, 2025, page 3\nAll figures are estimates\n'],
    ['joined from two files', 'id,name\n1,oak\nid,name\n2,elm'],
    ['above a row count', 'id,name\n1,oak\n2,elm\n(2 rows)\n'],
    ['in a code fence', '```csv\nid,name\n1,oak\n2,elm\n```\n'],
    ['in UTF-16', Buffer.from('\ufeffid\tname\r\n1\toak\r\n2\telm\r\n', 'utf16le')],
    ['in gzip', gzipSync('id,name\n1,oak\n2,elm')],
  ])('%s', async (_how, content) => {
    expect(await readCsv(content)).toMatchObject(TABLE);
  });

  test('in bzip2, with its extension in capitals', async () => {
    expect(
      await readAs(
        'IN.CSV.BZ2',
        Buffer.from('QlpoOTFBWSZTWcO14ioAAAZZAAAQAAQwACYvoAAiAANCAaAJuKmCA0ancgcvF3JFOFCQw7XiKg==', 'base64'),
      ),
    ).toMatchObject(TABLE);
  });

  test.each([
    [{ skipRows: 2 }, 'a,b\n3,4\nid,name\n1,oak\n2,elm'],
    [{ delimiter: '||' }, 'id||name\n1||oak\n2||elm'],
    [{ delimiter: '¦' }, 'id¦name\n1¦oak\n2¦elm'],
    [{ quote: "'" }, "id,name\n1,'oak'\n2,'elm'"],
    [{ names: ['id', 'name'] }, '1\x01oak\n2\x01elm'],
    [{ names: ['id', 'name'], header: true }, 'a,b\n1,oak\n2,elm'],
  ])('given %j', async (source, content) => {
    expect(await readCsv(content, source)).toMatchObject(TABLE);
  });
});

describe('headers', () => {
  test.each([
    ['a,,A,a, 名前 \n1,2,3,4,5', ['a', 'Column_2', 'A_2', 'a_3', '名前']],
    ['tree,colour\noak,green', ['tree', 'colour']],
    [',tree\n0,oak\n1,elm', ['Column_1', 'tree']],
    ['country,2019,2020\nFR,1.5,2.5', ['country', '2019', '2020']],
    ['1,oak\n2,elm', ['Column_1', 'Column_2']],
    ['Trees of the north\ntree,colour\noak,green', ['tree', 'colour']],
    ['Size,,Age,\nheight,width,years,rings\n1,2,3,4\n5,6,7,8', ['height', 'width', 'years', 'rings']],
    ['a,b,\n1,2,3', ['a', 'b', 'Column_3']],
    ['a,b', ['a', 'b']],
    ['Sales 2025\n\namount\n1\n2', ['amount']],
    ['Sales, first quarter\nid,tree,age\n1,oak,2', ['id', 'tree', 'age']],
    ['1,oak\n2,elm,5\n3,ash,6', ['Column_1', 'Column_2', 'Column_3']],
  ])('%j', async (content, names) => {
    expect((await readCsv(content)).names).toEqual(names);
  });

  test('a first row with personal data is not a header', async () => {
    const content = 'Ida Brandt,ida@example.com\nBo Lind,bo@example.com';
    const error = await readCsv(content).catch((thrown) => thrown);
    expect(error.message).toMatch(/line 1.*--no-header/);
    expect(error.message).not.toContain('ida@');
    expect((await readCsv(content, { header: false })).rows).toHaveLength(2);
  });

  test('what is set aside is listed by line', async () => {
    const { notes } = await readCsv('Secret title\n\nid,kg\n,(kg)\n1,2\n\n3,4\n5,6\nTotal,12\n');
    expect(notes).toMatch(/above the header .*lines 1, 2\).*units.*line 4\).*empty row.*line 6\).*totals.*line 9\)/s);
    expect(notes).not.toContain('Secret');
  });
});

describe('rows', () => {
  test.each([
    [
      'id,text\n1,"first\nsecond"\n2,ok',
      [
        ['1', 'first\nsecond'],
        ['2', 'ok'],
      ],
    ],
    [
      'a,b,c\n1,x\n2,y,z\n3',
      [
        ['1', 'x', null],
        ['2', 'y', 'z'],
        ['3', null, null],
      ],
    ],
    [
      'tree,age\noak,3\nred maple',
      [
        ['oak', '3'],
        ['red maple', null],
      ],
    ],
    [
      'firm,sales\nShell,5\nBP,4\nTotal,7',
      [
        ['Shell', '5'],
        ['BP', '4'],
        ['Total', '7'],
      ],
    ],
    [
      'kind,sales\nA,5\nB,4\nTotal,9',
      [
        ['A', '5'],
        ['B', '4'],
      ],
    ],
    ['tree,age\noak,3\nAges are estimates', [['oak', '3']]],
    ['a,b\n5" nail,"Big" Bob', [['5" nail', '"Big" Bob']]],
    ['a,b\n"say \\"hi\\", then go",C:\\dir', [['say "hi", then go', 'C:\\dir']]],
    ['a,b\n"C:\\dir\\"," x "', [['C:\\dir\\', ' x ']]],
    ['note\nhello, world\nfine, thanks\n""\nbye', [['hello, world'], ['fine, thanks'], [null], ['bye']]],
    ['amount\n1,250.5\n2,500.5', [['1250.5'], ['2500.5']]],
    [
      'a,tags\nx,p;q;r\ny,s;t;u',
      [
        ['x', 'p;q;r'],
        ['y', 's;t;u'],
      ],
    ],
  ])('%j', async (content, rows) => {
    expect((await readCsv(content)).rows).toEqual(rows);
  });

  test.each([
    ['Spark', 'C:\\,\\\\host', ['C:\\', '\\\\host']],
    ['a writer that escapes everywhere', 'x\\,y,z', ['x,y', 'z']],
  ])('a backslash outside quotes, from %s', async (_writer, cells, values) => {
    const { rows } = await readCsv(`n,a,b\n1,"\\"q\\", r",s\n2,${cells}\n3,t,u\n`);
    expect(rows.slice(0, 2)).toEqual([
      ['1', '"q", r', 's'],
      ['2', ...values],
    ]);
  });

  test('a backslash before a quote may first appear far down the file', async () => {
    const { rows } = await readCsv(`n,t\n${'1,x\n'.repeat(70_000)}2,"a \\"q\\", \\\\ b"\n3,"\\"hi\\""`);
    expect(rows.slice(-2).map(([, text]) => text)).toEqual(['a "q", \\ b', '"hi"']);
  });

  test('a SerDe may declare no quotes and an escape', async () => {
    const { rows } = await readCsv('"a\\,b,c"', { quote: '', escape: '\\', names: ['x', 'y'], delimiter: ',' });
    expect(rows).toEqual([['"a,b', 'c"']]);
  });

  test.each([
    ['a,b\n1,"x\ny"\n2,secret,3\n4,z', /line 4: the row has 3 cells but the table has 2 columns/],
    ['a,b\n1,2,secret\n3,4,5\n6,7,8', /line 2: the row has 3 cells/],
    ['a,b\n1,x\n2,"secret\n3,y', /line 3: the row has a quote that is never closed/],
    ['a,b\n1,"secret\n2,"x"\n', /line 2: the row has a quote/],
    [Buffer.from('ville;prix\nOrl\xe9ans;3,50', 'latin1'), /line 2: .*--encoding/],
    [Buffer.from('a,b\n1,2', 'utf16le'), /--encoding/],
    [gzipSync('a,b\n1,2\n'.repeat(99)).subarray(0, 25), /cut short/],
    ['\n\n', /is empty/],
    [`${'a,'.repeat(10_001)}\n`, /more than 10,000 columns/],
  ])('bad input %# is refused', async (content, message) => {
    const error = await readCsv(content).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: 'UserError', message: expect.stringMatching(message) });
    expect(error.message).not.toContain('secret');
  });

  test('quarantine sets aside the bad lines and no others', async () => {
    const { rows, rejected, open } = await readCsv('a,b\n1,"open\n2,"ok"\n3,x,y\n4,z', { badRows: 'quarantine' });
    expect([rows, rejected]).toEqual([
      [
        ['2', 'ok'],
        ['4', 'z'],
      ],
      2,
    ]);
    const entries = readFileSync(open.rejectedFile, 'utf8').trim().split('\n').map(JSON.parse);
    expect(entries).toMatchObject([
      { line: 2, text: '1,"open' },
      { line: 4, text: '3,x,y' },
    ]);
  });

  test('another encoding is read when it is named', async () => {
    const content = Buffer.from('ville;prix\nOrl\xe9ans \x93\x80;3,50', 'latin1');
    expect((await readCsv(content, { encoding: 'latin1' })).rows).toEqual([['Orléans “€', '3.5']]);
  });

  test('firstRows reads no further than it must', async () => {
    const content = `a,b\n${'1,x\n'.repeat(200_000)}broken,row,here`;
    for (const bytes of [content, gzipSync(content)])
      expect((await readCsv(bytes, {}, { firstRows: 3 })).rows).toHaveLength(3);
  });
});

describe('large files', () => {
  test('cells of several megabytes', async () => {
    const cell = 'é, "x"\n'.repeat(400_000);
    const line = `1,"${cell.replaceAll('"', '""')}"\n`;
    for (const padding of ['', ' ']) {
      const { rows } = await readCsv(`id,text\n${padding}${line}${line}`);
      expect(rows.map((row) => row[1] === cell)).toEqual([true, true]);
    }
  });

  test('cells whose lines look like rows', async () => {
    const cell = `${'7,x\n'.repeat(2000)}8,y`;
    const { rows } = await readCsv(`id,text\n${Array.from({ length: 2100 }, (_, id) => `${id},"${cell}"\n`).join('')}`);
    expect(rows.every(([id, text], at) => id === String(at) && text === cell)).toBe(true);
  });

  describe('surveyed on two threads', () => {
    const line = `1,5,"${'text '.repeat(200)}"\n`;
    const withLateRow = (row, ordinary = line) => `id,n,text\n${ordinary.repeat(45_000)}${row}${ordinary.repeat(2000)}`;
    const surveyOf = async (content, source = {}) => {
      const files = [{ name: 'in.csv', path: fileWith('in.csv', content) }];
      const open = await openFiles(engine, files, { source, holdsPersonalData: () => false });
      const { schema, rows, notes } = settleTypes([open.survey], source);
      const [[sum, count]] = await engine.tuples(
        `SELECT sum(n::DOUBLE), count(*) FROM (${(await open.relation(schema)).sql})`,
      );
      return { rows, sum, count, notes: notes.join(), types: schema.columns.map(({ type }) => type.kind) };
    };

    test.each([
      ['a late value', 'x,2.5,y\n', line, 'line 45002 in "id"'],
      ['a late irregular row', 'x, 2.5\n', line, 'short row'],
      ['line breaks in every row', 'x,2.5,y\n', `1,5,"${'text\n'.repeat(200)}"\n`, 'as text'],
    ])('%s', async (_what, row, ordinary, note) => {
      expect(await surveyOf(withLateRow(row, ordinary))).toEqual({
        rows: 47_001,
        count: '47001',
        sum: 235_002.5,
        types: ['string', 'double', 'string'],
        notes: expect.stringContaining(note),
      });
    });

    test('late invalid bytes', async () => {
      await expect(surveyOf(Buffer.from(withLateRow('1,2,\xe9\n'), 'latin1'))).rejects.toThrow('line 45002');
    });
  });

  test('a row past the size limit is refused', async () => {
    await expect(readCsv(`a,b\n1,${'x'.repeat(33 << 20)}\n`)).rejects.toThrow(/line 2: the row is longer than 32 MB/);
  });
});

test('generated tables come back the same from every dialect', async () => {
  const unit = fc.constantFrom(...'ab ,;|\t"\'\n\r\\é名😀0', '\r\n');
  const text = fc.option(fc.string({ unit, maxLength: 60, size: 'max' }).map((value) => `${value}z`));
  const row = fc.tuple(fc.integer().map(String), text, text, fc.option(fc.constantFrom('2025-03-09', '1999-12-31')));
  const dialect = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    lineEnds: fc.constantFrom(['\n'], ['\r\n'], ['\r'], ['\n', '\r\n', '\r']),
    top: fc.constantFrom('', '', '\ufeff', 'Stock list\n\n'),
    bottom: fc.constantFrom('', '\n', '\n\nSource: our own count\n'),
    padding: fc.constantFrom('', '', ' '),
    quoteAll: fc.boolean(),
    // Large files are read where they are.
    isLarge: fc.constantFrom(false, false, true),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 8 }), dialect, async (some, written) => {
      const { delimiter, lineEnds, top, bottom, padding, quoteAll, isLarge } = written;
      const rows = isLarge
        ? Array(Math.ceil(300_000 / some.join().length))
            .fill(some)
            .flat()
            .slice(0, 6000)
        : some;
      const needsQuotes = (value) => quoteAll || value.includes(delimiter) || /["\r\n]|^\s/.test(value);
      const cell = (value) => padding + (needsQuotes(value) ? `"${value.replaceAll('"', '""')}"` : value);
      const lines = [['id', 'left', 'right', 'day'], ...rows].map(
        (cells, at) =>
          (at ? lineEnds[at % lineEnds.length] : '') + cells.map((value) => cell(value ?? '')).join(delimiter),
      );
      const read = await readCsv(top + lines.join('') + bottom);
      expect(read.names).toEqual(['id', 'left', 'right', 'day']);
      expect(JSON.stringify(read.rows)).toBe(JSON.stringify(rows));
    }),
    { seed: Number(process.env.SEED ?? 3), numRuns: Number(process.env.RUNS ?? 120) },
  );
});

describe("Excel's text guard", () => {
  test('is dropped, and other formulas stay', async () => {
    const { rows } = await readCsv('id,zip,code,sum\n1,="02134","=""007""",="a"&"b"\n2,="59101",="",=A1');
    expect(rows).toEqual([
      ['1', '02134', '007', '="a"&"b"'],
      ['2', '59101', null, '=A1'],
    ]);
  });

  test.each(['="007"', '"=""007"""'])('%s is dropped late in a large file', async (cell) => {
    const { rows } = await readCsv(`id,code\n${'1,oak\n'.repeat(60_000)}2,${cell}\n${'3,elm\n'.repeat(2000)}`);
    expect(rows[60_000]).toEqual(['2', '007']);
  });
});

describe('a database dump', () => {
  const plain = (rows) => Array.from({ length: rows }, (_unused, at) => `${at}\toak\tfine\n`).join('');

  test.each([3, 30_000])('of %d rows has nulls where it says \\N, in text too', async (rows) => {
    const read = await readCsv(`${plain(rows)}7\t\\N\ta\\N\n`);
    expect(read.rows.at(-1)).toEqual(['7', null, 'a\\N']);
  });

  test('keeps its escaped line breaks and tabs in their cells', async () => {
    const { rows } = await readCsv(`1\ta\\\nb\tc\\\td\n2\t\\\\N\te\\\nf\n${plain(3)}`);
    expect(rows.slice(0, 2)).toEqual([
      ['1', 'a\nb', 'c\td'],
      ['2', '\\N', 'e\nf'],
    ]);
  });

  test.each(['7\ta\\\nb\tc\n', '7\ta\tb\\\nc\n'])('names the setting for a late one: %j', async (row) => {
    const content = plain(10_000) + row + plain(1000);
    await expect(readCsv(content)).rejects.toThrow(/line 1000[12]: .*backslash.*source\.escape/);
    expect((await readCsv(content, { escape: '\\' })).rows).toHaveLength(11_001);
  });

  test('is not what rows that end in a backslash make a file', async () => {
    expect((await readCsv('id\tfolder\n1\tC:\\a\\\n2\tC:\\b\\\n')).rows).toEqual([
      ['1', 'C:\\a\\'],
      ['2', 'C:\\b\\'],
    ]);
  });
});

describe('repeated names', () => {
  const ROWS = 'Oslo,1.5,2\nRome,2.5,3\n';

  test.each([
    ['city,price,price\n,mean,max\n', ['city', 'price mean', 'price max']],
    [',price,price\n,mean,max\ncity,,\n', ['city', 'price mean', 'price max']],
    [',sales,sales\nyear,2024,2025\ncity,,\n', ['city', 'sales 2024', 'sales 2025']],
  ])('are joined to the labels below them: %j', async (header, names) => {
    const read = await readCsv(header + ROWS);
    expect(read).toMatchObject({
      names,
      types: ['string', 'double', 'bigint'],
      notes: expect.stringContaining('Joined'),
    });
    expect(read.rows).toHaveLength(2);
  });

  test.each(['Bern,soon,later', ',1,2', ',,'])('are not joined to the row %s', async (row) => {
    expect((await readCsv(`city,price,price\n${row}\n${ROWS}`)).names).toEqual(['city', 'price', 'price_2']);
  });
});
