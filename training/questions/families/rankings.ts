/** Superlatives, top and bottom N, and sorted lists. */
import type { Block, Term } from '../../../src/engine/planners/network/sketch.ts';
import { isDate, isNumber } from '../domain.ts';
import { smallNumber } from '../literals.ts';
import type { Slots } from '../phrases.ts';
import { need } from '../random.ts';
import { own, targetOf, type Scene } from '../scene.ts';
import { nameColumn, type Table } from '../schema.ts';
import { selectSome } from '../selection.ts';
import { anyDimension, anyMeasure, countOf, measureVerbs, timeDimension, type Dimension } from '../terms.ts';
import type { Draft, Families } from './family.ts';
import { attribute } from './listings.ts';

type Ordering = NonNullable<Block['order']>[number];

const usualLimits = [2, 3, 3, 3, 4, 5, 5, 5, 5, 7, 10, 10, 10, 15, 20, 25];

function chooseLimit(
  scene: Scene,
  single: number,
  among = Infinity,
): { limit: 'one' | number; n?: string; size: 'one' | 'many' } {
  if (scene.random.chance(single)) return { limit: 'one', size: 'one' };
  const { id, text } = smallNumber(
    scene,
    usualLimits.filter((limit) => limit < among),
  );
  return { limit: id, n: text, size: 'many' };
}

function directionSlots(scene: Scene, descending: boolean): Slots {
  const side = descending ? 'high' : 'low';
  return {
    highest: scene.say(`${side}est`),
    most: scene.say(`${side} count`),
    top: scene.say(`${side} end`),
    [side]: '',
  };
}

/** A column to rank rows by: `est` is its superlative, where it has one, and `column` its name otherwise. */
export function rowOrdering(scene: Scene, subject: Table): { ordering: Ordering; slots: Slots } {
  const { random } = scene;
  const { column } = scene.ownSpot(
    subject,
    (column) => isNumber(column) || isDate(column) || column.kind === 'year',
  );
  const descending = random.chance(0.68);
  const ordering = { term: { target: targetOf(own(subject), column) }, descending };
  const word = scene.word(column.words);
  if (column.kind === 'birth')
    return { ordering, slots: { est: scene.adjectives(column, descending).superlative } };
  if (!isNumber(column)) {
    const aged = subject.columns.some(({ kind, words }) => kind === 'birth' || words.includes('age'));
    const implied =
      (scene.timeOf(subject)?.column ?? subject.columns.find(({ kind }) => kind === 'year')) === column;
    const verb = random.maybe(column.notes.verb);
    const est = scene.say(descending ? 'newest' : 'oldest', {
      implied: implied && '',
      ageless: implied && !aged && '',
      verb,
    });
    return {
      ordering,
      slots: {
        est,
        dateColumn: word,
        latest: descending ? 'latest' : 'earliest',
        verb,
        last: descending ? 'last' : 'first',
      },
    };
  }
  const counted = (column.kind === 'tally' || column.kind === 'number') && word.endsWith('s') && word;
  const est = scene.adjectives(column, descending).superlative;
  const slots =
    est && random.chance(0.6) ? { est } : { ...directionSlots(scene, descending), column: word, counted };
  return { ordering, slots };
}

function topRows(scene: Scene): Draft {
  const subject = scene.subject();
  const { ordering, slots } = rowOrdering(scene, subject);
  const { limit, n, size } = chooseLimit(scene, 0.55);
  const all = { ...selectSome(scene, subject, [5, 4, 0.6]), ...slots, n };
  const block = {
    subject: subject.name,
    outputs: [{ target: targetOf(own(subject)) }],
    order: [ordering],
    limit,
  };
  if (!scene.random.chance(0.16)) return { text: scene.say(`top-row-${size}`, all), block };
  const { term, word } = attribute(scene, subject);
  need(term.target.column !== ordering.term.target.column);
  const text = scene.say(`top-attribute-${size}`, { ...all, attribute: word });
  return { text, block: { ...block, outputs: size === 'one' ? [term] : [...block.outputs, term] } };
}

export function groupOrdering(
  scene: Scene,
  subject: Table,
  dimension: Dimension,
): { ordering: Ordering; slots: Slots; list: string } {
  const descending = scene.random.chance(0.8);
  const slots = { ...dimension.slots, ...directionSlots(scene, descending) };
  if (scene.random.chance(0.4))
    return { ordering: { term: countOf(subject), descending }, slots, list: 'count' };
  const measure = anyMeasure(scene, subject, 0);
  const praise = (measure.column.notes.top ?? []).filter((phrase) => phrase.startsWith(`${dimension.noun} `));
  return {
    ordering: { term: measure.term, descending },
    list: 'measure',
    slots: {
      ...measure.slots,
      ...slots,
      ...measureVerbs(scene, measure, dimension.noun),
      least: descending ? 'most' : 'least',
      // "Top customers" needs no measure named, where they spend.
      evident:
        descending &&
        measure.slots.earnings !== undefined &&
        /customer|buyer|shopper|client|guest|account/.test(dimension.noun ?? '') &&
        '',
      est: descending ? measure.slots.highest : measure.slots.lowest,
      best:
        descending &&
        measure.term.aggregate === 'sum' &&
        scene.random.maybe(praise)?.slice(`${dimension.noun} `.length),
    },
  };
}

