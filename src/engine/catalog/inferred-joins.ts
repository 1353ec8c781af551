/**
 * Finds the keys that no one declared. Names propose a target and values confirm it; distinctive codes need no
 * name. Targets are found through indexes, so the work grows with the columns and not with their pairs.
 */
import type { Scalar } from '../sql/plan/schema.ts';
import type { Column, JoinEdge, KeyEnd, Table } from './catalog.ts';
import { holdsYears } from './contents.ts';
import { coversPrimaryKey, keyName } from './lookup.ts';
import vocabulary from './name-words.json' with { type: 'json' };
import { singularWords } from './names.ts';
import { looksLikeNumber } from './profile.ts';
import type { Survey } from './survey.ts';

/** Each kind of evidence, strongest first, with the share of values that must be found in the target. */
const NEEDED_OVERLAP = { table: 0.3, column: 0.6, hint: 0.9, kin: 0.9, values: 0.95 };
/** Words and codes do not meet by chance, so more of them may be orphans: regions among countries, say. */
const NEEDED_OVERLAP_OF_WORDS = 0.7;
type Evidence = keyof typeof NEEDED_OVERLAP;

/** A name or a value that more tables share than this points at none of them. */
const MOST_TARGETS = 6;
const FEWEST_CODES = 4;
const CODES_TRIED = 12;
const FEWEST_SERIALS = 10;
const LEAST_SERIAL = 1000;

interface Site {
  readonly table: Table;
  readonly column: Column;
  readonly end: KeyEnd;
  readonly words: readonly string[];
  readonly name: string;
  /** What the table holds: `customer` for `dim_customers`. */
  readonly entity: string;
  readonly values: ReadonlyMap<Scalar, number>;
  readonly primary: boolean;
  readonly unique: boolean;
  /** Whether it is the first column, and unique, in a table where no other is declared or named as the key. */
  readonly leads: boolean;
}

class Index<Key> {
  readonly #sites = new Map<Key, Site[]>();

  add(key: Key, site: Site): void {
    const sites = this.#sites.get(key) ?? [];
    if (sites.at(-1) !== site) sites.push(site);
    this.#sites.set(key, sites);
  }

  get(key: Key): readonly Site[] {
    const sites = this.#sites.get(key) ?? [];
    return sites.length > MOST_TARGETS ? [] : sites;
  }
}

/** The word with which an export starts most of its tables' names, and that is no table itself. */
function prefixOf(tables: readonly Table[]): string | undefined {
  const names = tables.map(({ name }) => singularWords(name).filter(saysSomething));
  return names
    .map(([first]) => first)
    .find((word) => {
      const sharing = names.filter(([first]) => first === word);
      return sharing.length > Math.max(2, names.length / 2) && sharing.every(({ length }) => length > 1);
    });
}

function saysSomething(word: string): boolean {
  return !vocabulary.tableNoise.includes(word) && !/^\d+$/.test(word);
}

function sitesOf({ tables, values }: Survey): Site[] {
  const prefix = prefixOf(tables);
  return tables
    .filter((table) => table.kind === 'table')
    .flatMap((table) => {
      const entity = singularWords(table.name)
        .filter((word) => saysSomething(word) && word !== prefix)
        .join('');
      const sites = table.columns.flatMap((column) => {
        const seen = values.get(column);
        if (!seen || !canBeKey(column, seen.counts)) return [];
        const words = singularWords(column.name);
        const primary = coversPrimaryKey(table, [column.name]);
        const unique = primary || (!column.profile?.repeats && seen.counts.size > 0);
        const end = { table: table.name, columns: [column.name] };
        return {
          table,
          column,
          end,
          words,
          name: words.join(''),
          entity,
          values: seen.counts,
          primary,
          unique,
          leads: false,
        };
      });
      const [first, ...others] = sites;
      if (!first) return [];
      const leads =
        first.unique &&
        first.column === table.columns[0] &&
        table.primaryKey.length === 0 &&
        !holdsYears(first.column) &&
        !others.some((site) => site.unique && identifiesRow(site, vocabulary.key));
      return [{ ...first, leads }, ...others];
    });
}

