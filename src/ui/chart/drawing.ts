/** What is to be drawn, and what all kinds of chart share. */
import * as Plot from '@observablehq/plot';
import type { Cell, Rows } from '../../engine/ports.ts';
import { numberIn } from '../../session/results/bars.ts';
import { joinedNames } from '../../session/results/cell-name.ts';
import type { ChartKind } from '../../session/results/chart-choice.ts';
import type { ResultColumn } from '../../session/results/columns.ts';
import type { Line } from '../../session/results/line.ts';
import type { Part, Stacks } from '../../session/results/parts.ts';
import type { ResultView } from '../../session/results/reply.ts';
import { withUnit, writeAlone } from '../grid/format.ts';

export interface Drawing {
  readonly kind: ChartKind;
  readonly result: ResultView;
  /** Of bars and dots. */
  readonly rows?: Rows['rows'];
  readonly line?: Line;
  readonly slices?: readonly Part[];
  readonly stacks?: Stacks;
  /** The column whose values are plotted. */
  readonly measure: number;
  readonly width: number;
  /** For charts whose height does not follow from their rows. */
  readonly height?: number;
  /** Whether a title above it names its figure already. */
  readonly isNamed?: boolean;
  /** Any CSS colours; a saved file needs plain ones. */
  readonly colors: { readonly mark: string; readonly text: string; readonly background: string };
  /** Takes a click on the mark of a row. */
  readonly onpick?: (row: Row, click: MouseEvent) => void;
}

export type Row = readonly Cell[];

export const seriesColors = [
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
export const characterWidth = 6.6;
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });

export function numberAt(column: number): (row: Row) => number | null {
  return (row) => numberIn(row[column]);
}

export function writerAt({ columns }: ResultView, column: number): (value: number | null) => string {
  return (value) => writeAlone({ ...columns[column]!, aggregated: true }, value);
}

export function labelOf(row: Row, { chart, columns }: ResultView): string {
  return joinedNames(chart.labels, columns, (at) => writeAlone(columns[at]!, row[at] ?? null));
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

export function valueAxis(column: ResultColumn): Plot.ScaleOptions {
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

/** The first moment of a period such as `2024`, `2024-Q2` or `2024-03-31 12:00`. */
export function startOf(period: Cell | undefined): Date {
  const text = String(period)
    .replace(/Q(\d)/, (_, quarter: string) => String(Number(quarter) * 3 - 2).padStart(2, '0'))
    .replace(' ', 'T')
    .replace(/T\d\d$/, '$&:00');
  return new Date(text.includes('T') ? `${text}Z` : text);
}

/** Drawn as marks, because Plot's own legend is HTML and would be missing from a saved picture. */
export function legendEntry(name: string, index: number): Plot.Markish {
  const place = { frameAnchor: 'top-right', dy: index * 18, textAnchor: 'start' } as const;
  return [
    Plot.text(['●'], { ...place, dx: 8, fill: seriesColors[index] }),
    Plot.text([shortened(name, 14)], { ...place, dx: 22 }),
  ];
}

export function widthOf(texts: readonly string[]): number {
  return Math.max(...texts.map(({ length }) => length)) * characterWidth + 16;
}

/** Options for a mark that draws one shape for each of `rows`, so that a shape can be clicked. */
export function pickable({ onpick }: Drawing, rows: readonly (Row | undefined)[]): Plot.MarkOptions {
  const render: Plot.RenderFunction = (index, scales, values, dimensions, context, next) => {
    const group = next!(index, scales, values, dimensions, context);
    for (const [at, shape] of [...(group?.querySelectorAll<SVGElement>('rect, path') ?? [])].entries()) {
      const row = rows[index[at]!];
      if (!row) continue;
      shape.classList.add('pickable');
      shape.addEventListener('click', (click) => onpick?.(row, click));
    }
    return group;
  };
  return onpick ? { render } : {};
}
