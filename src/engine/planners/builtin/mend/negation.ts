/** How far a "not" reaches. */
import { same } from '../../../plan/walk.ts';
import type { Nodes } from '../nodes.ts';
import type { Block, Condition } from '../sketch.ts';

const lists = [
  { excluding: '<>', including: '=' },
  { excluding: 'not-contains', including: 'contains' },
] as const;

function placeOf({ operands: [operand] }: Condition): number | undefined {
  return operand?.kind === 'word' ? operand.at : undefined;
}

/** "Not red, green or blue" excludes all three. "Not red but green" excludes one. */
export function withNegatedList(block: Block, { links: { words } }: Nodes): Block {
  if (!block.conditions) return block;
  const conditions: Condition[] = [];
  for (const condition of block.conditions) {
    const list = lists.find(({ excluding, including }) =>
      [excluding, including].some((op) => op === condition.op),
    );
    const first = conditions.find(({ term, op }) => op === list?.excluding && same(term, condition.term));
    const [from, to] = [first && placeOf(first), placeOf(condition)];
    const goesOn =
      from !== undefined &&
      to !== undefined &&
      from < to &&
      !words.slice(from, to).some(({ reads }) => /^(but|only|instead|rather)$/.test(reads));
    conditions.push(list && goesOn ? { ...condition, op: list.excluding, connective: 'and' } : condition);
  }
  return { ...block, conditions };
}

/** "Not between 5 and 9" is below 5 or above 9. */
export function withNegatedRange(block: Block, { links: { cues, words } }: Nodes): Block {
  const { conditions = [] } = block;
  const [negation, ...others] = cues.filter(({ cue }) => cue === 'negation');
  const range = cues.find(({ cue }) => cue === 'between');
  if (!negation || !range || others.length > 0 || range.from < negation.to || range.from > negation.to + 1)
    return block;
  // In "no sales between May and June", it is the sales that are denied.
  const isSpent = conditions.some(({ op }) => ['<>', 'null', 'lacks', 'not-in', 'false'].includes(op));
  if (isSpent || block.then || !/^(not|n't)$/.test(words[negation.from]!.reads)) return block;
  return {
    ...block,
    conditions: conditions.flatMap((condition): Condition[] => {
      const [low, high] = condition.operands;
      if (condition.op !== 'between' || !low || !high || same(low, high)) return [condition];
      return [
        { ...condition, op: '<', operands: [low] },
        { ...condition, op: '>', operands: [high], connective: 'or' },
      ];
    }),
  };
}
