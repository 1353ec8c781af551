/** Decides a value or a group. */
import { isKey } from '../../../catalog/roles.ts';
import { isCarried } from '../../../query/check.ts';
import { isAggregated, nameOf } from '../../../query/fields.ts';
import {
  durationUnits,
  operators,
  periodUnits,
  type Expr,
  type Field,
  type Node,
} from '../../../query/query.ts';
import { sortOf, type Sort } from '../../../query/sorts.ts';
import { figure, is, isAmong, isField, literal } from '../../../query/tree.ts';
import { same } from '../../../sql/plan/walk.ts';
import { decide, type Choice, type Deciding } from '../choices.ts';
import { type SchemaNode } from '../nodes.ts';
import { deeper, numberSlot, one, sortAt, unsayable, type Slot, type Spot } from './spot.ts';
import { testSlot } from './tests.ts';
import { dateMeant, isUnnamedDateKey } from './unnamed.ts';

const cycles = {
  weekday: 'weekday',
  hour: 'hour',
  'day-of-month': 'day',
  'month-of-year': 'month',
  'quarter-of-year': 'quarter',
} as const;
const factors = [1, 2, 7, 12, 24, 30, 60, 100, 365, 1000];
const most = { figures: 5, groups: 3, edges: 7, depth: 5 };

export interface Wanted {
  readonly sorts: readonly Sort[];
  /** Whether it will be added up or averaged, which an identifier never is. */
  readonly isQuantity?: boolean;
  /** Periods, bins and conditions, as groups are. */
  readonly isGroup?: boolean;
  readonly orConstant?: boolean;
  readonly orWhole?: boolean;
}

export const anyValue: Wanted = { sorts: ['number', 'text', 'date', 'label'] };
export const anyGroup: Wanted = { sorts: [...anyValue.sorts, 'rows', 'test'], isGroup: true };
const aDate: Wanted = { sorts: ['date'] };

function fits(node: SchemaNode, { nodes }: Spot, { sorts, isQuantity }: Wanted): boolean {
  if (node.kind === 'formula' && isAggregated(node.formula)) return false;
  if (isQuantity && node.kind === 'column') {
    if (node.column.role === 'identifier' || isKey(node.table, node.column, nodes.catalog)) return false;
  }
  return sorts.includes(sortOf(nodes.catalog, node.field));
}

export function* decideField({ nodes }: Spot, place: number, known?: Expr): Deciding<Field> {
  const { field } = nodes.schemaAt(place);
  const via = known && isField(known) ? known.via : undefined;
  const key = yield* decide(
    'key',
    ['direct', ...nodes.keysTo(field.table).filter((key) => !isUnnamedDateKey(nodes, key))],
    known && (via ? nodes.placeOf(via) : 'direct'),
  );
  if (typeof key === 'string') return field;
  const { table, column } = nodes.schemaAt(key).field as Node<'column'>;
  return { ...field, via: { table, column } };
}

