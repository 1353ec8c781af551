/** Holds any planner's plan against the question, by the one coverage check and by what the data showed. */
import type { Outcome } from '../../answer.ts';
import type { ColumnId } from '../../catalog/catalog.ts';
import { isBlank } from '../../checks/agreement.ts';
import type { Context } from '../../context.ts';
import { examineQuery } from '../../examine.ts';
import { mustBind } from '../../knowledge/checked.ts';
import type { Links, Span } from '../../link/links.ts';
import { overlaps, textOf } from '../../link/spans.ts';
import { isNotRun } from '../../not-run.ts';
import { formulasOf } from '../../query/fields.ts';
import { outline } from '../../query/raise/outline.ts';
import { collect } from '../../sql/plan/walk.ts';
import { coverageOf, doubtsOf } from '../coverage/coverage.ts';
import type { Witness } from '../llm/testimony.ts';
import type { Assessment, Proposal } from '../proposal.ts';
import weights from './misfit.json' with { type: 'json' };

export function assess(outcome: Outcome, links: Links, { dataset: { catalog }, now }: Context): Assessment {
  const bound = mustBind(outcome.proposed ?? outcome.plan, catalog);
  const found = coverageOf(outcome.query ?? outline(bound, catalog), bound.edges, { catalog, links, now });

  // SQL spells a definition out, where a Query names it.
  const spelt = links.names.flatMap((link) => {
    const formula = formulasOf(catalog).find(({ name }) => link.formula && name === link.column);
    const columns = collect(formula?.expr ?? { kind: 'literal', value: null }, 'column').map(
      ({ source, name }): ColumnId => ({ table: source ?? link.table, column: name }),
    );
    return formula && columns.every((column) => isAmong(bound.reads, column)) ? { link, columns } : [];
  });
  const defined = [...spelt.map(({ link }) => link), ...links.terms];
  const open = (spans: readonly Span[]): Span[] =>
    spans.filter((span) => !defined.some((other) => overlaps(other, span)));
  const [leftNames, unknown, standIns] = [open(found.leftNames), open(found.unknown), open(found.standIns)];
  const unmentioned = found.names.unmentioned.filter(
    (field) => field.kind === 'column' && !spelt.some(({ columns }) => isAmong(columns, field)),
  );

  const counts = {
    leftValues: found.leftValues.length,
    leftNames: leftNames.length,
    unmet: found.unmet.length,
    unknown: unknown.length,
    standIns: standIns.length,
    unmentioned: unmentioned.length,
    unsaidValues: found.values.unsaid,
    guessedValues: found.values.guesses.length,
    blank: Number(isBlank(outcome) && !outcome.findings.some(isNotRun)),
  } satisfies typeof weights;
  return {
    unused: counts.leftValues + counts.leftNames + counts.unmet + counts.unknown,
    unknown: [...unknown, ...standIns].map((span) => textOf(links.question, links.words, span)),
    misfit: Object.entries(counts).reduce((sum, [name, n]) => sum + n * weights[name as keyof typeof counts], 0),
    doubts: doubtsOf({ ...found, leftNames, unknown }, links),
    // DEBUG
    ...({ counts } as object),
  };
}

function isAmong(columns: readonly ColumnId[], { table, column }: ColumnId): boolean {
  return columns.some((other) => other.table === table && other.column === column);
}

/** The built-in planner verifies only its first candidate. With a model's vote, any of them may be shown. */
export async function withAssessments(proposal: Proposal, links: Links, context: Context): Promise<Proposal> {
  const candidates = [];
  for (const [at, candidate] of proposal.candidates.entries()) {
    const examined =
      at === 0
        ? ({ ok: true, outcome: candidate.outcome } as const)
        : await examineQuery(candidate.outcome.query!, context, { repair: true, complete: true, links });
    if (!examined.ok) continue;
    const { outcome } = examined;
    candidates.push({ ...candidate, outcome, assessment: assess(outcome, links, context) });
  }
  return { ...proposal, candidates };
}

/** By how much a plan may fit worse than the built-in planner's best, and still be its equal. */
const TOLERANCE = 0.6;
/** What stands in for that best, where the built-in planner has none. */
const NO_RIVAL = { misfit: 0.5, unused: 0 };

export function standingOf(own: Assessment, { candidates }: Proposal): Pick<Witness, 'faulty' | 'fuller'> {
  const rival = candidates[0]?.assessment ?? NO_RIVAL;
  return {
    faulty: own.misfit > rival.misfit + TOLERANCE,
    fuller: own.unused === 0 && rival.unused > 0 && own.misfit < rival.misfit,
  };
}