function canBeKey({ type, profile }: Column, values: Site['values']): boolean {
  if (type === 'real') return [...values.keys()].every(Number.isInteger);
  return type === 'integer' || (type === 'text' && (profile?.textHolds ?? 'number') === 'number');
}

function namedAsKey({ words, name }: Site): boolean {
  return vocabulary.key.includes(words.at(-1) ?? '') || words[0] === 'id' || /^.{3,}id$/.test(name);
}

/** Whether the column says which row of its own table this is: `id`, `customer_id` or `name` in `customers`. */
function identifiesRow({ name, entity, primary }: Site, marks: readonly string[]): boolean {
  return primary || marks.some((mark) => [mark, entity + mark, mark + entity].includes(name));
}

function isBareWord({ name }: Site): boolean {
  return name !== 'sku' && (vocabulary.key.includes(name) || vocabulary.label.includes(name));
}

function holdsCodes({ column }: Site): boolean {
  return column.type === 'text' && !column.profile?.textHolds;
}

function rangeOf({ column: { profile } }: Site): [number, number] {
  return [Number(profile?.min), Number(profile?.max)];
}

/** Large numbers with gaps between them, which other numbers do not all hit by chance. */
function holdsSerials(site: Site): boolean {
  const [least, most] = rangeOf(site);
  return site.values.size >= FEWEST_SERIALS && least >= LEAST_SERIAL && site.values.size * 2 <= most - least;
}

/** Any count or mark is among keys that run from 1. It has a plural name, or stays at the foot of their range. */
function mayBeFigure(from: Site, to: Site): boolean {
  if (holdsCodes(from) || namedAsKey(from) || vocabulary.hierarchy.includes(from.name)) return false;
  const [least, most] = rangeOf(to);
  const isPlural = !from.column.name.toLowerCase().endsWith(from.words.at(-1) ?? '');
  return least <= 1 && (isPlural || from.leads || rangeOf(from)[1] * 4 < most);
}

/** The share of the distinct values of `from` that `to` holds. */
function overlapOf(from: Site, to: Site): number | undefined {
  if (to.column.profile?.sampled || from.values.size === 0) return undefined;
  let found = 0;
  for (const value of from.values.keys()) {
    const twin = typeof value === 'string' && looksLikeNumber(value) ? Number(value) : String(value);
    if (to.values.has(value) || to.values.has(twin)) found += 1;
  }
  return found / from.values.size;
}

class Targets {
  readonly #byTable = new Index<string>();
  readonly #byEntity = new Index<string>();
  readonly #byKin = new Index<string>();
  readonly #byColumn = new Index<string>();
  readonly #byValue = new Index<Scalar>();
  readonly #ownKey = new Map<Table, Site>();

