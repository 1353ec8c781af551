/** Looks further into a held result: as a pivot, and for where its change came from. */
import type { Context } from '../engine/context.ts';
import type { Cell } from '../engine/ports.ts';
import { spread } from '../engine/query/fields.ts';
import type { Expr, Pipeline } from '../engine/query/query.ts';
import { timeAxis } from '../engine/query/time-axis.ts';
import { pivotOf, type Pivot } from '../report/pivot.ts';
import { changeAt, changeIn, plainSummary, type Change } from '../report/why/change.ts';
import { explain, type Explanation } from '../report/why/explain.ts';
import type { ResultColumn } from './results/columns.ts';
import { testsFor } from './results/group-menu.ts';
import type { Held } from './results/held.ts';
import { groupCells } from './results/list-rows.ts';
import { formatOf } from './results/units.ts';
import type { Session } from './session.ts';

export interface WhyView extends Explanation {
  /** How the figure is written, and how a change in it is. */
  readonly level: ResultColumn;
  readonly difference: ResultColumn;
}

/** A mark of a chart, or a cell of a grid. */
export interface Spot {
  readonly row: readonly Cell[];
  readonly column: number;
}

export interface AnalysisService {
  pivot(
    resultId: number,
    measure: number,
    swapped: boolean,
    fixes: boolean,
    signal?: AbortSignal,
  ): Promise<Pivot>;
  /** With no `spot`, the change that the result shows, or the one into its last whole period. */
  changeIn(resultId: number, spot?: Spot, signal?: AbortSignal): Promise<Change>;
  explain(
    change: Change,
    fixes: boolean,
    signal?: AbortSignal,
    onProgress?: (share: number) => void,
  ): Promise<WhyView>;
}

export function columnsFor(
  { measure, before, after }: Change,
  { dataset }: Context,
): Pick<WhyView, 'level' | 'difference'> {
  const [right, left] = [before, after].map((test): Expr => ({ kind: 'where', of: measure, test }));
  const columnOf = (name: string, expr: Expr): ResultColumn => ({
    name,
    type: 'real',
    role: 'measure',
    aggregated: true,
    ...formatOf(expr, dataset.catalog),
  });
  return {
    level: columnOf('figure', measure),
    difference: columnOf('change', { kind: 'arithmetic', op: '-', left: left!, right: right! }),
  };
}

export async function whyView(
  change: Change,
  context: Context,
  onProgress?: (share: number) => void,
): Promise<WhyView> {
  return { ...(await explain(change, context, onProgress)), ...columnsFor(change, context) };
}

function pipelineOf({ answer: { query } }: Held): Pipeline {
  if (query?.kind !== 'pipeline') throw new Error('This needs a summary, such as a total by month.');
  return query;
}

async function changeAtSpot(held: Held, { row, column }: Spot, context: Context): Promise<Change> {
  const { catalog } = context.dataset;
  const query = pipelineOf(held);
  const by = plainSummary(query)?.by ?? [];
  const axis = timeAxis(catalog, by)?.group;
  const cells = await groupCells(query, held, row, context);
  const groups = by.map((group) => ({ group, own: cells.splice(0, spread(catalog, group, 'group').length) }));
  const { time } = held.chart;
  const point = {
    figure: held.meanings?.[column]?.figure ?? 1,
    picks: groups.flatMap(({ group, own }) => (group === axis ? [] : testsFor(group, own, catalog))),
    period: groups.find(({ group }) => group === axis)?.own[0]?.toString(),
    periods: new Set(time === null ? [] : held.rows.flatMap((each) => each[time]?.toString() ?? [])),
  };
  // A running total, or a share, moves because its measure does.
  const change = changeAt(query, point, context) ?? changeAt(query, { ...point, figure: 1 }, context);
  if (!change) throw new Error('This figure has no period before it to be compared with.');
  return change;
}

export function createService(session: Session): AnalysisService {
  const { results } = session;
  return {
    pivot(id, measure, swapped, fixes, signal) {
      const held = results.get(id);
      const shown = {
        pipeline: pipelineOf(held),
        columns: held.meanings ?? [],
        rows: held.rows,
        truncated: held.answer.truncated,
      };
      return pivotOf(shown, measure, swapped, session.context({ fixes, signal }));
    },
    changeIn(id, spot, signal) {
      const [held, context] = [results.get(id), session.context({ signal })];
      return spot ? changeAtSpot(held, spot, context) : changeIn(pipelineOf(held), [], context);
    },
    explain: (change, fixes, signal, onProgress) =>
      whyView(change, session.context({ fixes, signal }), (share) => void onProgress?.(share)),
  };
}
