/** Conditions that reach another table: a parent, a child, or one that the domain ties to the subject. */
import type { Block, Condition } from '../../src/engine/planners/network/sketch.ts';
import { columnFilter, conditionOn, ownPhrase, valueList, type Wording } from './column-filters.ts';
import { isCategory, isDate, isNumber } from './domain.ts';
import { operandOf, typedValue } from './literals.ts';
import { need } from './random.ts';
import { own, plural, targetOf, type Reach, type Scene } from './scene.ts';
import { nameColumn, type Column, type Table } from './schema.ts';

export interface NamedRow {
  readonly text: string;
  readonly conditions: readonly Condition[];
}

/** One row of a table, by its name, part of a person's name, or its id. */
export function namedRow(scene: Scene, reach: Reach, most = 1): NamedRow {
  const { random } = scene;
  const column = nameColumn(reach.table);
  if (!column || (column.source.length < 2 && random.chance(0.06))) {
    const id = scene.marks.put(String(random.integer(1, reach.table.rowCount)));
    const target = { ...targetOf(reach), column: need(reach.table.id) };
    return {
      text: scene.say('numbered', { thing: scene.word(reach.table.nouns), n: id.text }),
      conditions: [{ term: { target }, op: '=', operands: [operandOf(id)] }],
    };
  }
  if (column.kind === 'name') return valueList(scene, { ...reach, column }, most);

  const row = random.integer(0, column.cells.length - 1);
  const [first = '', last = String(column.surname?.cells[row])] = String(column.cells[row]).split(' ');
  const [text, named] = random.weighted<[string, Column]>([
    [7, [`${first} ${last}`, column]],
    [2, [first, column]],
    [1, [last, column.surname ?? column]],
  ]);
  const value = typedValue(scene, text, column);
  return { text: value.text, conditions: [conditionOn({ ...reach, column: named }, '=', operandOf(value))] };
}

/** Words that tie the subject to `other`, which stands for rows of the reached table. */
function tie(scene: Scene, subject: Table, reach: Reach, other: string): string | undefined {
  const phrases =
    reach.keys.length === 1 ? reach.keys[0]?.notes.says : subject.ties.get(reach.table.nouns[0] ?? '');
  return ownPhrase(scene, phrases, other);
}

export function parentByName(scene: Scene, subject: Table): Wording {
  const reaches = [...scene.reaches(subject), ...scene.bridged(subject)].filter(
    ({ keys, table }) => keys.length === 1 || (keys.length > 1 && nameColumn(table)),
  );
  const reach = scene.random.pick(reaches);
  const { text: value, conditions } = namedRow(scene, reach, 3);
  const name = nameColumn(reach.table);
  const named = conditions[0]?.term.target.column !== reach.table.id;
  const says = tie(scene, subject, reach, value);
  if (reach.role) {
    return { conditions, after: scene.say('role-is', { says, value, role: scene.nounOf(reach) }) };
  }
  const listed = named && (name?.source.length ?? 0) > 1;
  const slots = { value, says, noun: named && scene.nounOf(reach), listed: listed && value };
  if (listed && conditions.length === 1 && scene.random.chance(0.1)) {
    const text = scene.say('is-not-loose', { value, bare: value, column: slots.noun });
    return {
      conditions: conditions.map((condition) => ({ ...condition, op: '<>' })),
      after: text,
      loose: text,
    };
  }
  return {
    conditions,
    before: named && scene.random.chance(listed ? 0.8 : 0.15) && name?.kind === 'name' ? value : undefined,
    after: says && scene.random.chance(0.7) ? says : scene.say('belongs', slots),
    loose: scene.say('belongs', slots),
  };
}

function describe(scene: Scene, table: Table, wording: Wording): string {
  const things = plural(scene.word(table.nouns));
  const leads = wording.before && (!wording.after || scene.random.chance(0.8));
  return leads ? `${wording.before} ${things}` : `${things} ${need(wording.after)}`;
}

export function isTestable(column: Column): boolean {
  return (
    isCategory(column) ||
    isNumber(column) ||
    isDate(column) ||
    column.kind === 'flag' ||
    column.kind === 'year'
  );
}

