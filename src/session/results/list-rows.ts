/** Runs the Query for the rows behind a cell, and adds up what it lists. */
import { unmarked } from '../../engine/catalog/profile.ts';
import type { Context } from '../../engine/context.ts';
import { examineQuery, execute, type Examined } from '../../engine/examine.ts';
import type { Cell } from '../../engine/ports.ts';
import { storedColumn } from '../../engine/query/fields.ts';
import { lower } from '../../engine/query/lower/lower.ts';
import type { Expr, Pipeline } from '../../engine/query/query.ts';
import { same } from '../../engine/sql/plan/walk.ts';
import { numberIn } from './bars.ts';
import type { Held } from './held.ts';
import { columnMeanings, type Meaning } from './meanings.ts';
import type { ResultView } from './reply.ts';
import { groupValues, rowsBehind } from './rows-behind.ts';

const cannot = 'The rows behind this value cannot be listed.';

const placeOf = (meanings: readonly Meaning[], wanted: Expr): number =>
  meanings.findIndex(({ value }) => same(value, wanted));

/** A figure that was repaired, say for padded values, is made of the rows that the same repair finds. */
function run(pipeline: Pipeline, { answer }: Held, context: Context): Promise<Examined> {
  return answer.proposed
    ? examineQuery(pipeline, context, { repair: true })
    : execute(lower(pipeline, context.dataset.catalog).plan, context, pipeline);
}

/** The cells of `groupValues` for one row of the result of `query`. */
export async function groupCells(
  query: Pipeline,
  held: Held,
  row: readonly Cell[],
  context: Context,
): Promise<Cell[]> {
  const [{ catalog }, { meanings = [] }] = [context.dataset, held];
  const groups = groupValues(query, catalog);
  const cells = groups.map((group) => row[placeOf(meanings, group)]);
  if (!cells.includes(undefined)) return cells as Cell[];
  // The result shows a name and not its key, so the same rows are fetched with both.
  const values = [...meanings.map(({ value }) => value), ...groups];
  const keyed: Pipeline = {
    ...query,
    stages: [...query.stages.filter(({ kind }) => kind !== 'show'), { kind: 'show', values }],
  };
  const again = await run(keyed, held, context);
  const found = again.ok && again.outcome.rows.find((other) => same(other.slice(0, row.length), row));
  if (!found) throw new Error(cannot);
  return groups.map((group) => found[placeOf(columnMeanings(keyed, catalog), group)] ?? null);
}

export async function listRowsBehind(
  held: Held,
  row: readonly Cell[],
  column: number,
  context: Context,
): Promise<{ examined: Examined; sum?: ResultView['sum'] }> {
  const { catalog } = context.dataset;
  const [{ query }, figure] = [held.answer, held.meanings?.[column]?.figure];
  if (query?.kind !== 'pipeline' || !figure) throw new Error(cannot);
  const cells = await groupCells(query, held, row, context);
  const { query: listing, summed } = rowsBehind(query, figure, cells, catalog);
  const examined = await run(listing, held, context);
  const at = summed ? placeOf(columnMeanings(listing, catalog), summed) : -1;
  if (!examined.ok || at < 0) return { examined };
  const marks = summed?.kind === 'column' ? storedColumn(catalog, summed).profile?.marks : undefined;
  const value = examined.outcome.rows.reduce(
    (sum, each) => sum + (numberIn(unmarked(each[at] ?? null, marks)) ?? 0),
    0,
  );
  return { examined, sum: { column: at, value } };
}
