import { constants } from 'node:os';

export const EXIT = { ruleFailed: 1, wrongCall: 2, fault: 3 } as const;

/** Ctrl-C, `kill`, and a terminal that closes. */
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export class Interrupted extends Error {
  readonly status: number;

  constructor(signal: NodeJS.Signals) {
    super('Stopped. Nothing was published.');
    this.status = 128 + constants.signals[signal];
  }
}
