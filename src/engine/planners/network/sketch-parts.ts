/** Ways to look through a sketch. */
import type { Block, Condition, Target, Term } from './sketch.ts';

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

/** The block with its own terms changed. The subject follows the outputs. */
export function mapTerms(block: Block, change: (term: Term) => Term): Block {
  const outputs = block.outputs.map(change);
  const within = <Part extends { term: Term }>(part: Part): Part => ({ ...part, term: change(part.term) });
  return {
    ...block,
    subject: (outputs.find(isAggregate) ?? outputs[0])?.target.table ?? block.subject,
    outputs,
    conditions: block.conditions?.map(within),
    order: block.order?.map(within),
    groups: block.groups?.map(change),
    per: block.per && change(block.per),
  };
}

/** The block, and all blocks inside and after it, each changed. */
export function mapBlocks(block: Block, change: (block: Block) => Block): Block {
  const conditions = block.conditions?.map((condition) => ({
    ...condition,
    operands: condition.operands.map((operand) =>
      operand.kind === 'block' ? { ...operand, block: mapBlocks(operand.block, change) } : operand,
    ),
  }));
  const then = block.then && { ...block.then, block: mapBlocks(block.then.block, change) };
  return change({ ...block, conditions, then });
}

/** Whether two things are the same column, or the same table, by whichever key. */
/** Changes the block's own conditions, and not those of the blocks inside it. */
export function mapConditions(block: Block, change: (condition: Condition) => Condition): Block {
  return block.conditions ? { ...block, conditions: block.conditions.map(change) } : block;
}

export function isSameTarget(a: Target, b: Target): boolean {
  return a.table === b.table && a.column === b.column;
}
