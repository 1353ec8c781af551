/** Fetches what one kind of chart draws of a result, with its caption. */
import type { Sort } from '../../session/results/sort.ts';
import { engine } from '../state/engine.ts';
import { barsCaption, cutCaption, lineCaption, slicesCaption, stacksCaption } from './caption.ts';
import type { Drawing, Row } from './drawing.ts';

export interface Shown extends Omit<Drawing, 'colors' | 'width'> {
  readonly caption: string;
  /** Whether bars were left out. */
  readonly hasMore?: boolean;
}

interface Wanted extends Pick<Drawing, 'kind' | 'result' | 'measure'> {
  /** The grid's order, which bars follow. */
  readonly sort: Sort | null;
  readonly allBars: boolean;
}

const most = { barsAtFirst: 12, bars: 100, dots: 2000 };

export async function fetchShown({ sort, allBars, ...drawing }: Wanted, signal: AbortSignal): Promise<Shown> {
  const { kind, result, measure } = drawing;
  const barCount = allBars ? most.bars : most.barsAtFirst;
  if (kind === 'line' || (kind === 'bar' && result.chart.isUpright && !result.chart.split && !sort)) {
    const line = await engine.rows.line(result.id, measure, signal);
    return { ...drawing, line, caption: lineCaption(line, result) };
  }
  if (kind === 'bar') {
    const bars = await engine.rows.bars(result.id, sort, measure, barCount);
    return { ...drawing, rows: bars.rows, caption: barsCaption(bars, result, measure), hasMore: !!bars.rest };
  }
  if (kind === 'stacked') {
    const stacks = await engine.rows.stacks(result.id, measure, barCount, signal);
    return { ...drawing, stacks, caption: stacksCaption(stacks, result, measure), hasMore: !!stacks.rest };
  }
  if (kind === 'pie') {
    const slices = await engine.rows.slices(result.id, measure);
    return { ...drawing, slices, caption: slicesCaption(slices, result, measure) };
  }
  const rows = await engine.rows.slice(result.id, null, 0, most.dots);
  return { ...drawing, rows, caption: cutCaption('first', rows.length, result) };
}

/** The rows that have a mark of their own. */
export function rowsIn({ rows, line, slices, stacks }: Shown): readonly Row[] {
  const marks = line?.points ?? slices ?? stacks?.bars.flatMap(({ parts }) => parts) ?? [];
  return rows ?? marks.flatMap(({ row }) => (row ? [row] : []));
}
