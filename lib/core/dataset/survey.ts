import { statSync } from 'node:fs';
import { classifyColumns, createDetector, holdsPersonalData, surveyPrivacy } from '../detect';
import type { PrivacySurvey } from '../detect/model';
import { withColumnRules } from '../mask/policy';
import { openFiles, settleTypes } from '../read';
import type { InputFile, OpenFiles, ReadSchema, ReadSurvey } from '../read/model';
import type { Session } from '../session';
import type { Pipeline } from '../spec/pipeline';
import type { Column, Relation } from '../table/relation';

// The first stages of a run: open and survey each slice, then settle. What passes between stages is plain JSON.

export interface Survey {
  readonly read: ReadSurvey;
  readonly privacy: PrivacySurvey;
}

/** The decisions that every slice is washed under. */
export interface Settled {
  readonly schema: ReadSchema;
  /** The input's columns, with the personal ones marked. */
  readonly columns: readonly Column[];
  /** Columns that only earlier loads have. They are null in this one. */
  readonly absent?: readonly string[];
  readonly rows: number;
  readonly rejected: number;
  readonly notes: readonly string[];
}

export interface OpenSlice extends OpenFiles {
  /** The average size of a row in its files. */
  readonly rowBytes?: number;
  readonly files?: readonly InputFile[];
}

export async function openSlice(
  session: Session,
  files: readonly InputFile[],
  pipeline: Pipeline,
  firstRows?: number,
): Promise<OpenSlice> {
  const options = { source: pipeline.source, holdsPersonalData, firstRows, onProgress: session.progress('reading') };
  const opened = await openFiles(session.engine, files, options);
  const bytes = files.reduce((sum, file) => sum + statSync(file.path).size, 0);
  return Object.assign(opened, { files, rowBytes: bytes / Math.max(1, opened.survey.rows) });
}

export async function surveySlice(session: Session, slice: OpenFiles, pipeline: Pipeline): Promise<Survey> {
  if (pipeline.privacy.mask === false) return { read: slice.survey, privacy: {} };
  const { schema } = settleTypes([{ ...slice.survey, partial: true }], pipeline.source);
  const privacy = await surveyPrivacy(
    session.engine,
    await slice.relation(schema),
    schema,
    createDetector(pipeline.privacy),
  );
  return { read: slice.survey, privacy };
}

/** `earlier` is what a table's earlier loads settled, which this load keeps to. */
export function settle(
  surveys: readonly Survey[],
  pipeline: Pipeline,
  earlier?: Pick<Settled, 'schema' | 'columns'>,
): Settled {
  const types = settleTypes(
    surveys.map((survey) => survey.read),
    pipeline.source,
    earlier?.schema,
  );
  const plain = types.schema.columns.map(({ name, type }) => ({ name, type }));
  const present = new Set(surveys.flatMap(({ read }) => read.columns.map(({ name }) => name.toLowerCase())));
  const absent = earlier?.schema.columns.map(({ name }) => name).filter((name) => !present.has(name.toLowerCase()));
  if (pipeline.privacy.mask === false) return { ...types, absent, columns: plain };
  const evidence = surveys.map((survey) => survey.privacy);
  const classified = classifyColumns(plain, evidence, pipeline.privacy, earlier?.columns);
  return { ...types, absent, columns: withColumnRules(classified, pipeline.privacy) };
}

/** A slice's rows, with true values and the personal columns marked. */
export async function classifiedRows(slice: OpenFiles, settled: Settled): Promise<Relation> {
  return { sql: (await slice.relation(settled.schema)).sql, columns: settled.columns };
}
