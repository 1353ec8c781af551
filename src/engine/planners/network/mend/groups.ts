/** What the figures are split by, where the wording says it. */
import type { Span } from '../../../link/links.ts';
import { overlaps } from '../../../link/spans.ts';
import type { Nodes } from '../nodes.ts';
import { kindOf } from '../rivals.ts';
import type { Block } from '../sketch.ts';
import { isAggregate, isSameTarget, targetsOf } from '../sketch-parts.ts';

/** "Per year by carrier" and "by zone and vehicle" each name two groupings. */
export function withEveryGroup(block: Block, nodes: Nodes): Block {
  const { outputs, groups = [] } = block;
  const { cues, names, words } = nodes.links;
  const [first] = cues.filter(({ cue }) => cue === 'group');
  const isBreakdown = groups.length === 1 && block.limit === undefined && outputs.some(isAggregate);
  if (
    !first ||
    !isBreakdown ||
    outputs.some(({ target, aggregate }) => !target.column && aggregate === 'avg')
  )
    return block;
  const used = targetsOf(block);
  const isUsed = (span: Span): boolean =>
    names.some(
      (link) =>
        overlaps(link, span) &&
        used.some((target) => isSameTarget(target, link) || (!link.column && link.table === target.table)),
    );
  const [second] = names
    .filter(
      ({ from, to, match }) =>
        match === 'exact' && from >= first.to && words.slice(to).every(({ role }) => role === 'stop'),
    )
    .filter((link) => /^(by|per|and)$/.test(words[link.from - 1]!.reads) && !isUsed(link))
    .filter((link) => nodes.placeOf(link) >= 0 && ['text', 'table'].includes(kindOf(nodes, link)))
    .sort((a, b) => Number(b.table === block.subject) - Number(a.table === block.subject));
  if (!second || cues.some(({ cue }) => cue === 'order')) return block;
  const term = { target: { table: second.table, column: second.column } };
  const plain = outputs.filter((output) => !isAggregate(output));
  return { ...block, groups: [...groups, term], outputs: [...plain, term, ...outputs.filter(isAggregate)] };
}

/** "Price versus weight" sets two columns side by side, row by row. */
export function withPairsPlain(block: Block, { links }: Nodes): Block {
  const { outputs, groups = [] } = block;
  const contrasts = links.words.some(({ reads }) => /^(vs|versus|against)$/.test(reads));
  const asksFigure = links.cues.some(({ cue }) => ['sum', 'average', 'count', 'group'].includes(cue));
  const areSums =
    outputs.length === 2 && outputs.every(({ aggregate, combine }) => aggregate === 'sum' && !combine);
  if (!contrasts || asksFigure || !areSums || groups.length > 0) return block;
  return { ...block, outputs: outputs.map(({ target }) => ({ target })) };
}
