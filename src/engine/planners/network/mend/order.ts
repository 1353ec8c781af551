/** Orders whose wording leaves no choice. */
import type { Nodes } from '../nodes.ts';
import { kindOf } from '../rivals.ts';
import type { Block } from '../sketch.ts';
import { isAggregate, isSameTarget } from '../sketch-parts.ts';

/** "Sorted by name" sorts by the name that is shown, even where a figure stands beside it. */
export function withNamedOrder(block: Block, { links: { cues, names, words } }: Nodes): Block {
  const [only, ...more] = block.order ?? [];
  const [cue, ...otherCues] = cues.filter(({ cue }) => cue === 'order');
  if (!only || more.length > 0 || block.limit !== undefined || !cue || otherCues.length > 0) return block;
  const said = names.filter(
    ({ from, to, score }) =>
      score >= 0.5 &&
      from >= cue.to &&
      [...words.slice(cue.to, from), ...words.slice(to)].every(({ role }) => role === 'stop'),
  );
  const isSaid = ({ target }: typeof only.term): boolean => said.some((link) => isSameTarget(link, target));
  const [term, ...rivals] = block.outputs.filter((output) => !isAggregate(output) && isSaid(output));
  if (words[cue.to - 1]!.reads !== 'by' || !term || rivals.length > 0 || isSaid(only.term)) return block;
  return { ...block, order: [{ term, descending: false }] };
}

/** From old to young is downwards in age, and upwards in dates. */
export function withAgeDirection(block: Block, nodes: Nodes): Block {
  const [first, ...rest] = block.order ?? [];
  const start = /\b(old|young)(?:est)? to (?:the )?(?:old|young)/i.exec(nodes.links.question)?.[1];
  if (!first || !start) return block;
  const isAge = /(^|[^a-z])age($|[^a-z])/i.test(first.term.target.column ?? '');
  if (!isAge && kindOf(nodes, first.term.target) !== 'date') return block;
  return { ...block, order: [{ ...first, descending: (start.toLowerCase() === 'old') === isAge }, ...rest] };
}

/** "How many rooms in the tallest house" counts within one house. Sorting the one figure would count them all. */
export function withExtremeAsCondition(block: Block): Block {
  const { outputs, groups = [], conditions = [], order = [], limit } = block;
  const [only, ...more] = order;
  const isOneFigure = outputs.length > 0 && outputs.every(isAggregate) && groups.length === 0;
  if (!isOneFigure || limit !== 'one' || !only || more.length + conditions.length > 0) return block;
  const { term, descending } = only;
  const isShown = outputs.some(({ target }) => isSameTarget(target, term.target));
  if (isAggregate(term) || !term.target.column || term.target.via || isShown) return block;
  const extreme: Block = {
    subject: term.target.table,
    outputs: [{ ...term, aggregate: descending ? 'max' : 'min' }],
  };
  return {
    ...block,
    conditions: [{ term, op: '=', operands: [{ kind: 'block', block: extreme }] }],
    order: undefined,
    limit: undefined,
  };
}

/** "The lowest 3 prices" and "the third lowest price" rank rows, which a minimum would merge into one. */
export function withSeveralExtremes(block: Block, { links }: Nodes): Block {
  const { outputs, groups = [], order = [], limit } = block;
  const [only, ...more] = outputs;
  const isSeveral = links.numbers.some(({ from, value }) => from === limit && value > 1);
  const isExtreme = only?.aggregate === 'min' || only?.aggregate === 'max';
  if (!isSeveral || !isExtreme || more.length + groups.length + order.length > 0) return block;
  const { aggregate, ...term } = only;
  return { ...block, outputs: [term], order: [{ term, descending: aggregate === 'max' }] };
}
