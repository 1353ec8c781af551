/** Which charts suit a result, and which one to show unasked. */
import type { Answer, chartKinds } from '../../engine/answer.ts';
import type { Rows } from '../../engine/ports.ts';
import { same } from '../../engine/sql/plan/walk.ts';
import { is } from '../../engine/query/tree.ts';
import { addsUp } from './adds-up.ts';
import { numberIn } from './bars.ts';
import type { ResultColumn } from './columns.ts';
import type { Meaning } from './meanings.ts';
import { chooseSplit, type Split } from './split.ts';

export type ChartKind = (typeof chartKinds)[number];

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
  readonly split?: Split;
  /** Whether bars stand side by side along time. A ranking of periods lies in its own order. */
  readonly isUpright: boolean;
  /** Whether a mark is a group of a Query, which can be narrowed to. */
  readonly hasGroups: boolean;
  /** Whether its two groupings can be laid out as rows and columns, and whether they are at first. */
  readonly canPivot: boolean;
  readonly isPivot: boolean;
  /** Why the chart that was asked for is not drawn. */
  readonly declined?: string;
}

const mostSeries = 10;
const mostColumnsOfASummary = 4;
const needs: Record<ChartKind | 'any' | 'pivot', string> = {
  pivot: 'A pivot needs a figure and two groupings, such as a total by region and by year.',
  any: 'A chart needs a figure, and more than one row.',
  line: 'A line needs one figure for each of several dates or periods.',
  bar: 'Bars need a figure for each of several names.',
  stacked:
    'Stacked bars need two groupings, and a total or a count that takes nothing in two parts of a bar.',
  pie: 'A pie needs all the parts of a whole: a total or a count for each group, with nothing in two groups, and none below zero.',
  histogram: 'A histogram needs a number in equal ranges. Ask for a “histogram of” that number.',
  scatter: 'A scatter plot needs two figures in each of several rows.',
};

/** A mark is a part of a whole only for a figure that adds up. */
export function measuresFor(
  kind: ChartKind,
  { measures, split }: Pick<ChartChoice, 'measures' | 'split'>,
  columns: readonly ResultColumn[],
): readonly number[] {
  if (kind === 'pie') return measures.filter((at) => addsUp(columns[at]));
  if (kind === 'stacked') return measures.filter((at) => split && addsUp(columns[at], split.parts));
  return measures.filter((at) => kind !== 'histogram' || columns[at]?.isTotal);
}

export function chooseChart(
  columns: readonly ResultColumn[],
  rows: Rows['rows'],
  answer: Pick<Answer, 'query' | 'plan' | 'chart' | 'truncated'>,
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
    const isWorkedOut =
      is(meaning?.written, 'running', 'rolling', 'growth', 'rate', 'share') || columns[at]?.signed;
    return isWorkedOut ? 2 : Number(columns[at]?.aggregated);
  };
  const measures = withRole('measure').sort((a, b) => weight(b) - weight(a));
  const isLabel = (at: number): boolean => !columns[at]?.aggregated;
  const bins = withRole('code').filter((at) => is(meanings?.[at]?.written, 'bins'));
  const named = [...withRole('time'), ...withRole('category'), ...bins].filter(isLabel).sort((a, b) => a - b);
  const labels = (named.length > 0 ? named : withRole('code').filter(isLabel)).slice(0, 3);
  const [time = null] = withRole('time').filter(isLabel);
  const [other] = labels.filter((at) => at !== time);
  const { plan, chart: request, truncated } = answer;
  const isRanked = ranking !== undefined || (plan?.limit !== undefined && plan.orderBy !== undefined);
  const isSummary = columns.some(({ aggregated }) => aggregated);
  const groups = stages.findLast((stage) => stage.kind === 'summarise')?.by;
  const split = isSummary
    ? chooseSplit({ columns, meanings, groups, time, distinct }, request?.by)
    : undefined;
  const fitting = (kind: ChartKind): readonly number[] => measuresFor(kind, { measures, split }, columns);
  const kinds: ChartKind[] = [];
  let series: number | null = null;

  if (rows.length > 1 && measures.length > 0) {
    // A line joins one value for each moment; with more, it would zigzag and show nothing true.
    if (time !== null && distinct([time]) > 1) {
      const splits = other !== undefined && distinct([other]) <= mostSeries;
      if (distinct([time]) === rows.length) kinds.push('line');
      else if (splits && distinct([time, other]) === rows.length) kinds.push('line');
      if (kinds.length > 0 && splits && distinct([time]) < rows.length) series = other;
    }
    if (labels.length > 0) kinds.push('bar');
    if (labels.length > 0 && !truncated) {
      const parts = fitting('pie');
      const isNegative = rows.some((row) => parts.some((at) => (numberIn(row[at]) ?? 0) < 0));
      if (fitting('stacked').length > 0) kinds.push('stacked');
      if (parts.length > 0 && !isNegative) kinds.push('pie');
      const isRanges = labels.length === 1 && columns[labels[0]!]?.step && !isRanked;
      if (isRanges && fitting('histogram').length > 0) kinds.push('histogram');
    }
    if (measures.length > 1) kinds.push('scatter');
  }

  const isWide = columns.length > mostColumnsOfASummary && !(meanings && isSummary);
  // The top five months are a ranking with gaps, not a trend.
  const liked = [isRanked && 'bar', 'line', 'histogram', 'stacked', isSummary && 'bar', 'scatter'] as const;
  const unasked = liked.find((kind) => kind && !isWide && kinds.includes(kind)) || null;
  const wanted = request?.kind;
  const canPivot = meanings !== undefined && groups?.length === 2 && measures.length > 0 && !truncated;
  // No chart shows cohorts as well as their triangle does.
  const [start, then] = groups ?? [];
  const areCohorts =
    is(start, 'period') &&
    (is(then, 'period') ? !same(start.of, then.of) : is(then, 'bins') && is(then.of, 'duration'));
  const isPivot = canPivot && (wanted === 'pivot' || (!wanted && areCohorts));
  const granted = wanted === 'any' ? (unasked ?? kinds[0]) : kinds.find((kind) => kind === wanted);
  return {
    kinds,
    preferred: wanted === 'table' || isPivot ? null : (granted ?? unasked),
    measures,
    labels,
    time,
    series,
    split,
    isUpright: time !== null && !isRanked && (split ? same(split.bars, [time]) : kinds.includes('line')),
    hasGroups: meanings !== undefined && Boolean(groups?.length),
    canPivot,
    isPivot,
    declined:
      wanted && wanted !== 'table' && !granted && !isPivot && !request.isCarried ? needs[wanted] : undefined,
  };
}
