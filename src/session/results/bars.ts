/** Which rows of a result are drawn as bars, and what the others come to. */
import type { Cell, Rows } from '../../engine/ports.ts';
import { is } from '../../engine/query/tree.ts';
import { same } from '../../engine/sql/plan/walk.ts';
import { addsUp } from './adds-up.ts';
import type { Held } from './held.ts';

export interface Bars {
  readonly rows: Rows['rows'];
  /** Absent when every row has a bar. `sum` is there for a figure that adds up. */
  readonly rest?: {
    readonly shown: 'largest' | 'first';
    readonly count: number;
    readonly sum?: number;
    readonly range?: readonly [number, number];
  };
}

/** Hours, days of the month and ranges mean little with some left out. */
const mostInSequence = 31;

export function numberIn(cell: Cell | undefined): number | null {
  return cell === null || cell === '' || !Number.isFinite(Number(cell)) ? null : Number(cell);
}

/** `sorted` holds the rows in the grid's order, where a person chose one. */
export function barsOf(held: Held, sorted: Rows['rows'] | null, measure: number, most: number): Bars {
  const { answer, columns, meanings, chart } = held;
  const stages = answer.query?.kind === 'pipeline' ? answer.query.stages : undefined;
  const [order] = stages?.findLast((stage) => 'order' in stage)?.order ?? [];
  const isOrdered = stages ? order !== undefined : Boolean(answer.plan?.orderBy?.length);
  const isByFigure = stages ? chart.measures.some((at) => same(meanings?.[at]?.value, order?.of)) : isOrdered;
  const isSequence =
    chart.time !== null || chart.labels.some((at) => is(meanings?.[at]?.written, 'bins', 'cycle'));
  const all = sorted ?? held.rows;
  const room = isSequence ? Math.max(most, all.length <= mostInSequence ? all.length : 0) : most;

  const keepsOrder = sorted !== null || isByFigure;
  const valueOf = (row: readonly Cell[]): number => numberIn(row[measure]) ?? -Infinity;
  // A large fall matters as much as a large rise.
  const size = (row: readonly Cell[]): number => Math.abs(numberIn(row[measure]) ?? 0);
  const picked = new Set((keepsOrder ? all : all.toSorted((a, b) => size(b) - size(a))).slice(0, room));
  const rows = all.filter((row) => picked.has(row));
  if (!keepsOrder && !isOrdered && !isSequence) rows.sort((a, b) => valueOf(b) - valueOf(a));
  if (rows.length === all.length) return { rows };

  const others = all.flatMap((row) => (picked.has(row) ? [] : (numberIn(row[measure]) ?? [])));
  const [low, high] = [Math.min, Math.max].map((end) => others.reduce((a, b) => end(a, b), others[0] ?? 0));
  const rest: Bars['rest'] = {
    shown: keepsOrder ? 'first' : 'largest',
    count: all.length - rows.length,
    ...(addsUp(columns[measure]) && { sum: others.reduce((a, b) => a + b, 0) }),
    ...(others.length > 0 && { range: [low!, high!] }),
  };
  return { rows, rest };
}
