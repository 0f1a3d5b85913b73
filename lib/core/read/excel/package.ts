import { SaxesParser } from 'saxes';
import type yauzl from 'yauzl';
import { UserError } from '../../errors';
import { memberBytes, openZip } from '../archive/zip';
import { damagedFile, reportingAs } from '../faults';
import { checkExpansion, LIMITS, MB } from '../limits';
import type { InputFile } from '../model';

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Element names come without their namespace prefix. */
interface XmlHandler {
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
  /** Called between chunks; false stops the reading. */
  more?(): Promise<boolean>;
}

const damaged = (name: string) => damagedFile(name, 'an .xlsx workbook');
const local = (name: string) => name.slice(name.indexOf(':') + 1);

/** The zip of XML parts that a workbook is. */
export class WorkbookPackage {
  static async open(file: InputFile): Promise<WorkbookPackage> {
    const { zip, members } = await reportingAs(damaged(file.name), () => openZip(file.path));
    const entries = new Map(members.map(([part, entry]) => [part.toLowerCase(), entry]));
    return new WorkbookPackage(file.name, zip, entries);
  }

  private constructor(
    readonly name: string,
    private readonly zip: yauzl.ZipFile,
    private readonly entries: ReadonlyMap<string, yauzl.Entry>,
  ) {}

  get storedBytes(): number {
    return this.zip.fileSize;
  }

  /** Unpacked; nothing when there is no such part. */
  sizeOf(part: string): number | undefined {
    return this.entries.get(part.toLowerCase())?.uncompressedSize;
  }

  async parse(part: string, handler: XmlHandler): Promise<void> {
    const entry = this.entries.get(part.toLowerCase());
    if (!entry) throw damaged(this.name);
    // The stream fails if a part is larger than it says.
    checkExpansion(entry.compressedSize, entry.uncompressedSize, this.name);
    const parser = new SaxesParser({ position: false });
    let sinceTag = 0;
    parser.on('opentag', ({ name, attributes }) => {
      sinceTag = 0;
      handler.open?.(local(name), attributes as Attributes);
    });
    parser.on('closetag', ({ name }) => handler.close?.(local(name)));
    if (handler.text) for (const event of ['text', 'cdata'] as const) parser.on(event, handler.text);
    await reportingAs(damaged(this.name), async () => {
      const decoder = new TextDecoder('utf-8', { fatal: true });
      for await (const chunk of memberBytes(this.zip, entry)) {
        parser.write(decoder.decode(chunk, { stream: true }));
        sinceTag += chunk.length;
        if (sinceTag > LIMITS.rowBytes) throw new UserError(`${this.name} has a cell over ${LIMITS.rowBytes / MB} MB.`);
        if (handler.more && !(await handler.more())) return;
      }
      parser.close();
    });
  }

  close(): void {
    this.zip.close();
  }
}
