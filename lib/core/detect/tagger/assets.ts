import { closeSync, openSync, readSync } from 'node:fs';
import { packageFile } from '../../package-files';

/** A function that, the first time it is called, fills `table` from one of the model's files. */
export function lazyAsset(name: 'lexicon.bin' | 'weights.bin', table: Int32Array): () => void {
  let isLoaded = false;
  return () => {
    if (isLoaded) return;
    const file = openSync(packageFile('assets', name), 'r');
    isLoaded = readSync(file, table) === table.byteLength;
    closeSync(file);
    if (!isLoaded) throw new Error(`assets/${name} is cut short. Install lakewash again.`);
  };
}
