/** Questions whose answer is rows or their attributes. */
import type { Term } from '../../../src/engine/planners/network/sketch.ts';
import { valueList } from '../column-filters.ts';
import { isCategory, isDate, isNumber } from '../domain.ts';
import { averageFilter, columnPairFilter, emptyFilter, textFilter, type FilterMaker } from '../filters.ts';
import { need } from '../random.ts';
import { childFilter, namedRow, tiedFilter, verbForms } from '../related-filters.ts';
import { own, plural, targetOf, type Scene, type Spot } from '../scene.ts';
import { holdsPeople, nameColumn, type Table } from '../schema.ts';
import { chooseFilters, select, selectSome } from '../selection.ts';
import { countOf } from '../terms.ts';
import type { Draft, Families } from './family.ts';

/** A column of the subject or of a parent, or a parent row itself. */
export function attribute(scene: Scene, subject: Table): { term: Term; word: string; spot: Spot } {
  const suits = ({ column, keys }: Spot): boolean => {
    if (column.kind === 'name' || column.kind === 'person') return keys.length > 0;
    if (['key', 'derived', 'flag'].includes(column.kind)) return false;
    return keys.length === 0 || (keys.length === 1 && scene.random.chance(0.25));
  };
  const spot = scene.spot(subject, suits);
  if (spot.column === nameColumn(spot.table))
    return { spot, term: { target: targetOf(spot) }, word: scene.nounOf(spot) };
  return { spot, term: { target: targetOf(spot, spot.column) }, word: scene.wordFor(subject, spot) };
}

function attributes(scene: Scene, subject: Table, count: number): { terms: Term[]; words: string } {
  const chosen = Array.from({ length: count }, () => attribute(scene, subject));
  need(new Set(chosen.map(({ term }) => JSON.stringify(term))).size === count);
  const words = chosen.map(({ word }) => word);
  const last = need(words.pop());
  return {
    terms: chosen.map(({ term }) => term),
    words: words.length ? `${words.join(', ')} and ${last}` : last,
  };
}

function list(scene: Scene): Draft {
  const subject = scene.subject();
  const selection = selectSome(scene, subject, [0.3, 7, 3, 0.5]);
  const rows: Term = { target: targetOf(own(subject)) };
  if (scene.random.chance(0.05))
    return {
      text: scene.say('details', selection),
      block: { subject: subject.name, outputs: [{ ...rows, whole: true }] },
    };
  return {
    text: scene.say('list', { ...selection, named: nameColumn(subject) && '' }),
    block: { subject: subject.name, outputs: [rows] },
  };
}

/** A list or a count that turns on one of the rarer kinds of filter. */
function featuring(maker: FilterMaker): (scene: Scene) => Draft {
  return (scene) => {
    const subject = scene.subject();
    const selection = select(scene, subject, chooseFilters(scene, subject, [5, 1], [maker(scene, subject)]));
    const counts = scene.random.chance(0.42);
    const outputs = [counts ? countOf(subject) : { target: targetOf(own(subject)) }];
    return {
      text: scene.say(counts ? 'count' : 'list', selection),
      block: { subject: subject.name, outputs },
    };
  };
}

/** "Products that Rosa bought": the tie is worded from the other table's side. */
function doneBy(scene: Scene): Draft {
  const doers = scene.subject((table) => table.ties.size > 0);
  const [noun, phrases] = scene.random.pick([...doers.ties]);
  const subject = need(scene.tables.find(({ nouns }) => nouns[0] === noun));
  const past = need(/^(?:who|that) (.*) _$/.exec(scene.random.pick(phrases))?.[1]);
  const row = namedRow(scene, own(doers));
  const slots = {
    ...selectSome(scene, subject, [4, 1]),
    past,
    owner: scene.state(row.conditions) + row.text,
  };
  const counts = scene.random.chance(0.4);
  const outputs = [counts ? countOf(subject) : { target: targetOf(own(subject)) }];
  return {
    text: scene.say(counts ? 'count-done-by' : 'list-done-by', slots),
    block: { subject: subject.name, outputs },
  };
}

function listAttributes(scene: Scene): Draft {
  const subject = scene.subject();
  const { terms, words } = attributes(scene, subject, scene.random.pick([1, 1, 2, 2, 3]));
  const slots = {
    ...selectSome(scene, subject, [1, 4, 1]),
    attributes: words,
    named: nameColumn(subject) && '',
  };
  if (scene.random.chance(0.5)) {
    const outputs = [{ target: targetOf(own(subject)) }, ...terms];
    return { text: scene.say('list-with', slots), block: { subject: subject.name, outputs } };
  }
  need(slots.unfiltered === undefined);
  const several = terms.length === 1 && !words.includes(' of ') ? plural(words) : words;
  return {
    text: scene.say('list-attributes', { ...slots, attributes: several }),
    block: { subject: subject.name, outputs: terms },
  };
}

function distinctValues(scene: Scene): Draft {
  const subject = scene.subject();
  const spot = scene.ownSpot(subject, isCategory);
  const slots = {
    ...selectSome(scene, subject, [1, 1]),
    ...verbForms(scene.random.maybe(spot.column.notes.does)),
    values: plural(scene.word(spot.column.words)),
  };
  return {
    text: scene.say('distinct-values', slots),
    block: { subject: subject.name, outputs: [{ target: targetOf(spot, spot.column) }], distinct: true },
  };
}

