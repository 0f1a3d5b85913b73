import { createCipheriv, timingSafeEqual } from 'node:crypto';
import { BLOCK, blockCipher, xor } from './aes';

const ZERO = Buffer.alloc(BLOCK);
/** A longer message is worth a call into OpenSSL of its own. */
const LONGEST_IN_STEP = 16 * BLOCK;

const inWholeBlocks = (bytes: number) => Math.ceil(bytes / BLOCK) * BLOCK;

/** AES-SIV (RFC 5297) for many messages at a time. A sealed message is its tag, then its ciphertext. */
export function aesSiv(key: Buffer, ...headers: Buffer[]) {
  const cmacs = aesCmac(key.subarray(0, key.length / 2));
  const encrypt = blockCipher(key.subarray(key.length / 2));
  const forLong = headers.reduce((sum, header) => withEnd(cmacs([header]), doubled(sum)), cmacs([ZERO]));
  const forShort = doubled(forLong);

  /** S2V: each message's tag, end to end. */
  const tagsOf = (messages: readonly Buffer[]) =>
    cmacs(messages.map((plain) => (plain.length < BLOCK ? withEnd(padded(plain), forShort) : withEnd(plain, forLong))));

  /** CTR, in place, on all that follows each tag. */
  const applyKeyStream = (sealed: readonly Buffer[]) => {
    const counters = Buffer.allocUnsafe(sealed.reduce((sum, { length }) => sum + inWholeBlocks(length - BLOCK), 0));
    let at = 0;
    for (const message of sealed) {
      for (let block = 1; block * BLOCK < message.length; block++, at += BLOCK) {
        for (let byte = 0; byte < 12; byte++) counters[at + byte] = message[byte]!;
        counters[at + 8]! &= 0x7f;
        counters.writeUInt32BE((message.readUInt32BE(12) & 0x7fffffff) + block - 1, at + 12);
      }
    }
    const stream = encrypt(counters);
    at = 0;
    for (const message of sealed) {
      xor(message, BLOCK, stream, at, message.length - BLOCK);
      at += inWholeBlocks(message.length - BLOCK);
    }
  };

  return {
    seal(messages: readonly Buffer[]): Buffer[] {
      const tags = tagsOf(messages);
      const sealed = messages.map((plain, index) => {
        const result = Buffer.allocUnsafe(BLOCK + plain.length);
        for (let byte = 0; byte < BLOCK; byte++) result[byte] = tags[index * BLOCK + byte]!;
        result.set(plain, BLOCK);
        return result;
      });
      applyKeyStream(sealed);
      return sealed;
    },

    /** Overwrites `sealed`. Gives nothing unless every message is authentic. */
    open(sealed: readonly Buffer[]): Buffer[] | undefined {
      applyKeyStream(sealed);
      const messages = sealed.map((message) => message.subarray(BLOCK));
      const tags = Buffer.concat(sealed.map((message) => message.subarray(0, BLOCK)));
      return timingSafeEqual(tags, tagsOf(messages)) ? messages : undefined;
    },
  };
}

/** AES-CMAC (RFC 4493) of messages that are not empty: a block for each, end to end. */
function aesCmac(key: Buffer): (messages: readonly Buffer[]) => Buffer {
  const encrypt = blockCipher(key);
  const forWhole = doubled(encrypt(ZERO));
  const forPadded = doubled(forWhole);

  /** One block that has the same CBC-MAC as all of them. */
  const folded = (blocks: Buffer) => {
    const chained = createCipheriv(`aes-${key.length * 8}-cbc`, key, ZERO).update(blocks.subarray(0, -BLOCK));
    return withEnd(blocks.subarray(-BLOCK), chained.subarray(-BLOCK));
  };

  return (messages) => {
    const chains = messages.map((message) => {
      const blocks = message.length % BLOCK ? withEnd(padded(message), forPadded) : withEnd(message, forWhole);
      return blocks.length > LONGEST_IN_STEP ? folded(blocks) : blocks;
    });
    // A shorter chain joins later, so that all end at the last step.
    let macs: Buffer = Buffer.alloc(chains.length * BLOCK);
    for (let left = chains.reduce((most, { length }) => Math.max(most, length), 0); left > 0; left -= BLOCK) {
      chains.forEach((blocks, index) => {
        if (blocks.length === left) macs.set(blocks.subarray(0, BLOCK), index * BLOCK);
        else if (blocks.length > left) xor(macs, index * BLOCK, blocks, blocks.length - left);
      });
      macs = encrypt(macs);
    }
    return macs;
  };
}

/** A copy with `block` XORed into its end. */
function withEnd(message: Buffer, block: Buffer): Buffer {
  const result = Buffer.from(message);
  xor(result, result.length - BLOCK, block);
  return result;
}

/** A one bit, then zeros to the end of the block. */
function padded(message: Buffer): Buffer {
  const result = Buffer.allocUnsafe(inWholeBlocks(message.length + 1));
  result.set(message);
  for (let at = message.length; at < result.length; at++) result[at] = at === message.length ? 0x80 : 0;
  return result;
}

/** Times two in GF(2^128). */
function doubled(block: Buffer): Buffer {
  return Buffer.from(block.map((byte, at) => (byte << 1) ^ (at < 15 ? block[at + 1]! >> 7 : (block[0]! >> 7) * 0x87)));
}
