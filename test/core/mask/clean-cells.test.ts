import fc from 'fast-check';
import { Spans } from '../../../lib/core/detect/model';
import { CleanCells } from '../../../lib/core/mask/clean-cells';

/** Cells end to end, so that a word read past the end of one holds bytes of the next. */
function batchOf(cells) {
  const bytes = Buffer.from(cells.join('') + '.'.repeat(16));
  let end = 0;
  const ends = Int32Array.from(cells, (cell) => (end += Buffer.byteLength(cell)));
  const starts = ends.map((_end, at) => ends[at - 1] ?? 0);
  return { count: cells.length, bytes, view: new DataView(bytes.buffer, bytes.byteOffset), starts, ends };
}

/** A column whose scanner flags the cells that `isPersonal` picks, and notes all that it is shown. */
function column(clean, isPersonal) {
  const scanned = [];
  const scan = clean.skipping(({ count, bytes, starts, ends }, found) => {
    for (let cell = 0; cell < count; cell++) {
      const text = bytes.toString('utf8', starts[cell], ends[cell]);
      if (text !== '') scanned.push(text);
      if (text !== '' && isPersonal(text)) found(cell, new Spans());
    }
  });
  const flagged = (cells) => {
    const result = [];
    scan(batchOf(cells), (cell) => result.push(cells[cell]));
    return result;
  };
  return { scanned, flagged };
}

test('a clean cell is scanned once for each column, and a personal one every time', () => {
  const clean = new CleanCells();
  const [cities, names] = [column(clean, (text) => text === 'Ida'), column(clean, () => true)];
  for (let round = 0; round < 3; round++) {
    expect(cities.flagged(['Madison', 'Ida'])).toEqual(['Ida']);
    expect(names.flagged(['Madison'])).toEqual(['Madison']);
  }
  expect(cities.scanned).toEqual(['Madison', 'Ida', 'Ida', 'Ida']);
});

test('a cell that differs from a clean one by a byte or by its length is still flagged', () => {
  const tail = fc.string({ unit: fc.constantFrom('a', 'b', '\0', 'é'), maxLength: 5 });
  const cell = fc.tuple(fc.constantFrom(0, 3, 8, 57), tail).map(([length, end]) => 'a'.repeat(length) + end);
  const isPersonal = (text) => /[b\0]$/.test(text);
  fc.assert(
    fc.property(fc.array(fc.array(cell, { maxLength: 60, size: 'max' })), (batches) => {
      const { flagged } = column(new CleanCells(), isPersonal);
      for (const cells of batches) expect(flagged(cells)).toEqual(cells.filter(isPersonal));
    }),
    { seed: 7, numRuns: 100 },
  );
});

test('nothing is missed when the table fills, or when a column is given up on', () => {
  const isPersonal = (text) => text.endsWith('7');
  const clean = new CleanCells();
  const [repeating, unique] = [column(clean, isPersonal), column(clean, isPersonal)];
  for (let round = 0; round < 40; round++) {
    const cells = Array.from({ length: 2048 }, (_unused, at) => `reference number ${round * 2048 + at}`);
    for (const { flagged } of [repeating, repeating, repeating, unique])
      expect(flagged(cells).join()).toBe(cells.filter(isPersonal).join());
  }
  expect(repeating.scanned.length).toBeLessThan(2 * 40 * 2048);
});
