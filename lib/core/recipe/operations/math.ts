import { literal } from '../../engine/sql';
import { isInteger, sqlType } from '../../table/data-type';
import { BIGINT, DOUBLE, doubleOf, INT, numberOf, real, string, typed } from '../../values/sql';
import { operation } from '../declaration';
import { number, optional, type Shape, type Values } from '../parameters';
import { arithmetic, guarded, logarithm, quotient, widened } from '../sql/arithmetic';
import { BOUNDS, checkBounds, randomBetween, randomShare, SEED } from '../sql/random';
import { binary, FLAG_TEXTS, flag, type None, TARGET, unary } from './builders';

const NUMERIC = { flow: 'parse', isNumeric: true } as const;

const ofDouble = <S extends Shape = None>(
  help: string,
  formula: (x: string, parameters: Values<S>) => string,
  parameters?: S,
) => unary<S>(help, (value, own) => real(formula(doubleOf(value), own)), { ...NUMERIC, parameters });

const sameKind = (help: string, formula: (x: string) => string) =>
  unary(
    help,
    (value) => {
      const { sql, type } = numberOf(value);
      return guarded(formula(`CAST(${sql} AS ${sqlType(widened(type))})`), widened(type));
    },
    NUMERIC,
  );

const rounding = (help: string, name: string) =>
  unary(
    help,
    (value) => {
      const { sql, type } = numberOf(value);
      return typed(isInteger(type) ? sql : `${name}(${sql})`, BIGINT);
    },
    NUMERIC,
  );

const parity = (help: string, remainder: number) =>
  unary(
    help,
    (value, texts) => {
      const { sql } = numberOf(value);
      return string(`CASE WHEN ${sql} IS NOT NULL THEN ${flag(`abs(${sql} % 2) = ${remainder}`, texts).sql} END`);
    },
    { parameters: FLAG_TEXTS, flow: 'clear', isNumeric: true },
  );

export const MATH = {
  absolute: sameKind('The number without its sign.', (x) => `abs(${x})`),
  add: binary('The sum of two numbers.', arithmetic('+'), NUMERIC),
  ceiling: rounding('The number rounded up.', 'ceil'),
  degrees: ofDouble('Radians as degrees.', (x) => `degrees(${x})`),
  divide: binary('The first number divided by the second. Division by zero gives null.', quotient, NUMERIC),
  exponent: ofDouble('e to the power of the number.', (x) => `exp(${x})`),
  floor: rounding('The number rounded down.', 'floor'),
  isEven: parity('Whether the number is even.', 0),
  isOdd: parity('Whether the number is odd.', 1),
  ln: ofDouble('The natural logarithm.', (x) => `ln(${x})`),
  log: ofDouble('The logarithm.', (x, { base }) => logarithm(x, base), { base: optional(number(), 10) }),
  mod: binary('The remainder of a division, with the sign of the first number.', arithmetic('%'), NUMERIC),
  multiply: binary('The product of two numbers.', arithmetic('*'), NUMERIC),
  negate: sameKind('The number with its sign changed.', (x) => `0 - ${x}`),
  pi: operation({
    help: 'The constant π.',
    parameters: TARGET,
    apply: (frame, { targetColumn }) => void frame.add(targetColumn, frame.constant(typed('pi()', DOUBLE))),
  }),
  power: ofDouble('The number to a power.', (x, { exponent }) => `pow(${x}, ${literal(exponent)})`, {
    exponent: number(),
  }),
  radians: ofDouble('Degrees as radians.', (x) => `radians(${x})`),
  random: operation({
    help: 'A random number from 0 up to 1.',
    parameters: { ...TARGET, ...SEED },
    apply: (frame, { targetColumn, seed }) =>
      void frame.add(targetColumn, frame.constant(typed(randomShare(frame, seed), DOUBLE))),
  }),
  randomBetween: operation({
    help: 'A random number between two bounds; a whole one if both are.',
    parameters: { ...TARGET, ...BOUNDS, ...SEED },
    check: checkBounds,
    apply(frame, parameters) {
      frame.add(
        parameters.targetColumn,
        frame.constant(randomBetween(randomShare(frame, parameters.seed), parameters)),
      );
    },
  }),
  round: rounding('The nearest whole number. A half goes away from zero.', 'round'),
  sign: unary('-1, 0 or 1.', (value) => typed(`sign(${numberOf(value).sql})`, INT), NUMERIC),
  squareRoot: ofDouble('The square root.', (x) => `sqrt(${x})`),
  subtract: binary('The first number minus the second.', arithmetic('-'), NUMERIC),
};
