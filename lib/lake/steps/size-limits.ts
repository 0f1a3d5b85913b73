import { UserError } from '../../core/errors';
import type { Address } from '../../core/run/passes/model';
import { spreadOf } from '../../core/run/spread';
import type { Pipeline } from '../../core/spec/pipeline';
import { grouped } from '../../core/wording';
import type { LakeTable } from '../lake-table';
import { type Found, isUncut, type Piece, type Slice } from '../source';
import { countSlices } from './schedule';

/** Every bucket reads from every sender, so their product is bounded. */
const MOST_PAIRS = 2 ** 18;
/** Buckets are uneven, and rows may take more room in the engine than in their file. */
const BUCKET_MARGIN = 2;
/** Unpacked text is on disk only once, so more of it fits. */
const UNPACKED_ALLOWANCE = 3;

/** One function checks them all, and the report lists them. */
const MOST_FILES = 1_000_000;

const ADVICE = 'Upload smaller files, or raise maxUnsplitSize.';

type Sizes = Pick<LakeTable, 'wholeBytes' | 'sliceBytes'>;

const megabytes = (bytes: number) => `${grouped(Math.ceil(bytes / 2 ** 20))} MB`;

const limitOf = ({ wholeBytes, sliceBytes }: Sizes) => Math.max(wholeBytes, sliceBytes);

/** Why a slice is more than one function takes, if it is. */
function excessOf(table: Sizes, { bytes, unpackedBytes = 0 }: Slice): string | undefined {
  const [limit, unpackedLimit] = [limitOf(table), limitOf(table) * UNPACKED_ALLOWANCE];
  if (bytes > limit) return `${megabytes(bytes)} is over the limit of ${megabytes(limit)} for one function`;
  if (unpackedBytes <= unpackedLimit) return undefined;
  return `it unpacks to about ${megabytes(unpackedBytes)}, over the limit of ${megabytes(unpackedLimit)} for one function`;
}

const tooLarge = (table: Sizes, pieces: readonly Piece[]) =>
  pieces.find((piece): piece is Slice => !isUncut(piece) && excessOf(table, piece) !== undefined);

/** Cuts a load. If rows are needed together and one function can take them all, it does. */
export async function cutWithinLimits(table: Sizes, found: Found, pipeline: Pipeline): Promise<Piece[]> {
  const sliced = await found.cut(table.sliceBytes, pipeline);
  const uncuttable = tooLarge(table, sliced);
  if (uncuttable) {
    const reason = uncuttable.oversized ?? 'A part of the input cannot be cut';
    throw new UserError(`${reason}, and ${excessOf(table, uncuttable)}. ${ADVICE}`);
  }
  const { files = Infinity } = pipeline.output;
  const slices = countSlices(sliced);
  const { kind, gathers, moves, summarises } = spreadOf(pipeline);
  if (slices === 1 || (slices <= files && kind === 'slices')) return sliced;

  const whole = await found.cut(Infinity, pipeline);
  const large = tooLarge(table, whole);
  if (!large) return whole;
  const reason = slices > files && !summarises ? `output.files: ${files}` : gathers;
  if (reason)
    throw new UserError(`${reason} needs every row in one function, and ${excessOf(table, large)}. ${ADVICE}`);
  const most = Math.floor(Math.sqrt((MOST_PAIRS * limitOf(table)) / BUCKET_MARGIN / table.sliceBytes));
  if (moves && slices > most) {
    throw new UserError(
      `${moves} takes at most ${grouped(most)} slices, and this load has ${grouped(slices)}. Upload smaller files, or raise sliceSize.`,
    );
  }
  return sliced;
}

/** Into how many buckets the rows of some senders are cut. */
export function bucketsFor({ sliceBytes }: Sizes, { mostParts = Infinity }: Address, senders: number, bytes: number) {
  return Math.max(1, Math.min(Math.ceil(bytes / sliceBytes), mostParts, Math.floor(MOST_PAIRS / senders)));
}

/** Refuses a bucket that is more than one function takes. */
export function admitBucket(table: Sizes, { reason, mostParts }: Address, bytes: number): void {
  const excess = excessOf(table, { bytes });
  if (!excess) return;
  throw new UserError(
    mostParts
      ? `${reason} needs what it reads of every row in one function, and ${excess}. ${ADVICE}`
      : `${reason} needs rows with the same key in one function, and ${excess}. Use a key with more different values, or raise maxUnsplitSize.`,
  );
}

/** Refuses one part's files if they are more than its share of the load's. */
export function admitFiles(files: number, parts: number): void {
  if (files * parts <= MOST_FILES) return;
  throw new UserError(
    `A load may write ${grouped(MOST_FILES)} files, and one of its ${grouped(parts)} slices alone has ${grouped(files)}. Sort by the partitionBy columns, use fewer partitions, or raise sliceSize.`,
  );
}
