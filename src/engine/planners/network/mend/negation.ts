/** How far a "not" reaches. */
import type { Links } from '../../../link/links.ts';
import { same } from '../../../sql/plan/walk.ts';
import type { Nodes } from '../nodes.ts';
import type { Block, Condition } from '../sketch.ts';
import { isAggregate } from '../sketch-parts.ts';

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

const strictly = { above: '>', below: '<' } as const;

/** The comparisons that a "not" just before their wording denies, and that the sketch has as if it were not said. */
export function deniedComparisons(block: Block, { cues, words }: Links): Condition[] {
  const { conditions = [] } = block;
  // In "has not sold over 5", the "not" may have gone to the selling.
  if (block.then || conditions.some(({ op }) => op === 'lacks' || op === 'not-in')) return [];
  const nots = cues.filter(
    ({ cue, from }) => cue === 'negation' && /^(not|n't|never)$/.test(words[from]!.reads),
  );
  return nots.flatMap((not) => {
    const cue = cues.find(({ from }) => from === not.to || from === not.to + 1);
    if (!cue || (cue.cue !== 'between' && cue.cue !== 'above' && cue.cue !== 'below')) return [];
    const [next] = conditions
      .filter((condition) => (placeOf(condition) ?? -1) >= not.to)
      .sort((a, b) => placeOf(a)! - placeOf(b)!);
    const isSpent = cue.from > not.to && conditions.some(({ op }) => op === 'false' || op === 'null');
    return !isSpent && next?.op === (cue.cue === 'between' ? 'between' : strictly[cue.cue]) ? [next] : [];
  });
}

/** "Not over 5" is at most 5, and "not between 5 and 9" is below 5 or above 9. */
export function withNegatedComparisons(block: Block, { links }: Nodes): Block {
  const denied = deniedComparisons(block, links);
  if (denied.length === 0) return block;
  const mended = (condition: Condition): Condition[] => {
    const {
      term,
      op,
      operands: [low, high],
    } = condition;
    // Of related rows, "not over 5" may mean none of them or some of them.
    const isOwn = term.target.table === block.subject || isAggregate(term);
    if (!denied.includes(condition) || !isOwn) return [condition];
    if (op !== 'between') return [{ ...condition, op: op === '>' ? '<=' : '>=' }];
    if (!low || !high || same(low, high)) return [condition];
    return [
      { ...condition, op: '<', operands: [low] },
      { ...condition, op: '>', operands: [high], connective: 'or' },
    ];
  };
  return { ...block, conditions: block.conditions?.flatMap(mended) };
}
