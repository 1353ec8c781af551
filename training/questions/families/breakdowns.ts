/** Questions whose answer has a row for each group, and percentages. */
import type { Term } from '../../../src/engine/planners/builtin/sketch.ts';
import { comparison, valueList } from '../column-filters.ts';
import { isCategory } from '../domain.ts';
import { anyFilter } from '../filters.ts';
import { operandOf, roundValue, smallNumber, typedNumber } from '../literals.ts';
import type { Slots } from '../phrases.ts';
import { need } from '../random.ts';
import { own, plural, targetOf, type Scene } from '../scene.ts';
import type { Table } from '../schema.ts';
import { predicateOf, selectSome } from '../selection.ts';
import {
  anyDimension,
  anyMeasure,
  countOf,
  measureVerbs,
  sumMeasure,
  timeDimension,
  type Dimension,
} from '../terms.ts';
import type { Draft, Families } from './family.ts';
import { severalMeasures } from './totals.ts';

function grouped(subject: Table, groups: readonly Term[], figures: readonly Term[]): Draft['block'] {
  return { subject: subject.name, outputs: [...groups, ...figures], groups };
}

/** A count or a measure for each value of the dimension. */
function breakdown(
  scene: Scene,
  subject: Table,
  groups: readonly Term[],
  slots: Slots,
  noun?: string,
): Draft {
  const selection = selectSome(scene, subject, [6, 3.5, 0.5]);
  const list = slots.periodic && scene.random.chance(0.45) ? 'periodic' : 'by';
  if (scene.random.chance(0.35)) {
    return {
      text: scene.say(`count-${list}`, { ...selection, ...slots }),
      block: grouped(subject, groups, [countOf(subject)]),
    };
  }
  if (scene.random.chance(0.1)) {
    const { terms, measure } = severalMeasures(scene, subject);
    return {
      text: scene.say(`measure-${list}`, { ...selection, ...slots, measure }),
      block: grouped(subject, groups, terms),
    };
  }
  const measure = anyMeasure(scene, subject, 0.6);
  const text = scene.say(`measure-${list}`, {
    ...selection,
    ...slots,
    ...measure.slots,
    ...measureVerbs(scene, measure, noun),
  });
  return { text, block: grouped(subject, groups, [measure.term]) };
}

function byGroup(scene: Scene): Draft {
  const subject = scene.subject();
  const { term, slots, noun } = anyDimension(scene, subject);
  const draft = breakdown(scene, subject, [term], slots, noun);
  if (draft.text.endsWith('?') || draft.block.outputs.length > 2 || !scene.random.chance(0.08)) return draft;
  const descending = scene.random.chance(0.75);
  const text = draft.text.replace(/\.$/, '') + scene.say(descending ? 'then-descending' : 'then-ascending');
  return { text, block: { ...draft.block, order: [{ term: need(draft.block.outputs[1]), descending }] } };
}

function byTime(scene: Scene): Draft {
  const subject = scene.subject();
  const { term, slots } = timeDimension(scene, subject);
  return breakdown(scene, subject, [term], {
    ...slots,
    time: '',
    trend: term.grain === 'month' && slots.periodic && '',
  });
}

function byTwo(scene: Scene): Draft {
  const subject = scene.subject();
  const other = scene.random.chance(0.55) ? timeDimension : anyDimension;
  const [first, second] = scene.random.shuffled([anyDimension(scene, subject), other(scene, subject)]) as [
    Dimension,
    Dimension,
  ];
  need(
    JSON.stringify(first.term) !== JSON.stringify(second.term) && first.slots.group !== second.slots.group,
  );
  const terms = [first.term, second.term];
  if (first.slots.periodic && scene.random.chance(0.5)) {
    const measure = anyMeasure(scene, subject, 0);
    const slots = {
      ...selectSome(scene, subject, [2, 1]),
      ...measure.slots,
      periodic: first.slots.periodic,
      group: second.slots.group,
    };
    return { text: scene.say('periodic-by', slots), block: grouped(subject, terms, [measure.term]) };
  }
  return breakdown(scene, subject, terms, {
    group: `${first.slots.group} and ${second.slots.group}`,
    time: '',
  });
}

/** "How many times was each song played", and "signups per month". */
function byEvent(scene: Scene): Draft {
  const subject = scene.subject();
  if (scene.random.chance(0.5)) {
    const { column } = scene.ownSpot(subject, ({ notes }) => notes.event !== undefined);
    const grain = scene.random.pick(['year', 'month', 'month', 'quarter', 'week'] as const);
    const slots = {
      events: scene.word(column.notes.event ?? []),
      group: grain,
      periodic: scene.say(`periodic ${grain}`),
    };
    return {
      text: scene.say('events-by', slots),
      block: grouped(subject, [{ target: targetOf(own(subject), column), grain }], [countOf(subject)]),
    };
  }
  const reach = scene.random.pick(
    scene.reaches(subject).filter(({ keys }) => keys.length === 1 && keys[0]?.notes.done),
  );
  const group = scene.nounOf(reach);
  const slots = { group, groups: plural(group), done: scene.word(reach.keys[0]?.notes.done ?? []) };
  const groups = [{ target: targetOf(reach) }];
  if (scene.random.chance(0.5))
    return { text: scene.say('times-each', slots), block: grouped(subject, groups, [countOf(subject)]) };
  const order = [{ term: countOf(subject), descending: true }];
  return {
    text: scene.say('most-done', slots),
    block: { subject: subject.name, outputs: groups, groups, order, limit: 'one' },
  };
}

