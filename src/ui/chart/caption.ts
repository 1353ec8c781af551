/** What a chart leaves out or fills in, said under it and in its saved picture. */
import type { Bars } from '../../session/results/bars.ts';
import type { Line } from '../../session/results/line.ts';
import type { Part, Stacks } from '../../session/results/parts.ts';
import type { ResultView } from '../../session/results/reply.ts';
import { counted, writeAlone } from '../grid/format.ts';

function ofAll({ rowCount, truncated }: ResultView): string {
  return `${truncated ? 'more than ' : ''}${counted(rowCount, 'row')}`;
}

export function cutCaption(which: string, count: number, result: ResultView): string {
  const isWhole = count === result.rowCount && !result.truncated;
  return isWhole ? '' : `The ${which} ${count.toLocaleString('en')} of ${ofAll(result)}.`;
}

export function barsCaption({ rows, rest }: Bars, result: ResultView, measure: number): string {
  if (!rest) return cutCaption('first', rows.length, result);
  const write = (value: number): string => writeAlone(result.columns[measure]!, value);
  const cut = `The ${rest.shown} ${rows.length} of ${result.truncated ? 'the first ' : ''}${counted(result.rowCount, 'row')}.`;
  const others = rest.count === 1 ? 'The other one' : `The other ${rest.count.toLocaleString('en')}`;
  if (rest.sum !== undefined)
    return `${cut} ${others} ${rest.count === 1 ? 'comes' : 'come'} to ${write(rest.sum)}.`;
  const [low, high] = rest.range?.map(write) ?? [];
  if (!low) return cut;
  return `${cut} ${others} ${low === high ? `${rest.count === 1 ? 'is' : 'are'} ${low}` : `run from ${low} to ${high}`}.`;
}

export function slicesCaption(slices: readonly Part[], result: ResultView, measure: number): string {
  const whole = slices.reduce((sum, { value }) => sum + value, 0);
  const total = writeAlone(result.columns[measure]!, whole);
  return `Shares are of ${total}, the sum of these ${counted(result.rowCount, 'row')}.`;
}

export function stacksCaption({ bars, rest, line }: Stacks, result: ResultView, measure: number): string {
  if (line) return lineCaption({ ...line, empty: undefined }, result);
  if (!rest) return '';
  const cut = `The largest ${bars.length} of ${counted(bars.length + rest.count, 'bar')}.`;
  if (rest.sum === undefined) return cut;
  return `${cut} The rest comes to ${writeAlone(result.columns[measure]!, rest.sum)}.`;
}

export function lineCaption({ rowCount, empty, partial }: Omit<Line, 'points'>, result: ResultView): string {
  return [
    cutCaption(result.truncated ? 'first' : 'latest', rowCount, result),
    empty === 'zero' && 'Periods with no rows are drawn as zero.',
    empty === 'gap' && 'Periods with no value are left as gaps.',
    ...partial.map(({ period, edge, day }) => `${period} is partial: its data ${edge} on ${day}.`),
  ]
    .filter(Boolean)
    .join(' ');
}
