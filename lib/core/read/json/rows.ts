import { cleanName } from '../column-names';
import type { Intake, IntakeColumn } from '../intake';
import type { InputFile } from '../model';
import { mergeEvidence } from '../types/evidence';
import { observe, observeString } from '../types/observe';
import { KeyIndex } from './keys';
import { areNamesOfPeople } from './people';
import { Shape } from './shape';
import { type Tape, Token } from './tape';

/** Holds a row's keys that are data, with their values. */
const ENTRIES_COLUMN = 'entries';
/** Holds the items of an array that are not objects. */
const VALUE_COLUMN = 'value';

interface Target {
  readonly column: IntakeColumn;
  readonly shape: Shape;
  /** The last row that gave it a value. */
  row: number;
  /** Where a second value in the same row goes. */
  repeat?: Target;
}

/** Turns one file's parsed values into rows of the scratch table. Nested values stay JSON text there. */
export class JsonRows {
  private readonly keys = new KeyIndex<Target>();
  private readonly targets = new Map<IntakeColumn, Target>();
  private row = 0;

  constructor(
    private readonly intake: Intake,
    private readonly file: InputFile,
    private readonly isDataKey: (key: string) => boolean,
  ) {}

  /** Returns the column whose given type a value does not fit, if there is one. */
  add(tape: Tape): IntakeColumn | undefined {
    const { afters } = tape;
    this.row++;
    let entries: number[] | undefined;
    if (tape.kinds[0] !== Token.object) {
      const target = this.unused(this.target(VALUE_COLUMN));
      if (!this.put(target, tape, 0)) return target.column;
    } else {
      let keyedByPeople: boolean | undefined;
      for (let key = 1, position = 0; key < afters[0]!; key = afters[key + 1]!) {
        let named = this.keys.find(tape, key, position++);
        if (!named) {
          keyedByPeople ??= areNamesOfPeople(tape.children(0).map((token) => tape.text(token)));
          if (!keyedByPeople) named = this.newKey(tape.text(key));
        }
        if (named) {
          const target = this.unused(named);
          if (!this.put(target, tape, key + 1)) return target.column;
        } else {
          entries ??= [];
          entries.push(key);
        }
      }
    }
    if (entries) this.putEntries(tape, entries);
    this.intake.table.endRow();
    this.intake.rows++;
    return undefined;
  }

  finish(): void {
    for (const { column, shape } of this.targets.values())
      column.evidence = mergeEvidence(column.evidence, shape.evidence());
  }

  private put({ column, shape }: Target, tape: Tape, token: number): boolean {
    const kind = tape.kinds[token]!;
    // Python writes a bare NaN for any missing value, text included.
    if (kind === Token.null || (kind === Token.notFinite && tape.json(token) === 'NaN')) return true;
    const bytes = kind === Token.escapedText ? Buffer.from(tape.text(token)) : tape.bytes;
    const start = kind === Token.escapedText ? 0 : tape.starts[token]!;
    const end = kind === Token.escapedText ? bytes.length : tape.ends[token]!;
    if (this.intake.missing.includes(bytes, start, end)) return true;
    this.intake.table.set(column.slot, bytes, start, end);
    if (kind === Token.notFinite || (column.required && kind !== Token.number)) observe(shape.own, bytes, start, end);
    else if (kind === Token.text || kind === Token.escapedText) observeString(shape.own, bytes, start, end);
    else shape.observe(tape, token);
    return !column.required || (shape.own.fits & column.evidence.fits) !== 0;
  }

  private putEntries(tape: Tape, keys: readonly number[]): void {
    const { column, shape } = this.unused(this.target(ENTRIES_COLUMN));
    const members = keys.map((key) => {
      shape.observeEntry(tape, key + 1);
      return `${tape.json(key)}:${tape.json(key + 1)}`;
    });
    const object = Buffer.from(`{${members.join(',')}}`);
    shape.own.filled++;
    this.intake.table.set(column.slot, object, 0, object.length);
  }

  private newKey(key: string): Target | undefined {
    if (this.isDataKey(key)) return undefined;
    const target = this.target(cleanName(key) || 'Column');
    this.keys.byName.set(key, target);
    return target;
  }

  private target(name: string): Target {
    const column = this.intake.column(name, this.file);
    if (!this.targets.has(column)) this.targets.set(column, { column, shape: new Shape(this.isDataKey), row: 0 });
    return this.targets.get(column)!;
  }

  /** A key that a row repeats, in any letter case, gets a column of its own, as a repeated header does. */
  private unused(first: Target): Target {
    let target = first;
    for (let copy = 2; target.row === this.row; copy++) {
      target.repeat ??= this.target(`${first.column.name}_${copy}`);
      target = target.repeat;
    }
    target.row = this.row;
    return target;
  }
}
