/** Results stay in the worker, and the page fetches the rows that it draws: 100,000 at once would stall it. */
import type { Answer } from '../../engine/answer.ts';
import type { Rows } from '../../engine/ports.ts';
import type { ChartChoice } from './chart-choice.ts';
import type { ResultColumn } from './columns.ts';
import type { Meaning } from './meanings.ts';
import { sortRows, type Sort } from './sort.ts';

export interface Held {
  readonly answer: Answer;
  readonly columns: readonly ResultColumn[];
  readonly meanings?: readonly Meaning[];
  readonly chart: ChartChoice;
  readonly rows: Rows['rows'];
  /** Runs the same statement again with another row cap. */
  rerun(rowCap: number, signal?: AbortSignal): Promise<Rows>;
}

export class HeldResults {
  readonly #held = new Map<number, Held & { sorted?: { key: string; rows: Rows['rows'] } }>();
  #count = 0;

  hold(result: Held): number {
    this.#held.set(++this.#count, result);
    return this.#count;
  }

  get(id: number): Held {
    const held = this.#held.get(id);
    if (!held) throw new Error('These rows are no longer held. Run the question again.');
    return held;
  }

  rows(id: number, sort: Sort | null): Rows['rows'] {
    const held = this.get(id);
    if (!sort) return held.rows;
    const key = JSON.stringify(sort);
    const known = this.#held.get(id)?.sorted;
    const sorted = known?.key === key ? known : { key, rows: sortRows(held.rows, held.columns, sort) };
    this.#held.set(id, { ...held, sorted });
    return sorted.rows;
  }

  release(id: number): void {
    this.#held.delete(id);
  }
}
