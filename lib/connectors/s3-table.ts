import { join } from 'node:path';
import { GetDatabaseCommand } from '@aws-sdk/client-glue';
import type { S3Folder } from '../aws/s3-folder';
import { UserError } from '../core/errors';
import { writeReports } from '../core/report/write-reports';
import type { Pipeline } from '../core/spec/pipeline';
import { CatalogDestination } from '../lake/catalog-destination';
import { Home } from '../lake/home';
import { forCatalog } from '../lake/lake-table';
import { nameInLoad } from '../lake/load-files';
import { EVERYTHING } from '../lake/source';
import { publishStaged } from '../lake/staged';
import { digest, FORMAT_VERSION } from '../lake/stored';
import { catalogClient, catalogTable } from './fetch-table';
import { HOME, MANIFEST, REPORTS, type S3Output } from './s3-layout';

const CLAIM = 'catalog.json';

/** Files and their catalog table, switched by the same commit as a deployed pipeline's. */
export async function tableOutput(root: S3Folder, pipeline: Pipeline): Promise<S3Output> {
  const [name, database] = pipeline.output.table!.split('.').reverse();
  if (!database) throw new UserError(`output.table: write "${name}" with its database, as DATABASE.${name}.`);
  const [data, home] = [root.folder('data/'), new Home(root.folder(HOME))];
  const catalog = catalogTable(database, name!);
  // Nothing runs later to delete replaced files, so they go at once.
  const keepReplacedSeconds = 0;
  const destination = new CatalogDestination(catalog, { data: data.url, home: home.root.url, keepReplacedSeconds });
  await destination.exists();
  await catalogClient().send(new GetDatabaseCommand({ Name: catalog.database }));
  const claimed = await home.root.read<{ table: string }>(CLAIM);
  const isTaken = claimed ? claimed.table !== catalog.fullName : await root.head(MANIFEST);
  const isReportForeign = !claimed && !pipeline.output.overwrite && (await root.head('report.json'));
  if (isTaken || isReportForeign) throw new UserError(`${root.url} holds another job's output. Choose another --out.`);

  return {
    pipeline: forCatalog(pipeline),
    replaces: (url) => claimed !== undefined && url.startsWith(data.url),
    async publish(staging, staged, signal) {
      await writeReports(staging, staged);
      await home.root.write(CLAIM, { version: FORMAT_VERSION, table: catalog.fullName });
      await publishStaged({ data, home, destination, keepReplacedSeconds }, pipeline, staging, staged, signal);
      const folder = (await home.record(digest(EVERYTHING)))?.live?.folder;
      const report = { ...staged, files: staged.files.map((file) => `data/${folder}${nameInLoad(file)}`) };
      await writeReports(staging, report);
      for (const file of REPORTS) await root.upload(file, join(staging, file));
      return report;
    },
  };
}
