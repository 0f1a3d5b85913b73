import type { Value } from '../../statistics/model';

/** Spaces that would not show, and control characters. */
const UNSEEN = /(^ +| +$| {2,}|[\p{Cc}\u00a0\u202a-\u202e\u2066-\u2069])/u;
const LONGEST = 160;

/** A cell's value, with what is invisible in it marked. */
export function ValueText({ value }: { value: Value }) {
  const whole = [...String(value)];
  const text = whole.length > LONGEST ? `${whole.slice(0, LONGEST).join('')}…` : whole.join('');
  const mark = (unseen: string) => <mark>{unseen === '\n' ? '↵' : '·'.repeat(unseen.length)}</mark>;
  return (
    <bdi class="value" title={text.length > 28 ? text : undefined}>
      {text.split(UNSEEN).map((part, at) => (at % 2 === 1 ? mark(part) : part))}
    </bdi>
  );
}
