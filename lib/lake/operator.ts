import { setTimeout as sleep } from 'node:timers/promises';
import { S3Client } from '@aws-sdk/client-s3';
import { DescribeExecutionCommand, SFNClient, StartExecutionCommand } from '@aws-sdk/client-sfn';
import { GetParameterCommand, SSMClient } from '@aws-sdk/client-ssm';
import { absentOn } from '../aws/errors';
import { explained } from '../aws/explained';
import { S3Folder } from '../aws/s3-folder';
import { UserError } from '../core/errors';
import type { RowCounts } from '../core/report/run-report';
import { type DirectoryEntry, directoryEntryName, type Order } from './deployment';
import { Home } from './home';
import type { LoadRecord } from './stored';

const FIRST_POLL_MS = 250;
const LONGEST_POLL_MS = 5000;

/** One load, as `lakewash runs --json` prints it. */
export interface LoadSummary {
  /** The value of `lakewash_load`. */
  readonly id: string;
  readonly source: string;
  readonly status: LoadRecord['status'];
  readonly finishedAt: string;
  /** After a failed re-upload, these are from the upload before it. */
  readonly rowsInTable: number;
  readonly rows?: RowCounts;
  readonly error?: string;
  /** The URL of the folder that holds its files. */
  readonly files?: string;
  readonly report?: string;
}

/** A deployed pipeline, seen from outside it. */
export class Operator {
  private readonly states = new SFNClient();

  /** `table` is `database.table`. */
  static async of(table: string): Promise<Operator> {
    const [, database, name] = /^(?:glue:\/\/)?([\w-]+)[./](\w+)$/.exec(table.toLowerCase()) ?? [];
    if (!database) throw new UserError(`"${table}" is not a table. Write database.table.`);
    const ssm = new SSMClient();
    const command = new GetParameterCommand({ Name: directoryEntryName(database, name!) });
    const found = await explained(table, () => ssm.send(command).catch(absentOn('ParameterNotFound')));
    if (!found) {
      throw new UserError(
        `No deployed pipeline writes ${table} in ${await ssm.config.region()}. Check the name and AWS_REGION.`,
      );
    }
    const { stateMachineArn, data, home }: DirectoryEntry = JSON.parse(found.Parameter!.Value!);
    return new Operator(stateMachineArn, data, new Home(new S3Folder(new S3Client(), home)));
  }

  private constructor(
    private readonly stateMachineArn: string,
    private readonly dataUrl: string,
    private readonly home: Home,
  ) {}

  /** The latest attempt at each load, newest first. */
  async loads(): Promise<LoadSummary[]> {
    const records = (await explained(this.home.root.url, () => this.home.records())).sort((a, b) =>
      b.finishedAt.localeCompare(a.finishedAt),
    );
    return records.map((record) => {
      const { id, name: source, status, finishedAt, rows, error, live } = record;
      const report = this.home.reportUrl(record);
      const files = live && this.dataUrl + live.folder;
      return { id, source, status, finishedAt, rowsInTable: live?.rows ?? 0, rows, error, files, report };
    });
  }

  /** Whether some uploads have not been dealt with yet. */
  async isBusy(): Promise<boolean> {
    return !(await this.home.inbox.isEmpty());
  }

  /** Gives the execution's ARN. */
  async start(order: Order): Promise<string> {
    const { stateMachineArn } = this;
    const command = new StartExecutionCommand({ stateMachineArn, input: JSON.stringify(order) });
    const started = await explained(stateMachineArn, () => this.states.send(command));
    return started.executionArn!;
  }

  /** Waits for an execution. Loads that fail are in the records; anything else that stops it is thrown. */
  async waitFor(executionArn: string): Promise<void> {
    for (let pause = FIRST_POLL_MS; ; pause = Math.min(LONGEST_POLL_MS, pause * 2)) {
      const { status, error, cause } = await this.states.send(new DescribeExecutionCommand({ executionArn }));
      if (status === 'SUCCEEDED' || error === 'LoadFailed') return;
      if (status !== 'RUNNING')
        throw new Error(`The execution ${executionArn} ended as ${status}. ${cause ?? ''}`.trim());
      await sleep(pause);
    }
  }
}
