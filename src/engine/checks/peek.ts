/** A look one row past a LIMIT, with the sort keys beside each row. */
import { output } from '../sql/plan/build.ts';
import type { Plan, Select } from '../sql/plan/schema.ts';
import { valuesOf } from '../sql/plan/select-parts.ts';
import { collect, same } from '../sql/plan/walk.ts';
import type { Rows } from '../ports.ts';
import type { Scope } from './scopes.ts';

/** Nothing for a select with no sorted limit, or one whose rows would change by showing its keys. */
export function peekPlan(scope: Scope, rowCap: number): Plan | undefined {
  const { select } = scope;
  const { limit, offset = 0, orderBy = [] } = select;
  if (!limit || orderBy.length === 0 || offset + limit >= rowCap || scope.isCorrelated) return undefined;
  const keys = orderBy.map(({ expr }) => expr);
  if (keys.some((key) => collect(key, 'call').some(({ fn }) => fn === 'random'))) return undefined;
  const values = valuesOf(select);
  if (select.distinct && !keys.every((key) => values.some(({ expr }) => same(expr, key)))) return undefined;
  const outputs = [...select.outputs, ...keys.map((key) => output(key))];
  return scope.alone({ ...select, outputs, limit: offset + limit + 1, offset: undefined });
}

/** The rows of `select` itself, from those of its peek. */
export function withoutPeek({ columns, rows }: Rows, { outputs, limit = 0, offset = 0 }: Select): Rows {
  return {
    columns: columns.slice(0, outputs.length),
    rows: rows.slice(offset, offset + limit).map((row) => row.slice(0, outputs.length)),
    truncated: false,
  };
}
