/** Makes the rows readable: each figure beside its group, and each thing by its name. */
import { same } from '../../../sql/plan/walk.ts';
import { namingColumns } from '../column-kinds.ts';
import type { Nodes } from '../nodes.ts';
import type { Block, Term } from '../sketch.ts';
import { isAggregate, mapTerms, targetsOf } from '../sketch-parts.ts';
import { asksForKey } from './roles.ts';

export function withGroupsShown(block: Block): Block {
  const { outputs, groups = [], limit } = block;
  const averagesCounts = outputs.some(({ target, aggregate }) => !target.column && aggregate === 'avg');
  const isBare = outputs.every(isAggregate) && !averagesCounts && limit !== 'one';
  return isBare ? { ...block, outputs: [...groups, ...outputs] } : block;
}

/** A key that is shown gives way to the name of what it points at, unless the question asks for keys. */
export function withKeysNamed(block: Block, nodes: Nodes): Block {
  if (asksForKey(nodes)) return block;
  const named = (term: Term): Term | undefined => {
    const { table, column, via } = term.target;
    const edge = nodes.catalog.joins.find(
      ({ from, cardinality }) =>
        from.table === table && same(from.columns, [column]) && cardinality !== 'many-to-many',
    );
    const place = edge && !via && !isAggregate(term) ? nodes.placeOf({ table: edge.to.table }) : -1;
    if (place < 0) return undefined;
    const parent = nodes.schemaAt(place).table;
    const naming = namingColumns(parent);
    if (naming.length === 0 || naming.some(({ name }) => name === edge!.to.columns[0])) return undefined;
    const needsKey = nodes.keysTo(parent.name).some((key) => key.edge === edge);
    return { target: { table: parent.name, ...(needsKey && { via: { table, column: column! } }) } };
  };
  const tested = (block.conditions ?? []).map(({ term }) => term);
  const isShown = (term: Term): boolean =>
    !tested.includes(term) && block.outputs.some((output) => same(output, term));
  const mended = mapTerms(block, (term) => (isShown(term) && named(term)) || term);
  // With nothing else to tie it to the key's table, the list would be of every parent.
  const left = block.outputs.filter(named).map(({ target }) => target.table);
  const requires = left.filter(
    (table) => !targetsOf(mended).some((used) => (used.via ?? used).table === table),
  );
  return { ...mended, requires: [...new Set([...(block.requires ?? []), ...requires])] };
}

export function withEverything(block: Block, { links }: Nodes): Block {
  const [only, ...more] = block.outputs;
  const wantsAll = /\b(everything|(all|every) (the )?(columns?|fields?|data))\b/i.test(links.question);
  if (!wantsAll || !only || more.length > 0 || isAggregate(only) || block.groups?.length) return block;
  return { ...block, outputs: [{ target: { table: only.target.table }, whole: true }] };
}
