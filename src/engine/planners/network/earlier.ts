/** The parts of the last Query, which a follow-up can carry over whole. */
import type { Catalog } from '../../catalog/catalog.ts';
import { headingOf } from '../../query/headings.ts';
import { unique } from '../../query/normal.ts';
import { meaningsAt } from '../../query/outputs.ts';
import type { Expr, Query, Stage } from '../../query/query.ts';
import { collect, conjuncts, is, isField, partsOf, pipelinesOf } from '../../query/tree.ts';
import { same } from '../../sql/plan/walk.ts';

export type Earlier = { readonly text: string } & (
  | { readonly slot: 'test' | 'inner-test' | 'measure' | 'group' | 'output'; readonly part: Expr }
  | { readonly slot: 'stage'; readonly part: Stage }
);

const mostParts = 16;

export function earlierParts(last: Query, catalog: Catalog): Earlier[] {
  const pipeline = pipelinesOf(last)[0]!;
  const { stages } = pipeline;
  const opening =
    stages.find(({ kind }) => kind === 'summarise') ?? stages.find(({ kind }) => kind === 'show');
  const filter = stages[0]?.kind === 'keep' ? stages[0] : undefined;
  const tests = conjuncts(filter?.test);
  const inner = [filter, opening]
    .flatMap((stage) => (stage ? collect(stage, 'where', 'rate', 'has') : []))
    .flatMap(({ test }) => conjuncts(test))
    .filter((test) => !tests.some((other) => same(other, test)));

  function textOf(part: Expr, at = 0): string {
    const heading = headingOf(part, catalog, meaningsAt(pipeline, at));
    const isSaid = is(part, 'column', 'aggregate', 'yes', 'empty') || isField(part);
    const [field] = partsOf(part).filter(isField);
    return isSaid || !field ? heading : `${heading} ${headingOf(field, catalog)}`;
  }
  function stageText(stage: Stage, at: number): string {
    if (stage.kind === 'top') return `${stage.order[0]?.down === true ? 'top' : 'bottom'} ${stage.count}`;
    if (stage.kind === 'derive') return textOf(stage.of, at);
    if (stage.kind === 'summarise') return textOf(stage.measures[0]!, at);
    return stage.kind === 'keep' ? textOf(stage.test, at) : stage.kind;
  }
  const inSlot = (slot: Exclude<Earlier['slot'], 'stage'>, parts: readonly Expr[]): Earlier[] =>
    unique(parts).map((part) => ({ slot, part, text: textOf(part) }));
  return [
    ...(opening?.kind === 'summarise'
      ? [...inSlot('measure', opening.measures), ...inSlot('group', opening.by)]
      : []),
    ...(opening?.kind === 'show' ? inSlot('output', opening.values) : []),
    ...inSlot('test', tests),
    ...stages.flatMap((part, at): Earlier[] =>
      part === opening || part === filter ? [] : [{ slot: 'stage', part, text: stageText(part, at) }],
    ),
    ...inSlot('inner-test', inner),
  ].slice(0, mostParts);
}
