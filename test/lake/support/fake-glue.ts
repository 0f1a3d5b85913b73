import { awsError } from './fake-s3';

/** Glue tables in memory, with the version check, batch limits and per-item errors. */
export class FakeGlue {
  /** By name, each with its `table` and its `partitions`. */
  entries = { things: { table: undefined, partitions: new Map() } };

  /** The pipeline's own table. */
  get table() {
    return this.entries.things.table;
  }

  set table(table) {
    this.entries.things.table = table;
  }

  get partitions() {
    return this.entries.things.partitions;
  }

  GetTable({ Name }) {
    return { Table: structuredClone(this.existing(Name).table) };
  }

  CreateTable({ TableInput }) {
    if (this.entries[TableInput.Name]?.table) throw awsError('AlreadyExistsException');
    this.entries[TableInput.Name] = { table: { ...TableInput, VersionId: '0' }, partitions: new Map() };
    return {};
  }

  UpdateTable({ TableInput, VersionId }) {
    const entry = this.existing(TableInput.Name);
    if (VersionId !== entry.table.VersionId) throw awsError('ConcurrentModificationException');
    entry.table = { ...TableInput, VersionId: String(Number(VersionId) + 1) };
    return {};
  }

  DeleteTable({ Name }) {
    this.existing(Name);
    delete this.entries[Name];
    return {};
  }

  GetPartitions({ TableName, NextToken = 0 }) {
    const all = [...this.existing(TableName).partitions.values()];
    return { Partitions: all.slice(NextToken, NextToken + 2), NextToken: all[NextToken + 2] && NextToken + 2 };
  }

  BatchCreatePartition({ TableName, PartitionInputList }) {
    return this.batch(TableName, PartitionInputList, 100, (partitions, key, partition) => {
      if (partitions.has(key)) return 'AlreadyExistsException';
      partitions.set(key, partition);
    });
  }

  BatchUpdatePartition({ TableName, Entries }) {
    const inputs = Entries.map((entry) => entry.PartitionInput);
    return this.batch(TableName, inputs, 100, (partitions, key, partition) => {
      if (!partitions.has(key)) return 'EntityNotFoundException';
      partitions.set(key, partition);
    });
  }

  BatchDeletePartition({ TableName, PartitionsToDelete }) {
    const remove = (partitions, key) => !partitions.delete(key) && 'EntityNotFoundException';
    return this.batch(TableName, PartitionsToDelete, 25, remove);
  }

  existing(name) {
    if (!this.entries[name]?.table) throw awsError('EntityNotFoundException');
    return this.entries[name];
  }

  batch(name, items, limit, apply) {
    if (items.length > limit) throw awsError('ValidationException');
    const { table, partitions } = this.existing(name);
    const Errors = items.flatMap((item) => {
      const fits = item.Values.length === table.PartitionKeys.length;
      const ErrorCode = fits ? apply(partitions, JSON.stringify(item.Values), item) : 'InvalidInputException';
      return ErrorCode ? { PartitionValues: item.Values, ErrorDetail: { ErrorCode } } : [];
    });
    return { Errors };
  }
}
