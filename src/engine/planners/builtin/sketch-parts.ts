/** Ways to look through a sketch. */
import type { Block, Target, Term } from './sketch.ts';

export function isAggregate({ aggregate }: Term): boolean {
  return aggregate !== undefined && aggregate !== 'none';
}

/** The block's own terms, without those of the blocks inside it. */
export function termsOf({ outputs, conditions = [], order = [], groups = [], per }: Block): Term[] {
  return [...outputs, ...[...conditions, ...order].map(({ term }) => term), ...groups, ...(per ? [per] : [])];
}

/** Everything that the block itself points at. */
export function targetsOf(block: Block): Target[] {
  const operands = (block.conditions ?? []).flatMap((condition) => condition.operands);
  return [
    ...termsOf(block).flatMap(({ target, combine }) => (combine ? [target, combine.target] : [target])),
    ...operands.flatMap((operand) => (operand.kind === 'column' ? [operand.target] : [])),
  ];
}

/** The block, and all blocks inside and after it. */
export function blocksOf(block: Block): Block[] {
  const operands = (block.conditions ?? []).flatMap((condition) => condition.operands);
  const inner = operands.flatMap((operand) => (operand.kind === 'block' ? [operand.block] : []));
  return [block, ...[...inner, ...(block.then ? [block.then.block] : [])].flatMap(blocksOf)];
}
