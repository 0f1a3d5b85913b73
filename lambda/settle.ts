import { range } from '../lib/lake/numbers';
import { settleRound } from '../lib/lake/steps/settle';
import { roundStep } from './shared/step';

export const handler = roundStep(async (round) => ({ next: 'wash', tasks: range(await settleRound(round)) }));
