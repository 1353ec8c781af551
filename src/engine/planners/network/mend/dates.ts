/** Which date a question means, and which way it runs. */
import type { Column, Table } from '../../../catalog/catalog.ts';
import { nameWords } from '../../../link/names.ts';
import { covers } from '../../../link/spans.ts';
import { holdsDates, holdsYears } from '../column-kinds.ts';
import { isDateNode } from '../decide-term.ts';
import type { Nodes } from '../nodes.ts';
import type { Block, Target } from '../sketch.ts';
import { isAggregate, isSameTarget, mapConditions, mapTerms } from '../sketch-parts.ts';

function recordsWriting({ name }: Column): boolean {
  return nameWords(name).some((word) => /^(updated?|modified|changed|synced|loaded)$/.test(word));
}

function eventDateOf(table: Table, nodes: Nodes): Target | undefined {
  return table.columns
    .filter((column) => holdsDates(column) && !recordsWriting(column))
    .map(({ name }) => ({ table: table.name, column: name }))
    .find((target) => nodes.placeOf(target) >= 0);
}

/** "By month" means when a thing happened, and not when its row was last written. */
export function withEventDates(block: Block, nodes: Nodes): Block {
  const { names } = nodes.links;
  return mapTerms(block, (term) => {
    const node = nodes.schemaAt(nodes.placeOf(term.target));
    if (node.kind !== 'column' || !holdsDates(node.column) || !recordsWriting(node.column)) return term;
    if (names.some((link) => isSameTarget(link, term.target) && link.score >= 0.45)) return term;
    const event = eventDateOf(node.table, nodes);
    return event ? { ...term, target: { ...term.target, ...event } } : term;
  });
}

/** A bare period dates what is counted or added up, and not some other table that the question never names. */
export function withOwnDates(block: Block, nodes: Nodes): Block {
  const own = eventDateOf(nodes.schemaAt(nodes.placeOf({ table: block.subject })).table, nodes);
  if (!own || !block.outputs.some(isAggregate)) return block;
  return mapTerms(block, (term) => {
    const isNamed = nodes.links.names.some(
      (link) =>
        isSameTarget(link, term.target) ||
        (link.table === term.target.table && !link.column && link.score > 0.55),
    );
    const isForeignDate =
      term.target.table !== own.table && isDateNode(nodes.schemaAt(nodes.placeOf(term.target)));
    return isForeignDate && !isNamed && !term.combine ? { ...term, target: own } : term;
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

/** "More than a year ago" is an earlier date, and "less than a year ago" a later one. */
export function withTimeAgo(block: Block, { links: { words, periods } }: Nodes): Block {
  return mapConditions(block, (condition) => {
    const [operand, ...more] = condition.operands;
    const period = operand?.kind === 'word' && periods.find((each) => covers(each, operand.at));
    if (!period || more.length > 0 || words[period.to - 1]!.reads !== 'ago') return condition;
    const before = words.slice(0, period.from).map(({ reads }) => reads);
    const said =
      /\b(not? )?(?:((?:more|longer|earlier) than|over|at least)|(?:less|fewer|later) than|under|at most)$/.exec(
        before.join(' '),
      );
    return said ? { ...condition, op: Boolean(said[1]) === Boolean(said[2]) ? '>=' : '<' } : condition;
  });
}
