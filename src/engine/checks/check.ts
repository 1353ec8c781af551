/** What a check is, and the wording that checks share. */
import type { ColumnId } from '../catalog/catalog.ts';
import { nounFor } from '../text/wording.ts';
import type { Plan, Scalar } from '../sql/plan/schema.ts';
import type { Finding } from '../ports.ts';
import type { Subject } from './subject.ts';

export interface Fix {
  readonly label: string;
  readonly plan: Plan;
  /** The sentence that the reading gains. A fix without one is only ever offered. */
  readonly reading?: string;
}

export interface Fault extends Finding {
  readonly fix?: Fix;
  /** Whether the answer cannot be sure while the fault stands. */
  readonly doubt?: boolean;
  /** Whether it stands even if its fix leaves the rows as they are. */
  readonly proven?: boolean;
  /** Whether the plan may run for long, so that it must be run once at most. */
  readonly costly?: boolean;
}

/** Faults are taken one at a time: a repair makes the later ones out of date. */
export type Check = (subject: Subject) => AsyncIterable<Fault> | Iterable<Fault>;

const SHOWN_CHARACTERS = 60;

export function nameOf({ table, column }: ColumnId): string {
  return `${table}.${column}`;
}

/** What one row of a table is called, and what several are: a repair is said in the words of the reading. */
export function one(table: string): string {
  return nounFor(table).one;
}

export function many(table: string): string {
  return nounFor(table).many;
}

export function shown(value: Scalar | undefined): string {
  if (typeof value === 'number') return String(Number(value.toPrecision(10)));
  if (typeof value !== 'string') return String(value ?? 'empty');
  return `'${value.length > SHOWN_CHARACTERS ? `${value.slice(0, SHOWN_CHARACTERS)}…` : value}'`;
}

export function figure(count: number): string {
  return count.toLocaleString('en');
}

export function rowCount(count: number): string {
  return `${figure(count)} ${count === 1 ? 'row' : 'rows'}`;
}

export function percent(share: number): string {
  if (share > 0 && share < 0.01) return 'under 1%';
  return `${share < 1 ? Math.min(99, Math.round(share * 100)) : 100}%`;
}
