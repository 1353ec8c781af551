/** What one attempt at a question works with, and how it sees the schema from its subject. */
import pluralize from 'pluralize';
import type { Condition, Target } from '../../src/engine/planners/network/sketch.ts';
import { isDate } from './domain.ts';
import { absentMark, Marks } from './marks.ts';
import { readLists, say, type Slots } from './phrases.ts';
import type { Random } from './random.ts';
import { nameColumn, parentOf, type Column, type Table } from './schema.ts';

const scales = readLists('scales');
const plurals = new Map<string, string>();
const knownSpots = new WeakMap<Table, Spot[]>();
const knownReaches = new WeakMap<Table, Reach[]>();

/** A table that the subject's keys lead to, or the subject itself. */
export interface Reach {
  readonly table: Table;
  readonly keys: readonly Column[];
  /** The last key, where it is one of two to this table, or points back at its own. */
  readonly role?: Column;
}

export interface Spot extends Reach {
  readonly column: Column;
}

export function plural(noun: string): string {
  if (!plurals.has(noun))
    plurals.set(
      noun,
      noun.replace(/^.+?(?= of |$)/, (head) => pluralize(head)),
    );
  return plurals.get(noun) ?? noun;
}

export function targetOf({ table, role }: Reach, column?: Column): Target {
  return {
    table: table.name,
    ...(column && { column: column.name }),
    ...(role && { via: { table: role.table.name, column: role.name } }),
  };
}

export function own(table: Table): Reach {
  return { table, keys: [] };
}

export class Scene {
  readonly marks = new Marks();
  /** The conditions so far, each with the mark that shows where the question states it. */
  readonly stated: { readonly id: number; readonly conditions: readonly Condition[] }[] = [];
  readonly random: Random;
  readonly tables: readonly Table[];

  constructor(random: Random, tables: readonly Table[]) {
    this.random = random;
    this.tables = tables;
  }

  say(name: string, slots?: Slots): string {
    return say(this.random, name, slots);
  }

  /** Records conditions, and returns the mark to put before their words. */
  state(conditions: readonly Condition[]): string {
    const { id, text } = this.marks.put('');
    this.stated.push({ id, conditions });
    return text;
  }

  /** Favours the usual word. */
  word(words: readonly string[]): string {
    const word = this.random.pick(this.random.chance(0.4) ? words.slice(0, 1) : words);
    // A header may read "created at", but people say "date created".
    return word.replace(/^(\w+) (at|on)$/, 'date $1');
  }

  /** A table that people ask about, so not a bridge. Richer tables come up more often. */
  subject(suits: (table: Table) => boolean = () => true): Table {
    const tables = this.tables.filter((table) => !this.isBridge(table) && suits(table));
    return this.random.weighted(tables.map((table) => [table.columns.length, table]));
  }

  isBridge(table: Table): boolean {
    return table.columns.length > 1 && table.columns.every((column) => column.kind === 'key');
  }

  isRole(key: Column): boolean {
    const siblings = key.table.columns.filter(
      (other) => other.kind === 'key' && other.source[0] === key.source[0],
    );
    return siblings.length > 1 || key.source[0] === key.table.nouns[0];
  }

  /** Nearest first. A table that two equally short paths reach is left out, as a sketch could not tell them apart. */
  reaches(subject: Table): readonly Reach[] {
    const cached = knownReaches.get(subject);
    if (cached) return cached;
    const found = [own(subject)];
    knownReaches.set(subject, found);
    for (let depth = 0; depth < 3; depth++) {
      const next = found
        .filter((reach) => reach.keys.length === depth && !reach.role)
        .flatMap((reach) =>
          reach.table.columns.flatMap((key): Reach[] => {
            const table = parentOf(this.tables, key);
            const keys = [...reach.keys, key];
            if (table && this.isRole(key)) return depth === 0 ? [{ table, keys, role: key }] : [];
            return table && !found.some((known) => known.table === table) ? [{ table, keys }] : [];
          }),
        );
      const isClear = (reach: Reach): boolean =>
        reach.role !== undefined || next.filter((other) => other.table === reach.table).length === 1;
      found.push(...next.filter(isClear));
    }
    return found;
  }

  /** Tables on the far side of a bridge from the subject, or from a table in its reach. */
  bridged(subject: Table): Reach[] {
    const near = this.reaches(subject).filter(({ role }) => !role);
    return near.flatMap((reach) =>
      this.childKeys(reach.table)
        .filter((key) => this.isBridge(key.table))
        .flatMap((key) =>
          this.reaches(key.table)
            .filter(({ table, keys }) => keys.length === 1 && !near.some((known) => known.table === table))
            .map(({ table, keys }) => ({ table, keys: [...reach.keys, key, ...keys] })),
        ),
    );
  }

  spots(subject: Table): readonly Spot[] {
    const spots =
      knownSpots.get(subject) ??
      this.reaches(subject).flatMap((reach) => reach.table.columns.map((column) => ({ ...reach, column })));
    knownSpots.set(subject, spots);
    return spots;
  }

  /** A column in reach of the subject; nearer ones come up more often. */
  spot(subject: Table, suits: (spot: Spot) => boolean): Spot {
    const spots = this.spots(subject).filter(suits);
    return this.random.weighted(spots.map((spot) => [1 / (1 + spot.keys.length), spot]));
  }

  ownSpot(table: Table, suits: (column: Column) => boolean): Spot {
    return { ...own(table), column: this.random.pick(table.columns.filter(suits)) };
  }

  /** The keys of other tables that point at this one. */
  childKeys(table: Table): Column[] {
    return this.tables.flatMap((child) =>
      child.columns.filter((key) => parentOf(this.tables, key) === table),
    );
  }

  nounOf(reach: Reach): string {
    const key = reach.keys.at(-1);
    return this.word(key && (reach.role || this.random.chance(0.3)) ? key.words : reach.table.nouns);
  }

  /** What to call a column, with its table's noun where the word alone would mean a nearer column. */
  wordFor(subject: Table, spot: Spot): string {
    const word = this.word(spot.column.words);
    if (spot.keys.length === 0) return word;
    const taken = this.spots(subject).some(
      (other) =>
        other.column !== spot.column &&
        other.keys.length <= spot.keys.length &&
        other.column.words.includes(word),
    );
    const noun = this.nounOf(spot);
    const qualified = taken || spot.role || /name|title/.test(word) || this.random.chance(0.3);
    return qualified && !word.includes(noun) ? `${noun} ${word}` : word;
  }

  /** The date that a period means when none is named: a table's first, or for lines, their header's. */
  timeOf(table: Table): Spot | undefined {
    return this.spots(table).find(
      ({ column, keys, table: owner }) =>
        isDate(column) &&
        column.kind !== 'birth' &&
        !column.words[0]?.includes(absentMark) &&
        (keys.length === 0 || (keys.length === 1 && !nameColumn(owner) && !nameColumn(table))),
    );
  }

  /** "Longer" and "longest", or their opposites, where the column has such words. */
  adjectives(column: Column, high: boolean): { comparative?: string; superlative?: string; plain?: string } {
    const scale = this.random.maybe(column.kind === 'birth' ? ['birth'] : column.notes.scale);
    if (!scale) return {};
    const mark = column.words[0]?.includes(absentMark) ? absentMark : '';
    const forms = scales[scale];
    if (!forms) throw new Error(`There is no scale named "${scale}".`);
    const form = (index: number): string | undefined =>
      forms[index] ? mark + this.random.pick(forms[index].split('|')) : undefined;
    return { comparative: form(high ? 0 : 2), superlative: form(high ? 1 : 3), plain: form(4) };
  }
}
