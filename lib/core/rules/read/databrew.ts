import * as z from 'zod';
import { at, UserError } from '../../errors';
import { validate } from '../../spec/validate';
import {
  type Check,
  type Condition,
  checksOf,
  FAILURE_ACTIONS,
  isGroup,
  isNumberText,
  type Rule,
  type Test,
} from '../model';
import { isRowCheck } from '../types';
import { parseCheckExpression } from './check-expression';
import { validated } from './validate';

const THRESHOLD_TYPES = {
  GREATER_THAN_OR_EQUAL: '>=',
  LESS_THAN_OR_EQUAL: '<=',
  GREATER_THAN: '>',
  LESS_THAN: '<',
} as const;

/** The CDK spells keys in camelCase. */
export function withCapitals(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key.charAt(0).toUpperCase() + key.slice(1), item ?? undefined]),
  );
}

const object = <Shape extends z.ZodRawShape>(shape: Shape) => z.preprocess(withCapitals, z.strictObject(shape));

function ruleSchema() {
  const scalar = z.union([z.string(), z.number(), z.boolean()]);
  const text = z.union([scalar.transform(String), z.array(scalar).transform((list) => JSON.stringify(list))]);
  return object({
    Name: scalar.transform(String).optional(),
    Disabled: z.union([z.boolean(), z.stringbool()]).optional(),
    CheckExpression: z.string(),
    SubstitutionMap: z
      .union([
        z.record(z.string(), text),
        z
          .array(object({ ValueReference: z.string(), Value: text }))
          .transform((entries) => Object.fromEntries(entries.map((entry) => [entry.ValueReference, entry.Value]))),
      ])
      .optional(),
    Threshold: object({
      Value: z.union([z.number(), z.string().transform(Number)]).pipe(z.number().min(0)),
      Type: z.enum(Object.keys(THRESHOLD_TYPES) as (keyof typeof THRESHOLD_TYPES)[]).optional(),
      Unit: z.enum(['COUNT', 'PERCENTAGE']).optional(),
    }).optional(),
    ColumnSelectors: z
      .array(
        object({ Name: scalar.transform(String).optional(), Regex: z.string().optional() }).refine(
          ({ Name, Regex }) => (Name ?? Regex) !== undefined,
          'give a Name or a Regex.',
        ),
      )
      .optional(),
    OnFailure: z.string().toLowerCase().pipe(z.enum(FAILURE_ACTIONS)).optional(),
  });
}

let schema: ReturnType<typeof ruleSchema> | undefined;

/** A statistic is compared with numbers, whatever the operator. */
function withNumbers(test: Test): Test {
  if (isGroup(test)) return { ...test, parts: test.parts.map(withNumbers) };
  if (test.type === 'ColumnValues') return test;
  const { condition } = test as Required<Check>;
  const operands = condition.operands.map((operand) =>
    operand.kind === 'text' && isNumberText(operand.value.trim())
      ? { kind: 'number' as const, value: operand.value.trim() }
      : operand,
  );
  return { ...test, condition: { ...condition, operands } };
}

/** Reads one rule of a DataBrew ruleset, in the shape of the API, CloudFormation or the CDK. */
export function parseDataBrewRule(written: unknown, label: string): Rule {
  schema ??= ruleSchema();
  const definition = validate(schema, written, label);
  const {
    Name,
    Disabled,
    CheckExpression,
    SubstitutionMap = {},
    Threshold,
    ColumnSelectors = [],
    OnFailure,
  } = definition;
  const place = Name === undefined ? label : `${label} "${Name}"`;
  const selectors = ColumnSelectors.map(({ Name, Regex }) => (Name === undefined ? { regex: Regex! } : { name: Name }));
  const values = new Map(Object.entries(SubstitutionMap));
  const test = withNumbers(
    parseCheckExpression(CheckExpression, values, selectors.length > 0, `${place}: CheckExpression`),
  );

  const threshold: Condition | undefined = Threshold && {
    operator: THRESHOLD_TYPES[Threshold.Type ?? 'GREATER_THAN_OR_EQUAL'],
    operands: [
      { kind: 'number', value: String(Threshold.Value), unit: Threshold.Unit === 'COUNT' ? 'rows' : 'percent' },
    ],
  };
  const isAboutRows = checksOf(test).every(isRowCheck);
  return at(place, () => {
    if (!isAboutRows && checksOf(test).some(isRowCheck)) {
      throw new UserError('one rule cannot mix AGG with checks on rows. Make two rules of it.');
    }
    return validated({
      name: Name || undefined,
      // As in DataBrew, a threshold means nothing to a statistic.
      test: isAboutRows ? { ...test, ...(isGroup(test) && { eachRow: true }), threshold } : test,
      selectors: selectors.length > 0 ? selectors : undefined,
      onFailure: OnFailure,
      disabled: Disabled || undefined,
      definition,
    });
  });
}
