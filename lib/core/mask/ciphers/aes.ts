import { createCipheriv } from 'node:crypto';

export const BLOCK = 16;

/**
 * The AES block function, on any number of blocks at once. A call into OpenSSL costs as much as a thousand blocks, so
 * the modes built on this take each step for many values together.
 */
export function blockCipher(key: Buffer): (blocks: Uint8Array) => Buffer {
  const cipher = createCipheriv(`aes-${key.length * 8}-ecb`, key, null);
  return (blocks) => cipher.update(blocks);
}

/** XORs `length` bytes of `source` into `target`. */
export function xor(target: Uint8Array, at: number, source: Uint8Array, from = 0, length = BLOCK): void {
  for (let byte = 0; byte < length; byte++) target[at + byte]! ^= source[from + byte]!;
}
