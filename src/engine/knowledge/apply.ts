/** Lays knowledge over a catalog. What no longer binds is listed, and the rest still holds. */
import type { Catalog, Definition, Formula, JoinEdge } from '../catalog/catalog.ts';
import { derivedMeasures } from '../catalog/derived-measures.ts';
import { columnAt, coversPrimaryKey, findTable, isUnique, keyName } from '../catalog/lookup.ts';
import { localNow } from '../context.ts';
import { createDataset, type Dataset } from '../dataset.ts';
import { lower } from '../query/lower/lower.ts';
import { fail } from '../sql/plan/fault.ts';
import { collect, same } from '../sql/plan/walk.ts';
import { compile } from '../sql/compile.ts';
import { attempt, liftWithDefinitions } from './checked.ts';
import { bindFormula } from './formulas.ts';
import {
  isEmpty,
  type Example,
  type Item,
  type JoinVerdict,
  type Knowledge,
  type Section,
} from './knowledge.ts';
import { labelOf } from './labels.ts';
import { checkMeanings } from './meanings.ts';
import { itemKey, joinKey, nameKey } from './merge.ts';
import { requireKey, requireTable } from './names.ts';
import { withNote } from './notes.ts';
import { vetQuery } from './parameters.ts';
import { withTerm } from './terms.ts';
import type { TaughtCatalog, Vetted, VettedExample } from './vetted.ts';
import { mustBind } from '../sql/plan/bind.ts';

export interface Broken {
  readonly section: Section;
  /** The item's `itemKey`. */
  readonly key: string;
  /** Such as `The measure "revenue"`. */
  readonly label: string;
  readonly reason: string;
}

export interface Applied {
  readonly catalog: TaughtCatalog;
  readonly broken: readonly Broken[];
}

/** The data decides which end is the unique one: a wrong claim would hide a fan-out. */
export function bindJoin(join: JoinVerdict, catalog: Pick<Catalog, 'tables'>): JoinEdge {
  const [from, to] = [requireKey(catalog, join.from), requireKey(catalog, join.to)];
  if (from.columns.length !== to.columns.length) fail('join', 'The two sides need as many columns each.');
  if (keyName(from) === keyName(to)) fail('join', 'A column cannot be joined to itself.');
  const [child, parent] = [requireTable(catalog, from.table), requireTable(catalog, to.table)];
  const origin = 'user';
  if (isUnique(parent, to.columns) ?? join.cardinality !== 'many-to-many') {
    const isOne =
      coversPrimaryKey(child, from.columns) ||
      (join.cardinality === 'one-to-one' && isUnique(child, from.columns) !== false);
    return { from, to, origin, cardinality: isOne ? 'one-to-one' : 'many-to-one' };
  }
  if (isUnique(child, from.columns)) return { from: to, to: from, origin, cardinality: 'many-to-one' };
  return { from, to, origin, cardinality: 'many-to-many' };
}

export async function vetExample(example: Example, catalog: Catalog): Promise<VettedExample> {
  checkMeanings(example, catalog);
  const { question, query, now } = example;
  const made = query ? lower(query, catalog).plan : example.plan;
  const bound = mustBind(made ?? (await liftWithDefinitions(example.sql, catalog, example.dialect)), catalog);
  const sql = compile(bound, 'sqlite', { now: localNow() }).displaySql;
  return { question, now, sql, plan: bound.plan, query, asWritten: !made };
}

function namesOf({ name, synonyms = [] }: Pick<Definition, 'name' | 'synonyms'>): string[] {
  return [name, ...synonyms];
}

/**
 * A person's name takes the place of a derived one, even while it does not bind: the derived formula would give
 * another number under the same word. The derived measure's other words go to the one that replaced it.
 * A schema source's formulas stand between the two: they replace derived ones, and give way to a person's.
 */
