import type { Engine } from '../../engine/engine';
import { EngineError } from '../../engine/engine-error';
import { UserError } from '../../errors';
import { damagedFile } from '../faults';
import type { InputFile } from '../model';
import { fileList } from '../parts';

export interface Footer {
  readonly rows: number;
  /** A digest, equal for files with equal schemas. */
  readonly schema: string;
  /** Fields with more than 38 digits, which the engine reads as doubles. */
  readonly longDecimals: readonly string[];
}

/** By path. */
export async function readFooters(engine: Engine, files: readonly InputFile[]): Promise<Map<string, Footer>> {
  const list = fileList(files);
  try {
    const rows = await engine.rows<Footer & { path: string }>(
      `SELECT file_name AS path, num_rows::DOUBLE AS rows, schemas.* FROM parquet_file_metadata(${list}) JOIN (
         SELECT file_name,
           md5(string_agg(concat_ws(':', name, type, repetition_type, num_children, converted_type, scale, precision, logical_type), ',' ORDER BY column_id)) AS schema,
           coalesce(list(name) FILTER (precision > 38), []) AS longDecimals
         FROM parquet_schema(${list}) GROUP BY file_name) AS schemas USING (file_name)`,
    );
    return new Map(rows.map((footer) => [footer.path, footer]));
  } catch (error) {
    if (!(error instanceof UserError || (error instanceof EngineError && error.kind !== 'Out of Memory'))) throw error;
    if (files.length === 1) throw damagedFile(files[0]!.name, 'Parquet');
    // Each half is tried by itself, to name the file.
    await readFooters(engine, files.slice(0, files.length >> 1));
    await readFooters(engine, files.slice(files.length >> 1));
    throw error;
  }
}
