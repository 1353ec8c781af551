/** Questions that test a count or a measure: "customers with more than 3 orders". */
import type { Condition } from '../../../src/engine/planners/network/sketch.ts';
import { comparison, dateFilter } from '../column-filters.ts';
import { operandOf, roundValue, smallNumber, typedNumber } from '../literals.ts';
import { need } from '../random.ts';
import { hasCondition } from '../related-filters.ts';
import { plural, type Scene } from '../scene.ts';
import type { Table } from '../schema.ts';
import { selectSome } from '../selection.ts';
import {
  anyDimension,
  anyMeasure,
  countOf,
  measureVerbs,
  tableDimension,
  timeDimension,
  type Measure,
} from '../terms.ts';
import { grouped, type Draft, type Families } from './family.ts';

interface Threshold {
  readonly condition: Condition;
  readonly text: string;
  /** Absent for a count. */
  readonly measure?: Measure;
  /** "More than one", which a singular noun follows. */
  readonly once?: boolean;
}

function threshold(scene: Scene, table: Table): Threshold {
  const { random } = scene;
  const measure = random.chance(0.45) ? anyMeasure(scene, table, 0) : undefined;
  const term = measure?.term ?? countOf(table);
  if (!measure && random.chance(0.12)) {
    const one = scene.marks.put(random.pick(['one', '1']));
    return {
      condition: { term, op: '>', operands: [operandOf(one)] },
      text: `more than ${one.text}`,
      once: true,
    };
  }
  const scale = term.aggregate === 'sum' ? 5 : 1;
  const unit = random.chance(0.4) ? measure?.column.notes.unit?.[0] : undefined;
  const number = measure
    ? typedNumber(scene, Math.ceil(roundValue(scene, measure.column) * scale), unit)
    : smallNumber(scene, [2, 2, 3, 4, 5, 5, 6, 8, 10, 10, 15, 20, 50, 100]);
  const { op, text } = comparison(scene, number, !measure);
  return { condition: { term, op, operands: [operandOf(number)] }, text, measure };
}

function having(scene: Scene): Draft {
  const subject = scene.subject();
  const dimension = scene.random.chance(0.92) ? anyDimension(scene, subject) : timeDimension(scene, subject);
  const { condition, text, measure, once } = threshold(scene, subject);
  const selection = selectSome(scene, subject, [4, 1]);
  const slots = {
    ...selection,
    ...(once && { things: selection.thing }),
    ...dimension.slots,
    ...(measure && { ...measure.slots, ...measureVerbs(scene, measure, dimension.noun) }),
    test: scene.state([condition]) + text,
  };
  return {
    text: scene.say(measure ? 'having-measure' : 'having-count', slots),
    block: grouped(subject, [dimension.term], []),
  };
}

/** To count the groups that pass, the sketch counts the parent's rows and puts the test inside `has`. */
function countHaving(scene: Scene): Draft {
  const child = scene.subject();
  const dimension = tableDimension(scene, child);
  const { table, via } = dimension.term.target;
  const subject = need(!via && scene.tables.find(({ name }) => name === table));
  const { condition, text, measure, once } = threshold(scene, child);
  // A row with no children has no group, so it could never pass a test for few.
  need(['>', '>=', '='].includes(condition.op));
  const time = scene.timeOf(child);
  const period = time && scene.random.chance(0.25) ? dateFilter(scene, child, time) : undefined;
  const noun = scene.word(child.nouns);
  const slots = {
    ...selectSome(scene, subject, [5, 1]),
    ...(measure && { ...measure.slots, ...measureVerbs(scene, measure, dimension.noun) }),
    past: dimension.slots.past,
    children: once ? noun : plural(noun),
    when: period?.when ?? '',
    test:
      scene.state([hasCondition(subject, 'has', child, [condition, ...(period?.conditions ?? [])])]) + text,
  };
  return {
    text: scene.say(measure ? 'count-having-measure' : 'count-having-count', slots),
    block: { subject: subject.name, outputs: [countOf(subject)] },
  };
}

export const thresholds: Families = { having: [3.5, having], 'count-having': [1.3, countHaving] };
