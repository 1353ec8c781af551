/** One way to read the question: a sketch that became a plan, with the evidence for and against it. */
import type { Context } from '../../context.ts';
import type { Span } from '../../link/links.ts';
import { overlaps } from '../../link/spans.ts';
import { bind } from '../../sql/plan/bind.ts';
import { orFailure } from '../../sql/plan/fault.ts';
import type { Plan } from '../../sql/plan/schema.ts';
import { coverageOf, quote, type Coverage } from './coverage.ts';
import { spareAggregates, unmetCues } from './cue-check.ts';
import { newDraft, type Draft } from './draft.ts';
import { mend } from './mend/mend.ts';
import type { Nodes } from './nodes.ts';
import { odditiesOf } from './oddities.ts';
import { realise } from './realise.ts';
import { detoursOf, namesSomethingElse, rivalsOf } from './rivals.ts';
import type { Found } from './search.ts';
import { blocksOf } from './sketch-parts.ts';
import type { Value } from './values.ts';

export type Signals = Readonly<Record<string, number>>;

export interface Interpretation {
  readonly found: Found;
  readonly plan: Plan;
  readonly coverage: Coverage;
  readonly signals: Signals;
  readonly doubts: readonly string[];
  /** The rows of the largest table that it reads. */
  readonly size: number;
}

/** Nothing for a sketch that cannot become a valid plan. */
export function interpret(
  found: Found,
  nodes: Nodes,
  { dataset: { catalog }, fixes }: Context,
): Interpretation | undefined {
  if (found.sketch.kind !== 'query') return undefined;
  const block = mend(found.sketch.block, nodes, fixes);
  const draft = newDraft(nodes, catalog, fixes);
  const plan = orFailure(() => realise(draft, block));
  const checked = 'errors' in plan ? plan : bind(plan, catalog);
  if (!checked.ok) return undefined;

  const coverage = coverageOf(draft, block);
  const cues = unmetCues(draft, block);
  const guesses = draft.values
    .filter((value) => value.kind === 'plain' && value.isGuess)
    .map(({ span }) => span);
  const spans = draft.values.map(({ span }) => span);
  const stored = draft.values.flatMap((value) => (value.kind === 'stored' ? [value.link] : []));
  const signals = {
    network: found.score,
    leftLiterals: coverage.literals.length,
    leftNames: coverage.names.length,
    unknownWords: coverage.unknown.length,
    standIns: coverage.standIns.length,
    ties: coverage.ties.length,
    unmentioned: coverage.unmentioned.length,
    looseNames: coverage.shortfall,
    unmetCues: cues.length,
    spareAggregates: spareAggregates(nodes.links, block),
    guessedValues: guesses.length,
    looseValues: stored.reduce((sum, { score }) => sum + 1 - score, 0),
    namesakeValues: stored.filter((link) => namesSomethingElse(nodes, link)).length,
    reusedValues: spans.filter((span, at) => spans.slice(0, at).some((other) => overlaps(other, span)))
      .length,
    oddities: blocksOf(block)
      .flatMap((each) => odditiesOf(each, nodes))
      .filter(Boolean).length,
    detours: blocksOf(block).flatMap((each) => detoursOf(nodes, each)).length,
    // An order's total cannot be split by product, where the same words also name an amount on its lines.
    coarseSums: draft.repeatedSums.filter((target) => rivalsOf(nodes, block, target).length > 0).length,
    joins: new Set(draft.edges).size,
    tiedJoins: draft.tiedJoins.length,
    blocks: blocksOf(block).length - 1,
    groups: Number(Boolean(block.groups?.length)),
  };
  const tables = new Set(checked.bound.reads.map(({ table }) => table)).add(block.subject);
  const size = Math.max(
    0,
    ...catalog.tables.map(({ name, rowCount = 0 }) => (tables.has(name) ? rowCount : 0)),
  );
  const left = [...coverage.literals, ...coverage.names, ...coverage.unknown, ...cues];
  return { found, plan: checked.bound.plan, coverage, signals, doubts: doubtsOf(draft, left, guesses), size };
}

function doubtsOf(
  { nodes: { links }, values, tiedJoins }: Draft,
  left: readonly Span[],
  guesses: readonly Span[],
): string[] {
  const quoted = (spans: readonly Span[]): string =>
    [...new Set(spans.map((span) => quote(links, span)))].join(', ');
  const spansWhere = (holds: (value: Value) => boolean): Span[] =>
    values.filter(holds).map(({ span }) => span);
  const unsureDates = spansWhere((value) => value.kind === 'period' && value.isAmbiguous);
  const fiscal = spansWhere(
    ({ kind, span }) => kind === 'period' && /^fy/.test(links.words[span.from]!.reads),
  );
  const scraps = spansWhere(
    (value) =>
      value.kind === 'stored' &&
      value.link.match === 'partial' &&
      value.link.score < 0.6 &&
      value.link.values.length === 1,
  );
  return [
    fiscal.length > 0 && `${quoted(fiscal)} was read as a calendar year.`,
    scraps.length > 0 && `${quoted(scraps)} is only a small part of the value that it was taken for.`,
    left.length > 0 && `This reading makes no use of ${quoted(left.toSorted((a, b) => a.from - b.from))}.`,
    guesses.length > 0 && `${quoted(guesses)} is not among the values stored there.`,
    unsureDates.length > 0 &&
      `${quoted(unsureDates)} could be day first or month first: write it as year-month-day.`,
    ...values.flatMap((value) => (value.kind === 'plain' && value.assumes ? [value.assumes] : [])),
    ...tiedJoins.map((tables) => `There is more than one way to connect ${tables.join(' and ')}.`),
  ].filter((doubt) => doubt !== false);
}