function withDerived(
  catalog: Catalog,
  own: readonly Formula[],
  knowledge: Knowledge,
  base: Catalog,
): Formula[] {
  const taken = new Set([...knowledge.formulas, ...knowledge.terms].flatMap(namesOf).map(nameKey));
  const isFree = (name: string): boolean => !taken.has(nameKey(name));
  const isMeant = ({ table, name }: Formula): boolean =>
    knowledge.terms.some(({ means }) => same(means, { kind: 'named', table, name }));
  const isReplaced = (formula: Formula): boolean =>
    isMeant(formula)
      ? knowledge.formulas.some(({ name }) => nameKey(name) === nameKey(formula.name))
      : !isFree(formula.name);
  const isVisible = ({ table, expr }: Formula): boolean =>
    !findTable(catalog, table)?.hidden &&
    collect(expr, 'column').every(
      ({ source = table, name }) => !columnAt(catalog, { table: source, column: name })?.hidden,
    );
  const imported = base.definitions.filter(
    (each): each is Formula => each.kind !== 'term' && each.origin === 'source',
  );
  const importedNames = new Set(imported.flatMap(namesOf).map(nameKey));
  const implied = derivedMeasures(catalog.tables, catalog.joins).filter(
    ({ name }) => !importedNames.has(nameKey(name)),
  );
  const derived = [...imported, ...implied].map((formula) => ({
    ...formula,
    synonyms: formula.synonyms?.filter(isFree),
  }));
  const heirs = own.map((formula) => {
    const replaced = derived.find(({ name }) => nameKey(name) === nameKey(formula.name));
    return replaced
      ? { ...formula, synonyms: [...(formula.synonyms ?? []), ...(replaced.synonyms ?? [])] }
      : formula;
  });
  return [...heirs, ...derived.filter((formula) => isVisible(formula) && !isReplaced(formula))];
}

/** `base` is the catalog as the data gave it. The SQL parser loads only if the knowledge holds SQL. */
export async function applyKnowledge(base: Catalog, knowledge: Knowledge): Promise<Applied> {
  if (isEmpty(knowledge)) return { catalog: base, broken: [] };
  const broken: Broken[] = [];
  const unbound: Vetted['unbound'][number][] = [];

  async function each<Of extends Section, Value>(
    section: Of,
    check: (item: Item<Of>) => Value | Promise<Value>,
  ): Promise<Value[]> {
    const values: Value[] = [];
    for (const item of knowledge[section] as readonly Item<Of>[]) {
      const checked = await attempt(() => check(item));
      if (checked.ok) {
        values.push(checked.value);
        continue;
      }
      const label = labelOf(section, item);
      broken.push({ section, key: itemKey(section, item), label, reason: checked.reason });
      if ('name' in item)
        unbound.push({ names: namesOf(item), reason: `${label} does not fit this data. ${checked.reason}` });
    }
    return values;
  }

  let catalog = base;
  await each('notes', (note) => (catalog = withNote(catalog, note)));
  const { tables } = catalog;

  const verdicts = await each('joins', (join) => ({
    edge: bindJoin(join, { tables }),
    verdict: join.verdict,
  }));
  const judged = new Set(verdicts.map(({ edge }) => joinKey(edge)));
  const confirmed = verdicts.flatMap(({ edge, verdict }) => (verdict === 'confirmed' ? edge : []));
  const joins = [...confirmed, ...base.joins.filter((edge) => !judged.has(joinKey(edge)))];
  const joined: Catalog = { tables, joins, definitions: [] };

  const own = await each(
    'formulas',
    async (written) => (await bindFormula(written, joined, knowledge.formulas)).formula,
  );
  catalog = { ...joined, definitions: withDerived(joined, own, knowledge, base) };
  await each('terms', (term) => (catalog = withTerm(catalog, term)));
  const examples = await each('examples', (example) => vetExample(example, catalog));
  const queries = await each('trusted', (query) => vetQuery(query, catalog));

  const instructions = knowledge.instructions || base.instructions;
  return { catalog: { ...catalog, instructions, vetted: { examples, queries, unbound } }, broken };
}

/** The same database, seen through the knowledge. What does not bind becomes a finding. */
export async function taughtDataset(dataset: Dataset, knowledge: Knowledge): Promise<Dataset> {
  const { catalog, broken } = await applyKnowledge(dataset.catalog, knowledge);
  const findings = broken.map(({ label, reason }) => ({
    kind: 'knowledge',
    message: `${label} is not used. ${reason}`,
  }));
  return createDataset(dataset.database, catalog, [...dataset.findings, ...findings]);
}
