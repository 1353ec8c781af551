/** An order with lines of two kinds is in both groups, so its freight by kind adds up to more than there is. */
import { phrasesAt } from '../query/describe/describe.ts';
import { lower } from '../query/lower/lower.ts';
import { unique } from '../query/normal.ts';
import type { Expr, Stage } from '../query/query.ts';
import { isZeroOfNone } from '../query/sorts.ts';
import { collect, figure, keeping, ownFields, pipelinesOf, rowsOf } from '../query/tree.ts';
import { shown, type Fault } from './check.ts';
import type { Subject } from './subject.ts';

export async function* straddling({ query, catalog, probes, context }: Subject): AsyncIterable<Fault> {
  for (const pipeline of query && !context.dataset.database.warehouse ? pipelinesOf(query) : []) {
    const at = pipeline.stages.findIndex(({ kind }) => kind === 'summarise');
    const summary = pipeline.stages[at];
    if (summary?.kind !== 'summarise' || summary.by.length === 0) continue;
    const { straddling: measures } = lower(pipeline, catalog);
    async function valueAfter(...stages: Stage[]): Promise<number> {
      const { plan } = lower({ ...pipeline, stages: [...pipeline.stages.slice(0, at), ...stages] }, catalog);
      return (await probes.counts(plan))[0] ?? 0;
    }
    const tables = unique(summary.by.flatMap(ownFields).map(({ table }) => table));
    const grouped = keeping(
      tables.flatMap((table) => (table === pipeline.table ? [] : { kind: 'has', of: rowsOf(table) })),
    );
    // The orders that hold each kind are rightly counted, until the counts are taken for parts of a whole.
    const kinds = collect(pipeline, 'share').length > 0 ? (['count'] as const) : [];
    for (const measure of collect(summary, 'aggregate', 'named', ...kinds)) {
      if (!measures.has(measure) || !isZeroOfNone(catalog, measure)) continue;
      const of = (each: Expr, by: readonly Expr[] = []): Stage => ({
        kind: 'summarise',
        measures: [each],
        by,
      });
      // Rows that are in no group would hide those that are in several.
      const whole = await valueAfter(...grouped, of(measure));
      const parts = await valueAfter(
        of(measure, summary.by),
        of({ kind: 'aggregate', fn: 'sum', of: figure(1) }),
      );
      if (Math.abs(parts) <= Math.abs(whole) * (1 + 1e-9)) continue;
      const words = phrasesAt(catalog, pipeline, at).text(measure);
      yield {
        kind: 'fan-out',
        message: `The ${words} of these groups is ${shown(whole)} in all, but they add up to ${shown(parts)}: what belongs to several counts in each.`,
        doubt: true,
      };
    }
  }
}
