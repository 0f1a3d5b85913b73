import type { Engine } from './engine';

/** Gives a result for each text, in order. */
type ChangeAll = (texts: readonly string[]) => (string | null)[];

/** Makes a function of a whole batch of texts callable from SQL. NULL stays NULL. */
export function textsFunction(engine: Engine, changeAll: ChangeAll): (text: string) => string {
  const call = engine.cellFunction(({ count, bytes, starts, ends }, answer) => {
    const texts: string[] = [];
    for (let cell = 0; cell < count; cell++) texts.push(bytes.toString('utf8', starts[cell], ends[cell]));
    changeAll(texts).forEach((result, cell) => {
      if (result !== null) answer(cell, result);
    });
  });
  return (text) => `CASE WHEN (${text}) IS NOT NULL THEN ${call(text)} END`;
}
