/** Which date a question means, and which way it runs. */
import type { Column } from '../../../catalog/catalog.ts';
import { nameWords } from '../../../link/names.ts';
import { holdsDates, holdsYears } from '../column-kinds.ts';
import type { Nodes } from '../nodes.ts';
import type { Block } from '../sketch.ts';
import { isAggregate, isSameTarget, mapTerms } from '../sketch-parts.ts';

function recordsWriting({ name }: Column): boolean {
  return nameWords(name).some((word) => /^(updated?|modified|changed|synced|loaded)$/.test(word));
}

/** "By month" means when a thing happened, and not when its row was last written. */
export function withEventDates(block: Block, nodes: Nodes): Block {
  const { names } = nodes.links;
  return mapTerms(block, (term) => {
    const node = nodes.schemaAt(nodes.placeOf(term.target));
    if (node.kind !== 'column' || !holdsDates(node.column) || !recordsWriting(node.column)) return term;
    if (names.some((link) => isSameTarget(link, term.target) && link.score >= 0.45)) return term;
    const event = node.table.columns
      .filter((column) => holdsDates(column) && !recordsWriting(column))
      .map(({ name }) => ({ ...term.target, column: name }))
      .find((target) => nodes.placeOf(target) >= 0);
    return event ? { ...term, target: event } : term;
  });
}

/** The oldest has the earliest date, and the youngest the latest. */
export function withAgeOrder(block: Block, nodes: Nodes): Block {
  const [first, ...rest] = block.order ?? [];
  const said = nodes.links.words.filter(({ reads }) => /^(old|eld|young|new)est$/.test(reads));
  if (!first || isAggregate(first.term) || first.term.combine || said.length !== 1) return block;
  const node = nodes.schemaAt(nodes.placeOf(first.term.target));
  if (node.kind !== 'column' || !(holdsDates(node.column) || holdsYears(node.column))) return block;
  return { ...block, order: [{ ...first, descending: /^(young|new)/.test(said[0]!.reads) }, ...rest] };
}
