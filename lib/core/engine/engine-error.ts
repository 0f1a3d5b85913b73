import { UserError } from '../errors';
import { USER_ERROR_MARK } from './sql';

const EXPLANATIONS: readonly [RegExp, string][] = [
  [/No space left on device|Disk quota exceeded/, 'The disk is full. Free some space, or set TMPDIR to a larger disk.'],
  [
    /File too large/,
    'A file grew past what this disk or `ulimit -f` allows. Lift the limit, or split it with --files.',
  ],
  [/Permission denied/, 'A file could not be opened: permission denied.'],
  [/^Out of Memory/, 'The job needs more memory than the engine is allowed. Raise LAKEWASH_MEMORY_MB.'],
];

/** A failure inside DuckDB. Its own text quotes cells, so the message gives only the kind. */
export class EngineError extends Error {
  override readonly name = 'EngineError';
  /** Such as `Conversion`, `Binder` or `IO`. */
  readonly kind: string;
  readonly #detail: string;

  constructor(detail: string) {
    const kind = /^(?:Failed to [a-z ]+: )?([A-Za-z ]{2,30}) Error:/.exec(detail)?.[1] ?? 'Unknown';
    const explanation = EXPLANATIONS.find(([pattern]) => pattern.test(detail))?.[1];
    const message = explanation ?? `The engine stopped (${kind} error).`;
    super(process.env.LAKEWASH_DEBUG ? `${message}\n${detail}` : message);
    this.kind = kind;
    this.#detail = detail;
  }

  /** DuckDB's own text, for deciding what went wrong. It may hold cell values: never show it. */
  detail(): string {
    return this.#detail;
  }
}

// A Parquet file's pages are first read in the middle of a job, long after its footer was checked.
const DAMAGED_PAGES =
  /^Invalid (?:Input )?Error: (?:TProtocolException|don't know what type|Variable-length int|Failed to read file "([^\n]*?)": )/;

const TOO_LARGE =
  /^(Out of Range Error: (Overflow in|SKEW|Kurtosis)|Conversion Error: (Casting value|Could not cast value|Type INT128 with value).*(to DECIMAL|out of range))/;

export function translateEngineError(error: unknown): Error {
  const detail = String((error as Error).message);
  const prefix = `Invalid Input Error: ${USER_ERROR_MARK}`;
  if (detail.startsWith(prefix)) return new UserError(detail.slice(prefix.length).split('\n')[0]);
  if (TOO_LARGE.test(detail)) {
    return new UserError(
      'A number, or a sum of numbers, is too large for its type. Remove such values, or make the column a double with source.columns.',
    );
  }
  const [damaged, file = 'An input file'] = DAMAGED_PAGES.exec(detail) ?? [];
  return damaged
    ? new UserError(`${file} is damaged: its Parquet data cannot be read. Export or copy it again.`)
    : new EngineError(detail);
}
