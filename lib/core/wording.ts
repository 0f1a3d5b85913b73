/** `1 row`, `14,710 rows`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** A whole number with thousands separators, whatever the machine's locale. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `a`, `a and b`, `a, b and c`. */
export function listed(items: readonly string[], join = 'and'): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} ${join} ${items.at(-1)}` : items.join('');
}
