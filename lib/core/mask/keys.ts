import { hash, hkdfSync } from 'node:crypto';
import { CellBuilder } from '../engine/cell-builder';
import { UserError } from '../errors';

const SHORTEST_KEY = 32;
const HASH_BLOCK = 64;
const DIGEST_BYTES = 32;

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

  /** HMAC-SHA-256 (RFC 2104) under one purpose's subkey, in hex. Two one-shot digests take a third of the time of `createHmac`. */
  digester(purpose: string): (text: string) => string {
    const key = Buffer.concat([this.subkey(purpose)], HASH_BLOCK);
    const innerPad = key.map((byte) => byte ^ 0x36);
    const innerView = new DataView(innerPad.buffer, innerPad.byteOffset);
    const inner = new CellBuilder();
    const outer = Buffer.concat([key.map((byte) => byte ^ 0x5c)], HASH_BLOCK + DIGEST_BYTES);
    return (text) => {
      inner.append(innerView, 0, HASH_BLOCK);
      inner.appendText(text);
      outer.write(hash('sha256', inner.take(), 'binary'), HASH_BLOCK, 'binary');
      return hash('sha256', outer);
    };
  }
}
