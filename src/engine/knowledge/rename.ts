/** Carries a definition's new name or home to everything that uses it. */
import type { Catalog } from '../catalog/catalog.ts';
import { findColumn } from '../catalog/lookup.ts';
import { writeName } from '../sql/dialects/dialect.ts';
import { bigquery } from '../sql/dialects/bigquery.ts';
import { duckdb } from '../sql/dialects/duckdb.ts';
import { fail } from '../sql/plan/fault.ts';
import type { Item, Knowledge, Section, WrittenFormula } from './knowledge.ts';
import { labelOf } from './labels.ts';
import { changeKnowledge, nameKey } from './merge.ts';
import { tableFor } from './names.ts';
import { termFor } from './terms.ts';

type Tables = Pick<Catalog, 'tables'>;

export interface Renaming {
  readonly from: WrittenFormula;
  readonly to: WrittenFormula;
}

/** Strings, comments and parameters come first, so that a word inside one is left alone. */
const names =
  /'(?:[^']|'')*'|--[^\n]*|\/\*[\s\S]*?\*\/|:\w+|"((?:[^"]|"")*)"|`([^`]*)`|\[([^\]]*)\]|([\p{L}_][\p{L}\p{N}_]*)(?![\p{L}\p{N}_]|\s*\()/gu;

function nameIn([, quoted, ...others]: readonly (string | undefined)[]): string | undefined {
  return quoted?.replaceAll('""', '"') ?? others.find((name) => name !== undefined);
}

/** A copy of any stored value, in whose Queries the definition has its new name and home. */
export function renamedIn<Value>(value: Value, { from, to }: Renaming, catalog: Tables): Value {
  const homeOf = ({ table }: WrittenFormula): string => tableFor(catalog, table)?.name ?? table;
  return JSON.parse(JSON.stringify(value), (_field, part) =>
    part?.kind === 'named' && part.name === from.name && part.table === homeOf(from)
      ? { ...part, table: homeOf(to), name: to.name }
      : part,
  );
}

function renamedSql<Of extends Extract<Section, 'formulas' | 'examples' | 'trusted'>>(
  section: Of,
  item: Item<Of>,
  { from, to }: Renaming,
  catalog: Tables,
): Item<Of> {
  const { sql, dialect } = item;
  const found = [...sql.matchAll(names)];
  const uses = found.filter((match) => nameKey(nameIn(match) ?? '') === nameKey(from.name));
  const read = [...('table' in item ? [item.table] : []), ...found.flatMap((match) => nameIn(match) ?? [])];
  const tables = read.flatMap((name) => tableFor(catalog, name) ?? []);
  const owner = (name: string): string | undefined => tables.find((table) => findColumn(table, name))?.name;
  const [first] = uses;
  if (!first || from.name === to.name || owner(from.name)) return item;
  // The word may be a label or a table of the SQL's own making.
  const isOwn = /\b(as|with|from|join)\s+$|\.$/i.test(sql.slice(0, first.index));
  if (isOwn || uses.some(({ index, 0: text }) => sql[index - 1] === '.' || sql[index + text.length] === '.'))
    return item;
  if (owner(to.name))
    fail(
      'column',
      `${labelOf(section, item)} uses it, and would read ${owner(to.name)}.${to.name} in its place.`,
    );
  const spelt = writeName(dialect === 'bigquery' ? bigquery : duckdb, to.name);
  const rewritten = uses.reduceRight(
    (text, { index, 0: old }) => text.slice(0, index) + spelt + text.slice(index + old.length),
    sql,
  );
  return { ...item, sql: rewritten };
}

/** Puts `to` in the place of `from`. Throws a `PlanFault` where one that uses it would change its meaning. */
export function redefine(knowledge: Knowledge, renaming: Renaming, catalog: Tables): Knowledge {
  const { from, to } = renaming;
  const rest = changeKnowledge(knowledge, { remove: { formulas: [from] } });
  const rival = rest.formulas.find(({ name }) => nameKey(name) === nameKey(to.name));
  if (rival) fail('shape', `${labelOf('formulas', rival)} exists already.`);
  const hasNamesake = ({ table }: WrittenFormula): boolean =>
    rest.formulas.some((other) => other.table === table && nameKey(other.name) === nameKey(from.name));
  const carried: Knowledge = {
    ...rest,
    formulas: rest.formulas.map((each) =>
      hasNamesake(each) ? each : renamedSql('formulas', each, renaming, catalog),
    ),
    trusted: rest.trusted.map((each) => renamedSql('trusted', each, renaming, catalog)),
    examples: renamedIn(rest.examples, renaming, catalog).map((each) =>
      (each.query ?? each.plan) ? each : renamedSql('examples', each, renaming, catalog),
    ),
    terms: renamedIn(rest.terms, renaming, catalog).map((term) =>
      term.means?.kind === 'named' ? { ...term, ...termFor({ words: term.name, field: term.means }) } : term,
    ),
  };
  return changeKnowledge(carried, { add: { formulas: [to] } });
}
