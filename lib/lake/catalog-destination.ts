import { setTimeout as sleep } from 'node:timers/promises';
import type { Column as GlueColumn, PartitionInput, Table } from '@aws-sdk/client-glue';
import { asView, type Entry, shownTable } from '../aws/athena-view';
import type { GlueTable } from '../aws/glue-table';
import { UserError } from '../core/errors';
import { fileColumns, partitionEntries, partitionKeys, tableEntry } from './catalog-entries';
import type { Change } from './commit-record';
import { type Deployment, standInName } from './deployment';
import type { Destination } from './lake-table';
import { digest, type TableState } from './stored';

/** The table parameter that says which pipeline made the table. */
const OWNER = 'lakewash.home';
/** A query reads the table's entry first and its partitions later. This long is left between changes to the two. */
const PLANNING_SECONDS = 10;
const REFUSALS = ['InvalidInputException', 'ValidationException'];

/** All that the catalog should hold for the table. */
interface Listing {
  readonly state: TableState;
  readonly location: string;
  readonly partitions: readonly PartitionInput[];
}

/** A table in the Glue Data Catalog. It can be queried after every call that is made here. */
export class CatalogDestination implements Destination {
  private readonly standIn: GlueTable;

  constructor(
    private readonly catalog: GlueTable,
    private readonly settings: Pick<Deployment, 'data' | 'home' | 'keepReplacedSeconds'>,
  ) {
    this.standIn = catalog.sibling(standInName(catalog.name));
  }

  async exists(): Promise<boolean> {
    return !!this.own(await this.catalog.get());
  }

  async update(state: TableState, changes: readonly Change[]): Promise<void> {
    // A table that someone dropped comes back whole with the next load.
    if (!(await this.exists())) return;
    const listing = this.listingOf(state, changes);
    const earlier = changes.flatMap(({ before }) => partitionEntries(this.settings.data, state, before));
    await this.define(this.catalog, listing);
    await this.catalog.removePartitions(missingFrom(listing.partitions, earlier, valuesOf));
    await this.catalog.putPartitions(listing.partitions);
  }

  /**
   * Glue cannot change a table and its partitions together. So where that is needed, a stand-in table gets the new
   * partitions, and the table is a view of the stand-in while its own are brought into line.
   */
  async replace(state: TableState, changes: readonly Change[]): Promise<void> {
    const listing = this.listingOf(state, changes);
    const current = this.own(await this.catalog.get());
    if (shownTable(current) || ((await this.wouldShowHalf(current, listing)) && (await this.hide(listing)))) {
      await this.letQueriesPlan();
      await this.fill(this.catalog, listing, true);
      await this.define(this.catalog, listing);
    } else await this.fill(this.catalog, listing);

    if (!this.own(await this.standIn.get())) return;
    await this.letQueriesPlan();
    await this.standIn.drop();
  }

  private listingOf(state: TableState, changes: readonly Change[]): Listing {
    const { data } = this.settings;
    const partitions = changes.flatMap(({ after }) => partitionEntries(data, state, after));
    if (partitionKeys(state).length > 0) return { state, location: data, partitions };
    return { state, location: partitions[0]?.StorageDescriptor?.Location ?? `${data}empty/`, partitions: [] };
  }

  /** Whether changing the table in place would pass through a state that is neither the old nor the new. */
  private async wouldShowHalf(current: Table | undefined, { state, location, partitions }: Listing): Promise<boolean> {
    const present = await partitionsOf(this.catalog, current);
    const moved = [...missingFrom(partitions, present, placeOf), ...missingFrom(present, partitions, placeOf)];
    const switched = new Set(moved.map(valuesOf)).size;
    // The loads of a new table are each whole, so they may appear one by one.
    if (!current) return switched > 1 && state.layout.mode === 'replace';
    return switched + Number(shape(current) !== shape(tableEntry(state, location))) > 1;
  }

