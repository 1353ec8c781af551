/** The rows, order and selection of one grid. Rows come from the worker a page at a time. */
import { SvelteMap } from 'svelte/reactivity';
import type { Cell, Rows } from '../../engine/ports.ts';
import type { ResultView } from '../../session/results/reply.ts';
import type { Sort } from '../../session/results/sort.ts';
import type { CellRange } from '../../session/rows.ts';
import { engine } from '../state/engine.ts';
import { cellWriter } from './format.ts';

/** Row -1 is the header. */
export interface Position {
  readonly row: number;
  readonly column: number;
}

const pageRows = 100;
const mostPages = 30;
const width = {
  character: 7.6,
  digit: 9.4,
  comma: 2,
  padding: 26,
  header: 44,
  least: 88,
  most: 380,
  narrowest: 48,
  widest: 1400,
};

const fitting = (pixels: number): number => Math.round(Math.min(width.most, pixels));

export class GridModel {
  readonly result: ResultView;
  readonly writers: readonly ((cell: Cell) => string)[];
  /** In pixels: each column's width and left edge, the row numbers' width, and the whole. */
  readonly gutter: number;
  widths = $state.raw<readonly number[]>([]);
  /** Where each column starts, and where the last one ends. */
  readonly lefts = $derived.by(() => {
    let left = 0;
    return [0, ...this.widths.map((each) => (left += each))];
  });
  sort = $state.raw<Sort | null>(null);
  active = $state.raw<Position>({ row: -1, column: 0 });
  #anchor = $state.raw<Position>({ row: -1, column: 0 });
  /** A page that is on its way is empty. */
  readonly #pages = new SvelteMap<number, Rows['rows']>();

  constructor(result: ResultView) {
    this.result = result;
    this.#pages.set(0, result.firstRows);
    const samples = result.columns.map((_, index) => result.firstRows.map((row) => row[index] ?? null));
    this.writers = result.columns.map((column, index) => cellWriter(column, samples[index] ?? []));
    this.widths = result.columns.map(({ name }, index) =>
      Math.max(
        width.least,
        this.#widthFor(result.firstRows, index),
        fitting(name.length * width.character + width.header),
      ),
    );
    this.gutter = String(result.rowCount).length * 8 + 24;
  }

  get width(): number {
    return this.gutter + (this.lefts.at(-1) ?? 0);
  }

  get selection(): CellRange {
    const [a, b] = [this.#anchor, this.active];
    return {
      top: Math.min(a.row, b.row),
      bottom: Math.max(a.row, b.row),
      left: Math.min(a.column, b.column),
      right: Math.max(a.column, b.column),
    };
  }

  get everything(): CellRange {
    return { top: -1, bottom: this.result.rowCount - 1, left: 0, right: this.result.columns.length - 1 };
  }

  /** Undefined until its page has arrived. */
  row(index: number): readonly Cell[] | undefined {
    return this.#pages.get(Math.floor(index / pageRows))?.[index % pageRows];
  }

  load(from: number, to: number): void {
    const first = Math.floor(from / pageRows);
    for (let page = first; page * pageRows < to; page++) {
      if (!this.#pages.has(page)) void this.#fetch(page);
    }
    if (this.#pages.size <= mostPages) return;
    for (const page of this.#pages.keys()) if (Math.abs(page - first) > 2) this.#pages.delete(page);
  }

  /** Ascending, then descending, then the query's own order. */
  cycleSort(column: number): void {
    const current = this.sort?.column === column ? this.sort : null;
    this.sort = current?.descending ? null : { column, descending: current !== null };
    this.#pages.clear();
  }

  resize(column: number, by: number): void {
    const wanted = (this.widths[column] ?? 0) + by;
    this.widths = this.widths.with(column, Math.min(width.widest, Math.max(width.narrowest, wanted)));
  }

  moveTo({ row, column }: Position, extend = false): void {
    const { bottom, right } = this.everything;
    this.active = { row: Math.max(-1, Math.min(row, bottom)), column: Math.max(0, Math.min(column, right)) };
    if (!extend) this.#anchor = this.active;
  }

  selectAll(): void {
    this.active = { row: -1, column: 0 };
    this.#anchor = { row: this.everything.bottom, column: this.everything.right };
  }

  text(range: CellRange): Promise<string> {
    return engine.rows.cells(this.result.id, this.sort, range);
  }

  #widthFor(rows: Rows['rows'], column: number): number {
    const lengths = rows.map((row) => this.writers[column]?.(row[column] ?? null).length ?? 0);
    const each = this.result.columns[column]?.role === 'category' ? width.character : width.digit;
    const longest = Math.max(0, ...lengths);
    const commas = this.result.columns[column]?.role === 'measure' ? Math.floor(longest / 4) : 0;
    return fitting(longest * each + commas * width.comma + width.padding);
  }

  async #fetch(page: number): Promise<void> {
    const { sort } = this;
    this.#pages.set(page, []);
    // It fails only for a result that was released, whose grid is about to go.
    const rows = await engine.rows
      .slice(this.result.id, sort, page * pageRows, (page + 1) * pageRows)
      .catch(() => []);
    if (sort !== this.sort) return;
    this.#pages.set(page, rows);
    // Text can do without its end, and a number cannot.
    this.widths = this.widths.map((now, column) =>
      this.result.columns[column]?.role === 'category' ? now : Math.max(now, this.#widthFor(rows, column)),
    );
  }
}
