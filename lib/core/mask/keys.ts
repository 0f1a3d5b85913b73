import { createHmac, createSecretKey, hkdfSync } from 'node:crypto';
import { UserError } from '../errors';

const SHORTEST_KEY = 32;

/** Derives a separate subkey for each purpose from the masking key. Stored tokens depend on every detail here. */
export class Keys {
  constructor(private readonly maskingKey: string | undefined) {}

  subkey(purpose: string): Buffer {
    if (this.maskingKey === undefined || this.maskingKey.length < SHORTEST_KEY) {
      const fault = this.maskingKey === undefined ? 'there is none' : 'the one given is too short';
      throw new UserError(
        `"${purpose}" needs a masking key, and ${fault}. Set LAKEWASH_KEY to a secret of ${SHORTEST_KEY} characters or more, such as the output of: openssl rand -hex 32`,
      );
    }
    return Buffer.from(hkdfSync('sha256', this.maskingKey, 'lakewash/v1', purpose, 32));
  }

  /** HMAC-SHA-256 under one purpose's subkey. */
  digester(purpose: string): (text: string) => Buffer {
    const key = createSecretKey(this.subkey(purpose));
    return (text) => createHmac('sha256', key).update(text).digest();
  }
}
