/** The charts whose marks stand for amounts side by side: columns, stacked bars, a pie and a histogram. */
import * as Plot from '@observablehq/plot';
import { sum } from 'd3-array';
import type { Line } from '../../session/results/line.ts';
import {
  characterWidth,
  labelOf,
  legendEntry,
  numberAt,
  pickable,
  seriesColors,
  shortened,
  valueAxis,
  widthOf,
  writerAt,
  type Drawing,
  type Row,
} from './drawing.ts';

const legendWidth = 120;
const percent = new Intl.NumberFormat('en', { style: 'percent', minimumFractionDigits: 1 });

/** One band for each period, with as many labels as fit. */
function periodAxis(periods: readonly string[], room: number): Plot.ScaleOptions {
  const every = Math.ceil((periods.length * widthOf(periods)) / room);
  const ticks = periods.filter((_, at) => at % every === 0);
  return { type: 'band', domain: periods, ticks, label: null, padding: 0.15, round: false };
}

function opacityIn(period: string, line: Pick<Line, 'partial'>): number {
  return line.partial.some((each) => each.period === period) ? 0.45 : 1;
}

export function columns(drawing: Drawing): Plot.PlotOptions {
  const { result, line, measure, width, colors } = drawing;
  const written = writerAt(result, measure);
  const { points } = line!;
  return {
    x: periodAxis(
      points.map(({ period }) => period),
      width - 80,
    ),
    y: valueAxis(result.columns[measure]!),
    opacity: { type: 'identity' },
    marks: [
      Plot.barY(points, {
        x: 'period',
        y: 'value',
        fill: colors.mark,
        fillOpacity: points.map(({ period }) => opacityIn(period, line!)),
        title: points.map(({ period, value }) => `${period}\n${written(value)}`),
        ...pickable(
          drawing,
          points.map(({ row }) => row),
        ),
      }),
    ],
  };
}

export function stacked(drawing: Drawing): Plot.PlotOptions {
  const { result, stacks, measure, width, colors } = drawing;
  const { names, bars, line } = stacks!;
  const written = writerAt(result, measure);
  const pieces = bars.flatMap(({ name, parts }, at) => parts.map((part) => ({ ...part, bar: name, at })));
  const look = {
    fill: pieces.map(({ place }) => seriesColors[place]),
    stroke: colors.background,
    strokeWidth: 0.5,
    title: pieces.map(({ bar, name, value }) => `${bar} · ${name}\n${written(value)}`),
    ...pickable(
      drawing,
      pieces.map(({ row }) => row),
    ),
  };
  const legend = names.map((name, place) => legendEntry(name, place));
  const values = valueAxis(result.columns[measure]!);
  const shared = {
    marginRight: legendWidth,
    color: { type: 'identity' },
    opacity: { type: 'identity' },
  } as const;
  if (line) {
    const fillOpacity = pieces.map(({ bar }) => opacityIn(bar, line));
    return {
      ...shared,
      x: periodAxis(
        bars.map(({ name }) => name),
        width - legendWidth - 56,
      ),
      y: values,
      marks: [Plot.barY(pieces, { x: 'bar', y: 'value', fillOpacity, ...look }), legend],
    };
  }
  const labels = bars.map(({ name }) => shortened(name, Math.floor((width * 0.25) / characterWidth)));
  return {
    ...shared,
    height: Math.max(bars.length * 24, names.length * 18) + 52,
    marginTop: 12,
    marginBottom: 40,
    marginLeft: widthOf(labels),
    x: { ...values, ticks: width < 480 ? 2 : 5 },
    y: { type: 'band', label: null, tickSize: 0, padding: 0.25, tickFormat: (at: number) => labels[at] },
    marks: [Plot.barX(pieces, { x: 'value', y: 'at', ...look }), legend],
  };
}

/** Clockwise from the top. The legend holds each figure, and stands below where there is no room beside. */
export function pie(drawing: Drawing): Plot.PlotOptions {
  const { result, slices = [], measure, width, colors } = drawing;
  const written = writerAt(result, measure);
  const [whole, lineHeight] = [sum(slices, ({ value }) => value) || 1, 22];
  const isBeside = width >= 480;
  const radius = isBeside ? 110 : 80;
  const legend = { dx: isBeside ? 2 * radius + 32 : 0, dy: isBeside ? 12 : 2 * radius + 24 };
  const right = Math.min(width, legend.dx + 380);
  const amounts = slices.map(({ value }) => written(value));
  const longest = Math.floor((right - legend.dx - 70 - widthOf(amounts)) / characterWidth);
  const angleAt = (at: number): number =>
    (sum(slices.slice(0, at), ({ value }) => value) / whole - 0.25) * 2 * Math.PI;

  const marks = slices.map(({ name, value, row }, at) => {
    const fill = seriesColors[at];
    const text = (words: string, options: Plot.TextOptions): Plot.Markish =>
      Plot.text([words], { frameAnchor: 'top-left', dy: legend.dy + at * lineHeight, ...options });
    const symbol: Plot.SymbolImplementation = {
      draw(path: CanvasPath) {
        path.moveTo(0, 0);
        path.arc(0, 0, radius, angleAt(at), angleAt(at + 1));
        path.closePath();
      },
    };
    return [
      Plot.dot([name], {
        frameAnchor: 'top-left',
        dx: isBeside ? radius + 4 : width / 2,
        dy: radius + 4,
        symbol,
        fill,
        stroke: colors.background,
        title: () => `${name}\n${amounts[at]}`,
        ...pickable(drawing, [row]),
      }),
      text('●', { dx: legend.dx, fill }),
      text(shortened(name, longest), { dx: legend.dx + 16 }),
      text(amounts[at]!, { dx: right - 56, textAnchor: 'end' }),
      text(percent.format(value / whole), { dx: right - 2, textAnchor: 'end' }),
    ];
  });
  const height = Math.max(2 * radius + 8, legend.dy + slices.length * lineHeight);
  return { height, marginLeft: 0, marginTop: 0, marks };
}

/** On a true scale, so that a range with no rows is a gap. */
export function histogram(drawing: Drawing): Plot.PlotOptions {
  const { result, rows = [], measure, colors } = drawing;
  const at = result.chart.labels[0]!;
  const { name, step = 1 } = result.columns[at]!;
  const [start, value] = [numberAt(at), numberAt(measure)];
  return {
    marginBottom: 40,
    x: { label: name.replace(/ from$/, ''), labelArrow: 'none', tickSpacing: 70 },
    y: valueAxis(result.columns[measure]!),
    marks: [
      Plot.rectY(rows, {
        x1: start,
        x2: (row: Row) => start(row)! + step,
        y: value,
        fill: colors.mark,
        stroke: colors.background,
        title: (row: Row) => `${labelOf(row, result)}\n${writerAt(result, measure)(value(row))}`,
        ...pickable(drawing, rows),
      }),
    ],
  };
}
