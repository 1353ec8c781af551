/**
 * The bounded decisions that build a sketch. Code lists the legal options, and each choice narrows the next.
 * Given a known sketch, the same walk also says what was chosen, which is how training examples are made.
 */
import { yesValues } from '../../link/column-values.ts';
import { same } from '../../sql/plan/walk.ts';
import { decide, type Choice, type Deciding } from './choices.ts';
import { decideTarget, decideTerm, isNumberNode, type Role } from './decide-term.ts';
import type { Nodes } from './nodes.ts';
import type { Block, Condition, Operand, Operator, Sketch, Term } from './sketch.ts';
import { isAggregate, termsOf } from './sketch-parts.ts';

const most = { outputs: 7, conditions: 5, orderings: 2, groups: 3, requires: 2, depth: 2 };

/** Where a block stands: how deep, how many outputs it may have, and the block that it is combined with. */
interface Place {
  readonly depth: number;
  readonly mostOutputs: number;
  readonly after?: Block;
}

export function* decideSketch(nodes: Nodes, known?: Sketch): Deciding<Sketch> {
  const block = known?.kind === 'query' ? known.block : undefined;
  const knownFirst = known && (block?.outputs[0] ? nodes.placeOf(block.outputs[0].target) : 'missing');
  const first = yield* decide('output', ['missing', ...nodes.schema], knownFirst);
  if (typeof first === 'string') {
    const at = yield* decide('missing', nodes.words, known?.kind === 'missing' ? known.at : undefined);
    return { kind: 'missing', at };
  }
  const outputs = yield* decideOutputs(nodes, first, most.outputs, block);
  return {
    kind: 'query',
    block: yield* decideRest(nodes, outputs, { depth: 0, mostOutputs: most.outputs }, block),
  };
}

/** Terms one by one, until `done`. */
function* decideMore(
  nodes: Nodes,
  role: Exclude<Role, 'tested'>,
  first: number,
  limit: number,
  known?: readonly Term[],
): Deciding<Term[]> {
  const terms: Term[] = [];
  for (let place: Choice = first; typeof place === 'number';) {
    terms.push(yield* decideTerm(nodes, place, role, known?.[terms.length]));
    const next = known?.[terms.length];
    const options: Choice[] = terms.length < limit ? ['done', ...nodes.schema] : ['done'];
    place = yield* decide(role, options, known && (next ? nodes.placeOf(next.target) : 'done'));
  }
  return terms;
}

function decideOutputs(nodes: Nodes, first: number, limit: number, known?: Block): Deciding<Term[]> {
  return decideMore(nodes, 'output', first, limit, known?.outputs);
}

function* decideInnerBlock(nodes: Nodes, place: Place, known?: Block): Deciding<Block> {
  const { after } = place;
  const knownFirst =
    known?.outputs[0] &&
    (same(known.outputs, after?.outputs) ? 'same' : nodes.placeOf(known.outputs[0].target));
  const first = yield* decide('inner-output', after ? ['same', ...nodes.schema] : nodes.schema, knownFirst);
  const outputs =
    typeof first === 'number' ? yield* decideOutputs(nodes, first, place.mostOutputs, known) : after!.outputs;
  return yield* decideRest(nodes, outputs, place, known);
}

function* decideRest(nodes: Nodes, outputs: readonly Term[], place: Place, known?: Block): Deciding<Block> {
  const isOuter = place.depth === 0 && !place.after;
  const mayRepeat = isOuter && !outputs.some(isAggregate);
  const distinct =
    mayRepeat &&
    (yield* decide('distinct', ['all', 'distinct'], known && (known.distinct ? 'distinct' : 'all')));
  const subject = (outputs.find(isAggregate) ?? outputs[0]!).target.table;
  const conditions = yield* decideConditions(
    nodes,
    place.depth,
    outputs.some(({ share }) => share),
    known,
  );
  let block: Block = { subject, outputs, distinct: distinct === 'distinct', conditions };
  block = { ...block, ...(yield* decideRanking(nodes, isOuter, known)) };
  block = { ...block, groups: yield* decideGroups(nodes, block, known) };
  block = { ...block, requires: yield* decideRequired(nodes, block, known) };
  if (!isOuter || block.order?.length) return block;

  const op = yield* decide(
    'then',
    ['done', 'union', 'intersect', 'except'] as const,
    known && (known.then?.op ?? 'done'),
  );
  if (op === 'done') return block;
  const second = { depth: 0, mostOutputs: outputs.length, after: block };
  return { ...block, then: { op, block: yield* decideInnerBlock(nodes, second, known?.then?.block) } };
}

