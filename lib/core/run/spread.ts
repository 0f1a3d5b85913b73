import { scopeOf } from '../recipe/catalogue';
import type { Narrowing, Step } from '../recipe/model';
import { type Check, checksOf } from '../rules/model';
import { typeOf } from '../rules/types';
import { enabledRules, type RuleNeed, ruleNeeds } from '../rules/whole-table';
import type { Pipeline } from '../spec/pipeline';

/** What a pipeline asks of a load that is cut into slices. Each text names a step, a rule or a setting. */
export interface Spread {
  readonly kind: 'slices' | 'passes';
  /** Why some of the work may need rows from other slices. */
  readonly reason?: string;
  /** Why about as much as the whole load must pass through key buckets. */
  readonly moves?: string;
  /** Why one function must take all of the load. */
  readonly gathers?: string;
  /** A step makes one row of each group, so the output may be far smaller than the load. */
  readonly summarises?: boolean;
}

interface Need {
  readonly reason: string;
  readonly moves?: boolean;
  readonly gathers?: boolean;
  /** It looks at the uploaded files, however few rows are left. */
  readonly readsFiles?: boolean;
  readonly summarises?: boolean;
}

export const stepReason = ({ operation }: Step, at: number): string => `Step ${at + 1} (${operation})`;

/** A rule's own wording may hold personal values, so it goes by its types. */
export function ruleReason({ rules: [rule] }: Pick<RuleNeed, 'rules'>): string {
  const types = new Set(checksOf(rule!.test).map(({ type }) => type));
  return `A rule (${[...types].join(', ')})`;
}

/** As much as can be said before any row is read. */
export function spreadOf(pipeline: Pipeline): Spread {
  const needs: Need[] = [
    ...stepNeeds(pipeline),
    ...needsOfRules(pipeline),
    ...(pipeline.output.profile ? [{ reason: 'output.profile', moves: true }] : []),
  ];
  if (needs.length === 0) return { kind: 'slices' };
  const summary = needs.findIndex((need) => need.summarises);
  const atFullSize = summary < 0 ? needs : needs.slice(0, summary + 1);
  return {
    kind: 'passes',
    reason: needs[0]!.reason,
    moves: atFullSize.find(({ moves }) => moves)?.reason,
    gathers: (atFullSize.find(({ gathers }) => gathers) ?? needs.find(({ readsFiles }) => readsFiles))?.reason,
    summarises: summary >= 0,
  };
}

function stepNeeds({ recipe }: Pipeline): Need[] {
  return (recipe?.steps ?? []).flatMap((step, at) => {
    const scope = scopeOf(step);
    if (scope.kind === 'row') return [];
    const { summarises } = scope as Narrowing;
    const moves = scope.kind !== 'asks' && !summarises;
    return { reason: stepReason(step, at), moves, gathers: moves && scope.kind === 'table', summarises };
  });
}

const isAboutFiles = (check: Check) => typeOf(check).ignoresRows && typeOf(check).together;

function needsOfRules({ rules }: Pipeline): Need[] {
  const { quarantining, apart } = ruleNeeds(rules);
  const certain = [quarantining ?? [], apart].flat().map((need) => ({
    reason: ruleReason(need),
    moves: !need.reads,
    gathers: !need.reads && need.keys?.length === 0,
    readsFiles: need.rules.flatMap(({ test }) => checksOf(test)).some(isAboutFiles),
  }));
  // A statistic of a column that proves personal is judged in one place, so that no slice has to report it.
  const showing = enabledRules(rules).filter(({ test }) => checksOf(test).some((check) => typeOf(check).showsValues));
  return [...certain, ...showing.map((rule) => ({ reason: ruleReason({ rules: [rule] }) }))];
}
