/** Decides what a value is compared with: words of the question, a stored value, an earlier one, or another value. */
import { nameOf } from '../../../query/fields.ts';
import { readingAt, textAt, type Reading } from '../../../link/readings.ts';
import { membership } from '../../../query/normal.ts';
import { writtenOut } from '../../../query/outputs.ts';
import type { Expr } from '../../../query/query.ts';
import { is, isField, literal } from '../../../query/tree.ts';
import type { Scalar } from '../../../sql/plan/schema.ts';
import { same } from '../../../sql/plan/walk.ts';
import { decide, type Choice, type Deciding } from '../choices.ts';
import { measureSlot } from './measures.ts';
import { decideInner } from './query.ts';
import { deeper, one, several, sortAt, unsayable, type Slot, type Spot } from './spot.ts';
import { anyGroup, valueSlot } from './values.ts';

const unsaid = ['0', '1', '100'];

function plainly(value: Scalar): string {
  const text = String(value).trim().toLowerCase();
  return /^-?[\d.]{1,15}$/.test(text) ? String(Number(text)) : text;
}

export function isAlike(a: Expr, b: Expr): boolean {
  return a.kind === 'literal' && b.kind === 'literal' ? plainly(a.value) === plainly(b.value) : same(a, b);
}

/** A word that starts as a text does, for labels whose values the question spells otherwise. */
function wordLike({ nodes }: Spot, text: Scalar): Choice {
  const start = typeof text === 'string' ? /\p{L}{3,5}/u.exec(plainly(text))?.[0] : undefined;
  const { words } = nodes.links;
  const at = words.findIndex((word) => plainly(word.text) === plainly(text));
  const near = words.findIndex(
    (word) => start && word.role !== 'stop' && word.text.toLowerCase().startsWith(start),
  );
  return at >= 0 ? at : near >= 0 ? near : unsayable;
}

/** The constants that `tested` can be compared with, by the option that gives them. */
export function constantsFor(
  spot: Spot,
  tested: Expr,
): { options: Choice[]; read(head: Choice): Reading; headOf(known: Expr): Choice } {
  const { nodes } = spot;
  const { numbers, periods, cycles } = nodes.links;
  const sort = sortAt(spot, tested);
  const place = isField(tested) ? nodes.placeOf(nameOf(tested)) : -1;
  const dated = [...periods, ...cycles].map(({ from }) => from);
  const words =
    sort === 'date'
      ? dated
      : tested.kind === 'column'
        ? nodes.words
        : [...numbers.map(({ from }) => from), ...(tested.kind === 'cycle' ? dated : [])];
  const before = (head: Choice): readonly Expr[] | undefined => {
    const part = nodes.at(head, 'earlier');
    const test = part?.slot === 'test' || part?.slot === 'inner-test' ? part.part : undefined;
    const list =
      test?.kind === 'compare' ? { of: test.left, values: [test.right] } : test && membership(test);
    const fits =
      list && (same(list.of, tested) || (sort === 'date' && is(list.values[0], 'dates', 'relative')));
    return fits ? list.values : undefined;
  };
  const options = [
    ...new Set(words),
    ...nodes.earlier.filter(before),
    ...nodes.stored.filter((each) => nodes.at(each, 'stored')!.owner === place),
    ...(sort === 'date' ? ['now'] : sort === 'number' ? unsaid : []),
  ];
  function read(head: Choice): Reading {
    if (typeof head === 'string')
      return { values: [head === 'now' ? { kind: head } : literal(Number(head))] };
    const stored = nodes.at(head, 'stored');
    const values = stored ? [literal(stored.value)] : before(head);
    return values ? { values } : readingAt(nodes, head, writtenOut(tested, spot.figures), sort);
  }
  const headOf = (known: Expr): Choice =>
    options.find((option) => read(option).values.some((value) => isAlike(value, known))) ??
    (known.kind === 'literal' && sort !== 'date' ? wordLike(spot, known.value) : unsayable);
  return { options, read, headOf };
}

export function* decideText(spot: Spot, tested: Expr, known?: string): Deciding<string> {
  const { nodes } = spot;
  const exact = nodes.words.find((at) => known && plainly(textAt(nodes, at, tested)) === plainly(known));
  const at = yield* decide(
    'value',
    nodes.words,
    known === undefined ? undefined : (exact ?? wordLike(spot, known)),
  );
  return textAt(nodes, at, tested);
}

/** The right side of a comparison. */
export function* decideOperand(kind: string, spot: Spot, tested: Expr, known?: Expr): Deciding<Reading> {
  const constants = constantsFor(spot, tested);
  const sort = sortAt(spot, tested);
  const others: Slot<Expr> = valueSlot(deeper(spot), { sorts: [sort] });
  const mayNest = spot.depth < 3;
  const nested = mayNest ? ['overall', 'block'] : [];
  const isConstant =
    is(known, 'literal', 'dates', 'relative', 'now') || (is(known, 'cycle') && is(known.of, 'literal'));
  const knownHead =
    known &&
    (isConstant
      ? constants.headOf(known)
      : known.kind === 'overall'
        ? 'overall'
        : known.kind === 'one'
          ? 'block'
          : others.headOf(known));
  const head = yield* decide(
    kind,
    [...new Set([...constants.options, ...others.options, ...nested])],
    knownHead,
  );
  if (head === 'block')
    return {
      values: [{ kind: 'one', query: yield* decideInner(spot, is(known, 'one') ? known.query : undefined) }],
    };
  if (head === 'overall') {
    const overall = is(known, 'overall') ? known : undefined;
    const of = yield* one('inner-measure', measureSlot(deeper(spot)), overall?.of);
    const within = yield* several(
      'within',
      valueSlot({ ...spot, depth: Infinity }, anyGroup),
      [0, 2],
      overall?.within,
    );
    return { values: [{ kind: head, of, within }] };
  }
  return constants.options.includes(head)
    ? constants.read(head)
    : { values: [yield* others.rest(head, known)] };
}