function lookup(scene: Scene): Draft {
  const { random } = scene;
  const subject = scene.subject((table) => nameColumn(table) !== undefined || random.chance(0.4));
  const row = namedRow(scene, own(subject));
  const named = scene.state(row.conditions) + row.text;
  if (random.chance(0.06)) {
    const outputs = [{ target: targetOf(own(subject)), whole: true }];
    return { text: scene.say('lookup-details', { row: named }), block: { subject: subject.name, outputs } };
  }
  if (random.chance(0.2)) {
    const { terms, words } = attributes(scene, subject, 2);
    return {
      text: scene.say('lookup', { row: named, attribute: words }),
      block: { subject: subject.name, outputs: terms },
    };
  }
  const { term, word, spot } = attribute(scene, subject);
  const { column } = spot;
  const near = spot.keys.length === 0;
  const parent = !term.target.column;
  const doer =
    parent && spot.keys.length === 1 ? spot.keys[0] : near && column.kind === 'entity' ? column : undefined;
  const person = parent ? holdsPeople(spot.table) : column.source[0] === '@person';
  const slots = {
    row: named,
    attribute: word,
    who: person && '',
    past: verbForms(random.maybe(doer?.notes.does)).past,
    member: !person && (parent || (near && isCategory(column))) && word,
    place: near && column.kind === 'place' && word,
    verb: near && isDate(column) && (column.kind === 'birth' ? 'born' : random.maybe(column.notes.verb)),
    did: near && isDate(column) && verbForms(random.maybe(column.notes.did)).base,
    counted:
      near &&
      isNumber(column) &&
      column.kind !== 'level' &&
      column.kind !== 'total' &&
      word.endsWith('s') &&
      word,
    adjective: near && scene.adjectives(column, true).plain,
  };
  const special = [slots.who, slots.verb, slots.did, slots.counted, slots.adjective, slots.member].some(
    (slot) => typeof slot === 'string',
  );
  return {
    text: scene.say(special && random.chance(0.55) ? 'lookup-worded' : 'lookup', slots),
    block: { subject: subject.name, outputs: [term] },
  };
}

/** Both ways along a key from a table to itself. */
function hierarchy(scene: Scene): Draft {
  const { random } = scene;
  const reach = random.pick(
    scene.tables.flatMap((table) =>
      scene.reaches(table).filter((reach) => reach.role && reach.table === table),
    ),
  );
  const subject = reach.table;
  const rows: Term = { target: targetOf(own(subject)) };
  const shape = random.pick(['above', 'above', 'below', 'below', 'count', 'pairs']);
  const slots = {
    role: scene.nounOf(reach),
    noun: scene.word(subject.nouns),
    nouns: plural(scene.word(subject.nouns)),
    boss: reach.role?.words.includes('manager') && '',
    who: holdsPeople(subject) && '',
  };
  if (shape === 'pairs')
    return {
      text: scene.say('hierarchy pairs', slots),
      block: { subject: subject.name, outputs: [rows, { target: targetOf(reach) }] },
    };
  const row = namedRow(scene, shape === 'above' ? own(subject) : reach);
  const text = scene.say(`hierarchy ${shape}`, { ...slots, row: scene.state(row.conditions) + row.text });
  const output =
    shape === 'above' ? { target: targetOf(reach) } : shape === 'count' ? countOf(subject) : rows;
  return { text, block: { subject: subject.name, outputs: [output] } };
}

/** Two keys to one table, asked for together or tested together. */
function twoRoles(scene: Scene): Draft {
  const subject = scene.subject();
  const roles = scene.reaches(subject).filter(({ role, table }) => role && table !== subject);
  const [first, second] = [need(roles[0]), need(roles[1])];
  const pair = scene.random.shuffled([first, second]);
  const place = scene.random.chance(0.65) ? scene.ownSpot(first.table, isCategory).column : undefined;
  if (scene.random.chance(0.45)) {
    const word = place && scene.word(place.words);
    // "The pickup city" is the city of the pickup site.
    const words = pair.map((reach) =>
      word ? `${scene.nounOf(reach).split(' ')[0]} ${word}` : scene.nounOf(reach),
    );
    const row = namedRow(scene, own(subject));
    const slots = {
      row: scene.state(row.conditions) + row.text,
      attribute: words.join(` and ${scene.say('the')} `),
    };
    return {
      text: scene.say('lookup', slots),
      block: { subject: subject.name, outputs: pair.map((reach) => ({ target: targetOf(reach, place) })) },
    };
  }
  const wordings = pair.slice(0, scene.random.pick([1, 1, 2])).map((reach) => {
    const { text, conditions } =
      place?.kind === 'place' ? valueList(scene, { ...reach, column: place }, 1) : namedRow(scene, reach);
    return { conditions, after: scene.random.pick(reach.role?.notes.says ?? []).replace('_', () => text) };
  });
  const counts = scene.random.chance(0.6);
  const outputs = [counts ? countOf(subject) : { target: targetOf(own(subject)) }];
  return {
    text: scene.say(counts ? 'count' : 'list', select(scene, subject, wordings)),
    block: { subject: subject.name, outputs },
  };
}

export const listings: Families = {
  list: [9, list],
  'has-or-lacks': [4, featuring(childFilter)],
  tied: [4, featuring(tiedFilter)],
  'done-by': [0.8, doneBy],
  'against-average': [1.6, featuring(averageFilter)],
  'column-pair': [1.3, featuring(columnPairFilter)],
  'null-test': [3.5, featuring(emptyFilter)],
  pattern: [2, featuring(textFilter)],
  'list-attributes': [3, listAttributes],
  'distinct-values': [1.3, distinctValues],
  lookup: [5.5, lookup],
  hierarchy: [4, hierarchy],
  'two-roles': [4, twoRoles],
};
