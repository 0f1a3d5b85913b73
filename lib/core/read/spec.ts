import * as z from 'zod';
import { UserError } from '../errors';
import { checkedBy, withTab } from '../spec/validate';
import { parseAthenaType } from '../table/data-type';
import { FORMATS } from './names';

const character = z.string().regex(/^[!-~]?$/, 'It must be one ASCII character, or empty for none.');

function checkEncoding(label: string): void {
  try {
    new TextDecoder(label);
  } catch {
    throw new UserError(
      `"${label}" is not an encoding. Use a name such as utf-8, windows-1252, utf-16le or shift_jis.`,
    );
  }
}

/** The `source` section of a pipeline file. */
export const sourceSchema = z.strictObject({
  format: z.enum(FORMATS).optional().describe("The files' format. Default: what the extension says."),
  encoding: z
    .string()
    .superRefine(checkedBy(checkEncoding))
    .optional()
    .describe('Text encoding, such as windows-1252. Default: UTF-8, or what a byte order mark says.'),
  delimiter: z
    .string()
    .overwrite(withTab)
    .regex(/^[^\r\n]{1,8}$/, 'It must be 1 to 8 characters, with no line break.')
    .optional()
    .describe('The character between cells. Default: worked out from the file.'),
  quote: character.optional().describe('The character around cells, or empty for none. Default: the double quote.'),
  escape: character
    .optional()
    .describe('The character before a literal quote, delimiter or line break. Default: quotes are doubled.'),
  names: z
    .array(z.string())
    .min(1)
    .optional()
    .describe("Column names for files without a header. With `header: true` they replace the file's own."),
  header: z.boolean().optional().describe('False when the first row is data; columns are then Column_1, Column_2, ...'),
  skipRows: z.int().min(0).optional().describe('Lines to skip above the header. Default: title rows are found.'),
  sheet: z
    .union([z.string(), z.int().min(0)])
    .optional()
    .describe('Workbook sheet, by name or index. Default: the first.'),
  rowsAt: z
    .string()
    .optional()
    .describe(
      'Keys that lead to the rows inside a JSON object, such as data.items; empty to read the object as one row. Default: worked out from the file.',
    ),
  orient: z
    .enum(['columns', 'index'])
    .optional()
    .describe(
      "As in pandas, whether the keys of a JSON file's one object name columns or rows. Default: worked out from the file.",
    ),
  dateOrder: z
    .enum(['DMY', 'MDY', 'YMD'])
    .optional()
    .describe('Order of day, month and year where a column does not prove it.'),
  decimalMark: z.enum(['.', ',']).optional().describe('The decimal mark where a column does not prove it.'),
  badRows: z
    .enum(['fail', 'quarantine'])
    .optional()
    .describe('What a row with surplus cells, an open quote or broken JSON does. Default: fail.'),
  missingValues: z.array(z.string()).optional().describe('Texts that mean "no value" in every column.'),
  columns: z
    .record(z.string(), z.string().superRefine(checkedBy(parseAthenaType)))
    .optional()
    .describe('Types that override inference, by column.'),
});

export type SourceSpec = z.output<typeof sourceSchema>;

/** What a file's origin declares, with the user's own settings on top. */
export function settingsFor(declared: SourceSpec | undefined, own: SourceSpec): SourceSpec {
  return { ...declared, ...Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined)) };
}
