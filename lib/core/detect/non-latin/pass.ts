import type { Cell } from '../find/cell';
import { CJK } from './cjk';
import type { Rule } from './rule';
import { ARABIC, SOUTH_ASIAN } from './south-asian-arabic';

const SCRIPTS = [CJK, SOUTH_ASIAN, ARABIC];
/** For each byte, a bit for the scripts whose characters start with it. */
const SCRIPT_BITS = Uint8Array.from({ length: 256 }, (_, byte) =>
  SCRIPTS.reduce((bits, { leads }, at) => bits | (Number(byte >= leads[0] && byte <= leads[1]) << at), 0),
);
const STRIDE = 6;
const REASONS = { name: 'is a name by its form or the words beside it', address: 'is written like a street address' };

function scriptsIn({ bytes, start, end }: Cell): number {
  let scripts = 0;
  // A name takes six bytes or more, so one of the bytes that are looked at is in it.
  for (let at = start + 2; at < end; at += STRIDE) {
    if (bytes[at]! >= 0x80)
      scripts |= SCRIPT_BITS[bytes[at]!]! | SCRIPT_BITS[bytes[at - 1]!]! | SCRIPT_BITS[bytes[at - 2]!]!;
  }
  return scripts;
}

/** Finds names and addresses by rule in the scripts that the tagger cannot read. An entity of -1 is switched off. */
export function findInOtherScripts(cell: Cell, entities: Readonly<Record<Rule['entity'], number>>): void {
  const scripts = scriptsIn(cell);
  if (scripts === 0) return;
  const text = cell.bytes.toString('utf8', cell.start, cell.end);
  for (const [bit, { rules }] of SCRIPTS.entries()) {
    if ((scripts & (1 << bit)) === 0) continue;
    // Rules that share a cue follow each other.
    let lacking: RegExp | undefined;
    for (const rule of rules) {
      const { cue, entity } = rule;
      if (cue && (cue === lacking || !cue.test(text))) lacking = cue;
      else if (entities[entity] >= 0) apply(rule, entities[entity], cell, text);
    }
  }
}

function apply({ pattern, cut, entity: kind }: Rule, entity: number, cell: Cell, text: string): void {
  let position = cell.start;
  let passed = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [start, end] = cut(match[0], match.index, text) ?? [];
    if (start === undefined) continue;
    position += Buffer.byteLength(text.slice(passed, match.index + start));
    passed = match.index + start;
    cell.found.add(entity, position, position + Buffer.byteLength(match[0].slice(start, end)), REASONS[kind]);
  }
}
