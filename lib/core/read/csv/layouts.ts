import type { InputFile, ReadOptions } from '../model';
import type { SourceSpec } from '../spec';
import type { TextFile } from '../text/text-file';
import { findLayout } from './layout';
import type { Layout } from './model';

/** A cell that starts with a digit, which a row of units never has. */
const HOLDS_A_VALUE = /^(.*[,;|\t])?"?-?\d/;

/** Lays out delimited files. A small one that starts with the same header as the one before takes that one's layout. */
export class Layouts {
  private known?: { readonly header: string; readonly origin?: SourceSpec; readonly layout: Layout };

  constructor(private readonly holdsPersonalData: ReadOptions['holdsPersonalData']) {}

  async of(file: InputFile, text: TextFile, source: SourceSpec): Promise<Layout | undefined> {
    if (file.slice?.kind === 'text') return file.slice.layout;
    const { known, holdsPersonalData } = this;
    const head = Buffer.allocUnsafe(text.path ? 0 : text.windowBytes);
    const start = head.toString('latin1', 0, await text.read(head, 0));
    // Whether a backslash escapes a quote is judged file by file.
    const isPlain = !start.includes('\\"');
    if (known && isPlain && known.origin === file.source && start.startsWith(known.header)) {
      if (HOLDS_A_VALUE.test(start.slice(known.header.length))) return known.layout;
    }
    const layout = await findLayout(text, { source, holdsPersonalData });
    if (isPlain && layout?.above === 'header' && layout.headerIsUnlikeRows && layout.dataStart < start.length) {
      this.known = { header: start.slice(0, layout.dataStart), origin: file.source, layout };
    }
    return layout;
  }
}