function* decideConditions(
  nodes: Nodes,
  depth: number,
  hasShare: boolean,
  known?: Block,
): Deciding<Condition[]> {
  const conditions: Condition[] = [];
  for (;;) {
    const next = known?.conditions?.[conditions.length];
    const previous = conditions.at(-1);
    const options = ['done', 'and', ...(previous ? ['or'] : []), ...(hasShare ? ['part'] : [])];
    const knownLead = next && (previous && next.connective === 'or' ? 'or' : next.part ? 'part' : 'and');
    const isFull = conditions.length === most.conditions;
    const lead = yield* decide('condition', isFull ? ['done'] : options, known && (knownLead ?? 'done'));
    if (lead === 'done') return conditions;

    const place = yield* decide('tested', nodes.schema, next && nodes.placeOf(next.term.target));
    const term = yield* decideTerm(nodes, place, 'tested', next?.term);
    const op = yield* decide('operator', operatorsFor(nodes, place, term, depth), next?.op);
    const operands = yield* decideOperands(nodes, op, depth, next?.operands);
    const part = lead === 'part' || (lead === 'or' && previous?.part);
    conditions.push({ connective: lead === 'or' ? 'or' : 'and', term, op, operands, part });
  }
}

function operatorsFor(nodes: Nodes, place: number, term: Term, depth: number): Operator[] {
  const comparisons: Operator[] = ['=', '<>', '>', '>=', '<', '<=', 'between'];
  const node = nodes.schemaAt(place);
  if (isAggregate(term) || term.combine || term.grain) return comparisons;
  if (node.kind === 'table') return ['has', 'lacks'];
  if (node.kind === 'formula') return isNumberNode(node) ? comparisons : ['true', 'false'];
  const flags: Operator[] = yesValues(node.column) ? ['true', 'false'] : [];
  const nested: Operator[] = depth < most.depth ? ['in', 'not-in'] : [];
  return [
    ...comparisons,
    'contains',
    'not-contains',
    'starts',
    'ends',
    'null',
    'not-null',
    ...flags,
    ...nested,
  ];
}

function* decideOperands(
  nodes: Nodes,
  op: Operator,
  depth: number,
  known?: readonly Operand[],
): Deciding<Operand[]> {
  const [first, second] = known ?? [];
  const knownBlock = first?.kind === 'block' ? first.block : undefined;
  const inner = { depth: depth + 1, mostOutputs: 1 };
  switch (op) {
    case 'null':
    case 'not-null':
    case 'true':
    case 'false':
      return [];
    case 'in':
    case 'not-in':
      return [{ kind: 'block', block: yield* decideInnerBlock(nodes, inner, knownBlock) }];
    case 'has':
    case 'lacks': {
      const related = yield* decide(
        'related',
        nodes.tables,
        knownBlock && nodes.placeOf({ table: knownBlock.subject }),
      );
      const conditions =
        depth < most.depth ? yield* decideConditions(nodes, depth + 1, false, knownBlock) : [];
      return [{ kind: 'block', block: { subject: nodes.targetAt(related).table, outputs: [], conditions } }];
    }
    case 'between':
      return [
        yield* decideValue(nodes, 'value', [], inner, first),
        yield* decideValue(nodes, 'second-value', [], inner, second),
      ];
    case 'contains':
    case 'not-contains':
    case 'starts':
    case 'ends':
      return [yield* decideValue(nodes, 'value', [], inner, first)];
    default:
      return [
        yield* decideValue(
          nodes,
          'value',
          depth < most.depth ? ['column', 'block'] : ['column'],
          inner,
          first,
        ),
      ];
  }
}