/** Figures from two child tables, side by side for each parent row. */
function twoChildren(scene: Scene): Draft {
  const parent = scene.subject();
  const children = scene.random.shuffled(
    scene.childKeys(parent).filter((key) => !scene.isRole(key) && !scene.isBridge(key.table)),
  );
  need(children.length > 1);
  const figures = children.slice(0, 2).map(({ table }) => {
    if (scene.random.chance(0.5))
      return { term: countOf(table), text: `number of ${plural(scene.word(table.nouns))}` };
    const { term, slots } = sumMeasure(scene, table);
    return { term, text: slots.measure };
  });
  const slots = {
    measure: figures.map(({ text }) => text).join(' and '),
    group: scene.word(parent.nouns),
    scope: '',
    loose: '',
  };
  const block = grouped(
    need(children[0]).table,
    [{ target: targetOf(own(parent)) }],
    figures.map(({ term }) => term),
  );
  return { text: scene.say('measure-by', slots), block };
}

/** "Revenue in Peru vs Chile" is a breakdown of two values. */
function versus(scene: Scene): Draft {
  const subject = scene.subject();
  const spot = scene.spot(
    subject,
    ({ column, role }) => isCategory(column) && column.kind !== 'label' && !role,
  );
  const [left, right] = [valueList(scene, spot, 1), valueList(scene, spot, 1)];
  need(left.first !== right.first);
  const mark = scene.state([
    ...left.conditions,
    ...right.conditions.map((condition) => ({ ...condition, connective: 'or' as const })),
  ]);
  const measure = scene.random.chance(0.7) ? anyMeasure(scene, subject, 0) : undefined;
  const slots = {
    left: mark + left.text,
    right: right.text,
    measure: measure?.slots.measure ?? `number of ${plural(scene.word(subject.nouns))}`,
  };
  return {
    text: scene.say('versus', slots),
    block: grouped(subject, [{ target: targetOf(spot, spot.column) }], [measure?.term ?? countOf(subject)]),
  };
}

function having(scene: Scene): Draft {
  const subject = scene.subject();
  const dimension = scene.random.chance(0.92) ? anyDimension(scene, subject) : timeDimension(scene, subject);
  const measure = scene.random.chance(0.45) ? anyMeasure(scene, subject, 0) : undefined;
  const scale = measure?.term.aggregate === 'sum' ? 5 : 1;
  const number = measure
    ? typedNumber(
        scene,
        Math.ceil(roundValue(scene, measure.column) * scale),
        scene.random.chance(0.4) ? measure.column.notes.unit?.[0] : undefined,
      )
    : smallNumber(scene, [1, 2, 3, 4, 5, 5, 6, 8, 10, 10, 15, 20, 50, 100]);
  const { op, text } = comparison(scene, number, !measure);
  const test =
    scene.state([{ term: measure?.term ?? countOf(subject), op, operands: [operandOf(number)] }]) + text;
  const slots = {
    ...selectSome(scene, subject, [4, 1]),
    ...dimension.slots,
    ...measure?.slots,
    ...(measure && measureVerbs(scene, measure, dimension.noun)),
    test,
  };
  return {
    text: scene.say(measure ? 'having-measure' : 'having-count', slots),
    block: grouped(subject, [dimension.term], []),
  };
}

function share(scene: Scene): Draft {
  const { random } = scene;
  const subject = scene.subject();
  const part = anyFilter(scene, subject);
  const mark = scene.state(part.conditions.map((condition) => ({ ...condition, part: true })));
  const marked = (text: string | undefined): string | undefined => text && mark + text;
  const measure = random.chance(0.22) ? sumMeasure(scene, subject) : undefined;
  const dimension = !measure && random.chance(0.18) ? anyDimension(scene, subject) : undefined;
  const slots = {
    ...selectSome(scene, subject, [4, 1]),
    ...measure?.slots,
    group: dimension?.slots.group,
    partIs: marked(predicateOf(scene, part)),
    partBefore: marked(part.before),
    partAfter: marked(part.after),
    partLoose: marked(part.loose),
  };
  const figure = { ...(measure?.term ?? countOf(subject)), share: true };
  if (dimension)
    return { text: scene.say('share-part-by', slots), block: grouped(subject, [dimension.term], [figure]) };
  return {
    text: scene.say(measure ? 'share-of-sum' : 'share', slots),
    block: { subject: subject.name, outputs: [figure] },
  };
}

function shareByGroup(scene: Scene): Draft {
  const subject = scene.subject();
  const dimension = anyDimension(scene, subject);
  const measure = scene.random.chance(0.5) ? sumMeasure(scene, subject) : undefined;
  const selection = selectSome(scene, subject, [4, 1]);
  const slots = { ...selection, ...dimension.slots, whole: measure?.slots.amount ?? selection.nouns };
  return {
    text: scene.say('share-by', slots),
    block: grouped(subject, [dimension.term], [{ ...(measure?.term ?? countOf(subject)), share: true }]),
  };
}

export const breakdowns: Families = {
  'by-group': [12, byGroup],
  'by-time': [6.5, byTime],
  'by-two': [2.2, byTwo],
  'by-event': [1, byEvent],
  'two-children': [0.5, twoChildren],
  versus: [0.5, versus],
  having: [3.5, having],
  share: [3.2, share],
  'share-by': [0.9, shareByGroup],
};
