/** Lets the SQL of a trusted query or an example name a measure or filter, as in `SUM(revenue)`. */
import type { Catalog } from '../catalog/catalog.ts';
import { findColumn, findTable } from '../catalog/lookup.ts';
import { formulasOf } from '../query/fields.ts';
import { sourceName } from '../sql/plan/names.ts';
import type { Plan, Select } from '../sql/plan/schema.ts';
import { sourcesOf, valuesOf } from '../sql/plan/select-parts.ts';
import { collect, isPlan, map, mapChildren, type PlanNode } from '../sql/plan/walk.ts';
import { nameKey } from './merge.ts';

/** SQLite takes an unknown name in double quotes for text, and so does the lifter. */
export function quotedName(node: PlanNode, sql: string): string | undefined {
  const text = node.kind === 'literal' ? node.value : undefined;
  if (typeof text !== 'string') return undefined;
  const isIn = (mark: string): boolean => sql.includes(mark + text.replaceAll(mark, mark + mark) + mark);
  return isIn('"') && !isIn("'") ? text : undefined;
}

/** Where text makes no sense, a quoted word is a name: once its definition is gone, it must fail and not count as 0. */
function takesNoText(parent: PlanNode, child: PlanNode): boolean {
  if (parent.kind === 'select') return child === parent.where || child === parent.having;
  if (parent.kind === 'binary') return parent.op !== '||';
  if (parent.kind === 'compare')
    return [parent.left, parent.right].some(
      (side) => side.kind === 'literal' && typeof side.value === 'number',
    );
  if (parent.kind === 'aggregate') return parent.args[0] === child || parent.filter === child;
  return parent.kind === 'and' || parent.kind === 'or' || parent.kind === 'not';
}

/** A column of the same name wins. A derived measure is only our guess, and cannot be named. */
export function withDefinitions(plan: Plan, sql: string, catalog: Catalog): Plan {
  const formulas = formulasOf(catalog).filter(({ origin }) => origin !== 'derived');
  const stored = (select: Select): (readonly [source: string, table: string])[] =>
    sourcesOf(select).flatMap((source) => {
      const table = source.kind === 'table' && findTable(catalog, source.table);
      return table ? [[sourceName(source), table.name] as const] : [];
    });
  const tables = collect(plan, 'select', { nested: true }).flatMap(stored);
  const isColumn = (name: string): boolean =>
    tables.some(([, table]) => findColumn(findTable(catalog, table)!, name));

  function expanded(select: Select): Select {
    const homes = stored(select);
    if (homes.length < sourcesOf(select).length) return select;
    const outputs = valuesOf(select);

    function expand(node: PlanNode, parent: PlanNode, seesAliases: boolean): PlanNode {
      if (isPlan(node)) return node;
      const quoted = takesNoText(parent, node) || parent === select ? quotedName(node, sql) : undefined;
      const name = node.kind === 'column' && node.source === undefined ? node.name : quoted;
      if (name === undefined)
        return mapChildren(node, (child) => expand(child, node, seesAliases && node.kind !== 'aggregate'));
      const isName = (other: { name: string }): boolean => nameKey(other.name) === nameKey(name);
      const formula = formulas.find(
        (each) => isName(each) && homes.some(([, table]) => table === each.table),
      );
      if (!formula || isColumn(name) || (seesAliases && outputs.some(isName)))
        return takesNoText(parent, node) ? { kind: 'column', name } : node;
      return map(formula.expr, (part) =>
        part.kind === 'column'
          ? { ...part, source: homes.find(([, table]) => table === part.source)?.[0] ?? part.source }
          : part,
      );
    }
    return mapChildren(select, (child, [clause]) => expand(child, select, clause !== 'outputs'));
  }
  return map(plan, (node) => (node.kind === 'select' ? expanded(node) : node));
}
