/** Rewrites that give one meaning one sketch. Each is kept only if the rows stay the gold ones. */
import { same } from '../../src/engine/sql/plan/walk.ts';
import type { Nodes } from '../../src/engine/planners/network/nodes.ts';
import { isAggregate } from '../../src/engine/planners/network/sketch-parts.ts';
import type { Block, Condition, Term } from '../../src/engine/planners/network/sketch.ts';
import { valueAt } from '../../src/engine/planners/network/values.ts';

type Rewrite = (block: Block, nodes: Nodes) => Block;

function everywhere(rewrite: Rewrite): Rewrite {
  const apply: Rewrite = (block, nodes) => {
    const conditions = block.conditions?.map((condition) => ({
      ...condition,
      operands: condition.operands.map((operand) =>
        operand.kind === 'block' ? { ...operand, block: apply(operand.block, nodes) } : operand,
      ),
    }));
    const then = block.then && { ...block.then, block: apply(block.then.block, nodes) };
    return rewrite({ ...block, conditions, then }, nodes);
  };
  return apply;
}

function innerBlock({ operands: [operand] }: Condition): Block | undefined {
  return operand?.kind === 'block' ? operand.block : undefined;
}

/** A first and a last name are one value. */
export const joinNames = everywhere((block, nodes) => {
  const spanOf = ({ term, op, operands: [operand] }: Condition): unknown => {
    const value = op === '=' && operand?.kind === 'word' ? valueAt(nodes, operand.at, term, op) : undefined;
    return value?.kind === 'stored' && value.link.also ? value.link : undefined;
  };
  const links = (block.conditions ?? []).map(spanOf);
  return {
    ...block,
    conditions: block.conditions?.filter((_, at) => !links[at] || links.indexOf(links[at]) === at),
  };
});

const groupByOutputs = everywhere((block) => {
  const plain = block.outputs.filter((term) => !isAggregate(term));
  return block.groups?.length && plain.length > 0 ? { ...block, groups: plain } : block;
});

const countRows = everywhere((block) => {
  const change = (term: Term): Term =>
    term.aggregate === 'count'
      ? { target: { table: term.target.table, via: term.target.via }, aggregate: 'count' }
      : term;
  const changeIn = <Part extends { term: Term }>(part: Part): Part => ({ ...part, term: change(part.term) });
  return {
    ...block,
    outputs: block.outputs.map(change),
    conditions: block.conditions?.map(changeIn),
    order: block.order?.map(changeIn),
  };
});

function related(op: 'has' | 'lacks', table: string, inner: Block, nodes: Nodes): Condition | undefined {
  const { target } = inner.outputs[0]!;
  const tables = [
    target.table,
    ...(inner.conditions ?? []).map(({ term }) => term.target.table),
    ...(inner.requires ?? []),
  ];
  const key = nodes.keysTo(table).find(({ node }) => node === nodes.placeOf(target));
  const via = key ? { table: target.table, column: target.column! } : target.via;
  const subject = key ? target.table : (tables.findLast((other) => other !== table) ?? via?.table);
  if (!subject || inner.then || inner.limit !== undefined) return undefined;
  const block = { subject, outputs: [], conditions: inner.conditions };
  return { term: { target: { table, via } }, op, operands: [{ kind: 'block', block }] };
}

const membership = everywhere((block, nodes) => ({
  ...block,
  conditions: block.conditions?.map((condition) => {
    const inner = innerBlock(condition);
    if (!inner || (condition.op !== 'in' && condition.op !== 'not-in')) return condition;
    const test = related(condition.op === 'in' ? 'has' : 'lacks', condition.term.target.table, inner, nodes);
    return test ? { ...test, connective: condition.connective } : condition;
  }),
}));

const exception: Rewrite = (block, nodes) => {
  const test = block.then?.op === 'except' && related('lacks', block.subject, block.then.block, nodes);
  return test ? { ...block, then: undefined, conditions: [...(block.conditions ?? []), test] } : block;
};

/** "x = (SELECT max(x) …)" is the first row by x. */
const superlative: Rewrite = (block) => {
  const extreme = (condition: Condition): Term | undefined => {
    const [term] = innerBlock(condition)?.outputs ?? [];
    const isExtreme = term?.aggregate === 'max' || term?.aggregate === 'min';
    return condition.op === '=' && isExtreme && same(term.target, condition.term.target) ? term : undefined;
  };
  const found = block.conditions?.find(extreme);
  if (!found || block.order?.length) return block;
  const order = [{ term: found.term, descending: extreme(found)!.aggregate === 'max' }];
  return { ...block, conditions: block.conditions!.filter((other) => other !== found), order, limit: 'one' };
};

/** Plain conditions in the order of their words, which the network can follow. */
const inQuestionOrder = everywhere((block) => {
  const place = ({ operands: [operand] }: Condition): number => (operand?.kind === 'word' ? operand.at : NaN);
  const conditions = block.conditions ?? [];
  if (conditions.some((condition) => condition.connective === 'or' || Number.isNaN(place(condition))))
    return block;
  return { ...block, conditions: conditions.toSorted((a, b) => place(a) - place(b)) };
});

export const rewrites: readonly Rewrite[] = [
  groupByOutputs,
  countRows,
  membership,
  exception,
  superlative,
  inQuestionOrder,
];
