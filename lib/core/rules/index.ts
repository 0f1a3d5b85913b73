export { judgeRules } from './judge';
export { checkRules, type Measured, type MeasureOptions, measureRules } from './measure';
export type { RulesReport } from './report';
