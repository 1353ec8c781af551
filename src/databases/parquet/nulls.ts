/** A page leaves out the rows that are NULL, and DuckDB keeps a place for each. */
import { allValid, setNull } from '../duckdb/held-columns.ts';
import type { DataPage } from './pages.ts';

export class Nulls {
  /** Undefined until there is one. */
  validity: Uint8Array | undefined;
  readonly #rows: number;

  constructor(rows: number) {
    this.#rows = rows;
  }

  add(row: number): void {
    setNull((this.validity ??= allValid(this.#rows)), row);
  }

  /** Moves the page's values, of one or two words each, from the start of `words` to their rows. */
  spread({ present, count, firstRow }: DataPage, words: Uint8Array | Uint16Array | Int32Array): void {
    if (!present) return;
    const size = words.length / present.length;
    for (let to = words.length - 1, from = count * size - 1; to > from; to--)
      words[to] = present[to >>> (size - 1)] ? words[from--]! : 0;
    for (let row = 0; row < present.length; row++) if (!present[row]) this.add(firstRow + row);
  }
}