function topGroups(scene: Scene): Draft {
  const subject = scene.subject();
  const timed = scene.random.chance(0.13);
  const dimension = timed ? timeDimension(scene, subject) : anyDimension(scene, subject);
  const { ordering, slots, list } = groupOrdering(scene, subject, dimension);
  const { limit, n, size } = chooseLimit(scene, timed ? 0.8 : 0.45, dimension.size);
  const all = {
    ...selectSome(scene, subject, [6, 3.5, 0.4]),
    ...slots,
    n,
    time: timed && '',
    category: !timed && dimension.term.target.column && '',
    popular:
      !dimension.term.target.column &&
      !dimension.slots.past &&
      !nameColumn(subject) &&
      !subject.columns.some(({ kind }) => kind === 'derived') &&
      '',
  };
  const groups = [dimension.term];
  const block = { subject: subject.name, outputs: groups, groups, order: [ordering], limit };
  const text = scene.say(`top-${list}-${size}`, all);
  if (list !== 'count' || !text.endsWith('?') || !scene.random.chance(0.1)) return { text, block };
  return {
    text: `${text.slice(0, -1)}, and how many?`,
    block: { ...block, outputs: [...groups, ordering.term] },
  };
}

function topRowsPerGroup(scene: Scene): Draft {
  const subject = scene.subject();
  const per = anyDimension(scene, subject);
  const { ordering, slots } = rowOrdering(scene, subject);
  const { limit, n, size } = chooseLimit(scene, 0.5, 6);
  const text = scene.say(`per-row-${size}`, {
    ...selectSome(scene, subject, [6, 1]),
    ...slots,
    n,
    per: per.slots.group,
  });
  const outputs = [per.term, { target: targetOf(own(subject)) }];
  return { text, block: { subject: subject.name, outputs, order: [ordering], limit, per: per.term } };
}

function topGroupsPerGroup(scene: Scene): Draft {
  const subject = scene.subject();
  const per = scene.random.chance(0.3) ? timeDimension(scene, subject) : anyDimension(scene, subject);
  const dimension = anyDimension(scene, subject);
  // A row has one value of its own columns, so there would be nothing to rank within it.
  need(
    per.term.target.column
      ? per.term.target.column !== dimension.term.target.column
      : per.term.target.table !== dimension.term.target.table,
  );
  const { ordering, slots, list } = groupOrdering(scene, subject, dimension);
  const { limit, n, size } = chooseLimit(scene, 0.45, Math.min(dimension.size, 6));
  const text = scene.say(`per-${list}-${size}`, {
    ...selectSome(scene, subject, [1]),
    ...slots,
    n,
    per: per.slots.group,
  });
  const groups = [per.term, dimension.term];
  return {
    text,
    block: { subject: subject.name, outputs: groups, groups, order: [ordering], limit, per: per.term },
  };
}

function sortedRows(scene: Scene): Draft {
  const subject = scene.subject();
  const rows: Term = { target: targetOf(own(subject)) };
  const selection = selectSome(scene, subject, [1, 1]);
  if (scene.random.chance(0.12)) {
    const column = need(nameColumn(subject));
    const term = { target: targetOf(own(subject), column.surname ?? column) };
    const text = scene.say('alphabetical', {
      ...selection,
      column: scene.word((column.surname ?? column).words),
      plain: !column.surname && '',
    });
    return { text, block: { subject: subject.name, outputs: [rows], order: [{ term, descending: false }] } };
  }
  const { ordering, slots } = rowOrdering(scene, subject);
  const direction = scene.say(ordering.descending ? 'descending' : 'ascending', slots);
  const text = scene.say('sorted', {
    ...selection,
    ...slots,
    key: slots.column ?? slots.dateColumn,
    direction,
  });
  return { text, block: { subject: subject.name, outputs: [rows], order: [ordering] } };
}

function rankedGroups(scene: Scene): Draft {
  const subject = scene.subject();
  const dimension = anyDimension(scene, subject);
  const { ordering, slots } = groupOrdering(scene, subject, dimension);
  const selection = selectSome(scene, subject, [4, 1]);
  const key = slots.measure || `number of ${selection.nouns}`;
  const direction = scene.say(ordering.descending ? 'descending' : 'ascending', slots);
  const groups = [dimension.term];
  return {
    text: scene.say('ranked', { ...selection, ...slots, key, direction }),
    block: { subject: subject.name, outputs: groups, groups, order: [ordering] },
  };
}

export const rankings: Families = {
  'top-rows': [8, topRows],
  'top-groups': [11, topGroups],
  'top-rows-per-group': [1.7, topRowsPerGroup],
  'top-groups-per-group': [1, topGroupsPerGroup],
  sorted: [1.5, sortedRows],
  ranked: [0.8, rankedGroups],
};
