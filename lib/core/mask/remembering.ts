const REMEMBERED_VALUES = 20_000;
const LONGEST_REMEMBERED = 128;
/** Once the memory is full, this many new values in a row end the look-ups. */
const PATIENCE = 2000;

/** For a costly function of text: values in a column repeat. */
export function remembering<Result extends string | null>(change: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, Result>();
  let misses = 0;
  return (text) => {
    if (misses > PATIENCE || text.length > LONGEST_REMEMBERED) return change(text);
    let result = known.get(text);
    if (result === undefined) {
      result = change(text);
      if (known.size < REMEMBERED_VALUES) known.set(text, result);
      else misses++;
    } else misses = 0;
    return result;
  };
}
