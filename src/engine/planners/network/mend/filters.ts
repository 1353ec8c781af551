/** A filter that a person named picks rows, unless the question asks to split by it. */
import type { Nodes } from '../nodes.ts';
import type { Block, Term } from '../sketch.ts';
import { blocksOf, isAggregate, isSameTarget } from '../sketch-parts.ts';

export function withNamedFilters(block: Block, nodes: Nodes): Block {
  const { names, cues } = nodes.links;
  const tested = blocksOf(block).flatMap(({ conditions = [] }) => conditions.map(({ term }) => term.target));
  const unused = names.filter((link) => {
    const node = link.formula && link.match === 'exact' ? nodes.all[nodes.placeOf(link)] : undefined;
    const isGoverned = cues.some(({ cue, to }) => cue === 'group' && to === link.from);
    const isFilter = node?.kind === 'formula' && node.formula.kind === 'filter';
    return isFilter && !isGoverned && !tested.some((target) => isSameTarget(target, link));
  });
  // "What share are active" makes the filter a part, which the network must say.
  if (block.outputs.some(({ share }) => share)) return block;

  return unused.reduce((mended, { table, column, from }): Block => {
    const isOther = ({ target }: Term): boolean => !isSameTarget(target, { table, column });
    const others = mended.outputs.filter(isOther);
    const outputs = others.length > 0 ? others : [{ target: { table } }];
    const isNegated = cues.some(({ cue, to }) => cue === 'negation' && to <= from && from - to < 2);
    const condition = {
      term: { target: { table, column } },
      op: isNegated ? 'false' : 'true',
      operands: [],
    } as const;
    return {
      ...mended,
      subject: (outputs.find(isAggregate) ?? outputs[0]!).target.table,
      outputs,
      groups: mended.groups?.filter(isOther),
      conditions: [...(mended.conditions ?? []), condition],
    };
  }, block);
}
