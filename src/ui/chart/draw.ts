/** Draws a result as one self-contained SVG element. */
import * as Plot from '@observablehq/plot';
import type { Cell, Rows } from '../../engine/ports.ts';
import type { ChartKind } from '../../session/results/chart-choice.ts';
import type { ResultColumn } from '../../session/results/columns.ts';
import type { ResultView } from '../../session/results/reply.ts';
import { numberIn } from '../../session/results/bars.ts';
import type { Line, Point } from '../../session/results/line.ts';
import { withUnit, writeAlone } from '../grid/format.ts';

export interface Drawing {
  readonly kind: ChartKind;
  readonly result: ResultView;
  /** Of bars and dots. */
  readonly rows?: Rows['rows'];
  readonly line?: Line;
  /** The column whose values are plotted. */
  readonly measure: number;
  readonly width: number;
  /** Any CSS colours; a saved file needs plain ones. */
  readonly colors: { readonly mark: string; readonly text: string; readonly background: string };
}

type Row = readonly Cell[];

const seriesColors = [
  '#5b61e6',
  '#e8890c',
  '#16a394',
  '#e0517a',
  '#8f5fd6',
  '#3a9be0',
  '#6aa52e',
  '#b8752f',
  '#c557c0',
  '#7d8496',
];
export const font = "'Inter Variable', system-ui, sans-serif";
const characterWidth = 6.6;
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });

export function draw(drawing: Drawing): SVGElement | HTMLElement {
  const { kind, width, colors } = drawing;
  const options = { bar: bars, line: lines, scatter: dots }[kind](drawing);
  const svg = Plot.plot({
    width,
    height: 260,
    marginLeft: 56,
    marginTop: 28,
    style: { color: colors.text, fontSize: '12px', fontFamily: font },
    ...options,
  });
  svg.style.setProperty('--plot-background', colors.background);
  // The chart is named as one image; the grid beside it holds the values for a screen reader.
  for (const mark of svg.querySelectorAll('[aria-label]')) mark.removeAttribute('aria-label');
  return svg;
}

function numberAt(column: number): (row: Row) => number | null {
  return (row) => numberIn(row[column]);
}

function writerAt({ columns }: ResultView, column: number): (value: number | null) => string {
  return (value) => writeAlone({ ...columns[column]!, aggregated: true }, value);
}

function labelOf(row: Row, { chart, columns }: ResultView): string {
  return chart.labels.map((column) => writeAlone(columns[column]!, row[column] ?? null)).join(' · ');
}

function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

function valueAxis(column: ResultColumn): Plot.ScaleOptions {
  return {
    label: column.name,
    labelArrow: 'none',
    grid: true,
    nice: true,
    ticks: 5,
    tickSize: 0,
    tickFormat: (value: number) => withUnit(compact.format(value), column),
  };
}

function bars({ result, rows = [], measure, width, colors }: Drawing): Plot.PlotOptions {
  const written = writerAt(result, measure);
  const value = numberAt(measure);
  const longest = Math.floor((width * 0.35) / characterWidth);
  const labels = rows.map((row) => shortened(labelOf(row, result), longest));
  const widest = (texts: readonly string[]): number =>
    Math.max(...texts.map(({ length }) => length)) * characterWidth + 16;
  // Bars stand by row number, so that two rows with one name are never added together.
  const y = (_row: Row, index: number): number => index;
  return {
    height: rows.length * 24 + 24,
    marginTop: 24,
    marginBottom: 0,
    marginLeft: widest(labels),
    marginRight: widest(rows.map((row) => written(value(row)))),
    x: {
      axis: 'top',
      ticks: [],
      label: result.columns[measure]?.name,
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
      Plot.barX(rows, { x: value, y, fill: colors.mark, rx: 3, title: (row: Row) => labelOf(row, result) }),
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

/** The first moment of a period such as `2024`, `2024-Q2` or `2024-03-31 12:00`. */
function startOf(period: Cell | undefined): Date {
  const text = String(period)
    .replace(/Q(\d)/, (_, quarter: string) => String(Number(quarter) * 3 - 2).padStart(2, '0'))
    .replace(' ', 'T')
    .replace(/T\d\d$/, '$&:00');
  return new Date(text.includes('T') ? `${text}Z` : text);
}

function lines({ result, line, measure, width, colors }: Drawing): Plot.PlotOptions {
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
    y: { ...valueAxis(result.columns[measure]!), zero: true },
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

/** Drawn as marks, because Plot's own legend is HTML and would be missing from a saved picture. */
function legendEntry(name: string, index: number): Plot.Markish {
  const place = { frameAnchor: 'top-right', dy: index * 18, textAnchor: 'start' } as const;
  return [
    Plot.text(['●'], { ...place, dx: 8, fill: seriesColors[index] }),
    Plot.text([shortened(name, 14)], { ...place, dx: 22 }),
  ];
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
