/** Conditions on one column, with the words that state them. */
import type { Condition, Operand, Operator } from '../../src/engine/planners/network/sketch.ts';
import { isCategory, isDate, isNumber } from './domain.ts';
import * as literals from './literals.ts';
import type { Marked } from './marks.ts';
import { need } from './random.ts';
import { targetOf, type Scene, type Spot } from './scene.ts';
import type { Column, Table } from './schema.ts';

/** At least one wording is there. */
export interface Wording {
  readonly conditions: readonly Condition[];
  /** Before the noun: "cancelled". */
  readonly before?: string;
  /** After the noun: "with a fee over 5". */
  readonly after?: string;
  /** After a measure, with no noun: "in 2021", "for Acme". */
  readonly loose?: string;
  /** As a verb phrase, where it cannot be made from `after`: "were in 2021". */
  readonly predicate?: string;
}

const { operandOf } = literals;

export function conditionOn(spot: Spot, op: Operator, ...operands: Operand[]): Condition {
  return { term: { target: targetOf(spot, spot.column) }, op, operands };
}

/** One of a column's own phrases, such as "made by _". */
export function ownPhrase(
  scene: Scene,
  phrases: readonly string[] | undefined,
  value: string,
): string | undefined {
  return scene.random.maybe(phrases)?.replace('_', () => value);
}

/** Whether a value with no column named could only mean this column. */
function isNearest(scene: Scene, subject: Table, spot: Spot, value: string): boolean {
  const isRival = (other: Spot): boolean =>
    (other.column !== spot.column || other.role !== spot.role) && other.keys.length <= spot.keys.length;
  return !scene.spots(subject).some((other) => isRival(other) && other.column.cells.includes(value));
}

/** One value, or a list of two or three that are tested with `or`. */
export function valueList(
  scene: Scene,
  spot: Spot,
  most: number,
): { text: string; first: string; conditions: Condition[] } {
  const { random } = scene;
  const count = random.chance(0.14) ? random.pick([2, 2, 2, 3]) : 1;
  const values = [
    ...new Set(Array.from({ length: Math.min(count, most) }, () => literals.storedValue(scene, spot.column))),
  ];
  const typed = values.map((value) => literals.typedValue(scene, value, spot.column));
  const texts = typed.map(({ text }) => text);
  const last = need(texts.pop());
  return {
    text: texts.length ? `${texts.join(', ')} ${random.chance(0.85) ? 'or' : 'and'} ${last}` : last,
    first: need(values[0]),
    conditions: typed.map((value, index) => ({
      ...(index > 0 && { connective: 'or' }),
      ...conditionOn(spot, '=', operandOf(value)),
    })),
  };
}

function categoryFilter(scene: Scene, subject: Table, spot: Spot): Wording {
  const { column } = spot;
  const negated = scene.random.chance(0.11);
  const { text: value, first, conditions } = valueList(scene, spot, negated ? 1 : 3);
  const bare = isNearest(scene, subject, spot, first) && !spot.role && value;
  const slots = {
    value,
    column: scene.wordFor(subject, spot),
    bare: column.kind !== 'label' && bare,
    place: column.kind === 'place' && bare,
    state: column.kind === 'state' && bare,
    sort: column.kind !== 'entity' && column.kind !== 'state' && value,
    kind: column.kind === 'kind' && bare,
    says: spot.keys.length === 0 && ownPhrase(scene, column.notes.says, value),
  };
  if (negated) {
    return {
      conditions: conditions.map((condition) => ({ ...condition, op: '<>' })),
      before: slots.kind && scene.random.chance(0.2) ? `non-${value}` : undefined,
      after: scene.say('is-not', {
        ...slots,
        says: slots.says && !/^(who|that|with)/.test(slots.says) && slots.says,
      }),
      loose: scene.say('is-not-loose', slots),
    };
  }
  const leads = slots.kind || slots.state || (slots.bare && scene.random.chance(0.25));
  return {
    conditions,
    before: leads ? value : undefined,
    after: scene.say('is', slots),
    loose: scene.say('is-loose', slots),
  };
}

