import * as z from 'zod';
import type { CellBuilder } from '../../engine/cell-builder';
import type { DataType } from '../../table/data-type';
import type { Keys } from '../keys';

export interface ActionContext {
  readonly entity: string;
  /** The type of the value. A finding inside text is a string. */
  readonly type: DataType;
  readonly keys: Keys;
}

/** A function of the true text and of a number drawn from the row's subject. */
export type TextChange = (text: string, subjectSeed: number) => string;

/** Writes its result straight from the value's UTF-8, without the cost of making strings. */
export interface ByteChange {
  write(result: CellBuilder, source: DataView, start: number, end: number): void;
}

/** A fixed text, or a change. */
export type Replacement = string | TextChange | ByteChange;

export interface ActionDeclaration<Name extends string = string, Shape extends z.ZodRawShape = z.ZodRawShape> {
  readonly type: Name;
  readonly help: string;
  readonly parameters: Shape;
  readonly keyed?: boolean;
  /** Its results can be taken for true values. */
  readonly lookAlike?: boolean;
  /** Whether it leaves some true characters visible. */
  showsPart?(parameters: z.output<z.ZodObject<Shape>>): boolean;
  /** What the findings column calls it. Default: the type in capitals. */
  readonly glueName?: string;
  /** The type of a column that is masked whole. Default: string. */
  resultType?(type: DataType): DataType | undefined;
  replacement(parameters: z.output<z.ZodObject<Shape>>, context: ActionContext): Replacement;
}

export function declareAction<Name extends string, Shape extends z.ZodRawShape>(
  declaration: ActionDeclaration<Name, Shape>,
) {
  const schema = z
    .strictObject({ type: z.literal(declaration.type), ...declaration.parameters })
    .describe(declaration.help);
  return { ...declaration, schema };
}

export const DEFAULT_REDACTION = '####';

export const characterCount = z.int().min(0).optional();
export const oneCharacter = z.string().regex(/^.$/su, 'must be one character.').optional();
