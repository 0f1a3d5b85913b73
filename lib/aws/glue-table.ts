import {
  BatchCreatePartitionCommand,
  BatchDeletePartitionCommand,
  BatchUpdatePartitionCommand,
  CreateTableCommand,
  DeleteTableCommand,
  type ErrorDetail,
  GetTableCommand,
  type GlueClient,
  type Partition,
  type PartitionInput,
  paginateGetPartitions,
  type Table,
  type TableInput,
  UpdateTableCommand,
} from '@aws-sdk/client-glue';
import { inBatches, inParallel, jsonBytes } from './batches';
import { absentOn } from './errors';

const WRITES_PER_CALL = 100;
const DELETES_PER_CALL = 25;
/** Each partition lists its columns, and Glue does not say how large a request may be. */
const BYTES_PER_CALL = 2 << 20;
const CALLS_AT_ONCE = 4;
const SAVE_ATTEMPTS = 5;
const LOST_RACE = ['ConcurrentModificationException', 'AlreadyExistsException'];

/** One table of the Glue Data Catalog. Every write can be repeated. */
export class GlueTable {
  constructor(
    private readonly client: GlueClient,
    readonly database: string,
    readonly name: string,
  ) {}

  get fullName(): string {
    return `${this.database}.${this.name}`;
  }

  /** Another table of the same database. */
  sibling(name: string): GlueTable {
    return new GlueTable(this.client, this.database, name);
  }

  async get(): Promise<Table | undefined> {
    const command = new GetTableCommand({ DatabaseName: this.database, Name: this.name });
    return (await this.client.send(command).catch(absentOn('EntityNotFoundException')))?.Table;
  }

  /** Creates or updates the table as `change` says, asking again if another writer came between. Nothing means no change. */
  async save(change: (current: Table | undefined) => Omit<TableInput, 'Name'> | undefined): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      const current = await this.get();
      const changed = change(current);
      if (!changed) return;
      const input = { DatabaseName: this.database, TableInput: { ...changed, Name: this.name } };
      try {
        if (!current) await this.client.send(new CreateTableCommand(input));
        else
          await this.client.send(new UpdateTableCommand({ ...input, VersionId: current.VersionId, SkipArchive: true }));
        return;
      } catch (error) {
        if (attempt === SAVE_ATTEMPTS || !LOST_RACE.includes((error as Error).name)) throw error;
      }
    }
  }

  /** Deletes the entry and its partitions, and no file. */
  async drop(): Promise<void> {
    const command = new DeleteTableCommand({ DatabaseName: this.database, Name: this.name });
    await this.client.send(command).catch(absentOn('EntityNotFoundException'));
  }

  async partitions(): Promise<Partition[]> {
    const partitions: Partition[] = [];
    const pages = paginateGetPartitions({ client: this.client }, { ...this.names, ExcludeColumnSchema: true });
    for await (const { Partitions = [] } of pages) partitions.push(...Partitions);
    return partitions;
  }

  /** Creates the partitions, and replaces those that exist. */
  async putPartitions(partitions: readonly PartitionInput[]): Promise<void> {
    await this.eachBatch(partitions, WRITES_PER_CALL, async (batch) => {
      const created = await this.client.send(
        new BatchCreatePartitionCommand({ ...this.names, PartitionInputList: batch }),
      );
      this.requireNone(created.Errors, 'AlreadyExistsException');
      const existing = new Set(created.Errors?.map((error) => JSON.stringify(error.PartitionValues)));
      const Entries = batch
        .filter((partition) => existing.has(JSON.stringify(partition.Values)))
        .map((partition) => ({ PartitionValueList: partition.Values, PartitionInput: partition }));
      if (Entries.length === 0) return;
      this.requireNone((await this.client.send(new BatchUpdatePartitionCommand({ ...this.names, Entries }))).Errors);
    });
  }

  async removePartitions(partitions: readonly PartitionInput[]): Promise<void> {
    await this.eachBatch(partitions, DELETES_PER_CALL, async (batch) => {
      const PartitionsToDelete = batch.map(({ Values }) => ({ Values }));
      const { Errors } = await this.client.send(new BatchDeletePartitionCommand({ ...this.names, PartitionsToDelete }));
      this.requireNone(Errors, 'EntityNotFoundException');
    });
  }

  private get names(): { DatabaseName: string; TableName: string } {
    return { DatabaseName: this.database, TableName: this.name };
  }

  private async eachBatch<Item>(items: readonly Item[], size: number, call: (batch: Item[]) => Promise<void>) {
    await inParallel(inBatches(items, size, BYTES_PER_CALL, jsonBytes), call, CALLS_AT_ONCE);
  }

  /** A batch call succeeds even when some of its items fail. */
  private requireNone(errors: readonly { ErrorDetail?: ErrorDetail }[] = [], harmless?: string): void {
    const failure = errors.find((error) => !harmless || error.ErrorDetail?.ErrorCode !== harmless);
    if (failure) throw new Error(`Glue refused a partition of ${this.fullName} (${failure.ErrorDetail?.ErrorCode}).`);
  }
}