  add(site: Site): void {
    const isKey = identifiesRow(site, vocabulary.key);
    const isName = identifiesRow(site, vocabulary.label) || site.name === site.entity;
    if (isKey || isName) {
      const mark = site.name.replace(site.entity, '');
      const marks = site.primary ? [mark, 'id'] : [mark];
      for (const each of marks) {
        this.#byTable.add(site.entity + each, site);
        this.#byTable.add(each + site.entity, site);
      }
      this.#byEntity.add(site.entity, site);
    }
    if (site.leads) this.#byEntity.add(site.entity, site);
    if (isKey || site.leads) {
      // `item_id` may mean `stock_item_id`, and `client_id` a customer.
      const own = site.words.filter((word) => !vocabulary.key.includes(word)).slice(-1);
      for (const word of [site.entity, ...own])
        for (const other of vocabulary.kin.find((words) => words.includes(word)) ?? [word])
          this.#byKin.add(other, site);
    }
    if ((isKey || site.leads) && (site.primary || !this.#ownKey.has(site.table)))
      this.#ownKey.set(site.table, site);
    const leadsTable = site.table.primaryKey.length === 0 && site.table.columns[0] === site.column;
    const keyLike = site.primary || site.leads || namedAsKey(site);
    if (!isBareWord(site) && (keyLike || (leadsTable && holdsCodes(site)))) {
      this.#byColumn.add(site.name, site);
    }
    const isOtherKey = isName || site.words.some((word) => vocabulary.abbreviation.includes(word));
    if (holdsCodes(site) ? keyLike || isOtherKey : keyLike && holdsSerials(site))
      for (const value of site.values.keys()) this.#byValue.add(value, site);
  }

  /** What the column may point at, by each kind of evidence. */
  of(site: Site): Record<Evidence, readonly Site[]> {
    const elsewhere = (sites: readonly Site[]): Site[] => sites.filter(({ table }) => table !== site.table);
    // `billing_address_id` ends in `address_id`.
    const endings = site.words.slice(1).map((_, index) => site.words.slice(index + 1).join(''));
    const roles = endings.flatMap((ending) => [...this.#byTable.get(ending), ...this.#byColumn.get(ending)]);
    const stems = site.words.filter((word) => !vocabulary.key.includes(word));
    const stem = stems.join('');
    const ownKey = this.#ownKey.get(site.table);
    const superior = ownKey && vocabulary.hierarchy.includes(stem) ? [ownKey] : [];
    const named = stems.flatMap((_, index) => this.#byEntity.get(stems.slice(index).join('')));
    const isDistinctive = site.values.size >= (holdsCodes(site) ? FEWEST_CODES : FEWEST_SERIALS);
    const codes = isDistinctive ? [...site.values.keys()].slice(0, CODES_TRIED) : [];
    const byValues = elsewhere(codes.flatMap((code) => this.#byValue.get(code)));
    // The key of a row is not a key to another table just because both count from 1.
    if (identifiesRow({ ...site, primary: false }, vocabulary.key)) {
      return {
        table: [],
        column: holdsCodes(site) ? elsewhere(this.#byColumn.get(site.name)) : [],
        hint: [],
        kin: [],
        values: site.unique ? [] : byValues,
      };
    }
    return {
      table: elsewhere(this.#byTable.get(site.name)),
      column: elsewhere(this.#byColumn.get(site.name)),
      hint: site.primary ? [] : [...roles, ...elsewhere(named), ...superior],
      kin: site.unique || named.length > 0 ? [] : elsewhere(this.#byKin.get(stems.at(-1) ?? '')),
      values: byValues,
    };
  }
}

function edgeOf(from: Site, to: Site, overlap: number | undefined): JoinEdge {
  const toOne =
    from.primary || (from.unique && from.name === to.name && from.table.columns[0] === from.column);
  const cardinality = !to.unique ? 'many-to-many' : toOne ? 'one-to-one' : 'many-to-one';
  return {
    from: from.end,
    to: to.end,
    origin: 'inferred',
    cardinality,
    ...(overlap !== undefined && { overlap }),
  };
}

/** `looseTypes` says whether the engine can compare text with numbers. */
export function inferredJoins(
  surveyed: Survey,
  declared: readonly JoinEdge[],
  looseTypes: boolean,
): JoinEdge[] {
  const pointing = new Set(
    declared.flatMap(({ from }) => from.columns.map((name) => keyName({ ...from, columns: [name] }))),
  );
  const pointedAt = new Set(declared.map(({ to }) => keyName(to)));
  const sites = sitesOf(surveyed).filter(({ end }) => !pointing.has(keyName(end)));
  const targets = new Targets();
  for (const site of sites) if (site.unique) targets.add(site);

  const comparable = (a: Site, b: Site): boolean =>
    a !== b && (looseTypes || (a.column.type === 'text') === (b.column.type === 'text'));
  const chosen = new Map<Site, Site>();
  const edges: JoinEdge[] = [];
  for (const site of sites) {
    if (pointedAt.has(keyName(site.end))) continue;
    const best = bestTarget(site, targets, (to) => comparable(site, to) && chosen.get(to) !== site);
    if (!best) continue;
    chosen.set(site, best.to);
    edges.push(edgeOf(site, best.to, best.overlap));
  }
  // Tables that a real key joins also share postal codes and the like, which are unique only by chance.
  const isReal = (to: Site): boolean => to.leads || identifiesRow(to, vocabulary.key);
  const pairOf = ({ from, to }: JoinEdge): string => JSON.stringify([from.table, to.table].sort());
  const realEnds = new Set([...chosen.values()].filter(isReal).map(({ end }) => end));
  const tied = new Set([...declared, ...edges.filter(({ to }) => realEnds.has(to))].map(pairOf));
  const joined = new Set([...chosen].flat());
  const loose = sites.filter((site) => !joined.has(site) && !pointedAt.has(keyName(site.end)));
  return [...edges, ...sharedKeys(loose, comparable)].filter(
    (edge) => realEnds.has(edge.to) || !tied.has(pairOf(edge)),
  );
}

function bestTarget(
  from: Site,
  targets: Targets,
  allowed: (to: Site) => boolean,
): { to: Site; overlap: number | undefined } | undefined {
  for (const [evidence, sites] of Object.entries(targets.of(from)) as [Evidence, Site[]][]) {
    const namesSuffice =
      evidence === 'table' || evidence === 'column' || (evidence === 'hint' && namedAsKey(from));
    const holdsWords = holdsCodes(from) && String(from.column.profile?.max).length > 1;
    const needed = evidence === 'values' && holdsWords ? NEEDED_OVERLAP_OF_WORDS : NEEDED_OVERLAP[evidence];
    const [best] = [...new Set(sites)]
      .filter((to) => allowed(to) && !outranks(from, to, evidence))
      .filter((to) => (evidence === 'column' && !to.leads) || !mayBeFigure(from, to))
      .map((to) => ({ to, overlap: overlapOf(from, to) }))
      .filter(({ to, overlap }) =>
        overlap === undefined ? namesSuffice && holdsCodes(from) === holdsCodes(to) : overlap >= needed,
      )
      .sort((a, b) => (b.overlap ?? 0) - (a.overlap ?? 0) || Number(b.to.primary) - Number(a.to.primary));
    if (best) return best;
  }
  return undefined;
}

/** Of two unique columns of one name, the declared key, or else the fuller one, is the target. */
function outranks(from: Site, to: Site, evidence: Evidence): boolean {
  if (evidence === 'table' || evidence === 'hint' || !from.unique) return false;
  if (from.primary !== to.primary) return from.primary;
  const owns = (site: Site): boolean => identifiesRow({ ...site, primary: false }, vocabulary.key);
  if (owns(from) !== owns(to)) return owns(from);
  return from.values.size > to.values.size;
}

/** Two tables that share a key whose own table is not open, such as orders and tickets with `customer_id`. */
function sharedKeys(sites: readonly Site[], comparable: (a: Site, b: Site) => boolean): JoinEdge[] {
  const earlier = new Index<string>();
  const edges: JoinEdge[] = [];
  for (const site of sites) {
    if (site.unique || isBareWord(site) || !site.name.endsWith('id') || !namedAsKey(site)) continue;
    for (const other of earlier.get(site.name)) {
      if (other.table === site.table || !comparable(site, other)) continue;
      const overlap = overlapOf(site, other);
      if (overlap === undefined || overlap >= NEEDED_OVERLAP.column) edges.push(edgeOf(site, other, overlap));
    }
    earlier.add(site.name, site);
  }
  return edges;
}
