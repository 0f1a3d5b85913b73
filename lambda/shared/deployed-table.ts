import { GlueClient } from '@aws-sdk/client-glue';
import { S3Client } from '@aws-sdk/client-s3';
import { GlueTable } from '../../lib/aws/glue-table';
import { S3Folder } from '../../lib/aws/s3-folder';
import { readSecret } from '../../lib/aws/secrets';
import { connectors } from '../../lib/connectors';
import type { Pipeline } from '../../lib/core/spec/pipeline';
import { CatalogDestination } from '../../lib/lake/catalog-destination';
import { DatabaseSource } from '../../lib/lake/database-source';
import { DEPLOYMENT_VARIABLE, type Deployment } from '../../lib/lake/deployment';
import { Home } from '../../lib/lake/home';
import { forCatalog, type LakeTable } from '../../lib/lake/lake-table';
import { catalogListing, prefixListing } from '../../lib/lake/listings';
import { ObjectSource } from '../../lib/lake/object-source';
import { PersonalKeys } from '../../lib/lake/personal-keys';
import type { Source } from '../../lib/lake/source';

/** The rest is for the scanner, uploads and Node itself. */
const ENGINE_SHARE_OF_MEMORY = 0.55;

const s3 = new S3Client({ maxAttempts: 8 });
const glue = new GlueClient({ maxAttempts: 8 });

export const deployment = (): Deployment => JSON.parse(process.env[DEPLOYMENT_VARIABLE]!);

export const folderAt = (url: string): S3Folder => new S3Folder(s3, url);

function sourceOf(settings: Deployment, table: Omit<LakeTable, 'source'>): Source {
  const { source, sourceSecret, mode } = settings;
  if (source.startsWith('s3://')) return new ObjectSource(prefixListing(folderAt(source)), folderAt, mode);
  const [, database, name] = /^glue:\/\/([^/]+)\/(.+)$/.exec(source) ?? [];
  if (!database || !name) return new DatabaseSource(source, sourceSecret, table);
  return new ObjectSource(catalogListing(new GlueTable(glue, database, name), folderAt), folderAt, mode);
}

/** The table that this function was deployed for. */
export function deployedTable(): LakeTable {
  const settings = deployment();
  const { target, datasets } = settings;
  const catalog = new GlueTable(glue, settings.database, settings.table);
  const memoryMb =
    Math.floor(Number(process.env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE) * ENGINE_SHARE_OF_MEMORY) || undefined;
  const personalKeys =
    target && settings.sourceSecret ? new PersonalKeys(folderAt(settings.home), settings.pipeline) : undefined;
  const table: Omit<LakeTable, 'source'> = {
    ...settings,
    data: folderAt(settings.data),
    home: new Home(folderAt(settings.home)),
    destination: new CatalogDestination(catalog, settings),
    mirror:
      target &&
      (async (...commit) =>
        (await import('../../lib/lake/database-mirror')).mirrorCommit(target, { memoryMb }, ...commit)),
    personalKeys,
    async pipeline() {
      const pipeline = forCatalog({ ...(await folderAt(settings.pipeline).read<Pipeline>(''))!, datasets });
      return personalKeys?.addRules(pipeline) ?? pipeline;
    },
    sessionOptions: async () => ({ key: await readSecret(settings.keySecret), memoryMb, connectors }),
    announce: async (events) => (await import('./announce')).announce(catalog.fullName, events),
  };
  return { ...table, source: sourceOf(settings, table) };
}
