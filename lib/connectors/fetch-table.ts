import { GlueClient } from '@aws-sdk/client-glue';
import { catalogFiles } from '../aws/catalog-files';
import { explained } from '../aws/explained';
import { GlueTable } from '../aws/glue-table';
import { UserError } from '../core/errors';
import type { InputFile } from '../core/read/model';
import type { Session } from '../core/session';
import { fetchObjects, s3Folders } from './fetch-objects';

export const catalogClient = (): GlueClient => new GlueClient({ maxAttempts: 5 });

/** The catalog keeps names in lower case. */
export function catalogTable(database: string, table: string): GlueTable {
  return new GlueTable(catalogClient(), database.toLowerCase(), table.toLowerCase());
}

export function fetchCatalogTable(session: Session, url: string): Promise<InputFile[]> {
  const [, database, table] = /^glue:\/\/([^/]+)\/([^/]+)\/?$/i.exec(url) ?? [];
  if (!database || !table) throw new UserError(`${url} is not a catalog table. Write glue://database/table.`);
  const folderAt = s3Folders();
  return explained(url, async () => {
    const objects = await catalogFiles(catalogTable(database, table), folderAt);
    if (objects.length === 0) throw new UserError(`${url} has no data files. Are its partitions registered?`);
    return fetchObjects(session, folderAt, objects);
  });
}
