import * as z from 'zod';
import { withTab } from '../spec/validate';

export const OUTPUT_FORMATS = ['parquet', 'csv', 'jsonl'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** The keys of a pipeline's `output` section that say how files are written. */
export const writingShape = {
  data: z.boolean().optional().describe('False writes no data: the job only profiles and checks. Default: true.'),
  profile: z.boolean().optional().describe('True adds a profile of the output to the report.'),
  format: z.enum(OUTPUT_FORMATS).optional().describe('Default: parquet.'),
  files: z.int().min(1).max(999).optional().describe('The most files to write, in each partition. 1 is a single file.'),
  partitionBy: z
    .array(z.string())
    .optional()
    .describe('Columns that become `col=value/` folders. Masked values are used.'),
  delimiter: z
    .string()
    .overwrite(withTab)
    .regex(/^([^"\r\n]|\\t|tab)$/, 'It must be one character, other than a quote or a line break.')
    .optional()
    .describe('Between CSV cells. Default: a comma.'),
  compression: z
    .enum(['none', 'snappy', 'gzip', 'zstd'])
    .optional()
    .describe('Default: snappy for Parquet, none for text. Text takes gzip or zstd.'),
  escapeFormulas: z
    .boolean()
    .optional()
    .describe(
      'Put an apostrophe before CSV text that a spreadsheet would run. Default: true, unless `table` is set and the output is a folder.',
    ),
  table: z
    .string()
    .regex(/^(\w{1,255}\.)?\w{1,255}$/, 'must be "table" or "database.table", in letters, digits and underscores.')
    .optional()
    .describe('The catalog table, as `database.table` or `table`. Columns then get catalog-safe names.'),
};

export interface WritingSpec extends z.output<z.ZodObject<typeof writingShape>> {
  /** CSV goes below `csv/`, and the same rows below `parquet/` for a catalog table to read. */
  readonly withParquet?: boolean;
}
