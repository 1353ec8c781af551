/** A bound change in plain English. */
import type { Catalog } from '../catalog/catalog.ts';
import type { BoundPlan } from '../sql/plan/bound.ts';
import { literal } from '../sql/plan/build.ts';
import { readCondition } from '../sql/plan/reading/read-condition.ts';
import { readValue } from '../sql/plan/reading/read-expr.ts';
import { readQuery } from '../sql/plan/reading/read-query.ts';
import { readSources } from '../sql/plan/reading/read-sources.ts';
import type { Reader } from '../sql/plan/reading/reader.ts';
import { list, nounFor, spoken } from '../text/wording.ts';
import type { Expr, Select } from '../sql/plan/schema.ts';
import { valuesOf } from '../sql/plan/select-parts.ts';
import { same } from '../sql/plan/walk.ts';
import type { BoundChange } from './bind.ts';
import { tidyDecimals, type Insert } from './plan.ts';

const onConflict = {
  ignore: ', leaving out any that breaks a rule of the table',
  replace: ', in place of any row with the same unique value',
};

/** Rounding that only removes binary noise is left to the SQL. */
function untidied(value: Expr): Expr {
  const isTidying =
    value.kind === 'call' && value.fn === 'round' && same(value.args[1], literal(tidyDecimals));
  return isTidying ? value.args[0]! : value;
}

function readValues(reader: Reader, columns: readonly string[], joiner: string): string {
  const values = valuesOf(reader.bound.plan);
  return list(
    columns.map((name, at) => `${spoken(name)}${joiner}${readValue(reader, untidied(values[at]!.expr))}`),
  );
}

function readInsert({ table, columns }: BoundChange, { rows }: Insert, reader: Reader | undefined): string {
  const { one, many } = nounFor(table.name);
  if (!reader) return `Add one ${one} with its default values`;
  if ('kind' in rows) return `Add as ${many}: ${readQuery(reader, reader.bound.plan)}`;
  if (rows.length > 1) return `Add ${rows.length} ${many}`;
  return `Add one ${one} with ${readValues(reader, columns, ' ')}`;
}

function readPicked({ plan, columns }: BoundChange, outer: Reader): string {
  const picked = outer.bound.plan as Select;
  const { reader, noun, joins } = readSources(outer, picked);
  const { where } = picked;
  const rows =
    !where || (where.kind === 'literal' && where.value)
      ? `all ${noun}`
      : `the ${noun}${joins} where ${readCondition(reader, where)}`;
  return plan.kind === 'delete' ? `Delete ${rows}` : `Set ${readValues(reader, columns, ' to ')} for ${rows}`;
}

export function readChange(change: BoundChange, catalog: Catalog): string {
  const { plan } = change;
  const steps: Reader['steps'] = new Map();
  const [reader] = change.selects.map((bound: BoundPlan): Reader => ({
    bound,
    catalog,
    steps,
    named: new Map(),
  }));
  const said =
    plan.kind === 'insert'
      ? `${readInsert(change, plan, reader)}${plan.onConflict ? onConflict[plan.onConflict] : ''}`
      : readPicked(change, reader!);
  return [...[...steps.values()].map(({ number, words }) => `Step ${number}: ${words}.`), `${said}.`].join(
    ' ',
  );
}
