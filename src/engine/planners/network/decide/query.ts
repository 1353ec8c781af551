/**
 * The bounded decisions that build a Query. Code lists the legal options, and each choice narrows the next. Given a
 * known Query, the same walk also says what was chosen, which is how training examples are made.
 *
 * What is asked for comes first, then the conditions, as in most questions. The table comes last, and seldom needs saying.
 */
import { meaningsAt } from '../../../query/outputs.ts';
import {
  setOperators,
  type Expr,
  type Pipeline,
  type Query,
  type Stage,
  type StageOf,
} from '../../../query/query.ts';
import { isAmong, keeping, pipelinesOf, stagesOf } from '../../../query/tree.ts';
import { usualTable } from '../../../query/usual-table.ts';
import { same } from '../../../sql/plan/walk.ts';
import { decide, type Choice, type Deciding } from '../choices.ts';
import type { Nodes } from '../nodes.ts';
import { calculationSlot, decideWithin, measureSlot, orderSlot } from './measures.ts';
import { numberSlot, orEarlier, several, unsayable, type Slot, type Spot } from './spot.ts';
import { decideConditions } from './tests.ts';
import { anyGroup, valueSlot } from './values.ts';

export type Meaning =
  | Query
  /** The data has nothing for the question word at `at`. */
  | { readonly kind: 'missing'; readonly at: number }
  /** The question does not follow the last one, and is to be read without it. */
  | { readonly kind: 'new' };

const most = { measures: 5, groups: 3, outputs: 8, orders: 2, stages: 6 };
const openings = ['summarise', 'show'];

export function* decideMeaning(nodes: Nodes, known?: Meaning): Deciding<Meaning> {
  if (nodes.last) {
    const turn = yield* decide('turn', ['new', 'refine'], known && (known.kind === 'new' ? 'new' : 'refine'));
    if (turn === 'new') return { kind: turn };
  }
  const query = known?.kind === 'pipeline' || known?.kind === 'combined' ? known : undefined;
  const [knownFirst, knownSecond] = query ? pipelinesOf(query) : [];
  const opening = yield* decide(
    'opening',
    ['missing', ...openings],
    known && (knownFirst ? openingOf(knownFirst) : 'missing'),
  );
  if (opening === 'missing')
    return {
      kind: 'missing',
      at: yield* decide('missing', nodes.words, known?.kind === 'missing' ? known.at : undefined),
    };

  const spot = { nodes, figures: [], depth: 0 };
  const knownEnd = query && (query.kind === 'combined' ? query.op : 'done');
  const [first, op] = yield* decidePipeline(spot, opening, setOperators, knownFirst, knownEnd);
  if (!isAmong(setOperators, op)) return first;
  return { kind: 'combined', op, first, second: yield* decideInner({ ...spot, depth: -1 }, knownSecond) };
}

function openingOf(pipeline: Pipeline): string {
  return stagesOf(pipeline, 'summarise').length > 0 ? 'summarise' : 'show';
}

export function* decideInner({ nodes, depth }: Spot, known?: Query): Deciding<Pipeline> {
  const pipeline = known?.kind === 'pipeline' ? known : undefined;
  const opening = yield* decide('opening', openings, known && (pipeline ? openingOf(pipeline) : unsayable));
  return (yield* decidePipeline(
    { nodes, figures: [], depth: depth + 1 },
    opening,
    [],
    pipeline,
    known && 'done',
  ))[0];
}

/** Gives the choice that ended it too: `done`, or one of `ends`. */
function* decidePipeline(
  spot: Spot,
  opening: string,
  ends: readonly string[],
  known?: Pipeline,
  knownEnd?: string,
): Deciding<[Pipeline, Choice]> {
  const { nodes } = spot;
  const knownFirst = known?.stages.find(({ kind }) => kind === opening);
  const knownFilter = known?.stages[0]?.kind === 'keep' ? known.stages[0] : undefined;
  const knownLater = known?.stages.filter((stage) => stage !== knownFirst && stage !== knownFilter);
  const first = yield* stageSlot(spot).rest(opening, knownFirst);
  const test = yield* decideConditions('condition', spot, 0, known && { test: knownFilter?.test });
  const stages: Stage[] = [...keeping(test ? [test] : []), ...(opening === 'show' ? [] : [first])];

  let end: Choice;
  for (let count = 0; ; count++) {
    const sofar: Pipeline = { kind: 'pipeline', table: '', stages };
    const groups = stagesOf(sofar, 'summarise').at(-1)?.by;
    const slot = orEarlier(stageSlot({ ...spot, groups, figures: meaningsAt(sofar, stages.length) }), spot, [
      'stage',
    ]);
    const next = knownLater?.[count];
    // The first rows may be picked before they are summarised: "the average of the ten largest".
    const isEarly =
      next && opening === 'summarise' && known!.stages.indexOf(next) < known!.stages.indexOf(knownFirst!);
    const isOpen = count < most.stages && stages.at(-1)?.kind !== 'show';
    const options = [
      'done',
      ...ends,
      ...(isOpen ? slot.options : []),
      ...(groups && count === 0 ? ['top-rows'] : []),
    ];
    const knownHead = isEarly ? (next.kind === 'top' ? 'top-rows' : unsayable) : next && slot.headOf(next);
    end = yield* decide('stage', options, knownHead ?? knownEnd);
    if (end === 'done' || ends.includes(String(end))) break;
    if (end === 'top-rows') stages.splice(-1, 0, yield* stageSlot(spot).rest('top', next));
    else stages.push(yield* slot.rest(end, next));
  }
  if (opening === 'show') stages.push(first);

  const usual = usualTable(stages, nodes.catalog) ?? nodes.tables[0]!.name;
  const others = nodes
    .where('tables', ({ kind }) => kind === 'table')
    .filter((place) => nodes.schemaAt(place).table.name !== usual);
  const table = yield* decide(
    'table',
    ['own', ...others],
    known && (known.table === usual ? 'own' : nodes.placeOf(known)),
  );
  return [
    { kind: 'pipeline', table: typeof table === 'string' ? usual : nodes.schemaAt(table).table.name, stages },
    end,
  ];
}

