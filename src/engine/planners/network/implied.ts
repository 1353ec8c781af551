/** Words that match no name, and that the shape of a sketch accounts for. */
import type { Span } from '../../link/links.ts';
import { covers } from '../../link/spans.ts';
import type { Nodes } from './nodes.ts';
import { kindOf } from './rivals.ts';
import type { Block } from './sketch.ts';
import { blocksOf, targetsOf } from './sketch-parts.ts';

const wordsFor = {
  date: /^(recent|recently|latest|later|newest|newer|earliest|earlier|oldest|date)$/,
  share: /^(rates?|ratio)$/,
  contrast: /^(vs|versus|compared?)$/,
  /** As in "staff member": it only makes a noun of the word before. */
  head: /^(members?|people|persons?|items?)$/,
};

export function impliedBy(nodes: Nodes, block: Block, named: readonly Span[]): Span[] {
  const usesDate = blocksOf(block)
    .flatMap(targetsOf)
    .some((target) => kindOf(nodes, target) === 'date');
  return nodes.links.words.flatMap(({ reads }, at) => {
    const isImplied =
      (wordsFor.date.test(reads) && usesDate) ||
      (wordsFor.share.test(reads) && block.outputs.some(({ share }) => share)) ||
      (wordsFor.contrast.test(reads) && block.outputs.length > 1) ||
      (wordsFor.head.test(reads) && named.some((span) => covers(span, at - 1)));
    return isImplied ? [{ from: at, to: at + 1 }] : [];
  });
}
