/** Terse questions name a figure and leave its sum unsaid. */
import type { Nodes } from '../nodes.ts';
import { kindOf } from '../rivals.ts';
import type { Block, Term } from '../sketch.ts';
import { isAggregate, isSameTarget, termsOf } from '../sketch-parts.ts';

/** "Monthly takings" is a figure for each month, and no list of months. */
export function withFigurePerPeriod(block: Block, nodes: Nodes): Block {
  const { cues, names, words } = nodes.links;
  const isPeriodic = cues.some(({ cue, from }) => cue === 'period' && words[from]!.reads.endsWith('ly'));
  if (!isPeriodic || termsOf(block).some(isAggregate) || !block.outputs.every(({ grain }) => grain))
    return block;
  const [measure] = names
    .filter((link) => link.score >= 0.4 && nodes.placeOf(link) >= 0 && kindOf(nodes, link) === 'number')
    .sort(
      (a, b) => Number(b.table === block.subject) - Number(a.table === block.subject) || b.score - a.score,
    );
  const figure: Term = measure
    ? { target: { table: measure.table, column: measure.column }, aggregate: 'sum' }
    : { target: { table: block.subject }, aggregate: 'count' };
  const outputs = [...block.outputs, figure];
  return { ...block, subject: figure.target.table, outputs, groups: block.outputs, distinct: false };
}

/** "Tips in March" is one total, and no list of bare amounts. */
export function withTotalOfPeriod(block: Block, nodes: Nodes): Block {
  const { cues, names, periods, words } = nodes.links;
  const [only, ...more] = block.outputs;
  if (!only || more.length > 0 || isAggregate(only) || periods.length === 0 || block.order?.length)
    return block;
  const opening = names.find((link) => link.from === 0 && isSameTarget(link, only.target));
  const addsUp = opening && /s$|^(revenue|profit|spend|income|turnover)/.test(words[opening.to - 1]!.reads);
  const isAmount =
    kindOf(nodes, only.target) === 'number' && !/price|rate|score|rating/i.test(only.target.column!);
  if (!addsUp || !isAmount || cues.some(({ cue }) => cue !== 'between')) return block;
  return { ...block, outputs: [{ ...only, aggregate: 'sum' }], distinct: false };
}
