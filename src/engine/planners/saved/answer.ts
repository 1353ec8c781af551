/** Answers from the queries that a person vouched for, before any planner is asked. */
import { withoutRows, type Answer, type Outcome, type PlanFinding } from '../../answer.ts';
import { agree } from '../../checks/agreement.ts';
import type { Context } from '../../context.ts';
import { examine, examineQuery } from '../../examine.ts';
import { nameKey } from '../../knowledge/merge.ts';
import { vettedOf, type Vetted } from '../../knowledge/vetted.ts';
import type { Links } from '../../link/links.ts';
import { findPhrases } from '../../link/spans.ts';
import type { Query } from '../../query/query.ts';
import { withQuery } from '../../raised.ts';
import { singular } from '../../text/spelling.ts';
import type { Plan } from '../../sql/plan/schema.ts';
import { answerOf } from '../../status.ts';
import { matchExamples, type ExampleMatch } from './examples.ts';
import { matchQueries, type QueryMatch } from './queries.ts';
import { explanation } from '../../sql/plan/fault.ts';

interface Vouched {
  readonly plan: Plan;
  readonly query?: Query;
  readonly asWritten: boolean;
  /** Whether a person vouched for this very question, and not for one like it. */
  readonly isExact: boolean;
  readonly origin: string;
  /** Whether it is an example with other values. The example's other conditions may have suited only its own. */
  readonly isVariant?: boolean;
}

/** Stated priors, not calibrated: a person's word, that word carried to another value, and either one in doubt. */
const confidence = { exact: 1, variant: 0.98, doubted: 0.5 };

function fromQuery({ query, plan, values }: QueryMatch): Vouched {
  const given = [...values].map(([name, value]) => `${name} = ${value}`).join(', ');
  const origin = `This is the trusted query "${query.name}"${given && `, with ${given}`}.`;
  return { plan, asWritten: true, isExact: values.size === 0, origin };
}

function fromExample({ example, plan, query, changes }: ExampleMatch): Vouched {
  const changed = changes.map(({ was, is }) => `"${is}" for "${was}"`).join(' and ');
  const origin = `This follows the example "${example.question}"${changed && `, with ${changed}`}.`;
  const isExact = changes.length === 0;
  return { plan, query, asWritten: example.asWritten, isExact, isVariant: !isExact, origin };
}

/** A person has settled how the tables join. What the data shows for another value is still news. */
function withSettledDoubts(
  findings: readonly PlanFinding[],
  { isExact, isVariant, asWritten }: Vouched,
): PlanFinding[] {
  return findings.map(({ doubt, ...finding }) => {
    const isSettled = !finding.choices && ((isExact && !asWritten) || finding.kind.includes('join'));
    if (isVariant && finding.kind === 'empty') return { ...finding, doubt: true };
    return doubt && !isSettled ? { ...finding, doubt } : finding;
  });
}

/** Why the question cannot be read, if it uses a definition that no longer fits the data. */
function brokenWord({ unbound }: Vetted, { words, names }: Links): string | undefined {
  const keyOf = (name: string): string => nameKey(name).split(' ').map(singular).join(' ');
  const reasons = new Map(unbound.flatMap((each) => each.names.map((name) => [keyOf(name), each.reason])));
  return findPhrases(
    words.map(({ reads }) => keyOf(reads)),
    reasons,
  ).find(({ from, to }) => {
    const isOtherwiseKnown = names.some(
      (name) =>
        name.match === 'exact' &&
        name.from <= from &&
        to <= name.to &&
        (name.formula || name.column === undefined || name.to - name.from > to - from),
    );
    return !isOtherwiseKnown && words.slice(from, to).some(({ role }) => role === 'content');
  })?.found;
}

async function vouchedPlans(vetted: Vetted, links: Links, context: Context): Promise<Vouched[]> {
  const queries = await matchQueries(vetted.queries, links, context.dataset.catalog);
  if (queries.length > 0) return queries.map(fromQuery);
  return (await matchExamples(vetted.examples, links, context)).map(fromExample);
}

/** Gives nothing when no trusted query or example fits, and the planners are to answer. */
export async function answerTrusted(links: Links, context: Context): Promise<Answer | undefined> {
  const vetted = vettedOf(context.dataset.catalog);
  if (!vetted) return undefined;
  const record = context.trace.begin('trusted');
  const found = await vouchedPlans(vetted, links, context);
  record({ input: links.question, output: found.map(({ origin }) => origin) });

  const ran: { vouched: Vouched; outcome: Outcome }[] = [];
  for (const vouched of found.slice(0, 3)) {
    const options = { repair: context.fixes && !vouched.asWritten };
    const { query, plan } = vouched;
    const examined = await (query ? examineQuery(query, context, options) : examine(plan, context, options));
    if (examined.ok) ran.push({ vouched, outcome: await withQuery(examined.outcome, context) });
    else if (ran.length === 0)
      return withoutRows(
        'error',
        `${vouched.origin} It did not run. ${explanation(examined)}`,
        context.trace.steps,
      );
  }
  const [first, ...others] = ran;
  if (!first) {
    const reason = brokenWord(vetted, links);
    return reason === undefined
      ? undefined
      : withoutRows('refused', `${reason} Mend it, or delete it.`, context.trace.steps);
  }

  const rivals = others.filter(({ outcome }) => !agree(outcome, first.outcome));
  const findings = withSettledDoubts(first.outcome.findings, first.vouched);
  const doubts =
    rivals.length > 0 ? ['More than one saved query fits this question, and their answers differ.'] : [];
  const isDoubted = doubts.length > 0 || findings.some(({ doubt }) => doubt);
  const sure = first.vouched.isExact ? confidence.exact : confidence.variant;
  return answerOf(
    { ...first.outcome, findings: [{ kind: 'trusted', message: first.vouched.origin }, ...findings] },
    {
      source: 'trusted',
      confidence: isDoubted ? confidence.doubted : sure,
      doubts,
      alternatives: rivals,
      trace: context.trace.steps,
    },
  );
}
