import { type Condition, type Operand, UNIT_SIZES } from './model';

/** A number, a duration in seconds, a size in bytes, or a time in seconds since 1970. */
export function amountOf(operand: Operand, now = 0): number {
  if (operand.kind === 'now') return now + Number(operand.value) * UNIT_SIZES[operand.unit];
  if (operand.kind === 'number') return Number(operand.value) * (operand.unit ? UNIT_SIZES[operand.unit] : 1);
  return secondsOf(operand.value);
}

/** Reads an ISO date or time, in UTC unless it gives an offset. NaN for other text. */
export function secondsOf(text: string): number {
  const [, day, time = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/.exec(text) ?? [];
  return day ? Date.parse(`${day}T${time}${zone}`) / 1000 : Number.NaN;
}

/** Whether a `tidied` value meets a condition. NaN meets none. */
export function meets(value: number, { operator, negated = false, operands }: Condition, now?: number): boolean {
  const amounts = operands.map((operand) => tidied(amountOf(operand, now)));
  const [first = Number.NaN, second = Number.NaN] = amounts;
  const outcomes: Partial<Record<Condition['operator'], boolean>> = {
    '<': value < first,
    '<=': value <= first,
    '>': value > first,
    '>=': value >= first,
    between: value > first && value < second,
    within: value >= first && value <= second,
  };
  return !Number.isNaN(value) && (outcomes[operator] ?? amounts.includes(value)) !== negated;
}

export const isUpperBound = ({ operator, negated }: Condition): boolean => !negated && operator.startsWith('<');

/** Drops the last digits of a fraction, which depend on the order in which it was added up. */
export const tidied = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(14)));
