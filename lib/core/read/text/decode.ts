import { UserError } from '../../errors';

/** What a byte order mark says, else the setting, else UTF-8. */
export function encodingOf(head: Buffer, setting: string | undefined): string {
  const mark = head.toString('hex', 0, 3);
  if (mark.startsWith('fffe')) return 'utf-16le';
  if (mark.startsWith('feff')) return 'utf-16be';
  return mark === 'efbbbf' || !setting ? 'utf-8' : new TextDecoder(setting).encoding;
}

export const ENCODING_FIX = 'Name its encoding with --encoding (source.encoding); Excel on Windows saves windows-1252.';

/** UTF-8 passes through, to be checked as it is read. */
export async function* decoded(name: string, chunks: AsyncIterable<Buffer>, setting?: string): AsyncGenerator<Buffer> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const chunk of chunks) {
      decoder ??= new TextDecoder(encodingOf(chunk, setting), { fatal: true });
      yield decoder.encoding === 'utf-8' ? chunk : Buffer.from(decoder.decode(chunk, { stream: true }));
    }
    decoder?.decode();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new UserError(`${name}: the text is not valid ${decoder!.encoding}. ${ENCODING_FIX}`);
  }
}
