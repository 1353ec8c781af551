/** Questions whose answer has a row for each group. */
import type { Term } from '../../../src/engine/planners/network/sketch.ts';
import { valueList } from '../column-filters.ts';
import { isCategory } from '../domain.ts';
import type { Slots } from '../phrases.ts';
import { need } from '../random.ts';
import { own, plural, targetOf, type Scene } from '../scene.ts';
import { nameColumn, type Table } from '../schema.ts';
import { selectSome } from '../selection.ts';
import {
  anyDimension,
  anyMeasure,
  countOf,
  measureVerbs,
  sumMeasure,
  timeDimension,
  type Dimension,
} from '../terms.ts';
import { grouped, type Draft, type Families } from './family.ts';
import { severalMeasures } from './totals.ts';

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

/** "Unique customers per month", "latest order date by customer". */
function otherByGroup(scene: Scene): Draft {
  const subject = scene.subject();
  const time = scene.timeOf(subject);
  const selection = selectSome(scene, subject, [3, 1]);
  if (time?.keys.length === 0 && !nameColumn(subject) && scene.random.chance(0.35)) {
    const { term, slots } = anyDimension(scene, subject);
    const latest = scene.random.chance(0.6);
    const measure = scene.say('extreme-date-of', {
      latest: scene.say(latest ? 'latest' : 'earliest'),
      noun: scene.word(subject.nouns),
    });
    const figure: Term = { target: targetOf(time, time.column), aggregate: latest ? 'max' : 'min' };
    return {
      text: scene.say('measure-by', { ...selection, ...slots, measure }),
      block: grouped(subject, [term], [figure]),
    };
  }
  const counted = anyDimension(scene, subject);
  const { term, slots } =
    time && scene.random.chance(0.5) ? timeDimension(scene, subject) : anyDimension(scene, subject);
  const { table, column, via } = counted.term.target;
  need(
    counted.size > 8 &&
      !via &&
      (column ? table === subject.name && column !== term.target.column : term.target.table === subject.name),
  );
  const text = scene.say('distinct-by', {
    ...selection,
    ...slots,
    values: counted.slots.groups,
    past: counted.slots.past,
  });
  const figure: Term = { target: counted.term.target, aggregate: column ? 'count-distinct' : 'count' };
  return { text, block: { ...grouped(subject, [term], [figure]), subject: table } };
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

export const breakdowns: Families = {
  'by-group': [12, byGroup],
  'by-time': [6.5, byTime],
  'by-two': [2.2, byTwo],
  'by-event': [1, byEvent],
  'other-by-group': [1.4, otherByGroup],
  'two-children': [2, twoChildren],
  versus: [0.5, versus],
};
