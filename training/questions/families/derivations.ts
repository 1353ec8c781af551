/** Figures one step away from the stored ones: an average count, a runner-up, the days between two dates. */
import type { Term } from '../../../src/engine/planners/network/sketch.ts';
import { comparison } from '../column-filters.ts';
import { isDate } from '../domain.ts';
import { operandOf, smallNumber } from '../literals.ts';
import { need } from '../random.ts';
import { own, targetOf, type Scene } from '../scene.ts';
import type { Table } from '../schema.ts';
import { selectSome } from '../selection.ts';
import { anyDimension, countOf, timeDimension } from '../terms.ts';
import { grouped, type Draft, type Families } from './family.ts';
import { groupOrdering, rowOrdering } from './rankings.ts';

function averageCount(scene: Scene): Draft {
  const subject = scene.subject();
  const timed = scene.random.chance(0.25);
  const dimension = timed ? timeDimension(scene, subject) : anyDimension(scene, subject);
  const slots = { ...selectSome(scene, subject, [5, 1]), ...dimension.slots, owner: !timed && '' };
  const outputs: Term[] = [{ ...countOf(subject), aggregate: 'avg' }];
  return {
    text: scene.say('average-count', slots),
    block: { subject: subject.name, outputs, groups: [dimension.term] },
  };
}

function runnerUp(scene: Scene): Draft {
  const subject = scene.subject();
  const { id: limit, text: nth } = scene.marks.put(scene.say('nth'));
  const selection = selectSome(scene, subject, [4, 1]);
  if (scene.random.chance(0.6)) {
    const { ordering, slots } = rowOrdering(scene, subject);
    const outputs = [{ target: targetOf(own(subject)) }];
    const text = scene.say('nth-row', { ...selection, ...slots, nth });
    return { text, block: { subject: subject.name, outputs, order: [ordering], limit } };
  }
  const dimension = anyDimension(scene, subject);
  const { ordering, slots, list } = groupOrdering(scene, subject, dimension);
  const text = scene.say(`nth-${list}`, { ...selection, ...slots, nth });
  return { text, block: { ...grouped(subject, [dimension.term], []), order: [ordering], limit } };
}

/** Two dates of one table, in the order that the domain lists them, which is the order of events. */
function twoDates(scene: Scene, subject: Table): { days: Term; slots: { start: string; end: string } } {
  const dates = subject.columns.filter((column) => isDate(column) && column.kind !== 'birth');
  need(dates.length > 1);
  const first = scene.random.integer(0, dates.length - 2);
  const [start, end] = [need(dates[first]), scene.random.pick(dates.slice(first + 1))];
  const combine = { op: '-', target: targetOf(own(subject), start) } as const;
  return {
    days: { target: targetOf(own(subject), end), combine },
    slots: { start: scene.word(start.words), end: scene.word(end.words) },
  };
}

function duration(scene: Scene): Draft {
  const subject = scene.subject();
  const { days, slots } = twoDates(scene, subject);
  const selection = selectSome(scene, subject, [3, 1]);
  if (scene.random.chance(0.25)) {
    const number = smallNumber(scene, [2, 3, 5, 7, 10, 14, 30, 60]);
    const { op, text } = comparison(scene, number, true);
    const test = scene.state([{ term: days, op, operands: [operandOf(number)] }]) + text;
    const block = { subject: subject.name, outputs: [countOf(subject)] };
    return { text: scene.say('duration-test', { ...selection, ...slots, test }), block };
  }
  const aggregate = scene.random.pick(['avg', 'avg', 'avg', 'max', 'min'] as const);
  const figure = scene.say(`duration ${aggregate}`);
  const dimension = scene.random.chance(0.35) ? anyDimension(scene, subject) : undefined;
  const by = dimension ? `${scene.random.pick(['by', 'per', 'for each'])} ${dimension.slots.group}` : '';
  return {
    text: scene.say('duration', { ...selection, ...slots, figure, by }),
    block: grouped(subject, dimension ? [dimension.term] : [], [{ ...days, aggregate }]),
  };
}

function dateAgainstDate(scene: Scene): Draft {
  const subject = scene.subject();
  const { days, slots } = twoDates(scene, subject);
  const isLater = scene.random.chance(0.65);
  const [tested, other] = [days.target, need(days.combine).target];
  const mark = scene.state([
    { term: { target: tested }, op: isLater ? '>' : '<', operands: [{ kind: 'column', target: other }] },
  ]);
  const verb = scene.random.maybe(subject.columns.find(({ name }) => name === tested.column)?.notes.verb);
  const counts = scene.random.chance(0.6);
  const all = {
    ...selectSome(scene, subject, [1]),
    ...slots,
    verb,
    after: mark + (isLater ? 'after' : 'before'),
  };
  const outputs = [counts ? countOf(subject) : { target: targetOf(own(subject)) }];
  return {
    text: scene.say(counts ? 'count-date-order' : 'list-date-order', all),
    block: { subject: subject.name, outputs },
  };
}

export const derivations: Families = {
  'average-count': [1.8, averageCount],
  'runner-up': [1.4, runnerUp],
  duration: [1.6, duration],
  'date-order': [0.6, dateAgainstDate],
};
