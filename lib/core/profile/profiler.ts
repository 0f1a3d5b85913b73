import pMap from 'p-map';
import type { PrivacySurvey } from '../detect/model';
import type { Session } from '../session';
import type { Pipeline } from '../spec/pipeline';
import { tallyColumns } from '../statistics/measure';
import type { PageFile, PageReader } from '../statistics/sorted-numbers';
import { summarise } from '../statistics/summarise';
import type { Tally } from '../statistics/tally';
import { countValues } from '../statistics/value-counts';
import { athenaType } from '../table/data-type';
import type { Column, Relation } from '../table/relation';
import type { Sample } from '../table/sample';
import { type CoMoments, coMomentAggregates, correlationsOf } from './correlations';
import { entitiesOf, type Search, searchTexts } from './entities';
import { comparedPlaces, inspectFirstRows } from './first-rows';
import { gatherInsights } from './insights';
import { duplicateRows } from './insights/dataset';
import type { ColumnFacts } from './insights/facts';
import { findTextFaults } from './insights/text-faults';
import { type ColumnProfile, PROFILE_VERSION, type Profile } from './model';
import { Discretion } from './privacy';

/** Reading pages is most of the time that a merge takes. */
const COLUMNS_AT_ONCE = 16;

/** What a slice knows beside its value counts. It holds true values. */
export interface SliceFacts {
  /** As they were counted, and their own types in Athena's spelling. Every slice has the same. */
  readonly columns: readonly Column[];
  readonly types: readonly string[];
  readonly rows: number;
  readonly survey: PrivacySurvey;
  readonly coMoments: readonly CoMoments[];
}

/** What some value counts come to, column by column. It holds true values. */
export interface Tallied {
  readonly tallies: readonly Tally[];
  readonly searches: readonly (readonly Search[])[];
}

interface WholeFacts {
  /** SQL for every row, whatever was sampled. Without a sample, the first rows will do. */
  readonly sql: string;
  readonly totalRows: number;
  readonly sample?: Sample;
  readonly duplicateRowsCount: number;
}

export const rowsIn = (slices: readonly SliceFacts[]): number => slices.reduce((sum, { rows }) => sum + rows, 0);

/** The stages of a profile, in order. One machine runs each once, and `in-parts.ts` shares the first two among many. */
export class Profiler {
  private readonly discretion: Discretion;

  constructor(
    private readonly session: Session,
    privacy: Pipeline['privacy'],
  ) {
    this.discretion = new Discretion(privacy);
  }

  /** Makes a table of the value counts of `counted`: the rows of a slice, or some of them, made measurable. */
  async count(slice: Relation, counted: Relation): Promise<{ table: string; facts: SliceFacts }> {
    const { engine } = this.session;
    const { columns } = counted;
    const survey = await this.discretion.survey(engine, slice);
    const progress = this.session.progress('profiling');
    const { table, rows, aggregates } = await countValues<CoMoments>(
      engine,
      counted,
      coMomentAggregates(columns),
      progress,
    );
    const types = slice.columns.map(({ type }) => athenaType(type));
    return { table, facts: { columns, types, rows, survey, coMoments: aggregates } };
  }

  /** The columns, with every personal one marked. */
  columnsOf(slices: readonly SliceFacts[]): Column[] {
    return this.discretion.classified(
      slices[0]!.columns,
      slices.map(({ survey }) => survey),
    );
  }

  /** Tallies a table of value counts, in which each value has its count over all slices. */
  async tally(slices: readonly SliceFacts[], counts: string, file: PageFile): Promise<Tallied> {
    const { engine } = this.session;
    const columns = this.columnsOf(slices);
    const tallies = await tallyColumns(engine, counts, columns, file);
    return { tallies, searches: await searchTexts(engine, this.discretion.detector, { columns, tallies, counts }) };
  }

  /** From the tallies of all values, what may be shown of each column. `counts` needs only the labels. */
  async describe(
    slices: readonly SliceFacts[],
    { tallies, searches }: Tallied,
    counts: string,
    readPage: PageReader,
  ): Promise<ColumnFacts[]> {
    const { discretion } = this;
    const columns = this.columnsOf(slices);
    const rows = rowsIn(slices);
    const entities = entitiesOf(columns, tallies, searches);
    const correlations = correlationsOf(
      columns,
      slices.map(({ coMoments }) => coMoments),
    );
    const faults = await findTextFaults(this.session.engine, discretion, { columns, tallies, counts, rows });
    const factsOf = async (column: Column, place: number): Promise<ColumnFacts> => {
      const statistics = await summarise(column, tallies[place]!, rows, readPage);
      const { entity, estimated } = entities[place]!;
      const profile: ColumnProfile = {
        ...discretion.disclosed(column, statistics),
        type: slices[0]!.types[place]!,
        entity,
        correlations: correlations[place],
        approximate: estimated ? [...(statistics.approximate ?? []), 'entity'] : statistics.approximate,
      };
      const filled = rows - profile.missingValuesCount;
      return {
        ...faults[place]!,
        column,
        name: column.name,
        profile,
        rows,
        filled,
        shapes: tallies[place]!.shapes.totals,
      };
    };
    return pMap(columns, factsOf, { concurrency: COLUMNS_AT_ONCE });
  }

  async conclude(
    slices: readonly SliceFacts[],
    columns: readonly ColumnFacts[],
    { duplicateRowsCount, ...whole }: WholeFacts,
  ): Promise<Profile> {
    const { totalRows, sample } = whole;
    const rows = rowsIn(slices);
    const compared = comparedPlaces(slices[0]!.columns).map((place) => columns[place]!);
    const firstRows = await inspectFirstRows(this.session.engine, this.discretion, { ...whole, compared });
    return {
      version: PROFILE_VERSION,
      sampleSize: rows,
      totalRows,
      sample: rows < totalRows ? sample : undefined,
      duplicateRowsCount,
      insights: gatherInsights([firstRows, duplicateRows(duplicateRowsCount, rows)], columns),
      columns: columns.map(({ profile }) => profile),
    };
  }
}
