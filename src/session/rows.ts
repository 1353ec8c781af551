/** Serves the rows of held results to the grid, the chart, the clipboard and files. */
import type { Rows } from '../engine/ports.ts';
import { barsOf, type Bars } from './results/bars.ts';
import { lineOf, type Line } from './results/line.ts';
import { exportRows, type ExportFormat } from './results/export.ts';
import { slicesOf, stacksOf, type Part, type Stacks } from './results/parts.ts';
import { sumUp, type Sentence } from './results/sentence.ts';
import type { Sort } from './results/sort.ts';
import { toPasteable } from './results/text-formats.ts';
import type { Session } from './session.ts';

/** Inclusive. Row -1 is the header. */
export interface CellRange {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

export interface RowsService {
  slice(id: number, sort: Sort | null, from: number, to: number): Rows['rows'];
  bars(id: number, sort: Sort | null, measure: number, most: number): Bars;
  line(id: number, measure: number, signal?: AbortSignal): Promise<Line>;
  slices(id: number, measure: number): readonly Part[];
  stacks(id: number, measure: number, most: number, signal?: AbortSignal): Promise<Stacks>;
  /** As text that pastes into a spreadsheet. */
  cells(id: number, sort: Sort | null, range: CellRange): string;
  export(id: number, sort: Sort | null, format: ExportFormat, signal?: AbortSignal): Promise<Blob>;
  sumUp(id: number, signal?: AbortSignal): Promise<Sentence>;
  release(id: number): void;
}

export function createService(session: Session): RowsService {
  const { results } = session;
  return {
    slice: (id, sort, from, to) => results.rows(id, sort).slice(from, to),
    bars: (id, sort, measure, most) => barsOf(results.get(id), sort && results.rows(id, sort), measure, most),
    line: (id, measure, signal) => lineOf(results.get(id), measure, session.context({ signal })),
    slices: (id, measure) => slicesOf(results.get(id), measure),
    stacks: (id, measure, most, signal) =>
      stacksOf(results.get(id), measure, most, session.context({ signal })),
    cells(id, sort, { top, bottom, left, right }) {
      const header = results.get(id).columns.map(({ name }) => name);
      const rows = [header, ...results.rows(id, sort)].slice(top + 1, bottom + 2);
      return toPasteable(rows.map((row) => row.slice(left, right + 1)));
    },
    export: (id, sort, format, signal) => exportRows(results.get(id), format, sort, signal),
    async sumUp(id, signal) {
      const { answer, rows } = results.get(id);
      const { model } = session.planners;
      if (!model) throw new Error('No model is loaded.');
      const result = { columns: answer.columns ?? [], rows, truncated: answer.truncated };
      return sumUp(model, answer.reading ?? answer.displaySql ?? '', result, signal);
    },
    release: (id) => results.release(id),
  };
}
