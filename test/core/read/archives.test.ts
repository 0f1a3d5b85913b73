import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { Header } from 'tar';
import { parquet, readAs } from './support';

const zip = (members, level = 6) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(members).map(([path, body]) => [path, Buffer.from(body)])), { level }),
  );

function tar(members, fields = {}) {
  const blocks = Object.entries(members).flatMap(([path, text]) => {
    const body = Buffer.from(text);
    const header = new Header({ path, size: body.length, type: path.endsWith('/') ? 'Directory' : 'File', ...fields });
    header.encode();
    return [header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

describe.each([
  ['in.ZIP', zip],
  ['in.tar', tar],
  ['in.tar.gz', (members) => gzipSync(tar(members))],
])('%s', (name, pack) => {
  test('is read as a folder', async () => {
    const members = {
      '/': '',
      './k=b/10.jsonl': '{"n":3}',
      '/k=b/9.csv.gz': gzipSync('n\n2'),
      'k=a/1.parquet': await parquet('SELECT 1 AS n'),
      '__MACOSX/._1.csv': 'x',
    };
    expect((await readAs(name, pack(members))).rows.map(String)).toEqual(['1,a', '2,b', '3,b']);
  });

  test('may give its member its own name, as pandas does', async () => {
    expect((await readAs(name, pack({ [name]: 'n\n1' }))).rows).toEqual([['1']]);
  });

  test.each([
    [{ 'a.csv': 'a,b\n1,2\n1,2,3\n4,5' }, `${name}/a.csv, line 3`],
    [{ 'a.zip': zip({ 'a.csv': 'a\n1' }) }, 'archive inside an archive'],
    [{ 'a.csv': 'a\n1', './a.csv': 'a\n2' }, 'twice'],
  ])('is refused with bad members %#', async (members, message) => {
    await expect(readAs(name, pack(members))).rejects.toThrow(message);
  });
});

const ONE_FILE = { 'a.csv': 'n\n1234' };
const withChangedDigit = (bytes) => bytes.fill('9', bytes.indexOf('1234'), bytes.indexOf('1234') + 1);

test.each([
  ['cut.zip', zip(ONE_FILE).subarray(0, 60), /damaged or cut short/],
  ['changed.zip', withChangedDigit(zip(ONE_FILE, 0)), /damaged or cut short/],
  ['huge.zip', zip({ 'a.csv': new Uint8Array(70 << 20) }), /more than 500 times/],
  ['cut.tar', tar(ONE_FILE).subarray(0, 1024), /damaged or cut short/],
  ['link.tar', tar({ 'a.csv': '' }, { type: 'Link', linkpath: 'b.csv' }), /a.csv is a link/],
])('%s is refused', async (name, content, message) => {
  await expect(readAs(name, content)).rejects.toThrow(message);
});
