/** How the values of a column of numbers or dates spread. */
import type { Cell } from '../engine/ports.ts';

export interface Bin {
  readonly from: number | string;
  readonly count: number;
}

/** By column name. */
export type Histograms = ReadonlyMap<string, readonly Bin[]>;

const mostBins = 20;

/** Bins of equal width; nothing when fewer than two values differ. */
export function histogram(cells: readonly Cell[], dated: boolean): Bin[] | undefined {
  const values = cells
    .filter((cell) => cell !== null && cell !== '')
    .map((cell) => (dated ? Date.parse(String(cell).slice(0, 'YYYY-MM-DD'.length)) : Number(cell)))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const [least = 0, most = 0] = [values[0], values.at(-1)];
  if (least === most) return undefined;

  // Whole numbers get bins of whole widths; otherwise some bins would span more of them, and stand out falsely.
  const whole = !dated && values.every(Number.isInteger);
  const width = whole ? Math.ceil((most - least + 1) / mostBins) : (most - least) / mostBins;
  const length = whole ? Math.ceil((most - least + 1) / width) : mostBins;
  const bins = Array.from({ length }, (_, index) => ({ from: least + index * width, count: 0 }));
  for (const value of values) {
    const bin = bins[Math.min(length - 1, Math.floor((value - least) / width))];
    if (bin) bin.count++;
  }
  if (!dated) return bins;
  return bins.map(({ from, count }) => ({
    from: new Date(from).toISOString().slice(0, 'YYYY-MM-DD'.length),
    count,
  }));
}