function stageSlot(spot: Spot): Slot<Stage> {
  const { groups } = spot;
  const calculations = calculationSlot(spot);
  const overGroups = groups?.length ? ['keep', 'top', 'sort', 'summarise'] : [];
  const values = (wanted = anyGroup): Slot<Expr> =>
    groups ? valueSlot(spot, wanted) : orEarlier(valueSlot(spot, wanted), spot, ['group', 'output']);
  return {
    options: groups ? [...overGroups, 'show', ...calculations.options] : ['top', 'sort'],
    headOf: (known) => (known.kind === 'derive' ? calculations.headOf(known.of) : known.kind),
    *rest(head, stage): Deciding<Stage> {
      const known = <Kind extends Stage['kind']>(kind: Kind): StageOf<Kind> | undefined =>
        stage?.kind === kind ? (stage as StageOf<Kind>) : undefined;
      switch (head) {
        case 'keep':
          return { kind: head, test: (yield* decideConditions('inner-condition', spot, 1, known(head)))! };
        case 'summarise':
          return {
            kind: head,
            measures: yield* several('measure', measureSlot(spot), [1, most.measures], known(head)?.measures),
            by: yield* several('group', values(), [0, most.groups], known(head)?.by),
          };
        case 'sort':
          return {
            kind: head,
            order: yield* several('order', orderSlot(spot), [1, most.orders], known(head)?.order),
          };
        case 'top':
          return yield* decideTop(spot, known(head));
        case 'show': {
          const show = known(head);
          if (groups?.length) {
            const shown = yield* decide(
              'shown',
              ['groups', 'own'],
              show && (same(show.values, groups) ? 'groups' : 'own'),
            );
            if (shown === 'groups') return { kind: head, values: groups };
          }
          const shown = yield* several(
            'output',
            values({ ...anyGroup, orWhole: true }),
            [1, most.outputs],
            show?.values,
          );
          const rows = groups
            ? 'all'
            : yield* decide('distinct', ['all', 'distinct'], show && (show.distinct ? 'distinct' : 'all'));
          return { kind: head, values: shown, ...(rows === 'distinct' && { distinct: true }) };
        }
        default:
          return { kind: 'derive', of: yield* calculations.rest(head, known('derive')?.of) };
      }
    },
  };
}

function* decideTop(spot: Spot, known?: StageOf<'top'>): Deciding<Stage> {
  const { nodes } = spot;
  const order = yield* several('order', orderSlot(spot), [0, most.orders], known?.order);
  const countBefore = (place: Choice): number | undefined => {
    const part = nodes.at(place, 'earlier')?.part;
    return part?.kind === 'top' ? part.count : undefined;
  };
  const [counts, earlier] = [numberSlot(spot, [1, 5, 10]), nodes.earlier.filter(countBefore)];
  const said =
    known &&
    (known.count === 1 && !known.skip ? '1' : counts.headOf(known.skip ? known.skip + 1 : known.count));
  const knownHead =
    typeof said === 'string' && !known?.skip
      ? (earlier.find((place) => countBefore(place) === known!.count) ?? said)
      : said;
  const head = yield* decide('limit', [...counts.options, ...earlier], knownHead);
  const count = countBefore(head) ?? (yield* counts.rest(head));
  const within = order.length > 0 ? yield* decideWithin(spot, known?.within) : [];
  const isPlace = count > 1 && nodes.links.numbers.some(({ from, ordinal }) => from === head && ordinal);
  return { kind: 'top', order, within, ...(isPlace ? { count: 1, skip: count - 1 } : { count }) };
}
