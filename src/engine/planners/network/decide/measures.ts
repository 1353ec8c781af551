/** Decides a measure, or a calculation over a summary. */
import { isAggregated, nameOf } from '../../../query/fields.ts';
import { aggregates, operators, type Expr, type Order } from '../../../query/query.ts';
import { is, isAmong, isField, literal } from '../../../query/tree.ts';
import { decide, type Choice, type Deciding } from '../choices.ts';
import { deeper, numberSlot, one, orEarlier, several, type Slot, type Spot } from './spot.ts';
import { decideConditions } from './tests.ts';
import { anyGroup, anyValue, decideField, valueSlot, type Wanted } from './values.ts';

const aQuantity: Wanted = { sorts: ['number'], isQuantity: true };
const lags = ['none', 'year', 'quarter', 'month', 'week'] as const;
const mostDepth = 3;

export function measureSlot(spot: Spot, orConstant = false): Slot<Expr> {
  const { nodes, groups } = spot;
  const constants = numberSlot(spot, [12, 60, 100, 1000]);
  const named = groups
    ? []
    : nodes.where('measures', (node) => node.kind === 'formula' && isAggregated(node.formula));
  const hasNumbers = valueSlot(spot, aQuantity).options.length > 0;
  const slot: Slot<Expr> = {
    options: [
      ...['count', 'count-distinct', 'min', 'max', ...named],
      ...(hasNumbers ? ['sum', 'avg', 'median', 'deviation', 'percentile', 'correlation'] : []),
      ...(spot.depth < mostDepth ? ['where', 'rate', ...operators] : []),
      ...(orConstant ? constants.options : []),
    ],
    headOf(known) {
      if (known.kind === 'aggregate') return known.fn === 'distinct' ? 'count-distinct' : known.fn;
      if (known.kind === 'literal') return constants.headOf(Number(known.value));
      return isField(known)
        ? nodes.placeOf(nameOf(known))
        : known.kind === 'arithmetic'
          ? known.op
          : known.kind;
    },
    *rest(head: Choice, known?: Expr): Deciding<Expr> {
      const value = (kind: string, wanted: Wanted, child?: Expr): Deciding<Expr> =>
        one(kind, valueSlot(deeper(spot), wanted), child);
      const of = known && 'of' in known ? known.of : undefined;
      const pair = is(known, 'arithmetic', 'correlation') ? known : undefined;
      const fn = head === 'count-distinct' ? 'distinct' : head;
      if (nodes.at(head, 'formula')) return yield* decideField(spot, head as number, known);
      if (isAmong(aggregates, fn))
        return {
          kind: 'aggregate',
          fn,
          of: yield* value('measured', ['distinct', 'min', 'max'].includes(fn) ? anyValue : aQuantity, of),
        };
      if (isAmong(operators, head)) {
        const left = yield* one('inner-measure', measureSlot(deeper(spot), true), pair?.left);
        return {
          kind: 'arithmetic',
          op: head,
          left,
          right: yield* one('operand', measureSlot(deeper(spot), true), pair?.right),
        };
      }
      switch (head) {
        case 'count':
          return groups
            ? { kind: head }
            : { kind: head, of: yield* value('related', { sorts: ['rows'] }, of) };
        case 'percentile':
          return {
            kind: head,
            of: yield* value('measured', aQuantity, of),
            percent: yield* one(
              'percentile',
              numberSlot(spot, [10, 25, 75, 90]),
              is(known, head) ? known.percent : undefined,
            ),
          };
        case 'correlation':
          return {
            kind: head,
            left: yield* value('measured', aQuantity, pair?.left),
            right: yield* value('operand', aQuantity, pair?.right),
          };
        case 'where':
        case 'rate': {
          const measure = yield* one('inner-measure', measureSlot(deeper(spot)), of);
          const test = yield* decideConditions(
            'inner-condition',
            deeper(spot),
            1,
            is(known, head) ? known : undefined,
          );
          return { kind: head, of: measure, test: test! };
        }
        default:
          return literal(yield* constants.rest(head));
      }
    },
  };
  return groups ? slot : orEarlier(slot, spot, ['measure']);
}

export function orderSlot(spot: Spot): Slot<Order> {
  const values = valueSlot(deeper(spot), { sorts: [...anyValue.sorts, 'rows'] });
  return {
    options: values.options,
    headOf: ({ of }) => values.headOf(of),
    *rest(head, known) {
      const of = yield* values.rest(head, known?.of);
      const direction = yield* decide(
        'direction',
        ['ascending', 'descending'],
        known && (known.down ? 'descending' : 'ascending'),
      );
      return direction === 'descending' ? { of, down: true } : { of };
    },
  };
}

export function decideWithin(spot: Spot, known?: readonly Expr[]): Deciding<Expr[]> {
  const slot = valueSlot({ ...spot, figures: [], depth: Infinity }, anyGroup);
  return several('within', slot, [0, spot.groups && spot.groups.length < 2 ? 0 : 2], known);
}

export function calculationSlot(spot: Spot): Slot<Expr> {
  const arithmetic = valueSlot(spot, { sorts: ['number'] });
  const figures = valueSlot({ ...spot, groups: [], depth: Infinity }, { sorts: ['number'] });
  const overGroups = spot.groups?.length ? ['share', 'running', 'rolling', 'rank'] : [];
  return {
    options: [
      ...(figures.options.length > 0 ? ['change', 'previous', ...overGroups, ...operators] : []),
      ...(figures.options.length > 1 ? ['growth'] : []),
      ...arithmetic.options.filter((option) => option === 'duration'),
    ],
    headOf: (known) =>
      known.kind === 'arithmetic'
        ? known.op
        : is(known, 'change') && known.as === 'previous'
          ? known.as
          : known.kind,
    *rest(head, known): Deciding<Expr> {
      if (isAmong(operators, head) || head === 'duration') return yield* arithmetic.rest(head, known);
      if (head === 'rank') {
        const rank = is(known, head) ? known : undefined;
        return {
          kind: head,
          ...(yield* one('order', orderSlot(spot), rank)),
          within: yield* decideWithin(spot, rank?.within),
        };
      }
      const pair = is(known, 'growth') ? known : undefined;
      const of = yield* one('figure', figures, pair?.left ?? (known && 'of' in known ? known.of : undefined));
      switch (head) {
        case 'growth':
          return { kind: head, left: of, right: yield* one('operand', figures, pair?.right) };
        case 'share':
          return {
            kind: head,
            of,
            within: yield* decideWithin(spot, is(known, head) ? known.within : undefined),
          };
        case 'running':
          return { kind: head, of };
        case 'rolling': {
          const rolling = is(known, head) ? known : undefined;
          const fn = yield* decide('rolling', ['sum', 'avg'], rolling?.fn);
          return {
            kind: head,
            of,
            fn,
            periods: yield* one('periods', numberSlot(spot, [3, 4, 7, 12]), rolling?.periods),
          };
        }
        default: {
          const change = is(known, 'change') ? known : undefined;
          const as = head === 'previous' ? head : yield* decide('change', ['amount', 'percent'], change?.as);
          const lag = yield* decide('lag', lags, change && (change.lag ?? 'none'));
          return { kind: 'change', of, as, ...(lag !== 'none' && { lag }) };
        }
      }
    },
  };
}
