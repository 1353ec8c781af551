/** The decisions that make one term: what it points at, by which key, and in what form. */
import { collect } from '../../sql/plan/walk.ts';
import { decide, type Deciding } from './choices.ts';
import { holdsDates, mayHoldNumbers } from './column-kinds.ts';
import type { Nodes, SchemaNode } from './nodes.ts';
import { aggregates, arithmetic, grains, type Target, type Term } from './sketch.ts';

export type Role = 'output' | 'tested' | 'order' | 'group';

const formDecisions = { output: 'form', tested: 'tested-form', order: 'order-form', group: 'group-form' };
const anyForms = ['none', 'count', 'count-distinct', 'min', 'max'];
const numberForms = ['sum', 'avg', 'min', 'max', 'median'];

function isAmong<Item extends string>(list: readonly Item[], value: string): value is Item {
  return (list as readonly string[]).includes(value);
}

export function isNumberNode(node: SchemaNode): boolean {
  return node.kind === 'column'
    ? mayHoldNumbers(node.column)
    : node.kind === 'formula' && node.formula.kind === 'measure';
}

export function isDateNode(node: SchemaNode): boolean {
  return node.kind === 'column' && holdsDates(node.column);
}

function formsOf(node: SchemaNode, role: Role): string[] {
  const isOutput = role === 'output';
  const overDates = isDateNode(node) ? grains.slice(1) : [];
  if (role === 'group') return ['none', ...overDates];
  switch (node.kind) {
    case 'table':
      return role === 'order'
        ? ['count', 'none']
        : ['none', 'count', ...(isOutput ? ['whole', 'count-share', 'avg'] : [])];
    case 'formula':
      if (node.formula.kind === 'filter') return ['none'];
      // A measure that holds its own aggregate has one form only.
      if (collect(node.formula.expr, 'aggregate').length > 0)
        return ['sum', ...(isOutput ? ['sum-share'] : [])];
      return ['none', ...numberForms, ...(isOutput ? ['sum-share'] : [])];
    case 'column':
      if (overDates.length > 0) return [...anyForms, ...overDates, '-'];
      if (!mayHoldNumbers(node.column)) return anyForms;
      return [
        'none',
        'count',
        'count-distinct',
        ...numberForms,
        ...arithmetic,
        ...(isOutput ? ['sum-share'] : []),
      ];
  }
}

function formOf({ aggregate = 'none', grain = 'none', whole, combine, share }: Term): string {
  if (combine) return combine.op;
  if (share) return `${aggregate}-share`;
  return whole ? 'whole' : grain === 'none' ? aggregate : grain;
}

export function* decideTarget(nodes: Nodes, place: number, known?: Target): Deciding<Target> {
  const target = nodes.targetAt(place);
  const keys = nodes.keysTo(target.table).map(({ node }) => node);
  const key = yield* decide(
    'key',
    ['direct', ...keys],
    known && (known.via ? nodes.placeOf(known.via) : 'direct'),
  );
  if (typeof key === 'string') return target;
  const { table, column } = nodes.targetAt(key);
  return { ...target, via: { table, column: column! } };
}

export function* decideTerm(nodes: Nodes, place: number, role: Role, known?: Term): Deciding<Term> {
  const target = yield* decideTarget(nodes, place, known?.target);
  const suits = isDateNode(nodes.schemaAt(place)) ? isDateNode : isNumberNode;
  const others = nodes.schema.filter((other) => other !== place && suits(nodes.schemaAt(other)));
  const forms = formsOf(nodes.schemaAt(place), role).filter(
    (form) => others.length > 0 || !isAmong(arithmetic, form),
  );
  const form = yield* decide(formDecisions[role], forms, known && formOf(known));
  if (form === 'none') return { target };
  if (form === 'whole') return { target, whole: true };
  if (isAmong(aggregates, form)) return { target, aggregate: form };
  if (isAmong(grains, form)) return { target, grain: form };
  if (!isAmong(arithmetic, form))
    return { target, aggregate: form === 'sum-share' ? 'sum' : 'count', share: true };

  const second = yield* decide('second', others, known?.combine && nodes.placeOf(known.combine.target));
  const combine = { op: form, target: yield* decideTarget(nodes, second, known?.combine?.target) };
  const inner = yield* decide('inner-form', ['none', ...numberForms], known && (known.aggregate ?? 'none'));
  return inner !== 'none' && isAmong(aggregates, inner)
    ? { target, combine, aggregate: inner }
    : { target, combine };
}
