import { typesNamed } from '../../detect/entities';
import { string, textOf } from '../../values/sql';
import { checked, optional, texts } from '../parameters';
import type { Field, Make } from '../run/field';
import type { Frame } from '../run/frame';
import { calling } from './patterns';

/** Of DataBrew's DATE, only dates of birth are found. */
const typesIn = (filter: readonly string[]) =>
  filter.flatMap((name) => typesNamed(name === 'DATE' ? 'DATE_OF_BIRTH' : name)).map((type) => type.name);

export const ENTITY_FILTER = {
  entityTypeFilter: optional(checked(texts('Changes only findings of these entity types, not whole values.'), typesIn)),
};

/** Changes the findings of some entity types within a field's text. */
export async function changingEntities(
  frame: Frame,
  field: Field,
  filter: readonly string[],
  change: (text: string) => string,
): Promise<Make> {
  const { createDetector, findInText } = await import('../../detect');
  const entities = typesIn(filter);
  const detector = createDetector({ entities });
  const context = { header: field.header ?? field.name };
  const changeFindings = (cell: string) => {
    if (field.personal && entities.includes(field.personal)) return cell && change(cell);
    let result = '';
    let from = 0;
    for (const { start, end } of findInText(detector, cell, context)) {
      result += cell.slice(from, start) + change(cell.slice(start, end));
      from = end;
    }
    return result + cell.slice(from);
  };
  return (value) => string(calling(frame, textOf(value), changeFindings));
}
