import { parseSettings } from '../../../lib/core/spec/document';
import { parsePipeline } from '../../../lib/core/spec/pipeline';

test.each([
  ['CR line ends', 'a: 1\rb: //x\r'],
  ['comment lines in JSON', '// one\n{\n  "a": 1,\n  // two\n  "b": "//x"\n}'],
])('settings may have %s', (_what, text) => {
  expect(parseSettings(text, 'file')).toEqual({ a: 1, b: '//x' });
});

test.each([
  ['```yaml\na: 1\n```', /Remove the ``` lines/],
  ['a:\n  b:\u00a01\n  c: 2', /no-break spaces/],
])('a pasted %j is refused with its cause', (text, message) => {
  expect(() => parseSettings(text, 'file')).toThrow(message);
});

test.each([
  [{ output: { files: 0 } }, 'output.files: must be 1 or more.'],
  [{ output: { files: '2' } }, 'output.files: must be a number, without quotes.'],
  [{ source: { dateOrder: null } }, 'source.dateOrder: has no value.'],
  [{ source: { columns: null } }, 'source.columns: has no value.'],
  [{ output: { delimiter: '"' } }, 'other than a quote'],
  [{ source: { names: [] } }, 'source.names: must not be empty.'],
])('%j is explained', (spec, message) => {
  expect(() => parsePipeline(spec)).toThrow(message);
});

test('a tab may be spelt out', () => {
  expect(parsePipeline({ source: { delimiter: '\\t' }, output: { delimiter: 'tab' } })).toMatchObject({
    source: { delimiter: '\t' },
    output: { delimiter: '\t' },
  });
});
