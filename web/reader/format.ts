const NUMBERS = new Intl.NumberFormat("en");

export const number = (value: number): string => NUMBERS.format(value);

export const count = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** A share as a CSS length. */
export const width = (share: number): string => `${(share * 100).toFixed(3)}%`;

/** CELL_TYPE becomes "Cell type". */
export const words = (constant: string): string =>
  constant.charAt(0) + constant.slice(1).toLowerCase().replaceAll("_", " ");

export const classes = (...names: (string | false | undefined)[]): string => names.filter(Boolean).join(" ");

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