const comparisons = {
  '>': 'above',
  '>=': 'at-least',
  '<': 'below',
  '<=': 'at-most',
  '=': 'exactly',
} as const;

/** A comparison with a number, such as "at least 5". Only some suit a number `ofThings`, which a noun follows. */
export function comparison(scene: Scene, number: Marked, ofThings: boolean): { op: Operator; text: string } {
  const op = scene.random.pick(['>', '>', '>', '>', '>', '<', '<', '<', '>=', '>=', '<=', '='] as const);
  return {
    op,
    text: scene.say(comparisons[op], { n: number.text, amount: !ofThings && '', count: ofThings && '' }),
  };
}

function numberFilter(scene: Scene, subject: Table, spot: Spot): Wording {
  const { random } = scene;
  const { column } = spot;
  const word = scene.wordFor(subject, spot);
  const near = spot.keys.length === 0;
  const counted = near && (column.kind === 'tally' || column.kind === 'number') && word.endsWith('s');
  const unit = !counted && random.chance(0.65) ? random.maybe(column.notes.unit) : undefined;
  // People may think in another unit than the stored one: minutes, where the column has seconds.
  const converted = unit !== undefined && unit !== column.notes.unit?.[0];
  const value = converted ? random.pick([1, 2, 3, 5, 10]) : literals.roundValue(scene, column);
  const sharesUnit = spot.table.columns.filter((other) => unit && other.notes.unit?.includes(unit));
  const number = literals.typedNumber(scene, value, unit);
  const operands = [operandOf(number)];

  let { op, text: test } = comparison(scene, number, counted);
  if (random.chance(0.12)) {
    const upper = Math.max(literals.roundValue(scene, column), 1);
    need(converted || upper > value);
    const high = literals.typedNumber(scene, converted ? value * 2 : upper, unit);
    [op, test] = ['between', scene.say('between', { low: number.text, high: high.text })];
    operands.push(operandOf(high));
  }
  const comparative = near && (op === '>' || op === '<') && scene.adjectives(column, op === '>').comparative;
  const slots = {
    test,
    column: word,
    n: number.text,
    counted: counted && word,
    single: !word.endsWith('s') && word,
    unitTest: near && sharesUnit[0] === column && unit !== '%' && op !== '=' && test,
    says: near && ownPhrase(scene, column.notes.says, test),
    comparative,
  };
  return {
    conditions: [conditionOn(spot, op, ...operands)],
    after: scene.say('compares', slots),
    loose: scene.say('compares-loose', slots),
  };
}

/** The verb of a date or year column, as words that follow a noun. */
export function eventPhrase({ random }: Scene, column: Column): string | undefined {
  const active = (column.notes.did ?? []).map((verb) => `that ${verb.split('/').at(-1)}`);
  return random.maybe([
    ...(column.notes.verb ?? []),
    ...active,
    ...(column.kind === 'birth' ? ['born'] : []),
  ]);
}

