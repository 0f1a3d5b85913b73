import { openSession } from '../../lib/core/session';
import { KEY } from './wash';

let opened;
afterAll(async () => (await opened)?.engine.close());

/** One session for all the tests of a file, since opening an engine takes longer than most of them. */
export function sharedSession() {
  opened ??= openSession({ key: KEY, threads: 2 });
  return opened;
}
