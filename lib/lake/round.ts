import { inParallel } from '../aws/batches';
import type { S3Folder } from '../aws/s3-folder';
import type { LakeTable, TableStore } from './lake-table';
import { LeaseLost } from './lease';
import { range } from './numbers';
import { type Failure, isFailure, type Outcome } from './outcome';
import type { RoundFiles } from './round-files';

type Place = readonly (string | number)[];

/** One turn of the lease holder: from the plan to the commit. Each step can be repeated. */
export class Round<Table extends TableStore = LakeTable> {
  private readonly files: S3Folder;

  constructor(
    readonly table: Table,
    readonly id: string,
  ) {
    this.files = table.home.rounds.folder(`${id}/`);
  }

  /** Every step after the plan starts here. */
  static async resume<Table extends TableStore>(table: Table, id: string): Promise<Round<Table>> {
    if (await table.home.lease.keep(id)) return new Round(table, id);
    throw new LeaseLost('Another run has taken over the table, and does this work again.');
  }

  /** Where this round puts a load's files, report and quarantine, below their folders. */
  folderOf(load: string): string {
    return `${this.id}/${load}/`;
  }

  rewrittenFolderOf(load: string): string {
    return `${this.id}/${load}-rewritten/`;
  }

  save<Kind extends keyof RoundFiles>(kind: Kind, value: RoundFiles[Kind], ...place: Place): Promise<void> {
    return this.files.write(fileName(kind, place), value);
  }

  find<Kind extends keyof RoundFiles>(kind: Kind, ...place: Place): Promise<RoundFiles[Kind] | undefined> {
    return this.files.read(fileName(kind, place));
  }

  async get<Kind extends keyof RoundFiles>(kind: Kind, ...place: Place): Promise<RoundFiles[Kind]> {
    const value = await this.find(kind, ...place);
    if (value === undefined) throw new Error(`The working file ${this.files.url}${fileName(kind, place)} is missing.`);
    return value;
  }

  /** All of a numbered series of results, or why one is missing. What the map reported is not trusted. */
  async gather<Kind extends Series>(kind: Kind, count: number, ...place: Place): Promise<Outcome<ResultOf<Kind>[]>> {
    const outcomes = await inParallel(range(count), async (number) => {
      return ((await this.find(kind, ...place, number)) ?? UNFINISHED) as Outcome<ResultOf<Kind>>;
    });
    return outcomes.find(isFailure) ?? { result: outcomes.flatMap((one) => (isFailure(one) ? [] : [one.result])) };
  }
}

type Series = 'probed' | 'survey' | 'receipt';
type ResultOf<Kind extends Series> = Exclude<RoundFiles[Kind], Failure>['result'];

const UNFINISHED: Failure = {
  failure: 'unfinished',
  message: 'A function crashed, timed out or was throttled on every try. Its log says which.',
};

const fileName = (kind: string, place: Place) => `${[kind, ...place].join('/')}.json`;
