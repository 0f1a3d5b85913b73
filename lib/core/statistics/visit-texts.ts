import type { Engine } from '../engine/engine';

const [SPACE, ZERO] = [32, 48];

/** `numbers` are the values of the expressions that were asked for. Neither they nor `bytes` outlive the call. */
type TextVisitor = (numbers: Float64Array, bytes: Buffer, start: number, end: number) => void;

/** Shows `visit` the raw bytes of `txt` in each row, in no order, with some whole numbers that are not negative. */
export async function visitTexts(
  engine: Engine,
  rows: string,
  expressions: readonly string[],
  visit: TextVisitor,
): Promise<void> {
  const numbers = new Float64Array(expressions.length);
  let visitor: TextVisitor | undefined = visit;
  const call = engine.cellFunction(({ count, bytes, starts, ends }) => {
    for (let cell = 0; cell < count; cell++) {
      let at = starts[cell]!;
      for (let index = 0; index < numbers.length; index++) {
        let number = 0;
        for (let byte = bytes[at++]!; byte !== SPACE; byte = bytes[at++]!) number = number * 10 + byte - ZERO;
        numbers[index] = number;
      }
      visitor?.(numbers, bytes, at, ends[cell]!);
    }
  });
  // The numbers travel as digits in front of the text.
  await engine.run(`SELECT count(${call(`${expressions.join(", ' ', ")}, ' ', txt`)}) FROM ${rows}`);
  // The engine keeps its functions, and a long session should not keep the tallies with them.
  visitor = undefined;
}
