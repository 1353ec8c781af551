/** The cue words whose demand a sketch does not meet: a "not" with nothing excluded, an "average" with none taken. */
import type { Cue, CueLink, Links } from '../../link/links.ts';
import { covers } from '../../link/spans.ts';
import { isNumberNode } from './decide-term.ts';
import type { Draft } from './draft.ts';
import { deniedComparisons } from './mend/negation.ts';
import type { Block, Target } from './sketch.ts';
import { blocksOf, isAggregate, targetsOf, termsOf } from './sketch-parts.ts';

export function unmetCues({ nodes, values }: Draft, block: Block): CueLink[] {
  const { links } = nodes;
  const blocks = blocksOf(block);
  const terms = blocks.flatMap(termsOf);
  const targets = blocks.flatMap(targetsOf);
  const conditions = blocks.flatMap((each) => each.conditions ?? []);
  const tests = (...ops: string[]): boolean => conditions.some(({ op }) => ops.includes(op));
  const takes = (...names: string[]): boolean =>
    terms.some(({ aggregate }) => names.includes(aggregate ?? 'none'));
  const holdsNumbers = (target: Target): boolean => isNumberNode(nodes.schemaAt(nodes.placeOf(target)));
  const isOrdered = blocks.some(({ order }) => order?.length);
  const isCompared = tests('>', '>=', '<', '<=', 'between');
  const isExcluding =
    tests('<>', 'not-contains', 'null', 'not-null', 'false', 'not-in', 'lacks') ||
    block.then?.op === 'except';
  const said = ({ from, to }: CueLink): string =>
    links.words
      .slice(from, to)
      .map(({ reads }) => reads)
      .join(' ');
  const isJoinedIn = blocks.some(({ requires }) => requires?.length) || tests('has');
  const saysAtLeastOne = (cue: CueLink): boolean =>
    said(cue) === 'at least' && links.numbers.some(({ from, value }) => from === cue.to && value === 1);

  const met: Partial<Record<Cue, (cue: CueLink) => boolean>> = {
    average: () => takes('avg'),
    sum: () => terms.some(isAggregate) || targets.some(holdsNumbers),
    share: () =>
      terms.some(({ share }) => share) ||
      values.some(({ span }) => links.numbers.some(({ from, unit }) => from === span.from && unit)),
    negation: () =>
      deniedComparisons(block, links).length === 0 &&
      (isExcluding || isCompared || values.some((value) => value.kind === 'plain' && value.value === 0)),
    missing: () => isExcluding || values.length > 0,
    maximum: () => isOrdered || takes('max', 'min'),
    minimum: () => isOrdered || takes('max', 'min'),
    order: () => isOrdered,
    above: (cue) => isCompared || isOrdered || isJoinedIn || said(cue) === 'over' || saysAtLeastOne(cue),
    below: (cue) => isCompared || isOrdered || (said(cue) === 'under' && conditions.length > 0),
    between: () => isCompared || conditions.length > 1 || terms.some(({ combine }) => combine),
    // "Monthly" and "by month" ask for periods; the "day" of "on which day" or of "3 days" need not.
    period: (cue) =>
      terms.some(({ grain, combine }) => grain ?? combine) ||
      !(
        /ly$|trend|time/.test(said(cue)) ||
        /^(by|per|each|every)$/.test(links.words[cue.from - 1]?.reads ?? '')
      ),
    count: () => terms.some(isAggregate) || terms.some(({ target }) => holdsNumbers(target)),
    group: (cue) =>
      Boolean(block.groups?.length) ||
      block.per !== undefined ||
      (said(cue) === 'per'
        ? terms.some(({ combine }) => combine)
        : !/each/.test(said(cue)) || !block.outputs.every(isAggregate)),
    derivation: (cue) =>
      said(cue) === 'median'
        ? takes('median')
        : /^(ratio|difference|minus|\w+ by)$/.test(said(cue)) && terms.some(({ combine }) => combine),
  };
  const isPartOfName = ({ from }: CueLink): boolean =>
    links.names.some(
      (name) =>
        covers(name, from) &&
        targets.some(({ table, column }) => name.table === table && (!name.column || name.column === column)),
    ) || values.some(({ span }) => covers(span, from));
  return links.cues.filter((cue) => met[cue.cue]?.(cue) === false && !isPartOfName(cue));
}

/** How many more figures the question lists, as in "the total of this and the number of that", than the sketch gives. */
export function spareAggregates({ cues, words }: Links, { outputs }: Block): number {
  const figures = cues.filter(({ cue }) => ['count', 'sum', 'average'].includes(cue));
  const listed = figures.filter(({ from }, at) => {
    const between = words.slice(figures[at - 1]?.to ?? from, from);
    return at === 0 || between.some(({ reads }) => reads === 'and' || reads === ',');
  });
  return listed.length > 1 ? Math.max(0, listed.length - outputs.filter(isAggregate).length) : 0;
}
