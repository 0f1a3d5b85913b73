import * as z from 'zod';
import { UserError } from '../errors';
import { compilePattern } from '../pattern';
import { checkedBy } from '../spec/validate';
import { ENTITY_TYPES, suggestType, typesNamed } from './entities';
import type { EntityType } from './entity-type';

const phrase = z.string().trim().min(1).max(255);

function checkCustomPattern(regex: string): void {
  if (compilePattern(regex).find('')) throw new UserError('the pattern matches empty text. Use + in place of * or ?.');
}

const customType = z.strictObject({
  name: phrase.describe('The entity type that findings get. The name of a built-in type replaces that type.'),
  regex: z.string().min(1).superRefine(checkedBy(checkCustomPattern)).describe('A pattern in Java syntax.'),
  contextWords: z
    .array(phrase.regex(/[\p{L}\p{N}]/u, 'must hold a letter or digit.'))
    .min(1)
    .optional()
    .describe('A match counts only when one of these is nearby or in the header.'),
});

/** The keys of a pipeline's `privacy` section that say what to find. */
export const detectionShape = {
  entities: z
    .array(z.string().superRefine(checkedBy(typesNamed)))
    .optional()
    .describe("Entity types or groups to find, by Glue's names. Default: the default set."),
  custom: z.array(customType).optional().describe('Patterns of your own, always found beside `entities`.'),
  allow: z.array(phrase).optional().describe('Values that are never findings, such as your support line.'),
  deny: z
    .array(phrase.regex(/[\p{L}\p{N}]/u, 'must hold a letter or digit.'))
    .optional()
    .describe('Words or phrases that are always findings, of type `DENY_LIST`.'),
  sensitivity: z
    .enum(['low', 'normal', 'high'])
    .optional()
    .describe('`high` finds more and is wrong more often; `low` is the reverse. Default: normal.'),
};

export type DetectionSpec = z.output<z.ZodObject<typeof detectionShape>>;
export type CustomType = z.output<typeof customType>;

export const DENY_LIST = 'DENY_LIST';

/** The built-in types that are switched on, in their declared order. */
export function builtInTypes({ entities = ['DEFAULT'], custom = [] }: DetectionSpec): EntityType[] {
  const chosen = new Set(entities.flatMap(typesNamed));
  const listedTypes = new Set(entities.filter((name) => name.trim().toUpperCase() !== 'DEFAULT').flatMap(typesNamed));
  return ENTITY_TYPES.filter((type) => chosen.has(type) && !custom.some(({ name }) => name === type.name)).map(
    (type) =>
      listedTypes.has(type) && type.whenListed ? { ...type, keywords: [...type.keywords, ...type.whenListed] } : type,
  );
}

/** The name of every type that is switched on. */
export function entityNames(spec: DetectionSpec): string[] {
  const names = [...builtInTypes(spec), ...(spec.custom ?? [])].map((type) => type.name);
  return [...new Set(spec.deny?.length ? [...names, DENY_LIST] : names)];
}

/** Refuses a name, such as a key of `privacy.actions`, that no finding can have. */
export function checkEntityName(name: string, spec: DetectionSpec): void {
  const names = entityNames(spec);
  if (names.includes(name)) return;
  const known = [...names, ...ENTITY_TYPES.map((type) => type.name)];
  if (known.includes(name)) throw new UserError(`${name} is not being detected. Add it to privacy.entities.`);
  throw new UserError(`"${name}" is not an entity type.${suggestType(name, known)}`);
}