  /** Makes the table a view of a finished stand-in. False if the catalog will not have that. */
  private async hide(listing: Listing): Promise<boolean> {
    try {
      // The stand-in goes through the same changes first, so a refusal comes while the table is still untouched.
      await this.fill(this.standIn, listing, true);
      await this.define(this.standIn, listing);
      await this.catalog.save((current) =>
        this.viewOfStandIn(this.own(current) ?? this.entryOf(listing), listing.state),
      );
      return true;
    } catch (error) {
      if (!REFUSALS.includes((error as Error).name)) throw error;
      process.emitWarning(`${this.catalog.fullName} is changed in place, as Glue refused a view: ${error}`);
      return false;
    }
  }

  /** Gives a table exactly the listing's columns and partitions. */
  private async fill(table: GlueTable, listing: Listing, isHidden = false): Promise<void> {
    const current = this.own(await table.get());
    const present = await partitionsOf(table, current);
    const hasSameKeys = `${namesOf(current?.PartitionKeys)}` === `${namesOf(partitionKeys(listing.state))}`;
    await table.removePartitions(missingFrom(hasSameKeys ? listing.partitions : [], present, valuesOf));
    await this.define(table, listing, isHidden);
    await table.putPartitions(missingFrom(present, listing.partitions, placeOf));
  }

  private define(table: GlueTable, listing: Listing, isHidden = false): Promise<void> {
    return table.save((current) => {
      const plain = this.entryOf(listing, this.own(current));
      const entry = isHidden ? this.viewOfStandIn(plain, listing.state) : plain;
      return current && shape(current) === shape(entry) ? undefined : entry;
    });
  }

  private entryOf({ state, location }: Listing, current?: Table): Entry {
    const entry = tableEntry(state, location, current);
    return { ...entry, Parameters: { ...entry.Parameters, [OWNER]: this.settings.home } };
  }

  private viewOfStandIn(
    { Description, Owner, Parameters, PartitionKeys, StorageDescriptor }: Entry,
    state: TableState,
  ) {
    const entry = { Description, Owner, Parameters, PartitionKeys, StorageDescriptor };
    return asView(entry, this.standIn.database, this.standIn.name, [...fileColumns(state), ...partitionKeys(state)]);
  }

  private own(current: Table | undefined): Table | undefined {
    if (!current || current.Parameters?.[OWNER] === this.settings.home) return current;
    throw new UserError(
      `The table ${this.catalog.database}.${current.Name} was not made by this pipeline, so it is left alone. Choose another output.table, or delete that table.`,
    );
  }

  private letQueriesPlan(): Promise<void> {
    return sleep(1000 * Math.min(PLANNING_SECONDS, this.settings.keepReplacedSeconds));
  }
}

const namesOf = (columns: readonly GlueColumn[] = []) => columns.map(({ Name }) => Name);
const valuesOf = ({ Values }: PartitionInput) => JSON.stringify(Values);
const placeOf = ({ Values, StorageDescriptor }: PartitionInput) =>
  JSON.stringify([Values, StorageDescriptor?.Location]);

async function partitionsOf(table: GlueTable, current: Table | undefined): Promise<PartitionInput[]> {
  return current?.PartitionKeys?.length ? table.partitions() : [];
}

/** The partitions of `some` that have no equal in `all`. */
function missingFrom(all: readonly PartitionInput[], some: readonly PartitionInput[], keyOf: typeof valuesOf) {
  const keys = new Set(all.map(keyOf));
  return some.filter((partition) => !keys.has(keyOf(partition)));
}

function shape({ TableType, PartitionKeys = [], StorageDescriptor: storage }: Entry): string {
  const typed = (columns: GlueColumn[]) => columns.map(({ Name, Type }) => [Name, Type]);
  return digest([
    TableType,
    typed(PartitionKeys),
    typed(storage?.Columns ?? []),
    storage?.Location,
    storage?.InputFormat,
  ]);
}
