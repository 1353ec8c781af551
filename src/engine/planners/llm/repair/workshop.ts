/** What every step of repair works with. */
import type { Catalog, ColumnId } from '../../../catalog/catalog.ts';
import { findTable } from '../../../catalog/lookup.ts';
import type { Context } from '../../../context.ts';
import type { Links } from '../../../link/links.ts';
import type { Expr, Plan, Select } from '../../../sql/plan/schema.ts';
import { map } from '../../../sql/plan/walk.ts';
import type { ModelSettings } from '../settings.ts';

export interface Workshop {
  readonly catalog: Catalog;
  readonly links: Links;
  readonly context: Context;
  readonly settings: ModelSettings;
  /** Records a change, for the trace. */
  readonly note: (what: string) => void;
}

/** Innermost first. */
export function mapSelects(plan: Plan, change: (select: Select) => Plan): Plan {
  return map(plan, (node) => (node.kind === 'select' ? change(node) : node));
}

export function outputsOf(select: Select): Expr[] {
  return select.outputs.flatMap((item) => (item.kind === 'value' ? item.expr : []));
}

export function isKeyColumn({ table: name, column: columnName }: ColumnId, { catalog }: Workshop): boolean {
  const ends = catalog.joins.flatMap(({ from, to }) => [from, to]).filter((end) => end.table === name);
  return [...ends.flatMap((end) => end.columns), ...(findTable(catalog, name)?.primaryKey ?? [])].includes(
    columnName,
  );
}
