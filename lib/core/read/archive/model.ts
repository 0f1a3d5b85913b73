import type { InputFile } from '../model';

/** Writes each member of an archive to the file that `fileFor` gives for its path, if it gives one. */
export type Unpack = (
  archive: InputFile & { readonly magic: Buffer },
  fileFor: (path: string) => string | undefined,
  signal?: AbortSignal,
) => Promise<void>;
