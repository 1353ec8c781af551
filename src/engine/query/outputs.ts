/** What the figures of a pipeline stand for, and what it shows. */
import { summaryValues } from './normal.ts';
import type { Expr, Pipeline } from './query.ts';
import { mapChildren, rowsOf, type Part } from './tree.ts';

/** A node with each of its figures written out. */
export function writtenOut<Whole extends Part>(part: Whole, meanings: readonly Expr[]): Whole {
  if (part.kind === 'figure') return (meanings[part.n - 1] ?? part) as Whole;
  return part.kind === 'pipeline' ? part : mapChildren(part, (child) => writtenOut(child, meanings));
}

/** What `#1`, `#2` and so on mean to the stage at `index`, written out. */
export function meaningsAt({ stages }: Pipeline, index: number): Expr[] {
  return stages.slice(0, index).reduce<Expr[]>((meanings, stage) => {
    if (stage.kind === 'summarise') return stage.measures.map((measure) => writtenOut(measure, meanings));
    return stage.kind === 'derive' ? [...meanings, writtenOut(stage.of, meanings)] : meanings;
  }, []);
}

export function shownValues({ table, stages }: Pipeline): readonly Expr[] {
  const last = stages.at(-1);
  if (last?.kind === 'show') return last.values;
  const summary = summaryValues(stages);
  return summary.length > 0 ? summary : [rowsOf(table)];
}
