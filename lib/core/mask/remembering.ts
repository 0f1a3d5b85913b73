import type { ChangeAll } from '../engine/texts-function';

const REMEMBERED_VALUES = 20_000;
const LONGEST_REMEMBERED = 128;
/** Once the memory is full, a batch of this size with this share of new values ends the look-ups. */
const [FAIR_SAMPLE, MOSTLY_NEW] = [500, 0.9];

/** For a costly function of text: values in a column repeat. */
export function rememberingAll<Result>(changeAll: ChangeAll<Result>): ChangeAll<Result> {
  const known = new Map<string, { result?: Result }>();
  let repeats = true;
  return (texts) => {
    if (!repeats) return changeAll(texts);
    const fresh: string[] = [];
    const waiting: { result?: Result }[] = [];
    const entries = texts.map((text) => {
      const isShort = text.length <= LONGEST_REMEMBERED;
      let entry = isShort ? known.get(text) : undefined;
      if (entry) return entry;
      entry = { result: undefined };
      if (isShort && known.size < REMEMBERED_VALUES) known.set(text, entry);
      fresh.push(text);
      waiting.push(entry);
      return entry;
    });
    repeats = known.size < REMEMBERED_VALUES || fresh.length < MOSTLY_NEW * texts.length || texts.length < FAIR_SAMPLE;
    try {
      const results = fresh.length > 0 ? changeAll(fresh) : [];
      for (let at = 0; at < waiting.length; at++) waiting[at]!.result = results[at];
    } catch (error) {
      known.clear();
      throw error;
    }
    return entries.map(({ result }) => result as Result);
  };
}

export const rememberingEach = <Result>(change: (text: string) => Result): ChangeAll<Result> =>
  rememberingAll((texts) => texts.map((text) => change(text)));
