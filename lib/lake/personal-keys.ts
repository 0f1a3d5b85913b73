import type { S3Folder } from '../aws/s3-folder';
import type { Pipeline } from '../core/spec/pipeline';
import { type KeyedTable, type KeyToken, primaryKeyGroups, tokensFor, withTokenRules } from '../databases/key-tokens';
import { digest, FORMAT_VERSION, known, type Versioned } from './stored';

const NAME = 'keys.json';

interface Stored extends Versioned {
  readonly pipeline: string;
  /** All of the source's, since a rule may name one in another letter case. */
  readonly columns: readonly { readonly name: string }[];
  readonly tokens: readonly KeyToken[];
}

/** The columns of a source's primary key that have proved personal. A database copy needs tokens there to keep its key. */
export class PersonalKeys {
  constructor(
    private readonly home: S3Folder,
    /** Changes when the pipeline does, and the key is then judged afresh. */
    private readonly pipelineUrl: string,
  ) {}

  async addRules(pipeline: Pipeline): Promise<Pipeline> {
    const stored = await this.stored();
    return stored
      ? { ...pipeline, privacy: withTokenRules(pipeline.privacy, stored.tokens, stored.columns) }
      : pipeline;
  }

  /** Notes the tokens that washed loads need. True if they were washed without them, and so must be washed again. */
  async learnFrom(washed: readonly KeyedTable[]): Promise<boolean> {
    const missed = washed.flatMap((table) =>
      tokensFor(primaryKeyGroups(table.origin), [table], true).filter(
        ({ column, action }) => digest(table.privacy.columns?.[column] ?? null) !== digest(action),
      ),
    );
    if (missed.length === 0) return false;
    const tokens = new Map([...((await this.stored())?.tokens ?? []), ...missed].map((token) => [token.column, token]));
    const columns = washed[0]!.columns.map(({ name }) => ({ name }));
    const stored: Stored = {
      version: FORMAT_VERSION,
      pipeline: this.pipelineUrl,
      columns,
      tokens: [...tokens.values()],
    };
    await this.home.write(NAME, stored);
    return true;
  }

  private async stored(): Promise<Stored | undefined> {
    const stored = known(await this.home.read<Stored>(NAME));
    return stored?.pipeline === this.pipelineUrl ? stored : undefined;
  }
}
