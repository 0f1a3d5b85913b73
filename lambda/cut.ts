import { range } from '../lib/lake/numbers';
import { cutRound } from '../lib/lake/steps/cut';
import { roundStep } from './shared/step';

export const handler = roundStep(async (round) => ({ next: 'survey', tasks: range(await cutRound(round)) }));
