import { EventBridgeClient, PutEventsCommand } from '@aws-sdk/client-eventbridge';
import { inBatches, inParallel, jsonBytes } from './batches';

const EVENTS_PER_CALL = 10;
const BYTES_PER_CALL = 250_000;
const client = new EventBridgeClient();

/** Puts events on the account's default bus. */
export async function putEvents(source: string, events: readonly { type: string; detail: object }[]): Promise<void> {
  await inParallel(inBatches(events, EVENTS_PER_CALL, BYTES_PER_CALL, jsonBytes), async (batch) => {
    const Entries = batch.map(({ type, detail }) => ({
      Source: source,
      DetailType: type,
      Detail: JSON.stringify(detail),
    }));
    const { FailedEntryCount } = await client.send(new PutEventsCommand({ Entries }));
    if (FailedEntryCount) throw new Error(`EventBridge refused ${FailedEntryCount} of ${batch.length} events.`);
  });
}
