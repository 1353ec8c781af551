/** The sketches that a question with gold SQL teaches. */
import { sameRows } from '../../src/engine/planners/choose/agreement.ts';
import type { Context } from '../../src/engine/context.ts';
import { execute } from '../../src/engine/examine.ts';
import type { Links } from '../../src/engine/link/links.ts';
import { covers, overlaps } from '../../src/engine/link/spans.ts';
import { bind } from '../../src/engine/sql/plan/bind.ts';
import { orFailure } from '../../src/engine/sql/plan/fault.ts';
import { same } from '../../src/engine/sql/plan/walk.ts';
import { newDraft } from '../../src/engine/planners/network/draft.ts';
import { Nodes } from '../../src/engine/planners/network/nodes.ts';
import { realise } from '../../src/engine/planners/network/realise.ts';
import { targetsOf } from '../../src/engine/planners/network/sketch-parts.ts';
import type { Block, Sketch } from '../../src/engine/planners/network/sketch.ts';
import { lift } from '../../src/engine/sql/lift.ts';
import { blockOf } from './from-sql.ts';
import { joinNames, rewrites } from './plainer.ts';

/** `isFaithful` when the sketch, made into a plan again, gives the gold rows. */
export async function sketchOfQuery(
  query: string,
  links: Links,
  context: Context,
): Promise<{ block: Block; isFaithful: boolean } | { problem: string }> {
  const { catalog } = context.dataset;
  const lifted = await lift(query, catalog);
  const checked = lifted.ok ? bind(lifted.plan, catalog) : lifted;
  if (!checked.ok) return { problem: 'does not bind' };
  const nodes = new Nodes(catalog, links);
  const read = orFailure(() => joinNames(blockOf(nodes, checked.bound), nodes));
  if ('errors' in read) return { problem: read.errors[0]!.message };

  const gold = await execute(checked.bound.plan, context);
  const givesGold = async (block: Block): Promise<boolean> => {
    const plan = orFailure(() => realise(newDraft(nodes, catalog, false), block));
    const found = 'errors' in plan ? plan : await execute(plan, context);
    return gold.ok && found.ok && sameRows(gold.outcome.rows, found.outcome.rows, false);
  };
  let [block, isFaithful] = [read, await givesGold(read)];
  for (const rewrite of rewrites) {
    const plainer = rewrite(block, nodes);
    if (same(plainer, block)) continue;
    const holds = await givesGold(plainer);
    if (holds || !isFaithful) [block, isFaithful] = [plainer, holds];
  }
  return { block, isFaithful };
}

/** The same question on a schema without a column that it names, so that the right sketch is `missing`. */
export function withoutNamedColumn(
  { catalog, links }: Nodes,
  block: Block,
): { nodes: Nodes; sketch: Sketch } | undefined {
  const isKey = (table: string, column: string): boolean =>
    catalog.joins.some(({ from, to }) =>
      [from, to].some((end) => end.table === table && end.columns.includes(column)),
    );
  const named = links.names.find(
    (link) =>
      link.match === 'exact' &&
      link.column &&
      !isKey(link.table, link.column) &&
      !/name|id$/i.test(link.column) &&
      targetsOf(block).some(({ table, column }) => table === link.table && column === link.column) &&
      !links.names.some(
        (other) => other !== link && other.column && overlaps(other, link) && other.score > 0.6,
      ),
  );
  const at = links.words.findLastIndex(
    ({ role }, place) => named && covers(named, place) && role === 'content',
  );
  if (!named || at < 0) return undefined;
  const stays = ({ table, column }: { table: string; column?: string }): boolean =>
    table !== named.table || column !== named.column;
  const tables = catalog.tables.map((table) => ({
    ...table,
    columns: table.columns.filter(({ name }) => stays({ table: table.name, column: name })),
  }));
  const fewer = { ...links, names: links.names.filter(stays), values: links.values.filter(stays) };
  return { nodes: new Nodes({ ...catalog, tables }, fewer), sketch: { kind: 'missing', at } };
}
