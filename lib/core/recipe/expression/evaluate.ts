import { literal } from '../../engine/sql';
import { at } from '../../errors';
import { isTemporal, STRING } from '../../table/data-type';
import { numberLike } from '../../values/comparing';
import { alike, BOOLEAN, isMissing, nothing, numberLiteral, string, textOf, truth } from '../../values/sql';
import type { Field, Value } from '../run/field';
import type { Frame } from '../run/frame';
import { arithmetic, quotient } from '../sql/arithmetic';
import { cast, comparison, isInvalid, literalLike, typeNamed } from '../sql/casts';
import { lenientSource, matchesWhole } from '../sql/patterns';
import type { Node } from './parse';

const TEXT_TESTS: Readonly<Record<string, string>> = {
  contains: 'contains',
  startswith: 'starts_with',
  endswith: 'ends_with',
};

/** Derives an expression's value. Conditions see true values, and only results pass their marks on. */
export class Evaluator {
  constructor(
    private readonly frame: Frame,
    /** The aggregates that `:name` stands for. */
    private readonly named: ReadonlyMap<string, Field>,
  ) {}

  value(node: Node): Field {
    const { frame } = this;
    switch (node.kind) {
      case 'column':
        return this.named.get(node.text) ?? frame.field(node.text);
      case 'text':
        return frame.constant(string(literal(node.text)));
      case 'number':
        return frame.constant(numberLiteral(node.text));
      case 'boolean':
        return frame.constant(truth(node.text));
      case 'null':
        return frame.constant(nothing(STRING));
      case 'case':
        return this.cases(node.branches, node.otherwise);
      default: {
        if (!'+-*/%'.includes(node.name)) return frame.constant(truth(this.test(node.name, node.inputs)));
        const operands = node.inputs.map((input) => this.value(input));
        return frame.derive(operands, (...values) => (node.name === '/' ? quotient : arithmetic(node.name))(values));
      }
    }
  }

  private cases(branches: readonly (readonly [Node, Node])[], otherwise: Node): Field {
    const conditions = branches.map(([condition]) => this.holds(condition));
    const results = [...branches.map(([, result]) => result), otherwise];
    // A null takes the type of the other results.
    const typedResults: Node[] = results.filter((result) => result.kind !== 'null');
    const pick = (...values: Value[]): Value => {
      const all = alike(values);
      const type = all[0]?.type ?? STRING;
      const sqlOf = (result: Node) => (all[typedResults.indexOf(result)] ?? nothing(type)).sql;
      const whens = conditions.map((condition, place) => `WHEN ${condition} THEN ${sqlOf(results[place]!)}`);
      return { sql: `CASE ${whens.join(' ')} ELSE ${sqlOf(otherwise)} END`, type };
    };
    return this.frame.derive(
      typedResults.map((result) => this.value(result)),
      pick,
      'carry',
    );
  }

  private holds(node: Node): string {
    const value = this.value(node);
    return value.type.kind === 'boolean' ? value.sql : cast(this.frame, value, BOOLEAN).sql;
  }

  private test(name: string, inputs: readonly Node[]): string {
    const { frame } = this;
    const [first, second, third] = inputs as [Node, Node, Node];
    if (name === 'and' || name === 'or') return inputs.map((input) => this.holds(input)).join(` ${name} `);
    if (name === 'not') return `NOT coalesce(${this.holds(first)}, false)`;
    if (name === 'ismissing') return isMissing(this.value(first));
    if (name === 'isbetween') return `${this.compare(first, '>=', second)} AND ${this.compare(first, '<=', third)}`;
    if (TEXT_TESTS[name]) return `${TEXT_TESTS[name]}(${textOf(this.value(first))}, ${textOf(this.value(second))})`;
    if (name !== 'matches' && name !== 'isvalid') return this.compare(first, name, second);
    if (!('text' in second)) throw frame.fault(`the second value of ${name} must be written out.`);
    const subject = this.value(first);
    if (name === 'matches') return matchesWhole(frame, textOf(subject), lenientSource(second.text));
    const type = at(frame.step.label, () => typeNamed(second.text));
    return `NOT ${isMissing(subject)} AND NOT ${isInvalid(frame, subject, type)}`;
  }

  private compare(left: Node, operator: string, right: Node): string {
    const [a, b] = [this.value(left), this.value(right)];
    // A constant is read as the type of what it is compared with.
    const fitted = (node: Node, own: Value, { type }: Value) => {
      if (node.kind === 'number' && !isTemporal(type)) return numberLike(node.text, type);
      return node.kind === 'text' ? literalLike(this.frame, node.text, type) : own;
    };
    const compared = (sign: string) => `(${comparison(this.frame, fitted(left, a, b), sign, fitted(right, b, a))})`;
    return operator === '!=' ? `NOT coalesce(${compared('=')}, false)` : compared(operator);
  }
}
