/** Puts values into a trusted query. A value only ever becomes a literal of the plan, never SQL text. */
import type { Catalog, ColumnId } from '../catalog/catalog.ts';
import type { BoundPlan } from '../sql/plan/bound.ts';
import { fail, failUnknown } from '../sql/plan/fault.ts';
import type { Expr, Plan } from '../sql/plan/schema.ts';
import { collect, map, walk } from '../sql/plan/walk.ts';
import { liftWithDefinitions } from './checked.ts';
import type { TrustedQuery } from './knowledge.ts';
import { placeholders, placeholdersIn, placeholdersOf } from './placeholders.ts';
import type { VettedQuery } from './vetted.ts';
import { mustBind } from '../sql/plan/bind.ts';

/** By placeholder. A date is ISO text, and a number too large for a double is its digits. */
export type Arguments = ReadonlyMap<string, string | number>;

const standIn = /\uE000([^\uE000]+)\uE000/g;

const afterYearText = /strftime\(\s*'%Y'\s*,[^()]*\)\s*[<>=!]{1,2}\s*$/i;

function standInFor(name: string): string {
  return `\uE000${name}\uE000`;
}

/** Numbers and dates are written in, since the lifter reads LIMIT and date arithmetic from them. Text stands in. */
function liftWith(query: TrustedQuery, values: Arguments, catalog: Catalog): Promise<Plan> {
  const types = new Map(
    query.parameters.flatMap((each) => placeholdersOf(each).map((name) => [name, each.type])),
  );
  const sql = query.sql.replace(placeholders, (text, name: string | undefined, at: number) => {
    if (name === undefined) return text;
    const type = types.get(name) ?? failUnknown('shape', `:${name} is not a parameter`, name, types.keys());
    if (type === 'text') return `'${standInFor(name)}'`;
    const value = values.get(name);
    // SQLite's STRFTIME gives text, which no number equals.
    if (type === 'number' && afterYearText.test(query.sql.slice(0, at))) return `'${Number(value)}'`;
    const digits = /^-?\d+$/.test(String(value)) ? value : Number(value);
    if (type === 'number') return Number(value) < 0 ? `(${digits})` : String(digits);
    if (!/^\d{4}-\d\d-\d\d$/.test(String(value))) fail('type', `:${name} takes a date.`);
    return `DATE '${value}'`;
  });
  return liftWithDefinitions(sql, catalog, query.dialect);
}

export async function fillQuery(query: TrustedQuery, values: Arguments, catalog: Catalog): Promise<Plan> {
  return map(await liftWith(query, values, catalog), (node) =>
    node.kind === 'literal' && typeof node.value === 'string'
      ? { ...node, value: node.value.replace(standIn, (_text, name: string) => String(values.get(name))) }
      : node,
  );
}

/** The stored column that a literal is compared with. */
function comparedColumn(bound: BoundPlan, isWanted: (value: unknown) => boolean): ColumnId | undefined {
  const holds = (expr: Expr): boolean => collect(expr, 'literal').some(({ value }) => isWanted(value));
  let found: ColumnId | undefined;
  walk(bound.plan, (node) => {
    let sides: readonly Expr[] = [];
    if (node.kind === 'compare') sides = [node.left, node.right];
    if (node.kind === 'in') sides = [node.operand, ...node.values];
    if (node.kind === 'like') sides = [node.operand, node.pattern];
    const columns = sides.some(holds) ? sides.flatMap((side) => collect(side, 'column')) : [];
    if (columns.length === 1) found ??= bound.originOf(columns[0]!);
  });
  return found;
}

const samples = { text: '', number: 1, date: '2000-01-01', period: '2000-01-01' } as const;

/** Checks a trusted query with sample values. */
export async function vetQuery(query: TrustedQuery, catalog: Catalog): Promise<VettedQuery> {
  const used = placeholdersIn(query.sql);
  for (const name of query.parameters.flatMap(placeholdersOf)) {
    if (!used.includes(name)) fail('shape', `The SQL does not use :${name}.`);
  }
  const names = query.parameters.map(({ name }) => name);
  for (const question of query.questions ?? []) {
    const slots = [...question.matchAll(/\{([^{}]*)\}/g)].map(([, slot = '']) => slot);
    for (const slot of slots) {
      if (!names.includes(slot)) failUnknown('shape', `{${slot}} is not a parameter`, slot, names);
    }
    for (const name of names) {
      if (slots.filter((slot) => slot === name).length !== 1)
        fail('shape', `"${question}" needs {${name}} once.`);
    }
  }
  const values = query.parameters.flatMap((each) =>
    placeholdersOf(each).map((name) => [name, samples[each.type]] as const),
  );
  const bound = mustBind(await liftWith(query, new Map(values), catalog), catalog);
  const parameters = query.parameters.map((parameter) => ({
    ...parameter,
    column: comparedColumn(bound, (value) => String(value).includes(standInFor(parameter.name))),
  }));
  return { ...query, parameters };
}
