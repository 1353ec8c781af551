/** What questions group by and what they measure, with the words for each. */
import type { Term } from '../../src/engine/planners/network/sketch.ts';
import { isCategory, isDate, isNumber } from './domain.ts';
import { need } from './random.ts';
import { verbForms } from './related-filters.ts';
import { own, plural, targetOf, type Scene, type Spot } from './scene.ts';
import { holdsPeople, nameColumn, type Column, type Table } from './schema.ts';

export interface Dimension {
  readonly term: Term;
  readonly slots: {
    readonly group: string;
    readonly groups: string;
    /** What a member of the group does to the subject: "place" and "placed". */
    readonly base?: string;
    readonly past?: string;
    /** Empty, and only there for people. */
    readonly who?: string;
    /** "Monthly". */
    readonly periodic?: string;
    /** Empty, and only there where "in each" suits. */
    readonly container?: string;
  };
  /** The usual noun, by which a measure's verbs name who does them. */
  readonly noun?: string;
  /** About how many groups there are. */
  readonly size: number;
}

function dimensionOf(
  scene: Scene,
  term: Term,
  group: string,
  doer: Column | undefined,
  people: boolean,
): Omit<Dimension, 'size'> {
  const verbs = verbForms(scene.random.maybe(doer?.notes.does));
  return {
    term,
    slots: {
      group,
      groups: plural(group),
      ...verbs,
      who: people ? '' : undefined,
      container: people ? undefined : '',
    },
  };
}

function columnDimension(scene: Scene, subject: Table): Dimension {
  const suits = ({ column, role }: Spot): boolean =>
    (isCategory(column) && (!role || role.table !== column.table)) ||
    column.kind === 'year' ||
    (column.kind === 'number' && new Set(column.cells).size < 8);
  const spot = scene.spot(subject, suits);
  const { column } = spot;
  const doer = spot.keys.length === 0 ? column : undefined;
  const dimension = dimensionOf(
    scene,
    { target: targetOf(spot, column) },
    scene.wordFor(subject, spot),
    doer,
    column.source[0] === '@person',
  );
  return { ...dimension, noun: column.words[0], size: column.source.length > 1 ? column.source.length : 30 };
}

export function tableDimension(scene: Scene, subject: Table): Dimension {
  const reaches = [...scene.reaches(subject), ...scene.bridged(subject)].filter(
    ({ keys, table }) => keys.length > 0 && (nameColumn(table) || scene.random.chance(0.25)),
  );
  const reach = scene.random.weighted(reaches.map((reach) => [1 / reach.keys.length, reach]));
  const doer = reach.keys.length === 1 ? reach.keys[0] : undefined;
  const dimension = dimensionOf(
    scene,
    { target: targetOf(reach) },
    scene.nounOf(reach),
    doer,
    holdsPeople(reach.table),
  );
  return { ...dimension, noun: reach.table.nouns[0], size: reach.table.rowCount };
}

export function anyDimension(scene: Scene, subject: Table): Dimension {
  const hasParents = scene.reaches(subject).length + scene.bridged(subject).length > 1;
  return hasParents && scene.random.chance(0.55)
    ? tableDimension(scene, subject)
    : columnDimension(scene, subject);
}

/** A grain of the subject's own time or, by name, of another of its dates. */
export function timeDimension(scene: Scene, subject: Table): Dimension {
  const { random } = scene;
  const implied = scene.timeOf(subject);
  const spot = implied && random.chance(0.85) ? implied : scene.ownSpot(subject, isDate);
  const grain = random.weighted<NonNullable<Term['grain']>>([
    [8, 'year'],
    [9, 'month'],
    [3, 'quarter'],
    [1.5, 'week'],
    [2, 'day'],
    [1.7, 'weekday'],
    [spot.column.kind === 'time' ? 2.5 : 0, 'hour'],
  ]);
  need(spot.column.kind !== 'birth' || grain === 'year');
  // People follow events through time far more often than things with names.
  need(!nameColumn(subject) || random.chance(0.25));
  const term = { target: targetOf(spot, spot.column), grain };
  const unit = scene.say(`grain ${grain}`);
  if (spot.column === implied?.column && random.chance(0.9)) {
    const periodic = grain === 'weekday' ? undefined : scene.say(`periodic ${grain}`);
    return { term, size: 7, slots: { group: unit, groups: plural(unit), periodic, container: '' } };
  }
  const column = scene.word(spot.column.words);
  const event = / date$|^date of /.test(column) && column.replace(/ date$|^date of /, '');
  const verb = spot.column.kind === 'birth' ? 'born' : random.maybe(spot.column.notes.verb);
  const group = scene.say('named-grain', { unit, column, event, verb });
  return {
    term,
    size: 7,
    slots: { group, groups: event ? `${event} ${plural(unit)}` : `${plural(unit)} of ${column}` },
  };
}

