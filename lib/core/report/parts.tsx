import type { ComponentChildren } from 'preact';

export type Tone = 'good' | 'warning' | 'bad' | 'info' | 'personal';

const ICONS = {
  good: ['M7 11.5l2.8 2.8L15.2 8', 'Fine'],
  warning: ['M11 6.5v5.5M11 15.4v.1', 'Warning'],
  bad: ['M7.8 7.8l6.4 6.4M14.2 7.8l-6.4 6.4', 'Failed'],
  info: ['M11 10v5.5M11 6.6v.1', 'Note'],
} as const;

export function Brand() {
  return (
    <span class="brand">
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d="M2 5q2-2.5 4 0t4 0 4 0 4 0M2 10.5q4-1.5 8 0t8 0M2 16h16" />
      </svg>
      lakewash
    </span>
  );
}

export function Icon({ tone }: { tone: keyof typeof ICONS }) {
  const [path, label] = ICONS[tone];
  return (
    <svg class={`icon ${tone}`} viewBox="0 0 22 22" role="img" aria-label={label}>
      <path d={path} />
    </svg>
  );
}

export function Tag({ tone, children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`tag ${tone ?? ''}`}>{children}</span>;
}

export const Dash = () => <span class="muted">–</span>;

export const TypeName = ({ type }: { type: string }) => (
  <code class="type">{type.length > 60 ? `${type.slice(0, 59)}…` : type}</code>
);

/** Labels with their values. A pair without a value is left out. */
export type Pairs = readonly (readonly [label: string, value: string | undefined | false])[];

export function PairList({ pairs, class: className }: { pairs: Pairs; class: string }) {
  return (
    <dl class={className}>
      {pairs.map(
        ([label, value]) =>
          value && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export interface Field<Row> {
  readonly heading: string;
  /** `name` marks the cell that names its row. */
  readonly kind?: 'name' | 'number' | 'plot' | 'narrow';
  cell(row: Row, index: number): ComponentChildren;
}

/** A long or wide table scrolls within its panel, by keyboard too. */
export function Table<Row>({
  label,
  rows,
  fields,
}: {
  label: string;
  rows: readonly Row[];
  fields: readonly Field<Row>[];
}) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus.
    // biome-ignore lint/a11y/useSemanticElements: the page's sections are styled as its chapters.
    <div class="panel scroll" tabIndex={0} role="region" aria-label={label}>
      <table class="table">
        <thead>
          <tr>
            {fields.map(({ heading, kind }) => (
              <th key={heading} scope="col" class={kind}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {fields.map(({ heading, kind, cell }) =>
                kind === 'name' ? (
                  <th key={heading} scope="row">
                    {cell(row, index)}
                  </th>
                ) : (
                  <td key={heading} class={kind}>
                    {cell(row, index)}
                  </td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function TextList({ items }: { items: readonly string[] }) {
  return (
    <ul class="panel padded plain">
      {items.map((item) => (
        <li key={item}>{item}</li>
      ))}
    </ul>
  );
}

/** A column's card is found by its place, since its name can be any text. */
export const cardId = (place: number): string => `column-${place + 1}`;
