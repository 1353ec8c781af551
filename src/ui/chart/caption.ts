/** What a chart leaves out or fills in, said under it and in its saved picture. */
import type { Bars } from '../../session/results/bars.ts';
import type { Line } from '../../session/results/line.ts';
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

export function lineCaption({ rowCount, empty, partial }: Line, result: ResultView): string {
  return [
    cutCaption(result.truncated ? 'first' : 'latest', rowCount, result),
    empty === 'zero' && 'Periods with no rows are drawn as zero.',
    empty === 'gap' && 'Periods with no value are left as gaps.',
    ...partial.map(({ period, edge, day }) => `${period} is partial: its data ${edge} on ${day}.`),
  ]
    .filter(Boolean)
    .join(' ');
}