export function countOf(table: Table): Term {
  return { target: targetOf(own(table)), aggregate: 'count' };
}

function isAdditive(column: Column): boolean {
  return column.kind === 'total' || column.kind === 'tally' || column.kind === 'derived';
}

function isMeasurable(column: Column): boolean {
  return isNumber(column) || column.kind === 'derived';
}

export interface Measure {
  readonly term: Term;
  readonly column: Column;
  readonly slots: {
    /** "Total fee", "revenue", "average fee". */
    readonly measure: string;
    /** For a sum, its name with no "total". */
    readonly amount?: string;
    /** For a sum of counted things, their plural: "clicks". */
    readonly units?: string;
    /** For a sum of money or the like. */
    readonly much?: string;
    /** Empty, and only there for what a business takes in. */
    readonly earnings?: string;
    /** For an average, "longest" and "shortest". */
    readonly highest?: string;
    readonly lowest?: string;
  };
}

/** A column's name where no subject is named, with its table's noun if another table has the same word. */
function standaloneWord(scene: Scene, column: Column): string {
  const word = scene.word(column.words);
  const shared = scene.tables.some(
    (table) => table !== column.table && table.columns.some((other) => other.words.includes(word)),
  );
  const noun = scene.word(column.table.nouns);
  const natural = !word.includes(' ') && !word.endsWith('s') && column.kind !== 'derived';
  const qualified =
    (shared && column.kind !== 'derived') || (natural && scene.random.chance(0.3)) || word === 'total';
  return qualified && !word.includes(noun) ? `${noun} ${word}` : word;
}

export function measureOf(scene: Scene, column: Column, aggregate: NonNullable<Term['aggregate']>): Measure {
  const { random } = scene;
  const term = { target: targetOf(own(column.table), column), aggregate };
  const word = standaloneWord(scene, column);
  if (aggregate !== 'sum') {
    const superlative = (high: boolean): string | undefined => scene.adjectives(column, high).superlative;
    const measure = scene.say(aggregate, { column: word });
    const averaged = aggregate === 'avg' && { highest: superlative(true), lowest: superlative(false) };
    return { term, column, slots: { measure, ...averaged } };
  }
  const amount = (random.chance(0.7) && random.maybe(column.notes.sum)) || word;
  const plain = amount !== word || column.kind !== 'total' || random.chance(0.4);
  const measure =
    amount.includes('total') || (plain && random.chance(0.6)) ? amount : scene.say('sum', { column: amount });
  const counted = column.kind === 'tally' && /s$|s /.test(amount);
  return {
    term,
    column,
    slots: {
      measure: measure === word && /total$/.test(word) ? `sum of ${word}s` : measure,
      amount,
      earnings: column.notes.sum?.includes('revenue') ? '' : undefined,
      units: counted ? amount : undefined,
      much: !counted && !amount.endsWith('s') && !amount.includes('total') ? amount : undefined,
    },
  };
}

export function anyMeasure(scene: Scene, subject: Table, extremes = 1): Measure {
  const columns = subject.columns.filter(isMeasurable);
  const column = scene.random.weighted(columns.map((column) => [column.notes.sum ? 3 : 1, column]));
  const other = column.kind === 'derived' ? 0 : 1;
  const aggregate = scene.random.weighted<NonNullable<Term['aggregate']>>([
    [isAdditive(column) ? 12 : column.kind === 'number' ? 0.3 : 0, 'sum'],
    [5 * other, 'avg'],
    [1.2 * extremes * other, 'max'],
    [0.9 * extremes * other, 'min'],
    [0.6 * other, 'median'],
  ]);
  return measureOf(scene, column, aggregate);
}

export function sumMeasure(scene: Scene, subject: Table): Measure {
  return measureOf(scene, need(scene.random.maybe(subject.columns.filter(isAdditive))), 'sum');
}

/** "Spend" and "spent", where the measure says that this kind of thing does so. */
export function measureVerbs(
  scene: Scene,
  measure: Measure,
  noun?: string,
): { spend?: string; spent?: string } {
  if (measure.term.aggregate !== 'sum') return {};
  const pairs = (measure.column.notes.does ?? []).filter((pair) => pair.startsWith(`${noun} `));
  const { base, past } = verbForms(scene.random.maybe(pairs)?.slice(`${noun} `.length));
  return { spend: base, spent: past };
}
