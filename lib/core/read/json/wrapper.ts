import { UserError } from '../../errors';
import { LIMITS } from '../limits';
import type { SourceSpec } from '../spec';
import { CLOSE_ARRAY, CLOSE_OBJECT, OPEN_ARRAY, OPEN_OBJECT } from '../text/ascii';
import type { TextFile } from '../text/text-file';
import { Cursor } from './cursor';

/** Keys that describe a response and not a record, in lower case and without separators. */
const ABOUT_THE_RESPONSE = new RegExp(
  `^(${[
    '(response)?(meta|metadata|header|info)|links|self|href|url|ur[il]s|extensions|schema|crs|bbox|odata.*',
    'ok|success|done|status(code)?|code|message|errors?|warnings?|object|kind|type|etag|(api)?version|requestid',
    'range|majordimension|consumedcapacity|lastevaluatedkey',
    'took|timedout|shards|maxscore|(generated|exported)(at|on)?|timestamp|incompleteresults',
    '(total|num|scanned|result|record|row|item)?(count|size|found|total)|total(results|records|rows|items|entries)',
    '(current|total|per|first|last|num)?pages?(size|number|info|count|token)?|paging|pagination|(has)?more',
    '(has)?(next|prev|previous)(page|records)?(token|cursor|url|link)?|cursor|offset|limit|skip|start(at)?|maxresults',
  ].join('|')})$`,
);

export const isAboutTheResponse = (key: string): boolean =>
  ABOUT_THE_RESPONSE.test(key.toLowerCase().replace(/[\s_.@$-]/g, ''));

/**
 * Where the list of rows starts, in a file that is one object around it, such as `{"count": 2, "data": [...]}`. Unless
 * `source.rowsAt` names the list, every other key must describe the response, so that a record is never taken apart.
 */
export async function findWrappedRows(
  text: TextFile,
  { format, rowsAt }: SourceSpec,
  isDataKey: (key: string) => boolean,
): Promise<number | undefined> {
  if (rowsAt === '' || (format === 'jsonl' && !rowsAt)) return undefined;
  const cursor = new Cursor(text);
  const steps = rowsAt?.toLowerCase().split('.');

  const inList = async (): Promise<number | undefined> => {
    const start = cursor.offset;
    await cursor.pass(OPEN_ARRAY);
    await cursor.visit(Infinity, steps ? undefined : (bytes, at) => bytes[at] === OPEN_OBJECT);
    return (await cursor.pass(CLOSE_ARRAY)) ? start : undefined;
  };
  const inObject = async (depth: number): Promise<number | undefined> => {
    if (depth === LIMITS.nesting || !(await cursor.pass(OPEN_OBJECT))) return undefined;
    let start: number | undefined;
    let isGeoJson = false;
    for (let key = await cursor.key(); key !== undefined; key = await cursor.key()) {
      if (!steps && key === 'type') isGeoJson = (await cursor.take(1))[0] === '"FeatureCollection"';
      else if (steps ? key.toLowerCase() === steps[depth] : isGeoJson ? key === 'features' : !isAboutTheResponse(key)) {
        if (start !== undefined || (!steps && isDataKey(key))) return undefined;
        const isList = (await cursor.peek()) === OPEN_ARRAY && depth + 1 >= (steps?.length ?? 0);
        start = isList ? await inList() : await inObject(depth + 1);
        if (start === undefined) return undefined;
      } else if (!(await cursor.skip())) return undefined;
    }
    return (await cursor.pass(CLOSE_OBJECT)) ? start : undefined;
  };

  const start = await inObject(0);
  if (start !== undefined && (await cursor.peek()) === undefined) return start;
  if (!steps) return undefined;
  throw new UserError(
    `source.rowsAt: ${text.name} is not one valid JSON object with a list at "${rowsAt}". Give the keys that lead to the rows, such as data.items.`,
  );
}
