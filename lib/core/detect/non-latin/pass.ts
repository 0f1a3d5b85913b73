import type { Cell } from '../find/cell';
import { viewOf } from '../text/bytes';
import { CJK } from './cjk';
import type { Rule } from './rule';
import { ARABIC, SOUTH_ASIAN } from './south-asian-arabic';

const SCRIPTS = [CJK, SOUTH_ASIAN, ARABIC];
/** For each byte, a bit for the scripts whose characters start with it. */
const SCRIPT_BITS = Uint8Array.from({ length: 256 }, (_, byte) =>
  SCRIPTS.reduce((bits, { leads }, at) => bits | (Number(byte >= leads[0] && byte <= leads[1]) << at), 0),
);
const REASONS = { name: 'is a name by its form or the words beside it', address: 'is written like a street address' };

function scriptsIn({ bytes, start, end }: Cell): number {
  const view = viewOf(bytes);
  let scripts = 0;
  for (let at = start; at + 4 <= end; at += 4) {
    const four = view.getInt32(at);
    if ((four & 0x80808080) === 0) continue;
    for (let shift = 0; shift < 32; shift += 8) scripts |= SCRIPT_BITS[(four >>> shift) & 0xff]!;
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
    for (const rule of rules) if (entities[rule.entity] >= 0) apply(rule, entities[rule.entity], cell, text);
  }
}

function apply({ pattern, cut, cue, entity: kind }: Rule, entity: number, cell: Cell, text: string): void {
  if (cue && !cue.test(text)) return;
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
