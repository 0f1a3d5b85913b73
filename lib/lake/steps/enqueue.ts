import { UserError } from '../../core/errors';
import type { Deployment, Order, Recovery } from '../deployment';
import type { Request } from '../inbox';
import type { LakeTable } from '../lake-table';
import { isDataName } from '../listings';
import { EVERYTHING } from '../source';
import { digest } from '../stored';

const LONGEST_KEY_BYTES = 1024;

/** The parts of an S3 event that are used. */
interface ObjectEvent {
  readonly 'detail-type': string;
  readonly detail: { readonly object: { readonly key: string }; readonly reason?: string };
}

export type ExecutionInput = Order | Recovery | ObjectEvent;

/** What the names of an execution's rounds start with. */
export const runOf = (executionArn: string): string => digest(executionArn).slice(0, 16);

/** Acts on an execution's input. `prefix` is the watched one. */
export async function enqueue({ home, mode }: LakeTable, input: ExecutionInput, prefix: string): Promise<void> {
  if ('lakewash' in input && input.lakewash === 'recover') {
    // An execution fails only after its function has ended, but one that is stopped leaves it going.
    return home.lease.revoke(runOf(input.execution), input.status !== 'FAILED');
  }
  const request = requestFor(input, prefix, mode);
  if (request) await home.inbox.add(request);
}

function requestFor(input: Order | ObjectEvent, prefix: string, mode: Deployment['mode']): Request | undefined {
  if ('lakewash' in input) {
    if (input.lakewash === 'sweep') return undefined;
    if (input.lakewash === 'rebuild') return { rebuild: true };
    if (input.lakewash === 'backfill') return { again: 'failed' };
    if (input.lakewash === 'refresh') return { again: mode === 'replace' ? 'always' : undefined };
  }
  const { detail, 'detail-type': type } = input as Partial<ObjectEvent>;
  if (typeof detail?.object?.key !== 'string') {
    throw new UserError('Start this state machine with an S3 event, or with {"lakewash": "backfill"}.');
  }
  const names = spellings(detail.object.key)
    .filter((key) => key.startsWith(prefix) && Buffer.byteLength(key) <= LONGEST_KEY_BYTES)
    .map((key) => key.slice(prefix.length))
    .filter(isDataName);
  const deleted = type === 'Object Deleted';
  if (names.length === 0 || (deleted && detail.reason === 'Lifecycle Expiration')) return undefined;
  return { names: mode === 'replace' ? [EVERYTHING] : names, deleted };
}

/** AWS does not say whether EventBridge keys are URL-encoded. A look at the wrong spelling changes nothing. */
function spellings(key: string): string[] {
  try {
    return [...new Set([key, decodeURIComponent(key.replaceAll('+', ' '))])];
  } catch {
    return [key];
  }
}
