import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { didYouMean, UserError } from '../errors';

/** Checks settings against a schema. All faults come back in one `UserError`, each with its key and the fix. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown, label: string): z.output<Schema> {
  const result = schema.safeParse(value, { error: explain });
  if (result.success) return result.data;
  const faults = result.error.issues.flatMap((issue) => describe(issue, []));
  throw new UserError(faults.map((fault) => `${label}: ${fault}`).join('\n'));
}

/** For `superRefine`: turns the `UserError` of a check into a fault at that key. */
export function checkedBy<T>(check: (value: T) => unknown): (value: T, context: z.RefinementCtx) => void {
  return (value, context) => {
    try {
      check(value);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      context.addIssue({ code: 'custom', message: error.message });
    }
  };
}

/** A tab is hard to type, in a shell and in YAML's single quotes, so `\t` and `tab` stand for one. */
export const withTab = (delimiter: string): string => (/^(\\t|tab)$/i.test(delimiter) ? '\t' : delimiter);

const KINDS: Readonly<Record<string, string>> = {
  string: 'text; put it in quotes',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of keys and values',
  record: 'a set of keys and values',
};

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  const notOneOf = (given: unknown, options: readonly unknown[]) =>
    `${given === undefined ? 'is required.' : given === null ? 'has no value.' : `"${given}" is not allowed.`}${didYouMean(String(given ?? ''), options.map(String))}`;
  if (issue.code === 'unrecognized_keys') {
    const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
    return issue.keys.map((key) => `unknown key "${key}".${didYouMean(key, known)}`).join(' ');
  }
  if (issue.code === 'invalid_value') return notOneOf(issue.input, issue.values);
  if (issue.code === 'invalid_union' && issue.discriminator && Array.isArray(issue.options)) {
    return notOneOf((issue.input as Record<string, unknown>)[issue.discriminator], issue.options);
  }
  if (issue.code === 'invalid_type') {
    if (issue.input === undefined) return 'is required.';
    if (issue.input === null && issue.expected !== 'string') return 'has no value.';
    const isQuoted =
      ['number', 'int', 'boolean'].includes(issue.expected) &&
      typeof issue.input === 'string' &&
      /^(-?[\d.]+|true|false)$/.test(issue.input);
    return `must be ${KINDS[issue.expected] ?? issue.expected}${isQuoted ? ', without quotes' : ''}.`;
  }
  if (issue.code === 'too_small' && issue.origin === 'number' && issue.inclusive)
    return `must be ${issue.minimum} or more.`;
  if (issue.code === 'too_big' && issue.origin === 'number' && issue.inclusive)
    return `must be ${issue.maximum} or less.`;
  if (issue.code === 'too_small' && issue.minimum === 1 && issue.origin !== 'number') return 'must not be empty.';
  return undefined;
}

function describe(issue: z.core.$ZodIssue, parent: readonly PropertyKey[]): string[] {
  const path = [...parent, ...issue.path];
  if (issue.code === 'invalid_union') {
    // Of several allowed shapes, the one that got past its first type check is the one meant.
    const meant = issue.errors.find((faults) =>
      faults.some((fault) => fault.path.length > 0 || fault.code !== 'invalid_type'),
    );
    const faults = meant ?? issue.errors[0];
    if (faults) return faults.flatMap((fault) => describe(fault, path));
  }
  return [path.length > 0 ? `${toDotPath(path)}: ${issue.message}` : issue.message];
}
