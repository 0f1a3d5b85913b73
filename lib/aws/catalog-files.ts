import type { StorageDescriptor, Table } from '@aws-sdk/client-glue';
import { UserError } from '../core/errors';
import type { InputFile } from '../core/read/model';
import { inNaturalOrder, isHiddenPath, MISSING_PARTITION, partitionOfPath } from '../core/read/names';
import { shownTable } from './athena-view';
import { inParallel } from './batches';
import type { GlueTable } from './glue-table';
import type { S3Folder, S3Object } from './s3-folder';
import { sourceSettings } from './serde';

/** An object, with what its place or its catalog table says about it. */
export interface PlacedObject extends S3Object, Pick<InputFile, 'partition' | 'source'> {
  /** The URL of the folder that its name is below. */
  readonly folder: string;
}

/** The objects that hold a catalog table's rows, in the order of their URLs. */
export async function catalogFiles(catalog: GlueTable, folderAt: (url: string) => S3Folder): Promise<PlacedObject[]> {
  const table = await catalog.get();
  if (!table) throw new UserError(`The catalog has no table ${catalog.fullName}. Check the name and the region.`);
  const standIn = shownTable(table);
  if (standIn && standIn !== catalog.name) return catalogFiles(catalog.sibling(standIn), folderAt);
  const obstacle = obstacleIn(table);
  if (obstacle) {
    throw new UserError(`${catalog.fullName} ${obstacle}, which cannot be read. Copy it to Parquet with Athena first.`);
  }

  const keys = table.PartitionKeys?.map(({ Name }) => Name!) ?? [];
  const list = async (storage: StorageDescriptor | undefined, values?: readonly string[]): Promise<PlacedObject[]> => {
    const source = sourceSettings(catalog.fullName, table, storage?.SerdeInfo ? storage : table.StorageDescriptor!);
    const location = /^s3[an]?:(\/\/.+?)\/?$/.exec(storage?.Location ?? '')?.[1];
    if (!location) throw new UserError(`${catalog.fullName} is not stored in S3, so it cannot be read.`);
    const objects = await folderAt(`s3:${location}`).list();
    // A location is a folder, or else one object.
    const inside = objects.filter(({ name }) => name.startsWith('/') && !isHiddenPath(name.slice(1)));
    return (inside.length > 0 ? inside : objects.filter(({ name }) => name === '')).map((object) => {
      const folders = partitionOfPath(object.name.slice(1));
      const known = keys.map((key, at) => [key, values ? values[at] : folders?.[key]]);
      const partition = known.map(([key, value]) => [key, value && value !== MISSING_PARTITION ? value : null]);
      return { ...object, folder: `s3:${location}`, source, partition: Object.fromEntries(partition) };
    });
  };
  const isListed = keys.length > 0 && table.Parameters?.['projection.enabled']?.toLowerCase() !== 'true';
  const found = isListed
    ? await inParallel(await catalog.partitions(), (one) => list(one.StorageDescriptor, one.Values))
    : [await list(table.StorageDescriptor)];
  return inNaturalOrder(found.flat(), ({ folder, name }) => folder + name);
}

/** Listing the files of such a table would give wrong rows. */
function obstacleIn({ TableType, Parameters = {}, StorageDescriptor: storage }: Table): string | undefined {
  const markers = [Parameters.table_type, Parameters['spark.sql.sources.provider'], storage?.InputFormat].join(' ');
  const format = /iceberg|delta|hudi|hoodie|symlink/i.exec(markers)?.[0].toLowerCase();
  if (TableType === 'VIRTUAL_VIEW' || !storage) return 'is a view or a link';
  if (format) return `is in the ${format} format`;
  if (Parameters.transactional === 'true') return 'is a transactional Hive table';
  if (Parameters['storage.location.template']) return 'projects its partitions from a template';
  return undefined;
}
