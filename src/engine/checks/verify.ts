/** Runs the checks. After each repair they start again on the new plan, since one fault can hide another. */
import type { PlanFinding } from '../answer.ts';
import { QueryError } from '../ports.ts';
import { collect } from '../query/tree.ts';
import type { Check, Fault } from './check.ts';
import { crossProduct } from './cross-product.ts';
import { dateAffinity } from './date-affinity.ts';
import { dateArithmetic } from './date-arithmetic.ts';
import { discount } from './discount.ts';
import { droppedRows } from './dropped-rows.ts';
import { effectOf } from './effect.ts';
import { empty } from './empty.ts';
import { fanOut } from './fan-out.ts';
import { fractions } from './fractions.ts';
import { guessedReading } from './guessed-reading.ts';
import { hiddenTies } from './hidden-ties.ts';
import { integerDivision } from './integer-division.ts';
import { joinPaths } from './join-paths.ts';
import { lastDay } from './last-day.ts';
import { namesakes } from './namesakes.ts';
import { noTime } from './no-time.ts';
import { nullFirst } from './null-first.ts';
import { equalsNull, manyNulls, negation, notIn } from './null-traps.ts';
import { oneSide } from './one-side.ts';
import { otherDates } from './other-dates.ts';
import { outerJoins } from './outer-joins.ts';
import { padded } from './padded.ts';
import { partialPeriods } from './partial-periods.ts';
import { placeholders } from './placeholders.ts';
import { rowCap } from './row-cap.ts';
import { spelling, unknownValue } from './spelling.ts';
import { straddling } from './straddling.ts';
import type { Subject } from './subject.ts';
import { subtotals } from './subtotals.ts';
import { textNumbers } from './text-numbers.ts';
import { tie } from './tie.ts';
import { viewRepeats } from './view-repeats.ts';
import { weakJoin } from './weak-join.ts';
import { wildcards } from './wildcards.ts';

const MOST_REPAIRS = 12;

/** Single values first, then the rows and their grain, then what only the result can show. */
const checks: Readonly<Record<string, Check>> = {
  'guessed readings': guessedReading,
  'cross products': crossProduct,
  'equal join paths': joinPaths,
  'one side of two': oneSide,
  'weak joins': weakJoin,
  'dates in other forms': otherDates,
  'times of day': noTime,
  'date arithmetic': dateArithmetic,
  'dates beside numbers': dateAffinity,
  'last days': lastDay,
  'numbers as text': textNumbers,
  fractions,
  'integer division': integerDivision,
  wildcards,
  'comparisons with NULL': equalsNull,
  'NOT IN': notIn,
  negations: negation,
  'empty values': manyNulls,
  padding: padded,
  spellings: spelling,
  discounts: discount,
  'rows of totals': subtotals,
  placeholders,
  namesakes,
  'dropped rows': droppedRows,
  'outer joins': outerJoins,
  'fan-out': fanOut,
  'groups that overlap': straddling,
  'views that repeat rows': viewRepeats,
  'empty sort keys': nullFirst,
  ties: tie,
  'ties with no limit': hiddenTies,
  'partial periods': partialPeriods,
  'unknown values': unknownValue,
  'empty results': empty,
  'the row cap': rowCap,
};

/** Faults that the lowering of a Query never writes. Those of `ofValues` can stand in a definition that it names. */
const ofClauses: Check[] = [crossProduct, namesakes, outerJoins, fanOut, nullFirst, hiddenTies, wildcards];
const ofValues: Check[] = [dateArithmetic, lastDay, integerDivision, equalsNull];

export interface Verdict {
  /** The plan to show, with its repairs. */
  readonly subject: Subject;
  readonly findings: readonly PlanFinding[];
  /** A sentence for each repair, for the reading. */
  readonly repairs: readonly string[];
}

interface Confirmed {
  readonly fault: Fault;
  readonly fixed?: Subject;
}

/** On small data a fix is tried out: that proves the fault, and gives its figures. */
async function confirm(subject: Subject, fault: Fault): Promise<Confirmed | undefined> {
  const fixed = fault.fix && subject.changed(fault.fix.plan);
  if (!fixed)
    return { fault: { ...fault, fix: undefined, doubt: fault.doubt || Boolean(fault.fix?.reading) } };
  if (fault.proven || subject.isLarge) return { fault, fixed };
  const effect = await effectOf(subject, fixed).catch((error: unknown) => {
    // The plan may be one that only runs once it is fixed.
    if (error instanceof QueryError && error.kind === 'failed') return fixed.result().then(() => '');
    throw error;
  });
  if (effect === undefined) return undefined;
  return { fault: { ...fault, message: `${fault.message} ${effect}`.trim() }, fixed };
}

async function* faultsOf(subject: Subject): AsyncIterable<Confirmed> {
  const kinds = new Set<string>();
  const unfinished: string[] = [];
  const { query } = subject;
  const needless = query ? [...ofClauses, ...(collect(query, 'named').length > 0 ? [] : ofValues)] : [];
  for (const [name, check] of Object.entries(checks)) {
    if ((check === empty && kinds.has('empty')) || needless.includes(check)) continue;
    try {
      for await (const fault of check(subject)) {
        const confirmed = await confirm(subject, fault);
        if (!confirmed) continue;
        kinds.add(fault.kind);
        yield confirmed;
        if (!fault.costly) continue;
        subject.context.onWarning?.({ kind: fault.kind, message: fault.message });
        return;
      }
    } catch (error) {
      if (!(error instanceof QueryError) || error.kind === 'cancelled') throw error;
      unfinished.push(`${name} (${error.message})`);
    }
  }
  if (unfinished.length === 0) return;
  const more = unfinished.length > 1 ? `, nor could ${unfinished.length - 1} more` : '';
  yield {
    fault: {
      kind: 'unchecked',
      message: `The check for ${unfinished[0]} could not finish${more}.`,
      doubt: true,
    },
  };
}

/** With fixes off, nothing lowers the status. */
function findingOf({ fault, fixed }: Confirmed, fixes: boolean): PlanFinding {
  const { kind, message, fix, choices } = fault;
  const doubt = fixes && (fault.doubt || fix?.reading !== undefined);
  return {
    kind,
    message,
    ...(doubt && { doubt }),
    ...(choices && { choices }),
    ...(fix && fixed && { fix: { label: fix.label, plan: fixed.bound.plan } }),
  };
}

export async function verify(proposed: Subject, repair: boolean): Promise<Verdict> {
  const { fixes } = proposed.context;
  const kept: PlanFinding[] = [];
  const repairs: string[] = [];
  let subject = proposed;
  for (;;) {
    const open: PlanFinding[] = [];
    const examined = subject;
    for await (const confirmed of faultsOf(examined)) {
      const { fault, fixed } = confirmed;
      const sentence = fault.fix?.reading;
      if (repair && fixes && fixed && sentence && repairs.length < MOST_REPAIRS) {
        // A plan with its joins written out no longer shows that there was a choice.
        kept.push(...open.filter(({ kind }) => kind === 'join-path'), {
          kind: fault.kind,
          message: fault.message,
          repaired: true,
        });
        repairs.push(sentence);
        subject = fixed;
        break;
      }
      open.push(findingOf(confirmed, fixes));
    }
    if (subject !== examined) continue;
    const findings = [...new Map([...kept, ...open].map((finding) => [finding.message, finding])).values()];
    return { subject, findings, repairs: [...new Set(repairs)] };
  }
}
