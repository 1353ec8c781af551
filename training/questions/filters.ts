/** Chooses a condition of any kind for a question's subject. */
import type { Block } from '../../src/engine/planners/network/sketch.ts';
import {
  columnFilter,
  conditionOn,
  dateFilter,
  eventPhrase,
  nullFilter,
  patternFilter,
  valueList,
  type Wording,
} from './column-filters.ts';
import { isCategory, isDate, isNumber } from './domain.ts';
import { predicateOf } from './predicates.ts';
import { attempt, need } from './random.ts';
import { childFilter, isTestable, parentByName, parentByTrait, tiedFilter } from './related-filters.ts';
import { targetOf, type Scene } from './scene.ts';
import type { Column, Table } from './schema.ts';

export function averageFilter(scene: Scene, subject: Table): Wording {
  const spot = scene.ownSpot(subject, isNumber);
  const high = scene.random.chance(0.7);
  const block: Block = {
    subject: subject.name,
    outputs: [{ target: targetOf(spot, spot.column), aggregate: 'avg' }],
  };
  const slots = {
    column: scene.word(spot.column.words),
    comparative: scene.adjectives(spot.column, high).comparative,
    above: high ? 'above' : 'below',
    higher: scene.say(high ? 'higher' : 'lower'),
  };
  return {
    conditions: [conditionOn(spot, high ? '>' : '<', { kind: 'block', block })],
    after: scene.say('against-average', slots),
  };
}

export function partnerOf(scene: Scene, column: Column, note: 'versus' | 'per' | 'times'): Column {
  const word = scene.random.pick(column.notes[note] ?? []);
  return need(column.table.columns.find((other) => other.words[0] === word));
}

export function columnPairFilter(scene: Scene, subject: Table): Wording {
  const spot = scene.ownSpot(subject, (column) => column.notes.versus !== undefined);
  const other = partnerOf(scene, spot.column, 'versus');
  const op = scene.random.pick(['>', '>', '>', '<', '<', '=', '<>'] as const);
  const slots = {
    column: scene.word(spot.column.words),
    other: scene.word(other.words),
    verb: isDate(other) && eventPhrase(scene, spot.column),
  };
  const list = isDate(other) && op !== '=' && op !== '<>' ? 'dates' : 'columns';
  return {
    conditions: [conditionOn(spot, op, { kind: 'column', target: targetOf(spot, other) })],
    after: scene.say(`${list} ${op}`, slots),
  };
}

export function emptyFilter(scene: Scene, subject: Table): Wording {
  return nullFilter(
    scene,
    scene.ownSpot(subject, (column) => column.nullable),
  );
}

export function textFilter(scene: Scene, subject: Table): Wording {
  return patternFilter(
    scene,
    scene.ownSpot(subject, (column) => ['text', 'name', 'person'].includes(column.kind)),
  );
}

/** "Customers named Rosa", "with surname Silva". */
function nameFilter(scene: Scene, subject: Table): Wording {
  const spot = scene.ownSpot(subject, (column) => column.surname !== undefined);
  const column = scene.random.pick([spot.column, need(spot.column.surname)]);
  const { text, conditions } = valueList(scene, { ...spot, column }, 2);
  return { conditions, after: scene.say('named', { value: text, column: scene.word(column.words) }) };
}

/** Tests of two different columns, either of which will do. */
function eitherFilter(scene: Scene, subject: Table): Wording {
  const test = (): Wording => columnFilter(scene, subject, scene.ownSpot(subject, isTestable));
  const [left, right] = [test(), test()];
  need(left.conditions[0]?.term.target.column !== right.conditions[0]?.term.target.column);
  const alternatives = right.conditions.map((condition) => ({ ...condition, connective: 'or' as const }));
  const predicate = `${need(predicateOf(scene, left))} or ${need(predicateOf(scene, right))}`;
  return {
    conditions: [...left.conditions, ...alternatives],
    predicate,
    after: `${need(left.after)} or ${need(right.after)}`,
  };
}

export type FilterMaker = (scene: Scene, subject: Table) => Wording;

const onOwn =
  (suits: (column: Column) => boolean): FilterMaker =>
  (scene, subject) =>
    columnFilter(scene, subject, scene.ownSpot(subject, suits));

const makers: readonly (readonly [number, FilterMaker])[] = [
  [24, onOwn(isCategory)],
  [13, onOwn(isNumber)],
  [8, onOwn((column) => isDate(column) || column.kind === 'year')],
  [8, onOwn((column) => column.kind === 'flag')],
  [16, (scene, subject) => dateFilter(scene, subject, need(scene.timeOf(subject)))],
  [24, parentByName],
  [10, parentByTrait],
  [7, tiedFilter],
  [1.5, childFilter],
  [2, emptyFilter],
  [2, nameFilter],
  [1, eitherFilter],
  [1, textFilter],
  [0.4, averageFilter],
];

export function anyFilter(scene: Scene, subject: Table): Wording {
  return need(attempt(8, () => scene.random.weighted(makers)(scene, subject)));
}
