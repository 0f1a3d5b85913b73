import { didYouMean, UserError } from '../errors';
import { listFiles } from '../read';
import type { InputFile, OpenFiles } from '../read/model';
import type { Connector, Session } from '../session';
import { type Pipeline, schemeOf } from '../spec/pipeline';
import type { Relation } from '../table/relation';
import { classifiedRows, openSlice, type Settled, settle, surveySlice } from './survey';

/** Inputs read as one slice: typed, classified and ready to query. */
export interface Dataset extends Settled {
  readonly files: readonly InputFile[];
  readonly slice: OpenFiles;
  /** Holds true values. */
  readonly relation: Relation;
}

/** The connector for a URL, or nothing for a local path. */
export function connectorFor(
  session: Session,
  location: string,
  ability: 'fetch' | 'run',
): Required<Connector> | undefined {
  const scheme = schemeOf(location);
  if (!scheme) return undefined;
  const able = session.connectors.filter((connector) => connector[ability]);
  const connector = able.find((candidate) => candidate.schemes.includes(scheme));
  if (connector) return connector as Required<Connector>;
  const choices = ['a local path', ...able.flatMap(({ schemes }) => schemes.map((name) => `${name}://`))];
  throw new UserError(`${scheme}:// cannot be ${ability === 'fetch' ? 'read' : 'written'}. Use ${choices.join(', ')}.`);
}

/** The local files that the inputs stand for. */
export async function fetchInputs(
  session: Session,
  inputs: readonly string[],
  pipeline: Pipeline,
  firstRows?: number,
): Promise<InputFile[]> {
  if (inputs.length === 0) throw new UserError('Give at least one input.');
  const found: InputFile[][] = [];
  for (const input of new Set(inputs)) {
    const connector = connectorFor(session, input, 'fetch');
    if (!connector && pipeline.source.query !== undefined) {
      throw new UserError(`source.query (--query) is for a database, and ${input} is not one.`);
    }
    found.push(await (connector ? connector.fetch(session, input, pipeline, firstRows) : listFiles(input)));
  }
  return [...new Map(found.flat().map((file) => [schemeOf(file.name) ? file.name : file.path, file])).values()];
}

/** With `firstRows`, only those rows are read, and types are judged on them alone. */
export async function openDataset(
  session: Session,
  inputs: readonly string[],
  pipeline: Pipeline,
  firstRows?: number,
): Promise<Dataset> {
  return datasetOf(session, await fetchInputs(session, inputs, pipeline, firstRows), pipeline, firstRows);
}

export async function datasetOf(
  session: Session,
  files: readonly InputFile[],
  pipeline: Pipeline,
  firstRows?: number,
): Promise<Dataset> {
  const slice = await openSlice(session, files, pipeline, firstRows);
  const settled = settle([await surveySlice(session, slice, pipeline)], pipeline);
  return { ...settled, files, slice, relation: await classifiedRows(slice, settled) };
}

/** One of the pipeline's `datasets`. It is classified as the main input is, and read with default settings. */
export function openNamedDataset(session: Session, pipeline: Pipeline, name: string): Promise<Dataset> {
  const { datasets = {}, privacy, source } = pipeline;
  if (!Object.hasOwn(datasets, name)) {
    const advice = didYouMean(name, Object.keys(datasets));
    throw new UserError(
      `There is no dataset "${name}". Map it to an input under \`datasets\` in the pipeline file.${advice}`,
    );
  }
  return openDataset(session, datasets[name]!, {
    privacy,
    output: {},
    source: { missingValues: source.missingValues },
  });
}
