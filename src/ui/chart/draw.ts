/** Draws a result as one self-contained SVG element. */
import * as Plot from '@observablehq/plot';
import type { Point } from '../../session/results/line.ts';
import { columns, histogram, pie, stacked } from './draw-parts.ts';
import {
  characterWidth,
  font,
  labelOf,
  legendEntry,
  numberAt,
  pickable,
  seriesColors,
  shortened,
  startOf,
  valueAxis,
  widthOf,
  writerAt,
  type Drawing,
  type Row,
} from './drawing.ts';

export function draw(drawing: Drawing): SVGElement | HTMLElement {
  const { kind, line, width, height = 260, colors, onpick } = drawing;
  const options = { bar: line ? columns : bars, line: lines, scatter: dots, pie, stacked, histogram }[kind](
    drawing,
  );
  const svg = Plot.plot({
    width,
    height,
    marginLeft: 56,
    marginTop: 28,
    style: { color: colors.text, fontSize: '12px', fontFamily: font },
    ...options,
  });
  svg.style.setProperty('--plot-background', colors.background);
  // The chart is named as one image; the grid beside it holds the values for a screen reader.
  for (const mark of svg.querySelectorAll('[aria-label]')) mark.removeAttribute('aria-label');
  // On a line and among dots, the mark that is meant is the one whose tip shows.
  svg.addEventListener('click', (click) => {
    const row = kind === 'line' ? (svg.value as Point | null)?.row : (svg.value as Row | null);
    if (row) onpick?.(row, click as MouseEvent);
  });
  return svg;
}

function bars(drawing: Drawing): Plot.PlotOptions {
  const { result, rows = [], measure, width, colors, isNamed } = drawing;
  const top = isNamed ? 0 : 24;
  const written = writerAt(result, measure);
  const value = numberAt(measure);
  const longest = Math.floor((width * 0.35) / characterWidth);
  const labels = rows.map((row) => shortened(labelOf(row, result), longest));
  // Bars stand by row number, so that two rows with one name are never added together.
  const y = (_row: Row, index: number): number => index;
  return {
    height: rows.length * 24 + top,
    marginTop: top,
    marginBottom: 0,
    marginLeft: widthOf(labels),
    marginRight: widthOf(rows.map((row) => written(value(row)))),
    x: {
      axis: 'top',
      ticks: [],
      label: isNamed ? null : result.columns[measure]?.name,
      labelAnchor: 'left',
      labelArrow: 'none',
      labelOffset: 20,
    },
    y: {
      type: 'band',
      label: null,
      tickSize: 0,
      padding: 0.25,
      tickFormat: (index: number) => labels[index],
    },
    marks: [
      Plot.barX(rows, {
        x: value,
        y,
        fill: colors.mark,
        rx: 3,
        title: (row: Row) => labelOf(row, result),
        ...pickable(drawing, rows),
      }),
      Plot.text(rows, {
        x: (row: Row) => Math.max(0, value(row) ?? 0),
        y,
        text: (row: Row) => written(value(row)),
        textAnchor: 'start',
        dx: 6,
      }),
    ],
  };
}

function lines({ result, line, measure, width, colors, isNamed }: Drawing): Plot.PlotOptions {
  const { series } = result.chart;
  const written = writerAt(result, measure);
  const isPartial = ({ period }: Point): boolean =>
    line?.partial.some((each) => each.period === period) ?? false;
  const points = (line?.points ?? []).map((point) => ({ ...point, at: startOf(point.period) }));
  const whole = points.map((point) => (isPartial(point) ? { ...point, value: null } : point));
  const isAlone = (at: number): boolean =>
    [points[at - 1], points[at + 1]].every((next) => next?.name !== points[at]?.name || next?.value === null);
  const dotted = points.filter((point, at) => points.length <= 80 || isAlone(at) || isPartial(point));
  const dated = points.every(({ at }) => !Number.isNaN(at.getTime()));
  const periods = new Map(points.map(({ at, period }) => [at.getTime(), period]));
  const few = dated && periods.size <= width / 90 && points.every(({ period }) => period.length <= 10);
  const names = series === null ? [] : [...new Set(points.map(({ name }) => name))];
  const place = { x: dated ? 'at' : 'period', y: 'value' };
  const color = series === null ? colors.mark : 'name';

  return {
    marginTop: isNamed ? 12 : 28,
    marginBottom: 36,
    marginRight: names.length > 0 ? 120 : 24,
    x: {
      type: dated ? 'utc' : 'point',
      label: null,
      inset: 12,
      ...(few && {
        ticks: [...periods.keys()].map((ms) => new Date(ms)),
        tickFormat: (at: Date) => periods.get(at.getTime()),
      }),
    },
    y: { ...valueAxis(result.columns[measure]!), zero: true, ...(isNamed && { label: null }) },
    color: series === null ? undefined : { domain: names, range: seriesColors },
    marks: [
      series === null ? Plot.areaY(whole, { ...place, fill: colors.mark, fillOpacity: 0.08 }) : null,
      // The way to a partial period is dashed, and its dot is hollow.
      line?.partial.length ? Plot.line(points, { ...place, stroke: color, strokeDasharray: '3 3' }) : null,
      Plot.line(whole, { ...place, stroke: color, strokeWidth: 2 }),
      Plot.dot(
        dotted.filter((point) => !isPartial(point)),
        { ...place, fill: color, r: 2.5 },
      ),
      Plot.dot(dotted.filter(isPartial), { ...place, stroke: color, fill: colors.background, r: 3.5 }),
      points.some(({ value }) => Number(value) < 0) ? Plot.ruleY([0], { strokeOpacity: 0.4 }) : null,
      ...names.map((name, index) => legendEntry(name, index)),
      Plot.tip(
        points,
        Plot.pointer({
          ...place,
          title: (point: Point) =>
            `${point.name} ${point.period}${isPartial(point) ? ' (partial)' : ''}\n${written(point.value)}`.trim(),
        }),
      ),
    ],
  };
}

function dots({ result, rows = [], measure, colors }: Drawing): Plot.PlotOptions {
  const across = result.chart.measures.find((column) => column !== measure) ?? measure;
  const place = { x: numberAt(across), y: numberAt(measure) };
  const title = (row: Row): string =>
    `${labelOf(row, result)}\n${writerAt(result, across)(place.x(row))}, ${writerAt(result, measure)(place.y(row))}`.trim();
  return {
    height: 320,
    marginBottom: 40,
    x: valueAxis(result.columns[across]!),
    y: valueAxis(result.columns[measure]!),
    marks: [
      Plot.dot(rows, { ...place, fill: colors.mark, fillOpacity: 0.6, r: 3.5 }),
      Plot.tip(rows, Plot.pointer({ ...place, title })),
    ],
  };
}
