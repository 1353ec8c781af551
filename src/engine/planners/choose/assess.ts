/** Holds any planner's plan against the question, by the one coverage check and by what the data showed. */
import type { Outcome } from '../../answer.ts';
import type { Catalog, ColumnId } from '../../catalog/catalog.ts';
import { isBlank } from '../../checks/agreement.ts';
import type { Context } from '../../context.ts';
import { examineQuery } from '../../examine.ts';
import type { Links, Span } from '../../link/links.ts';
import { overlaps, textOf } from '../../link/spans.ts';
import { isNotRun } from '../../not-run.ts';
import { formulasOf } from '../../query/fields.ts';
import { outline } from '../../query/raise/outline.ts';
import type { BoundPlan } from '../../sql/plan/bound.ts';
import { collect } from '../../sql/plan/walk.ts';
import { coverageOf, doubtsOf } from '../coverage/coverage.ts';
import type { Witness } from '../llm/testimony.ts';
import type { Assessment, Proposal } from '../proposal.ts';
import { mustBind } from '../../sql/plan/bind.ts';
import weights from './misfit.json' with { type: 'json' };

export function assess(outcome: Outcome, links: Links, { dataset: { catalog }, now }: Context): Assessment {
  const bound = mustBind(outcome.proposed ?? outcome.plan, catalog);
  const found = coverageOf(outcome.query ?? outline(bound, catalog), bound.edges, { catalog, links, now });

  const spelt = speltOut(bound, links, catalog, found.values.unsaid > 0);
  const open = (spans: readonly Span[]): Span[] =>
    spans.filter((span) => !spelt.spans.some((other) => overlaps(other, span)));
  const left = {
    leftValues: open(found.leftValues),
    leftNames: open(found.leftNames),
    unmet: open(found.unmet),
    unknown: open(found.unknown),
  };
  const standIns = open(found.standIns);
  const unmentioned = found.names.unmentioned.filter(
    (field) => field.kind === 'column' && !isAmong(spelt.columns, field),
  );

  const counts = {
    leftValues: left.leftValues.length,
    leftNames: left.leftNames.length,
    unmet: left.unmet.length,
    unknown: left.unknown.length,
    unmentioned: unmentioned.length,
    // A value that was spelt out has its words after all.
    unsaidValues: Math.max(0, found.values.unsaid - (found.leftValues.length - left.leftValues.length)),
    guessedValues: found.values.guesses.length,
    blank: Number(isBlank(outcome) && !outcome.findings.some(isNotRun)),
  } satisfies typeof weights;
  return {
    unused: Object.values(left).flat().length,
    unknown: [...left.unknown, ...standIns].map((span) => textOf(links.question, links.words, span)),
    misfit: Object.entries(counts).reduce(
      (sum, [name, n]) => sum + n * weights[name as keyof typeof counts],
      0,
    ),
    doubts: doubtsOf({ ...found, ...left }, links),
  };
}

/**
 * The words that SQL spells out where a Query would name them: a definition by its columns, "last month" by its dates,
 * a share by a division, and "2 hours" by a number in the column's own unit.
 */
function speltOut(
  { plan, reads }: BoundPlan,
  links: Links,
  catalog: Catalog,
  hasUnsaidValue: boolean,
): { spans: Span[]; columns: ColumnId[] } {
  const formulas = formulasOf(catalog).flatMap(({ name, table, expr }) => {
    const spans = links.names.filter((link) => link.formula && link.column === name);
    const columns = collect(expr, 'column').map((each) => ({
      table: each.source ?? table,
      column: each.name,
    }));
    return spans.length > 0 && columns.every((column) => isAmong(reads, column)) ? { spans, columns } : [];
  });
  const texts = collect(plan, 'literal', { nested: true }).map(({ value }) => String(value));
  const firstDays = texts
    .filter(({ length }) => length >= 4)
    .map((text) => text + '0000-01-01'.slice(text.length));
  const divides = collect(plan, 'binary', { nested: true }).some(({ op }) => op === '/');
  return {
    spans: [
      ...links.terms,
      ...formulas.flatMap(({ spans }) => spans),
      ...links.periods.filter(({ start }) => firstDays.some((day) => day.startsWith(start.slice(0, 10)))),
      ...links.cues.filter(({ cue }) => cue === 'share' && divides),
      ...links.numbers.filter(({ unit }) => unit && hasUnsaidValue),
    ],
    columns: formulas.flatMap(({ columns }) => columns),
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
/** Where the built-in planner has none, a plan must use every word, and may take one for a formula of two columns. */
const MOST_MISFIT_ALONE = 0.5;

export function standingOf(own: Assessment, { candidates }: Proposal): Pick<Witness, 'faulty' | 'fuller'> {
  const rival = candidates[0]?.assessment;
  if (!rival) return { faulty: own.unused > 0 || own.misfit > MOST_MISFIT_ALONE };
  return {
    faulty: own.misfit > rival.misfit + TOLERANCE,
    fuller: own.unused === 0 && rival.unused > 0 && own.misfit < rival.misfit,
  };
}
