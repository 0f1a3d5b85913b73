import { closeSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';

/** Where a text's UTF-8 bytes are. */
export interface Store {
  /** Empty when they are in memory. */
  readonly path: string;
  readonly size: number;
  /** Fills `target`, unless the bytes end first, and returns how many were read. */
  read(target: Buffer, position: number): number;
  append(bytes: Buffer): void;
  close(): void;
}

export class DiskStore implements Store {
  static create(path: string): DiskStore {
    return new DiskStore(path, openSync(path, 'w+', 0o600), 0);
  }

  static open(path: string): DiskStore {
    const descriptor = openSync(path, 'r');
    return new DiskStore(path, descriptor, fstatSync(descriptor).size);
  }

  private constructor(
    readonly path: string,
    private readonly descriptor: number,
    public size: number,
  ) {}

  read(target: Buffer, position: number): number {
    const wanted = Math.min(target.length, this.size - position);
    let filled = 0;
    for (let read = -1; read !== 0 && filled < wanted; filled += read) {
      read = readSync(this.descriptor, target, filled, wanted - filled, position + filled);
    }
    return filled;
  }

  append(bytes: Buffer): void {
    writeFileSync(this.descriptor, bytes);
    this.size += bytes.length;
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

export class MemoryStore implements Store {
  readonly path = '';
  size = 0;
  private pieces: Buffer[] = [];

  constructor(bytes?: Buffer) {
    if (bytes) this.append(bytes);
  }

  read(target: Buffer, position: number): number {
    if (this.pieces.length !== 1) this.pieces = [Buffer.concat(this.pieces)];
    return position < this.size ? this.pieces[0]!.copy(target, 0, position) : 0;
  }

  append(bytes: Buffer): void {
    this.pieces.push(bytes);
    this.size += bytes.length;
  }

  close(): void {}
}
