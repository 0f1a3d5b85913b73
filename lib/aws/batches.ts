import pMap from 'p-map';

const CALLS_AT_ONCE = 32;

/** Maps with a bounded number of calls in flight. After a failure no call starts, and none is left running. */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  work: (item: Item, at: number) => Promise<Result>,
  concurrency = CALLS_AT_ONCE,
): Promise<Result[]> {
  const started: Promise<Result>[] = [];
  const start = (item: Item, at: number) => (started[at] = work(item, at));
  return pMap(items, start, { concurrency }).finally(() => Promise.allSettled(started));
}

/** Groups neighbours up to a count and a size. An item over the size stands alone. */
export function inBatches<Item>(
  items: readonly Item[],
  mostItems: number,
  mostSize = Infinity,
  sizeOf = (_item: Item) => 0,
): Item[][] {
  const batches: Item[][] = [];
  let size = 0;
  for (const item of items) {
    const [last, own] = [batches.at(-1), sizeOf(item)];
    size += own;
    if (last && size <= mostSize && last.length < mostItems) last.push(item);
    else {
      batches.push([item]);
      size = own;
    }
  }
  return batches;
}

export const jsonBytes = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));
