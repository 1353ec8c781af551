/** Questions whose answer is one row of figures. */
import type { Term } from '../../../src/engine/planners/network/sketch.ts';
import { dateFilter, eventPhrase, valueList } from '../column-filters.ts';
import { isCategory, isDate, isNumber } from '../domain.ts';
import { partnerOf } from '../filters.ts';
import { need } from '../random.ts';
import { childFilter, namedRow, tiedFilter, verbForms, type NamedRow } from '../related-filters.ts';
import { own, plural, targetOf, type Scene } from '../scene.ts';
import { nameColumn, type Column, type Table } from '../schema.ts';
import { chooseFilters, select, selectSome } from '../selection.ts';
import { anyMeasure, countOf, measureOf, measureVerbs, sumMeasure } from '../terms.ts';
import type { Draft, Families } from './family.ts';

function count(scene: Scene): Draft {
  const subject = scene.subject();
  const text = scene.say('count', selectSome(scene, subject, [1, 8, 3.5, 0.6]));
  return { text, block: { subject: subject.name, outputs: [countOf(subject)] } };
}

function countRelated(scene: Scene): Draft {
  const subject = scene.subject();
  const first = scene.random.pick([childFilter, childFilter, tiedFilter])(scene, subject);
  const text = scene.say('count', select(scene, subject, chooseFilters(scene, subject, [5, 1], [first])));
  return { text, block: { subject: subject.name, outputs: [countOf(subject)] } };
}

/** "Signups last month": the noun names a date's event. */
function countEvents(scene: Scene): Draft {
  const subject = scene.subject();
  const spot = scene.ownSpot(subject, (column) => column.notes.event !== undefined);
  const { conditions, when } = dateFilter(scene, subject, spot);
  const slots = { events: scene.word(spot.column.notes.event ?? []), when: scene.state(conditions) + when };
  return {
    text: scene.say('count-events', slots),
    block: { subject: subject.name, outputs: [countOf(subject)] },
  };
}

/** Someone or something that rows of the subject belong to: a parent row, or a value of an entity column. */
function owner(scene: Scene, subject: Table): NamedRow & { readonly link?: Column; readonly noun?: string } {
  const reaches = scene.reaches(subject).filter(({ keys, role }) => keys.length > 0 && !role);
  if (reaches.length === 0) {
    const spot = scene.ownSpot(subject, (column) => column.kind === 'entity');
    return { ...valueList(scene, spot, 1), link: spot.column, noun: spot.column.words[0] };
  }
  const reach = scene.random.pick(
    reaches.filter(({ keys, table }) => keys.length === 1 || nameColumn(table)),
  );
  return {
    ...namedRow(scene, reach),
    link: reach.keys.length === 1 ? reach.keys[0] : undefined,
    noun: reach.table.nouns[0],
  };
}

function owned(scene: Scene, counts: boolean): Draft {
  const subject = scene.subject();
  const { text, conditions, link } = owner(scene, subject);
  const slots = {
    ...selectSome(scene, subject, [3, 1]),
    ...verbForms(scene.random.maybe(link?.notes.does)),
    done: scene.random.maybe(link?.notes.done),
    owner: scene.state(conditions) + text,
  };
  const outputs = [counts ? countOf(subject) : { target: targetOf(own(subject)) }];
  return {
    text: scene.say(counts ? 'count-owned' : 'list-owned', slots),
    block: { subject: subject.name, outputs },
  };
}

function sumOwned(scene: Scene): Draft {
  const subject = scene.subject();
  const measure = sumMeasure(scene, subject);
  const { text, conditions, noun, link } = owner(scene, subject);
  const done = measure.column.words[0] === 'quantity' && scene.random.maybe(link?.notes.done);
  const slots = {
    ...selectSome(scene, subject, [2, 1]),
    ...measure.slots,
    ...measureVerbs(scene, measure, noun),
    done,
    sold: done === 'sold' && '',
    owner: scene.state(conditions) + text,
  };
  return { text: scene.say('sum-owned', slots), block: { subject: subject.name, outputs: [measure.term] } };
}

function countDistinct(scene: Scene): Draft {
  const subject = scene.subject();
  const spot = scene.ownSpot(subject, isCategory);
  const slots = {
    ...selectSome(scene, subject, [3, 2]),
    values: plural(scene.word(spot.column.words)),
    entity: ['entity', 'place'].includes(spot.column.kind) && '',
  };
  const outputs: Term[] = [{ target: targetOf(spot, spot.column), aggregate: 'count-distinct' }];
  return { text: scene.say('count-distinct', slots), block: { subject: subject.name, outputs } };
}

function aggregate(scene: Scene): Draft {
  const subject = scene.subject();
  const measure = anyMeasure(scene, subject);
  // With nothing to group by, a column's bare name does not ask for its sum.
  const {
    column,
    slots: { measure: words, units },
  } = measure;
  const bare =
    words === measure.slots.amount && !column.notes.sum?.includes(words) && !words.includes('total');
  const total = bare && (!units || scene.random.chance(0.6)) && scene.say('sum', { column: words });
  const slots = { ...selectSome(scene, subject, [2, 6, 2, 0.2]), ...measure.slots, measure: total || words };
  return { text: scene.say('aggregate', slots), block: { subject: subject.name, outputs: [measure.term] } };
}

