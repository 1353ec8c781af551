/** What holds for a whole board on the open data: its period in dates, its filters in words, and what else it could have. */
import type { Catalog } from '../engine/catalog/catalog.ts';
import { findTable } from '../engine/catalog/lookup.ts';
import type { Context } from '../engine/context.ts';
import { phrasesAt } from '../engine/query/describe/describe.ts';
import { spokenPeriod } from '../engine/query/describe/period-words.ts';
import { storedColumn } from '../engine/query/fields.ts';
import { periodAround, periodBefore, type Period } from '../engine/query/periods.ts';
import type { Expr, Node, PeriodUnit, Pipeline } from '../engine/query/query.ts';
import { sortOf } from '../engine/query/sorts.ts';
import { is, keeping, pipelinesOf, rowsOf } from '../engine/query/tree.ts';
import { parseMoment } from '../engine/sql/moments.ts';
import { same, type Path } from '../engine/sql/plan/walk.ts';
import { capitalised } from '../engine/text/wording.ts';
import type { Board, BoardPeriod, Filter } from './board.ts';
import { clockOf, latestPeriod, within } from './clock.ts';
import { measuredTables, tablesAbove } from './reach.ts';
import { outcomeOf, partialPeriods } from './run.ts';
import { faultIn, filterWords, type Scope } from './scope.ts';
import { successorsOf, type Successor } from './successors.ts';

export interface PeriodOption {
  readonly group: string;
  readonly label: string;
  readonly period: BoardPeriod;
}

export interface FilterView {
  readonly words: string;
  /** The Query in which it is edited, and the way to its value. Absent where its column is gone. */
  readonly origin?: { readonly query: Pipeline; readonly path: Path };
}

export interface Frame {
  readonly scope: Scope;
  /** Such as "March 2024". */
  readonly period?: string;
  readonly warnings: readonly string[];
  readonly periods: readonly PeriodOption[];
  readonly filters: readonly FilterView[];
  /** The tables from which a new filter can start. */
  readonly tables: readonly string[];
  readonly successors: readonly Successor[];
}

const listed: Partial<Record<PeriodUnit, number>> = { year: 8, quarter: 8, month: 18 };

function commonest<Item>(items: readonly Item[]): Item | undefined {
  const count = (item: Item): number => items.filter((other) => same(other, item)).length;
  return items.toSorted((a, b) => count(b) - count(a))[0];
}

function periodOptions(clock: Node<'column'>, catalog: Catalog): PeriodOption[] {
  const isDate = sortOf(catalog, clock) === 'date';
  const { min, max } = storedColumn(catalog, clock).profile ?? {};
  const [first, last] = [min, max].map((end) => (isDate ? String(end).slice(0, 10) : `${end}-01-01`));
  const units = isDate ? (['month', 'quarter', 'year'] as const) : (['year'] as const);
  const option = (group: string, period: Period): PeriodOption => ({
    group,
    label: capitalised(spokenPeriod(period)),
    period,
  });
  const stored = units.toReversed().flatMap((unit) => {
    const periods: Node<'dates'>[] = [];
    let next = parseMoment(last!) && periodAround(last!, unit);
    while (next && next.end > first! && periods.length < listed[unit]!) {
      periods.push(next);
      next = periodBefore(next, unit) as Node<'dates'>;
    }
    return periods.map((period) => option(`${capitalised(unit)}s`, period));
  });
  return [
    ...units.flatMap((unit): PeriodOption[] => {
      const [group, period] = ['Moves with the data', { kind: 'latest', unit } as const];
      const whole = { group, label: `Latest whole ${unit}`, period: { ...period, whole: true } };
      return [{ group, label: `Latest ${unit}`, period }, ...(isDate ? [whole] : [])];
    }),
    ...units.flatMap((unit) =>
      [0, -1].map((start) =>
        option('Moves with the calendar', { kind: 'relative', unit, start, end: start + 1 }),
      ),
    ),
    ...stored,
  ];
}

function filterView(filter: Filter, catalog: Catalog): FilterView {
  const query: Pipeline = { kind: 'pipeline', table: filter.table, stages: keeping([filter.test]) };
  const words = capitalised(filterWords(filter, catalog));
  if (faultIn(query, catalog)) return { words };
  const { path } = phrasesAt(catalog, query, 0)
    .of(filter.test, ['stages', 0, 'test'])
    .findLast((span) => span.path)!;
  return { words, origin: { query, path: path! } };
}

async function partialIn(period: Period, clock: Node<'column'>, context: Context): Promise<string[]> {
  const test = within(clock, period, context);
  const table = clock.via?.table ?? clock.table;
  const measures: Expr[] = test ? [{ kind: 'where', of: { kind: 'count', of: rowsOf(table) }, test }] : [];
  const query: Pipeline = { kind: 'pipeline', table, stages: [{ kind: 'summarise', measures, by: [] }] };
  return test ? partialPeriods(await outcomeOf(query, context)) : [];
}

export async function frameOf(board: Board, context: Context): Promise<Frame> {
  const { catalog } = context.dataset;
  const pipelines = board.tiles.flatMap((tile): Pipeline[] => {
    if (tile.kind === 'oddities')
      return findTable(catalog, tile.table) ? [{ kind: 'pipeline', table: tile.table, stages: [] }] : [];
    return 'query' in tile && !faultIn(tile.query, catalog) ? pipelinesOf(tile.query) : [];
  });
  const clock = commonest(
    pipelines.map((pipeline) => clockOf(pipeline, catalog)).filter((each) => is(each, 'column')),
  );
  const homes = [...new Set(pipelines.flatMap((pipeline) => measuredTables(pipeline, catalog)))];
  const isBelow = (home: string, other: string): boolean =>
    other !== home && tablesAbove(other, catalog).includes(home);

  const chosen = board.period;
  const period =
    chosen?.kind === 'latest'
      ? clock && (await latestPeriod(clock, chosen.unit, context))?.[chosen.whole ? 'whole' : 'period']
      : chosen;
  const filters = board.filters.map((filter) => filterView(filter, catalog));
  const lost = filters.flatMap(({ words, origin }) =>
    origin
      ? []
      : `The filter “${words}” reads a column that this data lacks, so no figure here is filtered by it.`,
  );
  const lacking = chosen && !period ? ['No tile has a date, so the board has no latest period.'] : [];
  return {
    scope: { period, clock, filters: board.filters },
    period: period && capitalised(spokenPeriod(period)),
    warnings: [...lost, ...(period && clock ? await partialIn(period, clock, context) : lacking)],
    periods: clock ? periodOptions(clock, catalog) : [],
    filters,
    tables: homes.filter((home) => !homes.some((other) => isBelow(home, other) && !isBelow(other, home))),
    successors: successorsOf(board, catalog),
  };
}
