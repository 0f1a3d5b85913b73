import { csvInput, MB, type ShapeName, smallFiles } from '../inputs';
import { OUT, type Suite, timeAndMemory, timeCli } from '../measure';

const SHAPES: Partial<Record<ShapeName, string>> = {
  'sixty-columns': '60 columns',
  wide: '1,000 columns',
  'megabyte-cells': 'Cells of a megabyte',
  'all-digits': 'Text of digits only',
  'non-latin': 'Non-Latin text',
  'dense-findings': 'Three findings in every cell',
  people: 'Four personal columns',
  orders: 'Numbers, dates and labels',
};

export const suite: Suite = async ({ runs }) => {
  const run = (input: string) => timeAndMemory(timeCli(['run', input, '--out', OUT], runs));
  const rows = Object.entries(SHAPES).map(([shape, label]) => [
    label,
    ...[20 * MB, 200 * MB].map((size) => run(csvInput(shape as ShapeName, size))),
  ]);
  rows.push(['10,000 small files', run(smallFiles(10_000)), '']);
  return [{ title: 'Shapes, with every default detector', columns: ['Input', '20 MB', '200 MB'], rows }];
};
