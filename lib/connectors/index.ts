import type { Connector } from '../core/session';
import { DATABASE_SCHEMES } from '../databases/address';

/** The remote stores that the command line and the studio can read and write. Each loads its client when first used. */
export const connectors: readonly Connector[] = [
  {
    schemes: ['s3'],
    fetch: async (session, url) => (await import('./fetch-objects')).fetchPrefix(session, url),
    run: async (session, job) => (await import('./s3-output')).runIntoS3(session, job),
  },
  {
    schemes: ['glue'],
    fetch: async (session, url) => (await import('./fetch-table')).fetchCatalogTable(session, url),
  },
  {
    schemes: DATABASE_SCHEMES,
    fetch: async (session, url, pipeline, limit) => [
      await (await import('../databases/copy-table')).fetchTable(session, url, pipeline, { limit }),
    ],
    run: async (session, job) => (await import('../databases/run')).runIntoDatabase(session, job),
  },
];
