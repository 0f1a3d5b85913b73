import type { LabelledSpan, LabelledText } from '../corpus';
import { family, fullName, given } from './fillers/people';
import { chance } from './random';

function nameLike(name: string): string {
  const other = name.includes(' ') && chance(0.5) ? fullName() : chance(0.65) ? given() : family();
  if (name === name.toLowerCase() || chance(0.25)) return other.toLowerCase();
  return name === name.toUpperCase() ? other.toUpperCase() : other;
}

/** The same text about other people, which teaches where names stand, not which names were in the news. */
export function withOtherNames({ text, spans }: LabelledText): LabelledText {
  const moved: LabelledSpan[] = [];
  let result = '';
  let passed = 0;
  for (const span of spans) {
    if (span.start < passed) continue;
    const words = text.slice(span.start, span.end);
    result += text.slice(passed, span.start);
    const start = result.length;
    result += span.type === 'PERSON_NAME' ? nameLike(words) : words;
    moved.push({ ...span, start, end: result.length });
    passed = span.end;
  }
  return { text: result + text.slice(passed), spans: moved };
}
