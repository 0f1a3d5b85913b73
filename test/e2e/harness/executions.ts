import { setTimeout as sleep } from 'node:timers/promises';
import {
  CreateStateMachineCommand,
  DescribeExecutionCommand,
  GetExecutionHistoryCommand,
  type HistoryEvent,
  SFNClient,
  StartExecutionCommand,
} from '@aws-sdk/client-sfn';
import { type Json, type Layer, withInput } from './calls';
import { clientSettings } from './moto';
import type { Resource } from './template';

export interface Execution {
  readonly executionArn: string;
  readonly status: string;
  readonly error?: string;
  readonly cause?: string;
  readonly history: readonly HistoryEvent[];
}

const POLL_MS = 150;

export async function createStateMachine({ name, properties }: Resource): Promise<void> {
  const definition = properties.DefinitionString;
  const client = new SFNClient(clientSettings('moto'));
  await client.send(new CreateStateMachineCommand({ name, definition, roleArn: properties.RoleArn }));
}

/** AWS names an execution that is started without a name. moto does not. */
export const nameExecutions: Layer = (call, next) =>
  next(call.operation === 'StartExecution' ? withInput(call, { name: crypto.randomUUID(), ...call.input }) : call);

/** Runs a state machine to its end. */
export async function execute(stateMachineArn: string, input: Json): Promise<Execution> {
  const client = new SFNClient(clientSettings('moto'));
  const start = new StartExecutionCommand({ stateMachineArn, name: crypto.randomUUID(), input: JSON.stringify(input) });
  const { executionArn } = await client.send(start);
  for (;;) {
    await sleep(POLL_MS);
    const { status = 'RUNNING' } = await client.send(new DescribeExecutionCommand({ executionArn }));
    if (status === 'RUNNING') continue;
    const { events: history = [] } = await client.send(new GetExecutionHistoryCommand({ executionArn }));
    return { executionArn: executionArn!, status, ...history.at(-1)?.executionFailedEventDetails, history };
  }
}
