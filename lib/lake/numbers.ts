export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const range = (length: number): number[] => Array.from({ length }, (_unused, at) => at);
