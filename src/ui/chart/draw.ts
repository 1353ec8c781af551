/** Draws a result as one self-contained SVG element. */
import * as Plot from '@observablehq/plot';
import type { Cell, Rows } from '../../engine/ports.ts';
import type { ChartKind } from '../../session/results/chart-choice.ts';
import type { ResultView } from '../../session/results/reply.ts';
import { rounded } from '../grid/format.ts';

export interface Drawing {
  readonly kind: ChartKind;
  readonly result: ResultView;
  readonly rows: Rows['rows'];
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
const characterWidth = 6.6;
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });

export function draw(drawing: Drawing): SVGElement | HTMLElement {
  const { kind, width, colors } = drawing;
  const options = { bar: bars, line: lines, scatter: dots }[kind](drawing);
  const svg = Plot.plot({
    width,
    height: 260,
    marginLeft: 52,
    marginTop: 28,
    style: { color: colors.text, fontSize: '12px', fontFamily: "'Inter Variable', system-ui, sans-serif" },
    ...options,
  });
  svg.style.setProperty('--plot-background', colors.background);
  // The chart is named as one image; the grid beside it holds the values for a screen reader.
  for (const mark of svg.querySelectorAll('[aria-label]')) mark.removeAttribute('aria-label');
  return svg;
}

function numberAt(column: number): (row: Row) => number | null {
  return (row) =>
    row[column] === null || !Number.isFinite(Number(row[column])) ? null : Number(row[column]);
}

function written(value: number | null): string {
  if (value === null) return 'NULL';
  const minimumFractionDigits = Number.isInteger(value) ? 0 : 2;
  if (Math.abs(value) < 1) return rounded(value);
  return value.toLocaleString('en', { minimumFractionDigits, maximumFractionDigits: 2 });
}

function labelOf(row: Row, { chart }: ResultView): string {
  return chart.labels.map((column) => String(row[column] ?? 'NULL')).join(' · ');
}

function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

function valueAxis(label: string | undefined): Plot.ScaleOptions {
  return {
    label,
    labelArrow: 'none',
    grid: true,
    nice: true,
    ticks: 5,
    tickSize: 0,
    tickFormat: compact.format,
  };
}

function bars({ result, rows, measure, width, colors }: Drawing): Plot.PlotOptions {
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

function lines({ result, rows, measure, width, colors }: Drawing): Plot.PlotOptions {
  const { series } = result.chart;
  const time = result.chart.time ?? 0;
  const points = rows
    .filter((row) => row[time] !== null)
    .map((row) => ({
      period: String(row[time]),
      at: startOf(row[time]),
      value: numberAt(measure)(row),
      name: series === null ? '' : String(row[series] ?? 'NULL'),
    }))
    .sort((a, b) => a.period.localeCompare(b.period));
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
    y: { ...valueAxis(result.columns[measure]?.name), zero: true },
    color: series === null ? undefined : { domain: names, range: seriesColors },
    marks: [
      series === null ? Plot.areaY(points, { ...place, fill: colors.mark, fillOpacity: 0.08 }) : null,
      Plot.line(points, { ...place, stroke: color, strokeWidth: 2 }),
      points.length <= 80 ? Plot.dot(points, { ...place, fill: color, r: 3 }) : null,
      ...names.map((name, index) => legendEntry(name, index)),
      Plot.tip(
        points,
        Plot.pointer({
          ...place,
          title: ({ name, period, value }) => `${name} ${period}\n${written(value)}`.trim(),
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

function dots({ result, rows, measure, colors }: Drawing): Plot.PlotOptions {
  const across = result.chart.measures.find((column) => column !== measure) ?? measure;
  const place = { x: numberAt(across), y: numberAt(measure) };
  const title = (row: Row): string =>
    `${labelOf(row, result)}\n${written(place.x(row))}, ${written(place.y(row))}`.trim();
  return {
    height: 320,
    marginBottom: 40,
    x: valueAxis(result.columns[across]?.name),
    y: valueAxis(result.columns[measure]?.name),
    marks: [
      Plot.dot(rows, { ...place, fill: colors.mark, fillOpacity: 0.6, r: 3.5 }),
      Plot.tip(rows, Plot.pointer({ ...place, title })),
    ],
  };
}