function* decideValue(
  nodes: Nodes,
  kind: string,
  others: string[],
  inner: Place,
  known?: Operand,
): Deciding<Operand> {
  const choice = yield* decide(
    kind,
    [...others, ...nodes.words],
    known?.kind === 'word' ? known.at : known?.kind,
  );
  if (typeof choice === 'number') return { kind: 'word', at: choice };
  if (choice === 'block') {
    return {
      kind: 'block',
      block: yield* decideInnerBlock(nodes, inner, known?.kind === 'block' ? known.block : undefined),
    };
  }
  const target = known?.kind === 'column' ? known.target : undefined;
  const columns = nodes.schema.filter((place) => nodes.all[place]!.kind === 'column');
  const place = yield* decide('compared', columns, target && nodes.placeOf(target));
  return { kind: 'column', target: yield* decideTarget(nodes, place, target) };
}

function* decideRanking(
  nodes: Nodes,
  mayPartition: boolean,
  known?: Block,
): Deciding<Pick<Block, 'order' | 'limit' | 'per'>> {
  const order: { term: Term; descending: boolean }[] = [];
  while (order.length < most.orderings) {
    const next = known?.order?.[order.length];
    const place = yield* decide(
      'order',
      ['done', ...nodes.schema],
      known && (next ? nodes.placeOf(next.term.target) : 'done'),
    );
    if (typeof place === 'string') break;
    const term = yield* decideTerm(nodes, place, 'order', next?.term);
    const direction = yield* decide(
      'direction',
      ['ascending', 'descending'],
      next && (next.descending ? 'descending' : 'ascending'),
    );
    order.push({ term, descending: direction === 'descending' });
  }
  const counts = nodes.links.numbers
    .filter(({ value }) => Number.isInteger(value) && value > 0)
    .map(({ from }) => from);
  const limits = ['all', ...(order.length > 0 ? ['one'] : []), ...new Set(counts)];
  const chosen = yield* decide('limit', limits, known && (known.limit ?? 'all'));
  if (chosen === 'all') return { order };
  const limit = typeof chosen === 'number' ? chosen : 'one';
  if (!mayPartition || order.length === 0) return { order, limit };
  const per = yield* decide(
    'per',
    ['none', ...nodes.schema],
    known && (known.per ? nodes.placeOf(known.per.target) : 'none'),
  );
  return typeof per === 'string'
    ? { order, limit }
    : { order, limit, per: yield* decideTerm(nodes, per, 'group', known?.per) };
}

/** `same` groups by the outputs that are no aggregates, which is what nearly every question means. */
function* decideGroups(nodes: Nodes, block: Block, known?: Block): Deciding<readonly Term[]> {
  if (!termsOf(block).some(isAggregate)) return [];
  const plain = block.outputs.filter((term) => !isAggregate(term));
  const first = known?.groups?.[0];
  const knownChoice =
    known && (!first ? 'none' : same(known.groups, plain) ? 'same' : nodes.placeOf(first.target));
  const choice = yield* decide(
    'group',
    ['none', ...(plain.length > 0 ? ['same'] : []), ...nodes.schema],
    knownChoice,
  );
  if (typeof choice === 'string') return choice === 'same' ? plain : [];
  return yield* decideMore(nodes, 'group', choice, most.groups, known?.groups);
}

function* decideRequired(nodes: Nodes, block: Block, known?: Block): Deciding<string[]> {
  const named = termsOf(block).map(({ target }) => target.table);
  const required: string[] = [];
  while (required.length < most.requires) {
    const free = nodes.tables.filter(
      (place) => ![...named, ...required].includes(nodes.targetAt(place).table),
    );
    const table = known?.requires?.[required.length];
    const place = yield* decide(
      'requires',
      ['done', ...free],
      known && (table ? nodes.placeOf({ table }) : 'done'),
    );
    if (typeof place === 'string') break;
    required.push(nodes.targetAt(place).table);
  }
  return required;
}