/** "Orders from customers in Peru": the test is worded from the parent's side. */
export function parentByTrait(scene: Scene, subject: Table): Wording {
  const spot = scene.spot(
    subject,
    (spot) =>
      spot.keys.length > 0 &&
      isTestable(spot.column) &&
      (isCategory(spot.column) || scene.random.chance(0.3)),
  );
  if (isCategory(spot.column) && scene.random.chance(0.55)) return columnFilter(scene, subject, spot);
  const inner = columnFilter(scene, spot.table, { ...own(spot.table), column: spot.column });
  const others = describe(scene, spot.table, inner);
  const says = tie(scene, subject, spot, others);
  const loose = spot.role ? undefined : scene.say('belongs', { value: others });
  return {
    conditions: inner.conditions.map((condition) => ({
      ...condition,
      term: { target: targetOf(spot, spot.column) },
    })),
    after: need(says ?? loose),
    loose,
  };
}

export function hasCondition(
  subject: Table,
  op: 'has' | 'lacks',
  related: Table,
  conditions: readonly Condition[] = [],
): Condition {
  const block: Block = { subject: related.name, outputs: [], ...(conditions.length > 0 && { conditions }) };
  return { term: { target: { table: subject.name } }, op, operands: [{ kind: 'block', block }] };
}

/** "Customers who bought tea": a table that the subject's keys do not lead to. */
export function tiedFilter(scene: Scene, subject: Table): Wording {
  const { random } = scene;
  const [noun, phrases] = random.pick([...subject.ties]);
  const table = need(scene.tables.find(({ nouns }) => nouns[0] === noun));
  const phrase = random.pick(phrases);
  const fill = (text: string): string => phrase.replace('_', () => text);
  const distant = !scene.reaches(subject).some((reach) => reach.table === table);
  let other = namedRow(scene, own(table), 2);
  if (random.chance(0.25)) {
    const trait = columnFilter(scene, table, scene.ownSpot(table, isCategory));
    other = { conditions: trait.conditions, text: describe(scene, table, trait) };
  } else if (distant && other.conditions.length === 1 && random.chance(0.2)) {
    const second = namedRow(scene, own(table));
    need(second.text.slice(1).toLowerCase() !== other.text.slice(1).toLowerCase());
    const conditions = [other, second].map((row) => hasCondition(subject, 'has', table, row.conditions));
    return { conditions, after: fill(`both ${other.text} and ${second.text}`) };
  }
  if (distant && random.chance(0.2)) {
    const text = fill(other.text);
    need(!text.startsWith('with '));
    const after = /^(who|that) /.test(text)
      ? text.replace(' ', ' never ')
      : `${random.pick(['never', 'not'])} ${text}`;
    return { conditions: [hasCondition(subject, 'lacks', table, other.conditions)], after };
  }
  return { conditions: other.conditions, after: fill(other.text) };
}

export function verbForms(pair: string | undefined): { base?: string; past?: string } {
  const [base, past] = pair?.split('/') ?? [];
  return { base, past };
}

/** "Customers with no orders", "with at least one late order", "who placed orders in 2021". */
export function childFilter(scene: Scene, subject: Table): Wording {
  const { random } = scene;
  const key = random.pick(scene.childKeys(subject).filter((key) => !scene.isRole(key)));
  const far =
    scene.isBridge(key.table) &&
    scene.reaches(key.table).find(({ table, keys }) => keys.length === 1 && table !== subject);
  const child = far ? far.table : key.table;
  const op = random.pick(['lacks', 'lacks', 'lacks', 'has', 'plain'] as const);
  const trait =
    op === 'plain' || random.chance(0.25)
      ? columnFilter(scene, child, scene.ownSpot(child, isTestable))
      : undefined;
  const noun = scene.word(child.nouns);
  const dress = (word: string): string =>
    !trait ? word : trait.before ? `${trait.before} ${word}` : `${word} ${trait.after}`;
  const slots = {
    child: dress(noun),
    children: dress(plural(noun)),
    ...(!far && verbForms(random.maybe(key.notes.does))),
    done: !trait && random.maybe(key.notes.done),
  };
  return {
    conditions:
      op === 'plain'
        ? need(trait).conditions
        : [hasCondition(subject, op, key.table === child || !trait ? key.table : child, trait?.conditions)],
    after: scene.say(`${op}-child`, slots),
  };
}
