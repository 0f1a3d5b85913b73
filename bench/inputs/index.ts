import { closeSync, existsSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CITIES, comment, email, PERSONAL, personName, ssn } from './comments';
import { Random } from './random';

export const BENCH_FOLDER = resolve('.cache/bench');
export const MB = 1_000_000;

interface Shape {
  readonly header: string;
  row(random: Random, number: number): string;
}

const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;
const repeat = (count: number, item: (at: number) => string) =>
  Array.from({ length: count }, (_unused, at) => item(at));

export const STATES = ['Texas', 'Ohio', 'Utah', 'Maine', 'Iowa', 'Nevada', 'Oregon', 'Vermont'];
const NON_LATIN = [
  '注文した商品がまだ届いていません。',
  'Заказ пришёл вовремя, но коробка была повреждена.',
  'الخدمة ممتازة والتوصيل سريع.',
  'Η παραγγελία έφτασε νωρίς.',
];

const columns = (count: number): Shape => ({
  header: repeat(count, (at) => `field_${at}`).join(','),
  row: (random) => repeat(count, (at) => (at % 2 ? String(random.below(10_000)) : random.pick(STATES))).join(','),
});

const SHAPES = {
  comments: {
    header: 'id,received,city,rating,comment',
    row: (random, number) =>
      `${number},${random.date()},${random.pick(CITIES)},${random.between(1, 5)},${quoted(comment(random))}`,
  },
  orders: {
    header: 'order_id,ordered,state_name,city,product,quantity,amount,discount,status,note',
    row: (random, number) =>
      [
        number,
        random.date(),
        random.pick(STATES),
        random.below(4) ? random.pick(CITIES) : random.pick(CITIES).toUpperCase(),
        `SKU-${random.digits(4)}`,
        random.between(1, 12),
        ((random.below(50_000) - 2500) / 100).toFixed(2),
        random.below(3) ? '' : `0.${random.between(10, 40)}`,
        random.pick(['shipped', 'pending', 'returned', 'cancelled']),
        random.pick([
          'leave at the front desk',
          'gift wrap please',
          'ring the bell twice',
          'fragile; keep upright',
          '',
        ]),
      ].join(','),
  },
  people: {
    header: 'id,name,email,ssn,date_of_birth',
    row: (random, number) =>
      [
        number,
        personName(random),
        email(random),
        ssn(random),
        random.date().replace(/^\d{4}/, String(1940 + 4 * random.below(16))),
      ].join(','),
  },
  'sixty-columns': columns(60),
  wide: columns(1000),
  'megabyte-cells': {
    header: 'id,text',
    row: (random, number) => `${number},${quoted(repeat(4300, () => comment(random)).join(' '))}`,
  },
  'all-digits': {
    header: 'id,text',
    row: (random, number) => `${number},${repeat(25, () => random.digits(random.between(2, 16))).join(' ')}`,
  },
  'non-latin': {
    header: 'id,text',
    row: (random, number) => `${number},${quoted(repeat(4, () => random.pick(NON_LATIN)).join(' '))}`,
  },
  'dense-findings': {
    header: 'id,text',
    row: (random, number) => `${number},${repeat(3, () => random.pick(PERSONAL)(random)).join(' ')}`,
  },
} satisfies Record<string, Shape>;

export type ShapeName = keyof typeof SHAPES;

/** A file or folder that is made once and kept for later runs. */
export function cached(name: string, make: (path: string) => void): string {
  const path = join(BENCH_FOLDER, name);
  if (existsSync(path)) return path;
  const draft = join(BENCH_FOLDER, `draft-${process.pid}-${name}`);
  mkdirSync(BENCH_FOLDER, { recursive: true });
  rmSync(draft, { recursive: true, force: true });
  make(draft);
  renameSync(draft, path);
  return path;
}

export const sizeLabel = (bytes: number): string =>
  bytes < MB ? `${bytes / 1000} KB` : bytes < 1000 * MB ? `${bytes / MB} MB` : `${bytes / 1000 / MB} GB`;

/** A seeded CSV of about `bytes`. */
export function csvInput(shape: ShapeName, bytes: number): string {
  return cached(`${shape}-${sizeLabel(bytes).replace(' ', '')}.csv`, (path) => {
    const { header, row } = SHAPES[shape] as Shape;
    const random = new Random(1);
    const file = openSync(path, 'w');
    let number = 0;
    for (let size = writeSync(file, `${header}\n`); size < bytes; ) {
      let text = '';
      while (text.length < Math.min(MB, bytes - size)) text += `${row(random, ++number)}\n`;
      size += writeSync(file, text);
    }
    closeSync(file);
  });
}

/** A folder of CSVs with eight comments each. */
export function smallFiles(count: number): string {
  return cached(`small-files-${count}`, (folder) => {
    const { header, row } = SHAPES.comments;
    const random = new Random(1);
    mkdirSync(folder);
    for (let file = 0; file < count; file++) {
      writeFileSync(
        join(folder, `${file}.csv`),
        `${[header, ...repeat(8, (at) => row(random, file * 8 + at))].join('\n')}\n`,
      );
    }
  });
}
