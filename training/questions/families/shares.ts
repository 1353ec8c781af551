/** Questions whose answer is a percentage. */
import { conditionOn } from '../column-filters.ts';
import { anyFilter } from '../filters.ts';
import { predicateOf } from '../predicates.ts';
import type { Scene } from '../scene.ts';
import { selectSome } from '../selection.ts';
import { anyDimension, countOf, sumMeasure, timeDimension } from '../terms.ts';
import { grouped, type Draft, type Families } from './family.ts';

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

/** "Churn rate": the percentage of rows with a flag set. */
function rate(scene: Scene): Draft {
  const subject = scene.subject();
  const spot = scene.ownSpot(subject, ({ notes }) => notes.rate !== undefined);
  const mark = scene.state([{ ...conditionOn(spot, 'true'), part: true }]);
  const slots = {
    ...selectSome(scene, subject, [2, 1]),
    measure: mark + scene.word(spot.column.notes.rate ?? []),
  };
  const figure = { ...countOf(subject), share: true };
  if (scene.random.chance(0.4))
    return { text: scene.say('aggregate', slots), block: { subject: subject.name, outputs: [figure] } };
  const dimension = scene.random.pick([anyDimension, anyDimension, timeDimension])(scene, subject);
  return {
    text: scene.say('measure-by', { ...slots, ...dimension.slots }),
    block: grouped(subject, [dimension.term], [figure]),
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

export const shares: Families = {
  rate: [0.5, rate],
  share: [3.2, share],
  'share-by': [0.9, shareByGroup],
};
