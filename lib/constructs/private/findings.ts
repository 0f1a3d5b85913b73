import { Token } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { UserError } from '../../core/errors';

/** A fault, or a false value when there is none. */
export type Finding = string | false | undefined;

/** Throws all the faults together. */
export function refuse(scope: Construct, findings: readonly Finding[]): void {
  const faults = findings.filter(Boolean).map((fault) => `${scope.node.path}: ${fault}`);
  if (faults.length > 0) throw new UserError(faults.join('\n'));
}

export function outside(name: string, value: number | undefined, least: number, most: number, unit = ''): Finding {
  if (value === undefined || Token.isUnresolved(value)) return undefined;
  const fits = Number.isInteger(value) && value >= least && value <= most;
  return !fits && `${name} must be a whole number from ${least} to ${most}${unit}, but is ${value}.`;
}

export function notOneOf(name: string, value: string | undefined, choices: object): Finding {
  const allowed = Object.values(choices);
  return value !== undefined && !allowed.includes(value) && `${name} must be ${allowed.join(' or ')}, but is ${value}.`;
}

export function unlike(name: string, value: string | undefined, pattern: RegExp, rule: string): Finding {
  return (
    value !== undefined && !Token.isUnresolved(value) && !pattern.test(value) && `${name} ${rule}, but is "${value}".`
  );
}
