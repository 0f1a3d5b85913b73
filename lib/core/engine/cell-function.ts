import duck from '@duckdb/node-bindings';
import { CellBuilder } from './cell-builder';

/** Up to 2,048 cells as UTF-8. Cell `i` is `bytes[starts[i]..ends[i]]`. The memory is shared and reused by the next batch. */
export interface CellBatch {
  readonly count: number;
  readonly bytes: Buffer;
  /** The same memory as `bytes`. It goes on for at least 16 bytes after the last cell. */
  readonly view: DataView;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

/** Sets the result for a cell, which is copied at once. A cell with no answer gives NULL. */
export type Answer = (cell: number, result: Uint8Array | string) => void;
export type CellHandler = (batch: CellBatch, answer: Answer) => void;

export const BATCH_CELLS = 2048;
const FUNCTION_NAME = 'lakewash_cells';
const HEAD_BYTES = 16;
const INLINE_BYTES = 12;
// Less than a page, so the gap between two joined cells is always mapped memory.
const LARGEST_GAP = 4095;
const ADDRESS_HIGH = 2 ** 32;

/** Runs TypeScript over a column's raw bytes inside a query, without making a JavaScript string per cell. */
export class CellFunction {
  /** What a handler threw, which DuckDB would otherwise reduce to text. */
  failure: unknown;
  private readonly handlers: CellHandler[] = [];
  private readonly heads = new Uint32Array(BATCH_CELLS * 4);
  private readonly headBytes = new Uint8Array(this.heads.buffer);
  private readonly starts = new Int32Array(new SharedArrayBuffer(BATCH_CELLS * 4));
  private readonly ends = new Int32Array(new SharedArrayBuffer(BATCH_CELLS * 4));
  private readonly answered = new Uint8Array(BATCH_CELLS / 8);
  private readonly text = new CellBuilder();
  private bytes = Buffer.from(new SharedArrayBuffer(1 << 20));

  constructor(connection: duck.Connection) {
    const definition = duck.create_scalar_function();
    duck.scalar_function_set_name(definition, FUNCTION_NAME);
    duck.scalar_function_add_parameter(definition, duck.create_logical_type(duck.Type.VARCHAR));
    duck.scalar_function_add_parameter(definition, duck.create_logical_type(duck.Type.INTEGER));
    duck.scalar_function_set_return_type(definition, duck.create_logical_type(duck.Type.VARCHAR));
    duck.scalar_function_set_special_handling(definition);
    // Volatile, so that each cell is seen exactly once and counts are right.
    duck.scalar_function_set_volatile(definition);
    duck.scalar_function_set_function(definition, (info, input, output) => {
      try {
        this.handle(input, output);
      } catch (error) {
        this.failure ??= error;
        duck.scalar_function_set_error(info, 'A cell could not be processed.');
      }
    });
    duck.register_scalar_function(connection, definition);
  }

  /** Returns a builder of the SQL call. A NULL cell reaches the handler as an empty one. */
  add(handler: CellHandler): (text: string) => string {
    const id = this.handlers.push(handler) - 1;
    // `concat` removes NULLs and lays the cells end to end.
    return (text) => `${FUNCTION_NAME}(concat(${text}, ''), ${id})`;
  }

  private handle(input: duck.DataChunk, output: duck.Vector): void {
    const count = duck.data_chunk_get_size(input);
    if (count === 0) return;
    const id = Buffer.from(duck.vector_get_data(duck.data_chunk_get_vector(input, 1), 4)).readInt32LE();
    this.headBytes.set(duck.vector_get_data(duck.data_chunk_get_vector(input, 0), count * HEAD_BYTES));
    this.gather(count);

    const answered = this.answered.fill(0);
    const { bytes, starts, ends } = this;
    this.handlers[id]!({ count, bytes, view: new DataView(bytes.buffer), starts, ends }, (cell, result) => {
      if (typeof result === 'string') this.text.appendText(result);
      duck.vector_assign_string_element_len(output, cell, typeof result === 'string' ? this.text.take() : result);
      answered[cell >> 3]! |= 1 << (cell & 7);
    });

    const maskBytes = Math.ceil(count / 64) * 8;
    duck.vector_ensure_validity_writable(output);
    const valid = duck.vector_get_validity(output, maskBytes);
    for (let i = 0; i < maskBytes; i++) {
      // DuckDB turns invalid UTF-8 into NULL, which a caller would take for "unchanged" and write the true value.
      if (answered[i]! & ~valid[i]!) throw new Error('A changed cell was not valid UTF-8, so nothing was written.');
    }
    duck.copy_data_to_vector_validity(output, 0, answered.buffer, 0, maskBytes);
  }

  /** Copies the cells into `bytes`, taking neighbours in DuckDB's memory with one native call. */
  private gather(count: number): void {
    const { heads, headBytes, starts, ends } = this;
    let used = 0;
    let runFirst = -1;
    let runAddress = 0;
    let runLength = 0;
    const closeRun = (): void => {
      if (runFirst < 0) return;
      this.reserve(used, runLength);
      this.bytes.set(duck.get_data_from_pointer(heads.buffer, runFirst * HEAD_BYTES + 8, runLength), used);
      used += runLength;
    };
    for (let cell = 0; cell < count; cell++) {
      const length = heads[cell * 4]!;
      if (length <= INLINE_BYTES) continue;
      const address = heads[cell * 4 + 2]! + heads[cell * 4 + 3]! * ADDRESS_HIGH;
      const gap = address - runAddress - runLength;
      if (runFirst < 0 || gap < 0 || gap > LARGEST_GAP) {
        closeRun();
        runFirst = cell;
        runAddress = address;
        // Shared memory is copied a word at a time only when both sides are aligned alike.
        used += (heads[cell * 4 + 2]! - used) & 7;
      }
      runLength = address - runAddress + length;
      ends[cell] = used + runLength;
      starts[cell] = used + runLength - length;
    }
    closeRun();

    used += -used & 7;
    this.reserve(used, (count + 1) * HEAD_BYTES);
    this.bytes.set(headBytes.subarray(0, count * HEAD_BYTES), used);
    for (let cell = 0; cell < count; cell++) {
      const length = heads[cell * 4]!;
      if (length > INLINE_BYTES) continue;
      starts[cell] = used + cell * HEAD_BYTES + 4;
      ends[cell] = starts[cell]! + length;
    }
  }

  private reserve(used: number, more: number): void {
    if (used + more <= this.bytes.length) return;
    const larger = Buffer.from(new SharedArrayBuffer(Math.ceil((used + more) * 1.5)));
    larger.set(this.bytes.subarray(0, used));
    this.bytes = larger;
  }
}
