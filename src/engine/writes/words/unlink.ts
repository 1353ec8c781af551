/** "Remove track 5 from playlist 3" deletes the row that ties the two together, and neither of them. */
import pluralize from 'pluralize';
import type { Catalog, Table } from '../../catalog/catalog.ts';
import { keeping, stagesOf } from '../../query/tree.ts';
import { fail, PlanFault } from '../../sql/plan/fault.ts';
import { namingColumns } from '../../catalog/naming.ts';
import type { ChangeContext } from '../plan.ts';
import { cuts } from './sentence.ts';
import { targetsOf, type Target } from './target.ts';

function noneOnFault(fault: unknown): never[] {
  if (fault instanceof PlanFault) return [];
  throw fault;
}

/** Those whose rows are picked by conditions alone. */
async function grounded(words: string, context: ChangeContext): Promise<Target[]> {
  const targets: Target[] = [];
  for (const ground of await targetsOf(words, context, () => true).catch(noneOnFault))
    targets.push(...(await ground().then((target) => [target], noneOnFault)));
  return targets.filter(({ rows }) => rows.stages.every(({ kind }) => kind === 'keep'));
}

/** The tables that hold nothing but pairs of these two: no name of their own, and no rows that point at them. */
function linkTables(one: Table, other: Table, { tables, joins }: Catalog): Table[] {
  const points = (child: Table, parent: Table): boolean =>
    joins.some(({ from, to }) => from.table === child.name && to.table === parent.name);
  if (one === other || points(one, other) || points(other, one)) return [];
  return tables.filter(
    (table) =>
      table.kind === 'table' &&
      points(table, one) &&
      points(table, other) &&
      namingColumns(table).length === 0 &&
      !joins.some(({ to }) => to.table === table.name),
  );
}

/** Nothing, unless the words take some rows "from" one that a link table ties them to. */
export async function linksBetween(words: string, context: ChangeContext): Promise<Target | undefined> {
  const found: Target[] = [];
  for (const [part, whole] of cuts(words, / from /gi).slice(0, 3)) {
    const holders = (await grounded(whole, context)).filter(({ mostRows }) => mostRows !== undefined);
    if (holders.length === 0) continue;
    const taken = await grounded(pluralize.isPlural(part) ? `all ${part}` : part, context);
    for (const holder of holders) {
      for (const each of taken) {
        const stages = keeping(
          [each, holder].flatMap(({ rows }) => stagesOf(rows, 'keep').map(({ test }) => test)),
        );
        const notes = [...each.notes, ...holder.notes];
        const tables = linkTables(each.table, holder.table, context.dataset.catalog);
        found.push(
          ...tables.map((table) => ({
            table,
            rows: { kind: 'pipeline', table: table.name, stages } as const,
            notes,
          })),
        );
      }
    }
  }
  const [first, second] = found;
  if (first && second)
    fail('table', `This could mean rows of ${first.table.name} or of ${second.table.name}. Name the table.`);
  return first;
}
