import { constants, gunzipSync } from 'node:zlib';
import { inBatches, inParallel } from '../aws/batches';
import type { PlacedObject } from '../aws/catalog-files';
import { statusOf } from '../aws/errors';
import type { S3Folder } from '../aws/s3-folder';
import type { InputFile } from '../core/read/model';
import { chainCuts, probeRange } from '../core/read/slices/cuts';
import { fetchSlice } from '../core/read/slices/fetch';
import type { CutPlan, Slice as Part, RangeProbe, RemoteFile, TextPlan } from '../core/read/slices/model';
import type { Session } from '../core/session';
import type { Pipeline } from '../core/spec/pipeline';
import type { Listing } from './listings';
import { sum } from './numbers';
import { EVERYTHING, type Found, type Piece, type Slice, type Source, SourceChanged, type Uncut } from './source';
import { digest, type Layout } from './stored';

const OBJECTS_PER_SLICE = 2000;
const FETCHES_AT_ONCE = 16;
const GZIP_SAMPLE_BYTES = 128 << 10;

/** Whole objects, or a part of one. */
interface ObjectSlice extends Slice {
  readonly objects: readonly PlacedObject[];
  readonly part?: Part;
}

interface UncutText extends Uncut {
  readonly object: PlacedObject;
  readonly plan: TextPlan;
}

/** The objects of a prefix or a catalog table: each a load in `append` mode, and all one load in `replace` mode. */
export class ObjectSource implements Source {
  readonly prober = {
    probe: ({ object, plan }: UncutText, index: number) => probeRange(this.remote(object), plan, index),
    chain: ({ object, plan }: UncutText, probes: readonly RangeProbe[]) =>
      chainCuts(this.remote(object).name, plan, probes).map((part) => sliceOf(object, part)),
  };

  constructor(
    private readonly listing: Listing,
    private readonly folderAt: (url: string) => S3Folder,
    private readonly mode: Layout['mode'],
  ) {}

  async *names(): AsyncGenerator<string[]> {
    if (this.mode === 'replace') yield [EVERYTHING];
    else yield* this.listing.names();
  }

  async find(name: string): Promise<Found | undefined> {
    const objects = await this.objectsOf(name);
    if (objects.length === 0) return undefined;
    return {
      version: digest(objects.map((object) => [object.name, object.versionId ?? object.etag])),
      cut: (sliceBytes, pipeline) => this.cut(objects, sliceBytes, pipeline),
    };
  }

  fetch({ engine }: Session, { objects, part }: ObjectSlice): Promise<InputFile[]> {
    const fetchOne = (object: PlacedObject) =>
      fetchSlice(engine.scratch, this.remote(object), part ?? { ranges: [{ start: 0, end: object.bytes }] });
    return inParallel(objects, fetchOne, FETCHES_AT_ONCE);
  }

  private async objectsOf(name: string): Promise<PlacedObject[]> {
    if (this.mode === 'replace') return name === EVERYTHING ? this.listing.all() : [];
    const object = await this.listing.find(name);
    return object ? [object] : [];
  }

  private async cut(objects: readonly PlacedObject[], sliceBytes: number, pipeline: Pipeline): Promise<Piece[]> {
    const most = Number.isFinite(sliceBytes) ? OBJECTS_PER_SLICE : Infinity;
    const groups = inBatches(objects, most, sliceBytes, ({ bytes }) => bytes);
    const pieces = await inParallel(
      groups,
      async (group): Promise<(ObjectSlice | UncutText)[]> => {
        const [object, bytes] = [group[0]!, sum(group.map((one) => one.bytes))];
        if (bytes <= sliceBytes) return [{ objects: group, bytes }];
        const plan = await this.planCuts(object, sliceBytes, pipeline);
        if (plan.kind === 'probe') return [{ object, plan, probes: plan.ranges }];
        const file = this.remote(object);
        const oversized = plan.unsplittable && `${file.name} cannot be cut, as ${plan.unsplittable}`;
        const unpackedBytes = oversized ? await gunzippedSize(file) : undefined;
        return plan.slices.map((part) => ({ ...sliceOf(object, part), oversized, unpackedBytes }));
      },
      4,
    );
    return pieces.flat();
  }

  /** Only a large object makes the planner load the engine. */
  private async planCuts(object: PlacedObject, sliceBytes: number, { source }: Pipeline): Promise<CutPlan> {
    const [{ withSession }, { planCuts }, { holdsPersonalData }] = await Promise.all([
      import('../core/session'),
      import('../core/read/slices/plan'),
      import('../core/detect'),
    ]);
    const options = { source, holdsPersonalData, sliceBytes };
    return withSession({ threads: 1 }, ({ engine }) => planCuts(engine, this.remote(object), options));
  }

  private remote(object: PlacedObject): RemoteFile {
    const folder = this.folderAt(object.folder);
    return {
      name: folder.prefix + object.name,
      size: object.bytes,
      partition: object.partition,
      source: object.source,
      read: (start, end) =>
        folder.readRange(object, start, end).catch((error) => {
          throw statusOf(error) === 404 || statusOf(error) === 412 ? new SourceChanged() : error;
        }),
    };
  }
}

function sliceOf(object: PlacedObject, part: Part): ObjectSlice {
  return { objects: [object], part, bytes: sum(part.ranges.map(({ start, end }) => end - start)) };
}

/** An estimate from the file's start. Nothing for a file that is not gzip. */
async function gunzippedSize(file: RemoteFile): Promise<number | undefined> {
  const sample = await file.read(0, Math.min(file.size, GZIP_SAMPLE_BYTES));
  try {
    return Math.round((gunzipSync(sample, { finishFlush: constants.Z_SYNC_FLUSH }).length * file.size) / sample.length);
  } catch {
    return undefined;
  }
}
