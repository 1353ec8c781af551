/** A result with two groupings as a table of rows and columns. Each total is the same question with a grouping less. */
import type { Catalog } from '../engine/catalog/catalog.ts';
import { keyColumns } from '../engine/catalog/naming.ts';
import type { Context } from '../engine/context.ts';
import type { Cell, Rows } from '../engine/ports.ts';
import { phrasesAt } from '../engine/query/describe/describe.ts';
import { columnIn, spread, tableAt } from '../engine/query/fields.ts';
import { dropsEmpty } from '../engine/query/lower/grouping.ts';
import { negated } from '../engine/query/normal.ts';
import type { Expr, Pipeline, Stage, StageOf } from '../engine/query/query.ts';
import { addsUp, isCalculation } from '../engine/query/sorts.ts';
import { collect, is, keeping, ownFields, stagesOf } from '../engine/query/tree.ts';
import { same } from '../engine/sql/plan/walk.ts';
import { rowTests } from './clock.ts';
import { asCohorts } from './cohorts.ts';
import { measuredTables } from './reach.ts';
import { outcomeOf } from './run.ts';
import { faultIn, withRowTests } from './scope.ts';

/** A result, with what each of its columns shows. */
export interface Shown {
  readonly pipeline: Pipeline;
  readonly columns: readonly { readonly value: Expr; readonly figure?: number }[];
  readonly rows: Rows['rows'];
  readonly truncated: boolean;
}

export interface Axis {
  /** The grouping, in words. */
  readonly name: string;
  /** The columns of the result that name each line. */
  readonly labels: readonly number[];
  /** The cells of those columns. */
  readonly lines: readonly (readonly Cell[])[];
  /** Of each line, where the figure has totals. */
  readonly totals?: readonly Cell[];
  /** How many more lines there are than are shown. */
  readonly cut: number;
}

export interface Pivot {
  /** The column of the result whose values fill the cells. */
  readonly measure: number;
  readonly down: Axis;
  readonly across: Axis;
  /** Null where no row has that pair of values. */
  readonly cells: Rows['rows'];
  readonly total?: Cell;
  /** Whether the totals cover groups that have no cell, as after a `top`. */
  readonly totalsCoverMore: boolean;
  /** Set for a triangle, whose columns count these units since each row's own period. */
  readonly cohortUnit?: string;
}

const most = { down: 200, across: 60 };
const keyOf = (cells: readonly (Cell | undefined)[]): string => JSON.stringify(cells);
const isSequence = (group: Expr): boolean => is(group, 'period', 'cycle', 'bins');
const lastSummaryOf = (pipeline: Pipeline): StageOf<'summarise'> => stagesOf(pipeline, 'summarise').at(-1)!;

/** For each of the two groups, the columns that hold it. Nothing where the result is no pivot. */
export function pivotColumns(
  { pipeline, columns, truncated }: Omit<Shown, 'rows'>,
  catalog: Catalog,
): number[][] | undefined {
  const by = stagesOf(pipeline, 'summarise').at(-1)?.by ?? [];
  const places = by.map((group) =>
    spread(catalog, group, 'group').map((value) =>
      columns.findIndex((column) => column.figure === undefined && same(column.value, value)),
    ),
  );
  const hasFigure = columns.some((column) => column.figure !== undefined);
  return by.length === 2 && hasFigure && !truncated && !places.flat().includes(-1) ? places : undefined;
}

/** The conditions that a group puts on rows by being there, which must stay when it goes. */
function presence(group: Expr, pipeline: Pipeline, catalog: Catalog): Expr[] {
  const first = pipeline.stages.findIndex(
    (stage) => stage.kind === 'summarise' && stage.by.some((each) => same(each, group)),
  );
  const value = is(group, 'period', 'cycle', 'bins') ? group.of : group;
  const homes = measuredTables(pipeline, catalog);
  const keys = ownFields(group)
    .filter(({ table, via }) => via || homes.some((home) => home !== table))
    .flatMap((field) =>
      keyColumns(catalog, tableAt(catalog, field))
        .slice(0, 1)
        .map(({ name }) => columnIn(field, name)),
    );
  const needed = dropsEmpty(catalog, group, pipeline.stages.slice(first + 1)) ? [value, ...keys] : keys;
  return needed.map((of) => negated({ kind: 'empty', of }));
}

/** Its last column is the figure. Nothing for a figure, such as a share or a rank, that has no total. */
export function totalsQuery(
  pipeline: Pipeline,
  n: number,
  kept: readonly Expr[],
  catalog: Catalog,
): Pipeline | undefined {
  const summary = lastSummaryOf(pipeline);
  const at = pipeline.stages.lastIndexOf(summary);
  const derived = pipeline.stages
    .slice(at)
    .filter((stage) => stage.kind === 'derive')
    .slice(0, Math.max(0, n - summary.measures.length));
  if (derived.some(({ of }) => (isCalculation(of) && !is(of, 'growth')) || collect(of, 'overall').length > 0))
    return undefined;

  const gone = summary.by.filter((group) => !kept.includes(group));
  const tests = summary.by.flatMap((group) => presence(group, pipeline, catalog));
  const isLate = (test: Expr): boolean => collect(test, 'figure').length > 0;
  const without = (stage: Stage): Stage =>
    stage.kind === 'summarise'
      ? { ...stage, by: stage.by.filter((group) => !gone.some((each) => same(each, group))) }
      : stage;
  const stages: Stage[] = [
    ...pipeline.stages.slice(0, at).map(without),
    ...keeping(tests.filter(isLate)),
    without(summary),
    ...derived,
  ];
  const query = withRowTests({ ...pipeline, stages }, [
    ...rowTests(pipeline),
    ...tests.filter((test) => !isLate(test)),
  ]);
  return faultIn(query, catalog) ? undefined : query;
}

