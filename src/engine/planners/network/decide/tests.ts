/** Decides a condition: first what is tested, then how, then against what. */
import { yesValues } from '../../../catalog/contents.ts';
import { testOn } from '../../../link/readings.ts';
import { storedColumn, nameOf } from '../../../query/fields.ts';
import { membership, negated, oneOf } from '../../../query/normal.ts';
import { comparisons, patterns, type Expr } from '../../../query/query.ts';
import { allOf, conjuncts, is, isAmong, isField } from '../../../query/tree.ts';
import { same } from '../../../sql/plan/walk.ts';
import { decide, type Choice, type Deciding } from '../choices.ts';
import { onLabels } from './labels.ts';
import { constantsFor, decideOperand, decideText, isAlike } from './operands.ts';
import { decideInner } from './query.ts';
import { deeper, one, orEarlier, several, sortAt, unsayable, type Slot, type Spot } from './spot.ts';
import { testMeant } from './unnamed.ts';
import { anyValue, decideField, valueSlot } from './values.ts';

const most = { conditions: 5, values: 6, depth: 4 };
const denials: Readonly<Record<string, string>> = {
  in: 'not-in',
  among: 'not-among',
  contains: 'not-contains',
  null: 'not-null',
  true: 'false',
};

interface Apart {
  readonly tested: Expr;
  readonly op: string;
  readonly operands: readonly Expr[];
  readonly test: Expr;
}

/** A known condition as the decisions see it. */
function takenApart(test: Expr, spot: Spot): Apart | undefined {
  function apart(tested: Expr, op: string, ...operands: Expr[]): Apart {
    // A month or a weekday is a value of its date, where the question names one.
    const isNamed =
      tested.kind === 'cycle' && spot.nodes.links.cycles.some(({ part }) => part === tested.part);
    if (!isNamed) return { tested, op, operands, test };
    return { tested: tested.of, op, operands: operands.map((of) => ({ ...tested, of })), test };
  }
  switch (test.kind) {
    case 'compare':
      return apart(test.left, test.op, test.right);
    case 'between':
      return apart(test.of, test.kind, test.low, test.high);
    case 'in': {
      const found = apart(test.of, test.kind, ...test.values);
      // One word may stand for them all, as "weekend" does.
      const { read, headOf } = constantsFor(spot, found.tested);
      const head = headOf(found.operands[0]!);
      const said = head === unsayable ? [] : read(head).values;
      return found.operands.every((value) => said.some((other) => isAlike(other, value)))
        ? { ...found, op: '=' }
        : found;
    }
    case 'among':
      return apart(test.of, test.kind);
    case 'like':
      return apart(test.of, test.how);
    case 'empty':
      return apart(test.of, 'null');
    case 'yes':
      return apart(test.of, 'true');
    case 'named':
      return apart(test, 'true');
    case 'not': {
      const inner = takenApart(test.of, spot);
      const op = inner && (inner.op === '=' ? '<>' : denials[inner.op]);
      return inner && op ? { ...inner, op } : undefined;
    }
    default:
      return undefined;
  }
}

function operatorsFor(spot: Spot, tested: Expr): string[] {
  if (tested.kind === 'named' && sortAt(spot, tested) === 'test') return ['true', 'false'];
  const any = [...comparisons, 'between', 'in', 'not-in', 'null', 'not-null'];
  if (tested.kind !== 'column') return any;
  const flags = yesValues(storedColumn(spot.nodes.catalog, tested)) ? ['true', 'false'] : [];
  const nested = spot.depth < 3 ? ['among', 'not-among'] : [];
  return [...any, ...patterns, 'not-contains', ...flags, ...nested];
}

function* decideList(spot: Spot, tested: Expr, known?: readonly Expr[]): Deciding<Expr> {
  const { options, read, headOf } = constantsFor(spot, tested);
  const values: Expr[] = [];
  for (let count = 0; ; count++) {
    const next = known?.find((value) => !values.some((other) => isAlike(other, value)));
    const open = [...(count > 0 ? ['done'] : []), ...(count < most.values ? options : [])];
    const head = yield* decide(
      count ? 'more-values' : 'value',
      open,
      known && (next ? headOf(next) : 'done'),
    );
    if (head === 'done') return oneOf(...testOn(tested, values));
    values.push(...read(head).values, ...(next ? [next] : []));
  }
}

function* decideTest(spot: Spot, tested: Expr, known?: Apart): Deciding<Expr> {
  const op = yield* decide('operator', operatorsFor(spot, tested), known?.op);
  const affirmed = Object.keys(denials).find((plain) => denials[plain] === op);
  const test = yield* decideAffirmed(spot, tested, affirmed ?? op, known);
  return affirmed ? negated(test) : test;
}