export function valueSlot(spot: Spot, wanted: Wanted): Slot<Expr> {
  const { nodes, groups, figures } = spot;
  const takes = (...sorts: Sort[]): boolean => sorts.some((sort) => wanted.sorts.includes(sort));
  const atHand = new Map<Choice, Expr>([
    ...figures.slice(0, most.figures).map((_, at) => [`#${at + 1}`, figure(at + 1)] as const),
    ...(groups ?? []).slice(0, most.groups).map((group, at) => [`group-${at + 1}`, group] as const),
  ]);
  const fieldsOf = (of: Wanted): readonly number[] => {
    const all = nodes.where(`${of.sorts.join()} ${of.isQuantity}`, (node) => fits(node, spot, of));
    if (!groups) return all;
    const owners = groups
      .filter(({ kind }) => kind === 'rows')
      .map((group) => ({ ...group, via: undefined }));
    return all.filter((place) => isCarried(owners, nodes.schemaAt(place).field));
  };
  const has = (sort: Sort): boolean =>
    fieldsOf({ sorts: [sort] }).length > 0 ||
    [...atHand.values()].some((expr) => sortAt(spot, expr) === sort);
  const mayNest = spot.depth < most.depth;
  const constants = numberSlot(spot, factors);
  const options = [
    ...fieldsOf(wanted),
    ...[...atHand].filter(([, expr]) => takes(sortAt(spot, expr))).map(([label]) => label),
    ...(takes('number') && mayNest && has('number') ? operators : []),
    ...(takes('number') && mayNest && has('date') ? ['duration'] : []),
    ...(takes('label') && has('date') ? [...periodUnits, ...Object.keys(cycles)] : []),
    ...(wanted.isGroup && mayNest && has('number') ? ['bins'] : []),
    ...(wanted.isGroup && mayNest ? ['test'] : []),
    ...(wanted.orConstant ? (takes('number') ? constants.options : ['now']) : []),
    ...(wanted.orWhole && !groups ? ['whole'] : []),
  ];

  function headOf(known: Expr): Choice {
    const near = [...atHand].find(([, expr]) => same(expr, known));
    if (near) return near[0];
    if (known.kind === 'rows' && known.whole) return 'whole';
    if (isField(known)) return nodes.placeOf(nameOf(known));
    if (known.kind === 'literal') return constants.headOf(Number(known.value));
    if (known.kind === 'arithmetic') return known.op;
    if (known.kind === 'period') return known.unit;
    if (known.kind === 'cycle') return Object.entries(cycles).find(([, part]) => part === known.part)![0];
    if (is(known, 'duration', 'bins', 'now')) return known.kind;
    return sortAt(spot, known) === 'test' ? 'test' : unsayable;
  }

  function* rest(head: Choice, known?: Expr): Deciding<Expr> {
    const inner = (kind: string, of: Wanted, child?: Expr): Deciding<Expr> =>
      one(kind, valueSlot(deeper(spot), of), child);
    const pair = is(known, 'arithmetic', 'duration') ? known : undefined;
    const of = is(known, 'period', 'cycle', 'bins') ? known.of : undefined;
    if (atHand.has(head)) return atHand.get(head)!;
    if (typeof head === 'number' && !nodes.at(head, 'word')) return yield* decideField(spot, head, known);
    if (isAmong(periodUnits, head))
      return { kind: 'period', unit: head, of: dateMeant(nodes, yield* inner('dated', aDate, of)) };
    if (head in cycles)
      return {
        kind: 'cycle',
        part: cycles[head as keyof typeof cycles],
        of: dateMeant(nodes, yield* inner('dated', aDate, of)),
      };
    if (isAmong(operators, head)) {
      const operand: Wanted = { sorts: ['number'], isQuantity: true, orConstant: true };
      const left = yield* inner('measured', operand, pair?.left);
      return { kind: 'arithmetic', op: head, left, right: yield* inner('operand', operand, pair?.right) };
    }
    switch (head) {
      case 'now':
        return { kind: head };
      case 'test':
        return yield* one('tested', testSlot(deeper(spot)), known);
      case 'whole':
        return {
          ...(yield* inner(
            'related',
            { sorts: ['rows'] },
            known && ({ ...known, whole: undefined } as Expr),
          )),
          whole: true,
        } as Expr;
      case 'duration': {
        const moment = { ...aDate, orConstant: true };
        const left = yield* inner('dated', moment, pair?.left);
        const right = yield* inner('operand', { ...moment, orConstant: left.kind !== 'now' }, pair?.right);
        return {
          kind: head,
          left,
          right,
          unit: yield* decide('unit', durationUnits, is(known, 'duration') ? known.unit : undefined),
        };
      }
      case 'bins':
        return {
          kind: head,
          of: yield* inner('measured', { sorts: ['number'] }, of),
          edges: yield* decideEdges(spot, known),
        };
      default:
        return literal(yield* constants.rest(head));
    }
  }
  return { options, headOf, rest };
}

/** One width, or all the numbers from one word to another. */
function* decideEdges(spot: Spot, known?: Expr): Deciding<number[]> {
  const { numbers } = spot.nodes.links;
  const edges = is(known, 'bins') ? known.edges : undefined;
  const widths = numberSlot(spot, [1, 5, 10, 100]);
  const first = yield* decide(
    'edge',
    ['none', ...widths.options],
    edges && (edges.length > 0 ? widths.headOf(edges[0]!) : 'none'),
  );
  if (typeof first === 'string') return first === 'none' ? [] : [Number(first)];
  const later = numbers.filter(({ from }) => from > first);
  const knownLast =
    edges &&
    (edges.length > 1
      ? (later.findLast(({ value }) => value - edges.at(-1)! <= 0)?.from ?? unsayable)
      : 'done');
  const last = yield* decide('more-values', ['done', ...new Set(later.map(({ from }) => from))], knownLast);
  if (typeof last === 'string') return [yield* widths.rest(first)];
  const said = [
    ...new Set(numbers.filter(({ from }) => from >= first && from <= last).map(({ value }) => value)),
  ];
  // "0-30, 31-60" has an edge at 31, and none at 30 or at 0.
  const rising = said.filter((value) => !said.includes(value + 1) || said.length < 3).sort((a, b) => a - b);
  return rising.slice(rising[0] === 0 && rising.length > 2 ? 1 : 0, most.edges);
}