export function dateFilter(scene: Scene, subject: Table, spot: Spot): Wording & { when: string } {
  const { column } = spot;
  const op = scene.random.weighted<Operator>([
    [12, '='],
    [2, '>'],
    [2, '<'],
    [2, '>='],
    [0.4, '<='],
    [2, 'between'],
  ]);
  const list = (name: string): string => (column.kind === 'year' ? `${name}-year` : name);
  let periods: Marked[];
  let when: string;
  if (op === 'between') {
    const [low, high] = literals.periodPair(
      scene,
      column.kind === 'year' ? { ...column, kind: 'birth' } : column,
    );
    [periods, when] = [[low, high], scene.say('between', { low: low.text, high: high.text })];
  } else {
    const period = literals.period(scene, column, list(op === '=' ? 'within' : 'moment'));
    [periods, when] = [[period], op === '=' ? period.text : scene.say(`date ${op}`, { period: period.text })];
  }
  const implied =
    (scene.timeOf(subject)?.column ?? subject.columns.find(({ kind }) => kind === 'year')) === column;
  const verb = spot.keys.length === 0 && eventPhrase(scene, column);
  const named = subject.columns.some(({ kind }) => kind === 'name' || kind === 'person');
  const slots = {
    when,
    verb,
    column: scene.wordFor(subject, spot),
    implied: implied && !(named && verb) && when,
  };
  const year = op === '=' && implied && !named && /^in (.\d{4})$/.exec(when)?.[1];
  return {
    conditions: [conditionOn(spot, op, ...periods.map(operandOf))],
    when,
    before: year && scene.random.chance(0.2) ? year : undefined,
    after: scene.say(verb || slots.implied ? 'dated' : 'dated-by-name', slots),
    loose: implied && (!named || scene.random.chance(0.15)) ? when : undefined,
    predicate: verb
      ? verb.replace(/^(?!that )/, 'were ').replace(/^that /, '') + ` ${when}`
      : slots.implied
        ? scene.say('dated-predicate', slots)
        : undefined,
  };
}

function flagFilter(scene: Scene, spot: Spot): Wording {
  const { random } = scene;
  const holds = random.chance(0.65);
  const { yes = [], no = [] } = spot.column.notes;
  const denied = yes.map((text) =>
    text.startsWith('with ') ? text.replace('with', 'without') : `not ${text}`,
  );
  const text = random.pick(
    holds ? yes : [...no, ...no, ...denied.filter((text) => !/^not (who|that)/.test(text))],
  );
  const conditions = [conditionOn(spot, holds ? 'true' : 'false')];
  if (text.includes(' ')) return { conditions, after: text };
  return { conditions, before: text, after: `that are ${text}` };
}

export function nullFilter(scene: Scene, spot: Spot): Wording {
  const present = scene.random.chance(0.3);
  const slots = { column: scene.word(spot.column.words), verb: scene.random.maybe(spot.column.notes.verb) };
  return {
    conditions: [conditionOn(spot, present ? 'not-null' : 'null')],
    after: scene.say(present ? 'present' : 'empty', slots),
  };
}

export function patternFilter(scene: Scene, spot: Spot): Wording {
  const { random } = scene;
  const column = spot.column.surname && random.chance(0.6) ? spot.column.surname : spot.column;
  const stored = literals.storedValue(scene, column);
  const op = random.pick([
    'contains',
    'contains',
    'contains',
    'starts',
    'starts',
    'ends',
    'not-contains',
  ] as const);
  const parts = stored.split(/[ @]/).filter((part) => part.length > 2);
  const start = random.chance(0.6) ? stored.slice(0, random.integer(1, 3)) : need(parts[0]);
  const end = parts.length > 1 ? need(parts.at(-1)) : stored.slice(-random.integer(1, 3));
  const piece = op === 'starts' ? start : op === 'ends' ? end : random.pick(parts);
  need(/^\w/.test(piece));
  const marked = scene.marks.put(piece.trim());
  const value = random.chance(0.5) ? literals.quoted(scene, marked) : marked;
  const slots = { column: scene.word(column.words), value: value.text, named: column.kind === 'name' && '' };
  return {
    conditions: [conditionOn({ ...spot, column }, op, operandOf(value))],
    after: scene.say(op, slots),
  };
}

/** The usual test for a column of its kind. */
export function columnFilter(scene: Scene, subject: Table, spot: Spot): Wording {
  const { column } = spot;
  if (isCategory(column)) return categoryFilter(scene, subject, spot);
  if (isNumber(column)) return numberFilter(scene, subject, spot);
  if (isDate(column) || column.kind === 'year') return dateFilter(scene, subject, spot);
  need(column.kind === 'flag' && spot.keys.length === 0);
  return flagFilter(scene, spot);
}
