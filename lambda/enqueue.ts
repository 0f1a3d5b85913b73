import { UserError } from '../lib/core/errors';
import { type ExecutionInput, enqueue, runOf } from '../lib/lake/steps/enqueue';
import { deployedTable, deployment, folderAt } from './shared/deployed-table';
import { type Progress, step } from './shared/step';

interface Start {
  readonly input: ExecutionInput;
  /** Its ARN. Left out when a rule calls the function directly. */
  readonly execution?: string;
}

export const handler = step(async ({ input, execution = '' }: Start): Promise<Progress> => {
  const { source, data, home } = deployment();
  // Synth cannot compare bucket names that are known only at deployment.
  if ([data, home].some((output) => output.startsWith(source))) {
    throw new UserError(`The pipeline writes below ${source}, which it watches. Watch another prefix.`);
  }
  await enqueue(deployedTable(), input, folderAt(source).prefix);
  return { run: runOf(execution), turn: 0, failed: 0 };
});
