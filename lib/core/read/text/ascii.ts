// Plain constants in a file of their own, which the bundler writes into the loops that use them.

export const TAB = 9;
export const LF = 10;
export const CR = 13;
export const SPACE = 32;
export const QUOTE = 34;
export const DOLLAR = 36;
export const OPEN_BRACKET = 40;
export const CLOSE_BRACKET = 41;
export const PLUS = 43;
export const COMMA = 44;
export const MINUS = 45;
export const POINT = 46;
export const SLASH = 47;
export const ZERO = 48;
export const COLON = 58;
export const EQUALS = 61;
export const LETTER_T = 84;
export const LETTER_Z = 90;
export const OPEN_ARRAY = 91;
export const BACKSLASH = 92;
export const CLOSE_ARRAY = 93;
export const OPEN_OBJECT = 123;
export const CLOSE_OBJECT = 125;

export const isDigit = (byte: number): boolean => (byte - ZERO) >>> 0 <= 9;
