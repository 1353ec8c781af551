/** What each column of a result stands for in its Query. */
import type { Answer } from '../../engine/answer.ts';
import type { Catalog } from '../../engine/catalog/catalog.ts';
import { spread } from '../../engine/query/fields.ts';
import { lower } from '../../engine/query/lower/lower.ts';
import { unique } from '../../engine/query/normal.ts';
import { meaningsAt, shownValues, writtenOut } from '../../engine/query/outputs.ts';
import type { Expr, Pipeline, StageOf } from '../../engine/query/query.ts';
import { columnOf, pipelinesOf } from '../../engine/query/tree.ts';
import { bind } from '../../engine/sql/plan/bind.ts';
import type { BoundPlan } from '../../engine/sql/plan/bound.ts';
import { valuesOf } from '../../engine/sql/plan/select-parts.ts';
import { collect, same } from '../../engine/sql/plan/walk.ts';

export interface Meaning {
  /** As the Query has it. */
  readonly value: Expr;
  /** With its figures written out. */
  readonly written: Expr;
  /** Its number, where it is a figure of the last summary. */
  readonly figure?: number;
}

export function lastSummary({ stages }: Pipeline): { at: number; summary?: StageOf<'summarise'> } {
  const summary = stages.findLast((stage) => stage.kind === 'summarise');
  return { at: summary ? stages.lastIndexOf(summary) : -1, summary };
}

/** In the order in which the lowered pipeline gives them. */
export function columnMeanings(pipeline: Pipeline, catalog: Catalog): Meaning[] {
  const { stages } = pipeline;
  const { at, summary } = lastSummary(pipeline);
  const groupCount = stages.at(-1)?.kind === 'show' ? 0 : (summary?.by.length ?? 0);
  return unique(
    shownValues(pipeline).flatMap((shown, index) =>
      spread(catalog, shown, summary ? 'group' : 'list').map((value): Meaning => {
        const isGroup = index < groupCount;
        const written = writtenOut(value, meaningsAt(pipeline, isGroup ? at : stages.length));
        return { value, written, figure: value.kind === 'figure' && !isGroup ? value.n : undefined };
      }),
    ),
  );
}

/** Nothing for an answer with no Query. */
export function meaningsOf(answer: Answer, catalog: Catalog): readonly Meaning[] | undefined {
  const { query, columns } = answer;
  const plan = answer.proposed ?? answer.plan;
  if (!query || !plan) return undefined;
  const meanings = columnMeanings(pipelinesOf(query)[0]!, catalog);
  if (meanings.length !== columns?.length) return undefined;
  const [ran, lowered] = [plan, lower(query, catalog).plan].map((each) => bind(each, catalog));
  if (!ran?.ok || !lowered?.ok) return undefined;
  return same(ran.bound.outputs, lowered.bound.outputs) ? meanings : inOrderOf(ran.bound, meanings);
}

/** SQL that was raised ran with its own order of columns, which a Query does not keep. */
function inOrderOf(bound: BoundPlan, meanings: readonly Meaning[]): readonly Meaning[] {
  const outputs = valuesOf(bound.plan).map(({ expr }) => expr);
  const left = [...meanings];
  const take = (fits: (meaning: Meaning) => boolean): Meaning | undefined =>
    left.some(fits) ? left.splice(left.findIndex(fits), 1)[0] : undefined;
  const stored = outputs.map((expr) => {
    const origin = expr.kind === 'column' ? bound.originOf(expr) : undefined;
    return (
      origin && take(({ value }) => same({ ...value, via: undefined }, columnOf(origin.table, origin.column)))
    );
  });
  return outputs.map((expr, at) => {
    const isFigure = collect(expr, 'aggregate').length > 0;
    return stored[at] ?? take(({ figure }) => (figure !== undefined) === isFigure) ?? left.shift()!;
  });
}
