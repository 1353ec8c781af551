/** What is said about a grid, whose table has no name yet. */
import type { Finding } from '../../engine/ports.ts';
import type { GridRow } from './grid.ts';

/** Labels, each with the setting that reads the file so, as `KEY=VALUE`. */
export type Choices = Readonly<Record<string, string>>;

export interface Remark extends Pick<Finding, 'kind' | 'message' | 'unlessComputed' | 'onlyIf'> {
  /** What no answer can be sure of until one of the choices is made. */
  readonly doubted?: 'table' | readonly string[];
  readonly choices?: Choices;
}

/**
 * A doubt that no other reading settles, which a person can only accept. `key` holds its figures, so that a new
 * version of the file with another loss asks again.
 */
export function unlessAccepted(
  { doubted, ...remark }: Remark,
  key: string,
  label: string,
  accepted: readonly string[] = [],
): Remark {
  if (accepted.includes(key)) return remark;
  return { ...remark, doubted, choices: { ...remark.choices, [label]: `accept=${key}` } };
}

export function quotedRow(row: GridRow): string {
  const text = row.filter((cell) => cell !== null).join(', ');
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}

/** The subject of a sentence about rows, by their numbers in the file. */
export function rowsAre(numbers: readonly number[]): string {
  if (numbers.length === 1) return `row ${numbers[0]} is`;
  return `${numbers.length} rows (${numbers.slice(0, 3).join(', ')}${numbers.length > 3 ? ', …' : ''}) are`;
}