function* decideAffirmed(spot: Spot, of: Expr, op: string, known?: Apart): Deciding<Expr> {
  if (op === 'true') return of.kind === 'named' ? of : { kind: 'yes', of };
  if (op === 'null') return { kind: 'empty', of };
  if (op === 'in') return yield* decideList(spot, of, known?.operands);
  if (op === 'among')
    return {
      kind: op,
      of,
      query: yield* decideInner(spot, is(known?.test, 'among') ? known.test.query : undefined),
    };
  if (isAmong(patterns, op))
    return {
      kind: 'like',
      of,
      how: op,
      text: yield* decideText(spot, of, is(known?.test, 'like') ? known.test.text : undefined),
    };

  const { values, also } = yield* decideOperand('value', spot, of, known?.operands[0]);
  if (!isAmong(comparisons, op)) {
    const second = yield* decideOperand('second-value', spot, of, known?.operands[1]);
    const [tested, ends] = testOn(of, [values[0]!, second.values.at(-1)!]);
    const [from, to] = ends;
    const isRound =
      tested.kind === 'cycle' || (tested.kind === 'column' && /(hour|month)$/i.test(tested.column));
    // From 10pm to 2am passes midnight.
    if (isRound && is(from, 'literal') && is(to, 'literal') && Number(from.value) > Number(to.value))
      return {
        kind: 'or',
        parts: [
          { kind: 'compare', op: '>=', left: tested, right: from },
          { kind: 'compare', op: '<=', left: tested, right: to },
        ],
      };
    const [low, high] = ends.toSorted((a, b) =>
      is(a, 'literal') && is(b, 'literal') ? Number(a.value) - Number(b.value) || 0 : 0,
    );
    return { kind: 'between', of: tested, low: low!, high: high! };
  }
  const [left, rights] = testOn(of, values);
  if (op !== '=' && op !== '<>')
    return { kind: 'compare', op, left, right: rights.at(op === '>' || op === '<=' ? -1 : 0)! };
  const equal = allOf([oneOf(left, rights), ...(also ? [also] : [])])!;
  return op === '=' ? equal : negated(equal);
}

export function testSlot(spot: Spot): Slot<Expr> {
  const { nodes, groups } = spot;
  const tested = valueSlot(deeper(spot), { sorts: [...anyValue.sorts, 'test'] });
  const nested =
    spot.depth < most.depth
      ? ['or', 'not', ...(spot.depth > 0 ? ['and'] : []), ...(groups ? [] : ['has', 'lacks'])]
      : [];
  const slot: Slot<Expr> = {
    options: [...tested.options, ...nested],
    headOf(known) {
      if (known.kind === 'not' && known.of.kind === 'has') return 'lacks';
      const apart = takenApart(known, spot);
      return apart ? tested.headOf(apart.tested) : known.kind;
    },
    *rest(head: Choice, known?: Expr): Deciding<Expr> {
      const inside = is(known, 'not') ? known.of : known;
      switch (head) {
        case 'and':
        case 'or': {
          const parts = is(known, 'and', 'or') ? known.parts : undefined;
          return {
            kind: head,
            parts: yield* several('inner-condition', testSlot(deeper(spot)), [2, most.conditions], parts),
          };
        }
        case 'not':
          return negated(yield* one('tested', testSlot(deeper(spot)), inside));
        case 'has':
        case 'lacks': {
          const has = is(inside, 'has') ? inside : undefined;
          const related = nodes.where('related', ({ kind }) => kind !== 'formula');
          const place = yield* decide(
            'related',
            related,
            has && isField(has.of) ? nodes.placeOf(nameOf(has.of)) : undefined,
          );
          const of = yield* decideField(spot, place, has?.of);
          const test = yield* decideConditions(
            'inner-condition',
            deeper(spot),
            Number(of.kind === 'column'),
            has && { test: has.test },
          );
          const found: Expr = { kind: 'has', of, ...(test && { test }) };
          return head === 'has' ? found : negated(found);
        }
        default: {
          const apart = known && takenApart(known, spot);
          const test = yield* decideTest(spot, yield* tested.rest(head, apart?.tested), apart);
          return testMeant(nodes, onLabels(test, nodes.catalog), spot.depth === 0);
        }
      }
    },
  };
  return groups ? slot : orEarlier(slot, spot, ['test', 'inner-test']);
}

/** A first and a last name are one value, so the second of their conditions needs no decisions. */
function withoutHalves(tests: readonly Expr[], spot: Spot): Expr[] {
  const halves: Expr[] = [];
  return tests.filter((test) => {
    const list = membership(test);
    if (!list || list.of.kind !== 'column') return true;
    if (halves.some((half) => same(membership(half)?.of, list.of))) return false;
    const { read, headOf } = constantsFor(spot, list.of);
    const head = headOf(list.values[0]!);
    const also = head === unsayable ? undefined : read(head).also;
    if (also) halves.push(also);
    return true;
  });
}

export function* decideConditions(
  kind: string,
  spot: Spot,
  least: number,
  known?: { readonly test?: Expr },
): Deciding<Expr | undefined> {
  const tests = known && withoutHalves(conjuncts(known.test), spot);
  return allOf(yield* several(kind, testSlot(spot), [least, most.conditions], tests));
}
