/** One way to read the question: a Query that lowers, with the evidence for and against it. */
import { asMeant } from '../../link/as-meant.ts';
import { overlaps } from '../../link/spans.ts';
import { lower } from '../../query/lower/lower.ts';
import { normalise } from '../../query/normal.ts';
import type { Query } from '../../query/query.ts';
import { isField, isQuery, partsOf } from '../../query/tree.ts';
import { orFailure } from '../../sql/plan/fault.ts';
import type { Plan } from '../../sql/plan/schema.ts';
import { same } from '../../sql/plan/walk.ts';
import { coverageOf, doubtsOf, type Coverage } from '../coverage/coverage.ts';
import { attested } from '../coverage/meanings.ts';
import { detoursOf } from './namesakes.ts';
import type { Nodes } from './nodes.ts';
import { losses, oddities } from './oddities.ts';
import type { Found } from './search.ts';

export type Signals = Readonly<Record<string, number>>;

export interface Interpretation {
  readonly found: Found;
  readonly query: Query;
  readonly plan: Plan;
  readonly coverage: Coverage;
  readonly signals: Signals;
  readonly doubts: readonly string[];
  /** The rows of the largest table that it reads. */
  readonly size: number;
}

/** Nothing for a meaning that is no valid Query. `known` holds the signals that all readings of the question share. */
export function interpret(found: Found, nodes: Nodes, known: Signals): Interpretation | undefined {
  const { catalog, links, last } = nodes;
  const { meaning } = found;
  if (meaning.kind === 'missing' || meaning.kind === 'new') return undefined;
  const lowered = orFailure(() => {
    const { said, query } = asMeant(normalise(meaning, catalog), nodes);
    return { said, query, ...lower(query, catalog) };
  });
  if ('errors' in lowered) return undefined;
  const { said, query, plan, edges, ties, straddling } = lowered;
  const coverage = coverageOf(said, edges, nodes);
  const { names, values } = coverage;
  const parts = partsOf(query);
  const isUnchanged = same(query, last);
  const rivalled = values.stored.filter((link) =>
    links.values.some(
      (other) =>
        overlaps(other, link) &&
        other.score >= link.score &&
        other.column !== link.column &&
        other.match !== 'flag',
    ),
  );
  const signals = {
    ...known,
    ...oddities(query, nodes),
    ...(last && losses(query, last)),
    network: found.score,
    weakestStep: Math.max(
      -4,
      Math.min(
        ...found.path.map(({ decision, choice, probabilities }) =>
          Math.log(probabilities[decision.options.indexOf(choice)]!),
        ),
      ),
    ),
    steps: found.path.length / 10,
    words: Math.log(links.words.length / 8),
    leftValues: coverage.leftValues.length,
    leftNames: coverage.leftNames.length,
    unmetWords: coverage.unmet.length,
    unknownWords: coverage.unknown.length,
    idleWords: coverage.idle.length,
    standIns: coverage.standIns.length,
    unmentioned: names.unmentioned.filter(({ kind }) => kind !== 'rows').length,
    attested: attested(coverage),
    unmentionedTables:
      nodes.tables.length > 1 ? names.unmentioned.filter(({ kind }) => kind === 'rows').length : 0,
    looseNames: names.shortfall,
    guessedValues: values.guesses.length,
    unsaidValues: values.unsaid,
    looseValues: values.stored.reduce((sum, { score }) => sum + 1 - score, 0),
    rivalledValues: rivalled.length,
    passedOver: Math.min(coverage.rivals.length, 1),
    joins: edges.length,
    detours: detoursOf(query, nodes).length,
    tiedJoins: ties.length,
    straddling: straddling.size,
    innerQueries: parts.filter(isQuery).length - 1,
    unchanged: Number(isUnchanged),
  };
  const tables = new Set(
    [...parts.filter(isField), ...edges.flatMap(({ from, to }) => [from, to])].map(({ table }) => table),
  );
  const doubts = [
    ...doubtsOf(coverage, links),
    ...ties.map((tied) => `There is more than one way to connect ${tied.join(' and ')}.`),
    ...(known.unsureBefore ? ['This builds on a reading that was uncertain.'] : []),
    ...(isUnchanged ? ['This changes nothing in the last reading.'] : []),
  ];
  const size = Math.max(
    0,
    ...catalog.tables.map(({ name, rowCount = 0 }) => (tables.has(name) ? rowCount : 0)),
  );
  return { found, query, plan, coverage, signals, doubts, size };
}
