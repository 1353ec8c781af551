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

export async function listRowsBehind(
  { answer, meanings = [] }: Held,
  row: readonly Cell[],
  column: number,
  context: Context,
): Promise<{ examined: Examined; sum?: ResultView['sum'] }> {
  const { catalog } = context.dataset;
  const [{ query }, figure] = [answer, meanings[column]?.figure];
  if (query?.kind !== 'pipeline' || !figure) throw new Error(cannot);
  // A figure that was repaired, say for padded values, is made of the rows that the same repair finds.
  const run = (pipeline: Pipeline): Promise<Examined> =>
    answer.proposed
      ? examineQuery(pipeline, context, { repair: true })
      : execute(lower(pipeline, catalog).plan, context, pipeline);

  const groups = groupValues(query, catalog);
  let cells = groups.map((group) => row[placeOf(meanings, group)]);
  if (cells.includes(undefined)) {
    // The result shows a name and not its key, so the same rows are fetched with both.
    const values = [...meanings.map(({ value }) => value), ...groups];
    const keyed: Pipeline = {
      ...query,
      stages: [...query.stages.filter(({ kind }) => kind !== 'show'), { kind: 'show', values }],
    };
    const again = await run(keyed);
    const found = again.ok && again.outcome.rows.find((other) => same(other.slice(0, row.length), row));
    if (!found) throw new Error(cannot);
    cells = groups.map((group) => found[placeOf(columnMeanings(keyed, catalog), group)]);
  }

  const { query: listing, summed } = rowsBehind(query, figure, cells as Cell[], catalog);
  const examined = await run(listing);
  const at = summed ? placeOf(columnMeanings(listing, catalog), summed) : -1;
  if (!examined.ok || at < 0) return { examined };
  const marks = summed?.kind === 'column' ? storedColumn(catalog, summed).profile?.marks : undefined;
  const value = examined.outcome.rows.reduce(
    (sum, each) => sum + (numberIn(unmarked(each[at] ?? null, marks)) ?? 0),
    0,
  );
  return { examined, sum: { column: at, value } };
}