/** By the key of each line. */
async function totalsBy(
  pipeline: Pipeline,
  n: number,
  kept: readonly Expr[],
  context: Context,
): Promise<Map<string, Cell> | undefined> {
  const { catalog } = context.dataset;
  const query = totalsQuery(pipeline, n, kept, catalog);
  if (!query) return undefined;
  const width = kept.flatMap((group) => spread(catalog, group, 'group')).length;
  const { rows } = await outcomeOf(query, context);
  return new Map(rows.map((row) => [keyOf(row.slice(0, width)), row[width + n - 1] ?? null]));
}

function inOrder(a: readonly Cell[], b: readonly Cell[]): number {
  const [x, y] = [a[0] ?? null, b[0] ?? null];
  return x === null || y === null ? Number(x === null) - Number(y === null) : Number(x > y) - Number(x < y);
}

/** Periods go across, or else the grouping with fewer values. `swapped` turns that round. */
export async function pivotOf(
  shown: Shown,
  measure: number,
  swapped: boolean,
  context: Context,
): Promise<Pivot> {
  const { catalog } = context.dataset;
  const { pipeline, columns, rows } = shown;
  const [places, n] = [pivotColumns(shown, catalog), columns[measure]?.figure];
  if (!places || !n) throw new Error('A pivot needs two groupings and a figure.');
  const summary = lastSummaryOf(pipeline);

  const sides = [];
  for (const [at, group] of summary.by.entries()) {
    const keyIn = (row: readonly Cell[]): Cell[] => places[at]!.map((place) => row[place] ?? null);
    const totals = await totalsBy(pipeline, n, [group], context);
    const keys = [...new Map(rows.map((row) => [keyOf(keyIn(row)), keyIn(row)])).values()];
    const size = (key: Cell[]): number => Math.abs(Number(totals?.get(keyOf(key)) ?? 0));
    // Named ranges are in order only as the database gives them.
    const place = (key: Cell[]): number => [...(totals?.keys() ?? [])].indexOf(keyOf(key));
    const isTime = is(group, 'period') || keys.every(([cell]) => /^\d{4}(-|$)/.test(String(cell)));
    if (is(group, 'bins') && group.edges.length > 1) keys.sort((a, b) => place(a) - place(b));
    else if (
      isSequence(group) ||
      isTime ||
      keys.every((key) => key.length === 1 && typeof key[0] !== 'string')
    )
      keys.sort(inOrder);
    else keys.sort((a, b) => size(b) - size(a) || inOrder(a, b));
    sides.push({ group, places: places[at]!, keyIn, keys, totals, isTime });
  }
  const total = (await totalsBy(pipeline, n, [], context))?.get(keyOf([]));
  const values = new Map(
    rows.map((row) => [keyOf(places.flat().map((place) => row[place] ?? null)), row[measure] ?? null]),
  );
  const [first, second] = sides as [(typeof sides)[number], (typeof sides)[number]];
  const later = pipeline.stages.slice(pipeline.stages.lastIndexOf(summary));
  const isPicked = later.some(({ kind }) => kind === 'keep' || kind === 'top');

  function laidOut(down: typeof first, across: typeof first, room = most): Pivot {
    const lines = ({ keys, isTime }: typeof first, count: number): Cell[][] =>
      isTime ? keys.slice(-count) : keys.slice(0, count);
    const axis = (side: typeof first, count: number): Axis => {
      // A thing's key tells it apart, and its name is what a person reads.
      const table = is(side.group, 'rows') && tableAt(catalog, side.group);
      const key = table ? keyColumns(catalog, table).map(({ name }) => name) : [];
      const named = side.places.filter((place) => {
        const { value } = columns[place]!;
        return !(is(value, 'column') && key.includes(value.column));
      });
      const labels = named.length > 0 ? named : side.places;
      const { totals } = side;
      return {
        name: phrasesAt(catalog, pipeline, pipeline.stages.lastIndexOf(summary)).text(side.group),
        labels,
        lines: lines(side, count).map((cells) =>
          labels.map((label) => cells[side.places.indexOf(label)] ?? null),
        ),
        totals: totals && lines(side, count).map((cells) => totals.get(keyOf(cells)) ?? null),
        cut: Math.max(0, side.keys.length - count),
      };
    };
    const cell = (a: Cell[], b: Cell[]): Cell =>
      values.get(keyOf(down === first ? [...a, ...b] : [...b, ...a])) ?? null;
    return {
      measure,
      down: axis(down, room.down),
      across: axis(across, room.across),
      cells: lines(down, room.down).map((a) => lines(across, room.across).map((b) => cell(a, b))),
      total,
      totalsCoverMore: isPicked && total !== undefined,
    };
  }

  const figureOf = summary.measures[n - 1];
  const isCount = figureOf && (addsUp(figureOf) || (is(figureOf, 'aggregate') && figureOf.fn === 'distinct'));
  for (const [down, across] of swapped ? [] : [[first, second] as const, [second, first] as const]) {
    const whole =
      down.isTime && isSequence(across.group) && laidOut(down, across, { down: most.down, across: Infinity });
    const cohorts =
      whole && asCohorts(whole, down.group, across.group, isCount && !isPicked ? 0 : null, most.across);
    if (cohorts) return cohorts;
  }
  const width = (side: typeof first): number =>
    side.isTime && side.keys.length <= 24 ? 0 : side.keys.length;
  return width(first) < width(second) !== swapped ? laidOut(second, first) : laidOut(first, second);
}
