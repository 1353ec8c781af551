/** Which charts suit a result, and which one to show unasked. */
import type { Plan } from '../../engine/sql/plan/schema.ts';
import type { Rows } from '../../engine/ports.ts';
import type { ResultColumn } from './columns.ts';

export type ChartKind = 'line' | 'bar' | 'scatter';

/** Columns are given by their index. */
export interface ChartChoice {
  readonly kinds: readonly ChartKind[];
  /** None when the rows read better as a table. */
  readonly preferred: ChartKind | null;
  readonly measures: readonly number[];
  /** The columns that together name a row. */
  readonly labels: readonly number[];
  readonly time: number | null;
  /** The column that splits a line into several. */
  readonly series: number | null;
}

const mostSeries = 10;
const mostColumnsOfASummary = 4;

export function chooseChart(
  columns: readonly ResultColumn[],
  rows: Rows['rows'],
  plan: Plan | null,
): ChartChoice {
  const withRole = (role: ResultColumn['role']): number[] =>
    columns.flatMap((column, index) => (column.role === role ? [index] : []));
  const distinct = (indexes: readonly number[]): number =>
    new Set(rows.map((row) => JSON.stringify(indexes.map((index) => row[index])))).size;

  const measures = withRole('measure').sort(
    (a, b) => Number(columns[b]?.aggregated) - Number(columns[a]?.aggregated),
  );
  const named = [...withRole('time'), ...withRole('category')].sort((a, b) => a - b);
  const labels = (named.length > 0 ? named : withRole('code')).slice(0, 3);
  const [time = null] = withRole('time');
  const [split] = withRole('category');
  const kinds: ChartKind[] = [];
  let series: number | null = null;

  if (rows.length > 1 && measures.length > 0) {
    // A line joins one value for each moment; with more, it would zigzag and show nothing true.
    if (time !== null && distinct([time]) > 1) {
      const splits = split !== undefined && distinct([split]) <= mostSeries;
      if (distinct([time]) === rows.length) kinds.push('line');
      else if (splits && distinct([time, split]) === rows.length) kinds.push('line');
      if (kinds.length > 0 && splits && distinct([time]) < rows.length) series = split;
    }
    if (labels.length > 0) kinds.push('bar');
    if (measures.length > 1) kinds.push('scatter');
  }

  return { kinds, preferred: prefer(kinds, columns, plan), measures, labels, time, series };
}

function prefer(
  kinds: readonly ChartKind[],
  columns: readonly ResultColumn[],
  plan: Plan | null,
): ChartKind | null {
  if (columns.length > mostColumnsOfASummary) return null;
  const ranked = plan?.limit !== undefined && plan.orderBy !== undefined;
  // The top five months are a ranking with gaps, not a trend.
  if (ranked && kinds.includes('bar')) return 'bar';
  if (kinds.includes('line')) return 'line';
  if (kinds.includes('bar') && columns.some(({ aggregated }) => aggregated)) return 'bar';
  return kinds.includes('scatter') ? 'scatter' : null;
}
