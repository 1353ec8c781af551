/** The parts of a whole: the slices of a pie, and the pieces of stacked bars. Small ones are drawn as one. */
import { groups, sum } from 'd3-array';
import type { Context } from '../../engine/context.ts';
import type { Cell } from '../../engine/ports.ts';
import { addsUp } from './adds-up.ts';
import { numberIn } from './bars.ts';
import { joinedNames, nameIn } from './cell-name.ts';
import type { Held } from './held.ts';
import { lineOf, type Line } from './line.ts';

type Row = readonly Cell[];

export interface Part {
  readonly name: string;
  readonly value: number;
  /** Absent for the part that stands for the small ones. */
  readonly row?: Row;
}

export interface Stacks {
  /** Of the parts, largest first. */
  readonly names: readonly string[];
  /** `place` is a part's place in `names`, as two may share a name. */
  readonly bars: readonly { readonly name: string; readonly parts: readonly (Part & { place: number })[] }[];
  readonly rest?: { readonly count: number; readonly sum?: number };
  /** For bars along time, which has one for every period. */
  readonly line?: Omit<Line, 'points'>;
}

interface Pile {
  readonly key: string;
  readonly name: string;
  readonly value: number;
  readonly rows: readonly Row[];
}

const mostParts = 10;

const keyOf = (row: Row, by: readonly number[]): string => JSON.stringify(by.map((at) => row[at]));

/** Largest first. A key tells two piles apart, and is left out of their names. */
function pilesOf({ rows: all, columns, chart }: Held, by: readonly number[], measure: number): Pile[] {
  const naming = by.some((at) => chart.labels.includes(at))
    ? by.filter((at) => chart.labels.includes(at))
    : by;
  return groups(all, (row) => keyOf(row, by))
    .map(([key, rows]) => ({
      key,
      name: joinedNames(naming, columns, (at) => nameIn(columns[at]!, rows[0]![at])),
      value: sum(rows, (row) => numberIn(row[measure])),
      rows,
    }))
    .sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
}

function largestOf(piles: readonly Pile[]): { own: Pile[]; others?: Part } {
  const own = piles.slice(0, piles.length > mostParts ? mostParts - 1 : mostParts);
  const small = piles.slice(own.length);
  const name = `${small.length.toLocaleString('en')} others`;
  return { own, others: small.length > 0 ? { name, value: sum(small, ({ value }) => value) } : undefined };
}

export function slicesOf(held: Held, measure: number): Part[] {
  const by = held.columns.flatMap(({ aggregated }, at) => (aggregated ? [] : at));
  const { own, others } = largestOf(pilesOf(held, by, measure));
  const slices = own.map(({ name, value, rows }) => ({ name, value, row: rows[1] ? undefined : rows[0] }));
  return others ? [...slices, others] : slices;
}

export async function stacksOf(held: Held, measure: number, most: number, context: Context): Promise<Stacks> {
  const { split, isUpright } = held.chart;
  const { own, others } = largestOf(pilesOf(held, split!.parts, measure));
  const names = [...own, ...(others ? [others] : [])].map(({ name }) => name);
  const places = new Map(own.map(({ key }, place) => [key, place]));
  const barOf = (name: string, rows: readonly Row[] = []): Stacks['bars'][number] => ({
    name,
    parts: groups(rows, (row) => places.get(keyOf(row, split!.parts)) ?? own.length)
      .sort(([a], [b]) => a - b)
      .map(([place, some]) => ({
        place,
        name: names[place]!,
        value: sum(some, (row) => numberIn(row[measure])),
        row: place < own.length && some.length === 1 ? some[0] : undefined,
      })),
  });

  const piles = pilesOf(held, split!.bars, measure);
  if (isUpright) {
    const { points, ...line } = await lineOf(held, measure, context);
    const rowsIn = new Map(piles.map(({ name, rows }) => [name, rows]));
    const periods = [...new Set(points.map(({ period }) => period))].sort();
    return { names, bars: periods.map((period) => barOf(period, rowsIn.get(period))), line };
  }
  const left = piles.slice(most);
  const total = addsUp(held.columns[measure]) ? sum(left, ({ value }) => value) : undefined;
  return {
    names,
    bars: piles.slice(0, most).map(({ name, rows }) => barOf(name, rows)),
    rest: left.length > 0 ? { count: left.length, sum: total } : undefined,
  };
}
