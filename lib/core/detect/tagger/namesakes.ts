import { Shape, WordSet } from '../text/words';
import { Gap } from './gap';
import { givenOf, Role, roleOf } from './profile';
import { tokens } from './tokens';

const OWNED = 'disease syndrome palsy esophagus oesophagus thyroiditis phenomenon theorem equation paradox';
/** What is named after its discoverer, with `'s` or without. */
const POSSESSIVES = new WordSet(OWNED);
const THINGS = new WordSet(`${OWNED} lymphoma sarcoma catheter tendon reflex maneuver manoeuvre criteria coefficient
  correlation algorithm simulation distribution screwdriver`);
/** These are verbs too, so they count only before a result, as in `Murphy sign positive` and `Braden score 18`. */
const MEASURES = new WordSet('sign test score scale');
const RESULTS = new WordSet('positive negative pos neg absent present');
const COMMON_GIVEN = 5;

const { hashes, shapes, profiles, gaps } = tokens;

/** Whether one word that reads as a name, or two with a hyphen, name a thing, as in `Hodgkin lymphoma`. */
export function isNamesake(first: number, last: number): boolean {
  if ((last > first && gaps[last] !== Gap.HYPHEN) || last > first + 1) return false;
  if (roleOf(profiles[first - 1]!) === Role.TITLE) return false;
  const next = last + 1;
  // `Mary's disease` is her own.
  if (gaps[next] === Gap.APOSTROPHE)
    return givenOf(profiles[first]!) < COMMON_GIVEN && POSSESSIVES.has(hashes[next + 1]!);
  if (gaps[next] !== Gap.SPACE) return false;
  if (THINGS.has(hashes[next]!)) return true;
  const hasResult = shapes[next + 1] === Shape.NUMBER || RESULTS.has(hashes[next + 1]!);
  return hasResult && givenOf(profiles[first]!) <= COMMON_GIVEN && MEASURES.has(hashes[next]!);
}
