/** Rows that `top` picks before a summary are found by their key, so that each measure still has its own home. */
import { keyColumns } from '../../catalog/naming.ts';
import { fail } from '../../sql/plan/fault.ts';
import { entityOf, tableAt } from '../fields.ts';
import type { Pipeline, Stage } from '../query.ts';
import { collect, columnOf, ownFields } from '../tree.ts';
import { Joined, type Scope } from './scope.ts';

export function withPickedRows(pipeline: Pipeline, scope: Scope): Pipeline {
  const { table, stages } = pipeline;
  const { catalog } = scope.lowering;
  const at = stages.findIndex(({ kind }) => kind === 'summarise');
  const summary = stages[at];
  if (summary?.kind !== 'summarise') return pipeline;
  const [before, rest] = [stages.slice(0, at), stages.slice(at)];
  const keeps = before.filter(({ kind }) => kind === 'keep');
  const tops = before.filter(({ kind }) => kind === 'top');
  if (tops.length === 0) return { ...pipeline, stages: [...keeps, ...rest] };

  const ranked = tops.flatMap(ownFields).map((field) => scope.sourceOf(field));
  if (new Joined(scope, table, ranked).repeats(table)) return pipeline;
  const [key, ...more] = keyColumns(catalog, tableAt(catalog, pipeline));
  if (!key || more.length > 0) {
    const isOwn = summary.measures.flatMap(ownFields).every((field) => field.table === table);
    const sums = collect(summary, 'aggregate').filter(({ fn }) => fn === 'sum');
    const entity = sums.map(({ of }) => entityOf(catalog, collect(of, 'column'))).find(Boolean);
    if (entity)
      fail('shape', `Summarise by ${entity} before "top", as its amounts stand on each of its rows.`);
    return isOwn ? pipeline : fail('shape', `After "top", only ${table} itself can be summarised.`);
  }
  const of = columnOf(table, key.name);
  const query: Pipeline = { ...pipeline, stages: [...before, { kind: 'show', values: [of] }] };
  const picked: Stage = { kind: 'keep', test: { kind: 'among', of, query } };
  return { ...pipeline, stages: [...keeps, picked, ...rest] };
}
