/** What a row of the speed table is given, and what it gives. */
import type { Cost } from './app.ts';

export interface Setup {
  readonly site: string;
  readonly baselines: string;
  readonly scale: number;
  readonly repeats: number;
}

export interface Line {
  readonly work: string;
  readonly ours: string;
  readonly baseline: string;
  readonly figure: string;
  readonly target: string;
  readonly met: boolean;
  readonly detail: string;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
export const times = (ratio: number): string => `${ratio.toFixed(2)}×`;
export const count = (rows: number): string => rows.toLocaleString('en');
export const scaled = (size: number, { scale }: Setup): number => Math.round(size * scale);

export function medianCost(costs: readonly Cost[]): Cost {
  const of = (key: keyof Cost): number => median(costs.map((cost) => cost[key]));
  return { ms: of('ms'), cpuMs: of('cpuMs'), megabytes: Math.round(of('megabytes')) };
}
