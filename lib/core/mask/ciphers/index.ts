import { UserError } from '../../errors';
import type { Keys } from '../keys';
import type { Direction } from './ff1';
import { sameFormat } from './same-format';
import { aesSiv } from './siv';

/** Each text costs far less in a list of many than alone. */
export type Cipher = Record<Direction, (text: string) => string> &
  Record<`${Direction}All`, (texts: readonly string[]) => string[]>;

/** A ciphertext of format 1. The braces let one be found inside other text. */
export const CIPHERTEXT = /enc1\{([\w-]{22,})\}/g;
const WHOLE_CIPHERTEXT = new RegExp(`^${CIPHERTEXT.source}$`);

function cipherOf(encryptAll: Cipher['encryptAll'], decryptAll: Cipher['decryptAll']): Cipher {
  return {
    encryptAll,
    decryptAll,
    encrypt: (text) => encryptAll([text])[0]!,
    decrypt: (text) => decryptAll([text])[0]!,
  };
}

/** AES-SIV (RFC 5297): deterministic and authenticated. `decrypt` opens every ciphertext within a text. */
export function textCipher(keys: Keys): Cipher {
  const { seal, open } = aesSiv(Buffer.concat([keys.subkey('encrypt'), keys.subkey('encrypt, second half')]));
  return cipherOf(
    (texts) => seal(texts.map((text) => Buffer.from(text))).map((sealed) => `enc1{${sealed.toString('base64url')}}`),
    (texts) => {
      // Every second piece is the body of a ciphertext.
      const cut = texts.map((text) => text.split(CIPHERTEXT));
      const sealed: Buffer[] = [];
      for (const pieces of cut)
        for (let at = 1; at < pieces.length; at += 2) sealed.push(Buffer.from(pieces[at]!, 'base64url'));
      const opened = open(sealed);
      if (!opened) {
        throw new UserError(
          'A value could not be decrypted: LAKEWASH_KEY is not the key that encrypted it, or the value was changed.',
        );
      }
      let next = 0;
      return cut.map((pieces) =>
        pieces.reduce((text, piece, at) => text + (at % 2 ? opened[next++]!.toString() : piece)),
      );
    },
  );
}

/**
 * FF1 (NIST SP 800-38G): digits stay digits, letters stay letters of the same case, and the rest stays in place.
 * A value that FF1 cannot hide (under a million possibilities, another script, very long) gets `textCipher`'s form.
 */
export function formatCipher(keys: Keys): Cipher {
  const permute = sameFormat(keys.subkey('fpe'));
  const fallback = textCipher(keys);
  const inDirection = (direction: Direction) => (texts: readonly string[]) => {
    const permuted = permute(
      texts.map((text) => (WHOLE_CIPHERTEXT.test(text) ? '' : text)),
      direction,
    );
    const others = texts.filter((_text, at) => permuted[at] === undefined);
    const changed = direction === 'encrypt' ? fallback.encryptAll(others) : fallback.decryptAll(others);
    let next = 0;
    return permuted.map((result) => result ?? changed[next++]!);
  };
  return cipherOf(inDirection('encrypt'), inDirection('decrypt'));
}
