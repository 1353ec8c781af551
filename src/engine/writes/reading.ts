/** A bound change in plain English. */
import type { Catalog } from '../catalog/catalog.ts';
import { readingOf } from '../query/describe/describe.ts';
import type { Pipeline, Stage } from '../query/query.ts';
import { rowsOf } from '../query/tree.ts';
import { literal } from '../sql/plan/build.ts';
import { readExpr, readQuery } from '../sql/plan/reading.ts';
import type { Select } from '../sql/plan/schema.ts';
import { valuesOf } from '../sql/plan/select-parts.ts';
import { same } from '../sql/plan/walk.ts';
import { list, nounFor, spoken } from '../text/wording.ts';
import type { BoundChange } from './bind.ts';
import { tidyDecimals, type Insert } from './plan.ts';

const onConflict = {
  ignore: ', leaving out any that breaks a rule of the table',
  replace: ', in place of any row with the same unique value',
};

function readValues({ table, columns, selects: [bound] }: BoundChange, joiner: string): string {
  const said = valuesOf(bound!.plan).map(({ expr }) => {
    // Rounding that only removes binary noise is left to the SQL.
    const isTidying =
      expr.kind === 'call' && expr.fn === 'round' && same(expr.args[1], literal(tidyDecimals));
    return readExpr(isTidying ? expr.args[0]! : expr, bound!, table.name);
  });
  return list(columns.map((name, at) => `${spoken(name)}${joiner}${said[at]}`));
}

function readInsert(change: BoundChange, { rows }: Insert): string {
  const { one, many } = nounFor(change.table.name);
  const [bound] = change.selects;
  if (!bound) return `Add one ${one} with its default values`;
  if ('kind' in rows) return `Add as ${many}: ${readQuery(bound.plan, bound)}`;
  return rows.length > 1 ? `Add ${rows.length} ${many}` : `Add one ${one} with ${readValues(change, ' ')}`;
}

function readRows({ table, selects: [bound] }: BoundChange, catalog: Catalog, rows?: Pipeline): string {
  const { many } = nounFor(table.name);
  const { where } = bound!.plan as Select;
  if (!where || (where.kind === 'literal' && where.value)) return `all ${many}`;
  if (!rows) return `the ${many} where ${readExpr(where, bound!, table.name)}`;
  const show: Stage = { kind: 'show', values: [rowsOf(table.name)] };
  const said = readingOf({ ...rows, stages: [...rows.stages, show] }, catalog).slice(0, -1);
  const isList = said.toLowerCase().startsWith(many.toLowerCase());
  return isList ? `the ${many}${said.slice(many.length)}` : `these ${many}: ${said}`;
}

/** `rows` is the Query that a change in plain words took its condition from. */
export function readChange(change: BoundChange, catalog: Catalog, rows?: Pipeline): string {
  const { plan } = change;
  if (plan.kind === 'insert')
    return `${readInsert(change, plan)}${plan.onConflict ? onConflict[plan.onConflict] : ''}.`;
  const picked = readRows(change, catalog, rows);
  return plan.kind === 'delete' ? `Delete ${picked}.` : `Set ${readValues(change, ' to ')} for ${picked}.`;
}