/** "How long is the longest trip", "how long are trips on average". */
function askedByAdjective(scene: Scene): Draft {
  const subject = scene.subject();
  const { column } = scene.ownSpot(subject, isNumber);
  const name = scene.random.pick(['avg', 'avg', 'max', 'min'] as const);
  const { plain, superlative } = scene.adjectives(column, name === 'max');
  const word = scene.word(column.words);
  const counted = column.kind !== 'total' && column.kind !== 'level' && word.endsWith('s') && word;
  const slots = { ...selectSome(scene, subject, [1, 1]), adjective: plain, est: superlative, counted };
  const outputs = [measureOf(scene, column, name).term];
  return {
    text: scene.say(name === 'avg' ? 'how-average' : 'how-extreme', slots),
    block: { subject: subject.name, outputs },
  };
}

/** Two or three aggregates, and the words that list them. */
export function severalMeasures(scene: Scene, subject: Table): { terms: Term[]; measure: string } {
  const { random } = scene;
  if (random.chance(0.35)) {
    const { column } = scene.ownSpot(subject, isNumber);
    const names = random.pick([
      ['min', 'max'],
      ['max', 'min'],
      ['min', 'max', 'avg'],
      ['avg', 'max'],
      ['avg', 'median'],
      ['avg', 'min', 'max'],
      ['sum', 'avg'],
    ] as const);
    const words = names.map((name) => scene.say(`word ${name}`));
    const measure = `${words.slice(0, -1).join(', ')} and ${words.at(-1)} ${scene.word(column.words)}`;
    return { terms: names.map((name) => measureOf(scene, column, name).term), measure };
  }
  const counted = {
    term: countOf(subject),
    text: scene.say('count-of', { noun: subject.nouns[0], nouns: plural(scene.word(subject.nouns)) }),
  };
  const measures = [anyMeasure(scene, subject), anyMeasure(scene, subject)].map(({ term, slots }) => ({
    term,
    text: slots.measure,
  }));
  const parts = random.shuffled([counted, ...measures]).slice(0, random.chance(0.8) ? 2 : 3);
  need(new Set(parts.map(({ term }) => JSON.stringify(term))).size === parts.length);
  const texts = parts.map(({ text }) => text);
  return {
    terms: parts.map(({ term }) => term),
    measure: `${texts.slice(0, -1).join(', ')} and ${texts.at(-1)}`,
  };
}

function several(scene: Scene): Draft {
  const subject = scene.subject();
  const { terms, measure } = severalMeasures(scene, subject);
  const text = scene.say('aggregate', { ...selectSome(scene, subject, [1, 1]), measure });
  return { text, block: { subject: subject.name, outputs: terms } };
}

function extremeDate(scene: Scene): Draft {
  const subject = scene.subject();
  const { column } = scene.ownSpot(subject, (column) => isDate(column) && column.kind !== 'birth');
  const latest = scene.random.chance(0.6);
  const slots = {
    ...selectSome(scene, subject, [1, 1]),
    latest: scene.say(latest ? 'latest' : 'earliest'),
    column: scene.word(column.words),
    verb: eventPhrase(scene, column)?.replace(/^that .*/, '') || undefined,
    implied: scene.timeOf(subject)?.column === column && '',
  };
  const outputs: Term[] = [{ target: targetOf(own(subject), column), aggregate: latest ? 'max' : 'min' }];
  return { text: scene.say('extreme-date', slots), block: { subject: subject.name, outputs } };
}

function arithmetic(scene: Scene): Draft {
  const { random } = scene;
  const subject = scene.subject();
  const note = random.pick(['versus', 'versus', 'per', 'times'] as const);
  const spot = scene.ownSpot(subject, (column) => isNumber(column) && column.notes[note] !== undefined);
  const other = partnerOf(scene, spot.column, note);
  const op = note === 'versus' ? random.pick(['-', '-', '-', '+', '/'] as const) : note === 'per' ? '/' : '*';
  const formula = scene.say(`formula ${op}`, {
    column: scene.word(spot.column.words),
    other: scene.word(other.words),
    unit: note === 'per' && other.notes.unit?.[0],
  });
  const term: Term = { target: targetOf(spot, spot.column), combine: { op, target: targetOf(spot, other) } };
  const slots = { ...selectSome(scene, subject, [2, 1]), formula };
  const rows: Term = { target: targetOf(spot) };
  const shape = random.pick(['each', 'rank', 'aggregate', 'aggregate']);
  if (shape === 'each')
    return {
      text: scene.say('formula-each', slots),
      block: { subject: subject.name, outputs: [rows, term] },
    };
  if (shape === 'rank') {
    const order = [{ term, descending: true }];
    return {
      text: scene.say('formula-rank', slots),
      block: { subject: subject.name, outputs: [rows], order, limit: 'one' },
    };
  }
  const name = op === '/' ? 'avg' : random.pick(['sum', 'avg', 'max'] as const);
  const text = scene.say('aggregate', { ...slots, measure: `${scene.say(`word ${name}`)} ${formula}` });
  return { text, block: { subject: subject.name, outputs: [{ ...term, aggregate: name }] } };
}

export const totals: Families = {
  count: [11, count],
  'count-related': [3, countRelated],
  'count-events': [0.6, countEvents],
  'count-owned': [3.5, (scene) => owned(scene, true)],
  'list-owned': [1.5, (scene) => owned(scene, false)],
  'asked-by-adjective': [0.6, askedByAdjective],
  'sum-owned': [1.5, sumOwned],
  'count-distinct': [2.2, countDistinct],
  aggregate: [10, aggregate],
  several: [2, several],
  'extreme-date': [1.5, extremeDate],
  arithmetic: [1.2, arithmetic],
};
