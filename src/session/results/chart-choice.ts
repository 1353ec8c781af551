/** Which charts suit a result, and which one to show unasked. */
import type { Answer } from '../../engine/answer.ts';
import type { Rows } from '../../engine/ports.ts';
import { same } from '../../engine/sql/plan/walk.ts';
import { is } from '../../engine/query/tree.ts';
import type { ResultColumn } from './columns.ts';
import type { Meaning } from './meanings.ts';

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
  answer: Pick<Answer, 'query' | 'plan'>,
  meanings: readonly Meaning[] | undefined,
): ChartChoice {
  const withRole = (role: ResultColumn['role']): number[] =>
    columns.flatMap((column, index) => (column.role === role ? [index] : []));
  const distinct = (indexes: readonly number[]): number =>
    new Set(rows.map((row) => JSON.stringify(indexes.map((index) => row[index])))).size;

  const stages = answer.query?.kind === 'pipeline' ? answer.query.stages : [];
  const ranking = stages.findLast((stage) => stage.kind === 'top')?.order[0]?.of;
  /** What it is ranked by, or else what was worked out from the figures, is what was asked. */
  const weight = (at: number): number => {
    const meaning = meanings?.[at];
    if (meaning && same(meaning.value, ranking)) return 3;
    const isWorkedOut = is(meaning?.written, 'running', 'rolling', 'growth', 'rate') || columns[at]?.signed;
    return isWorkedOut ? 2 : Number(columns[at]?.aggregated);
  };
  const measures = withRole('measure').sort((a, b) => weight(b) - weight(a));
  const isLabel = (at: number): boolean => !columns[at]?.aggregated;
  const bins = withRole('code').filter((at) => is(meanings?.[at]?.written, 'bins'));
  const named = [...withRole('time'), ...withRole('category'), ...bins].filter(isLabel).sort((a, b) => a - b);
  const labels = (named.length > 0 ? named : withRole('code').filter(isLabel)).slice(0, 3);
  const [time = null] = withRole('time').filter(isLabel);
  const [split] = labels.filter((at) => at !== time);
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

  const { plan } = answer;
  const isRanked = ranking !== undefined || (plan?.limit !== undefined && plan.orderBy !== undefined);
  const isSummary = columns.some(({ aggregated }) => aggregated);
  const isWide = columns.length > mostColumnsOfASummary && !(meanings && isSummary);
  // The top five months are a ranking with gaps, not a trend.
  const liked = [isRanked && 'bar', 'line', isSummary && 'bar', 'scatter'] as const;
  const preferred = liked.find((kind) => kind && !isWide && kinds.includes(kind)) || null;
  return { kinds, preferred, measures, labels, time, series };
}
