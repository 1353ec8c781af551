/** Finds the Query behind a plan that came as SQL, so that it can be edited and followed up. */
import type { Outcome } from './answer.ts';
import type { Context } from './context.ts';
import { examineQuery } from './examine.ts';
import { agree } from './checks/agreement.ts';
import type { Cell } from './ports.ts';
import { raise } from './query/raise/raise.ts';
import { mustBind } from './sql/plan/bind.ts';
import { orFailure } from './sql/plan/fault.ts';
import { valuesOf } from './sql/plan/select-parts.ts';
import { collect } from './sql/plan/walk.ts';
import { Trace } from './trace.ts';

/** The outcome as it is, where no Query gives the same rows. */
export async function withQuery(outcome: Outcome, context: Context): Promise<Outcome> {
  if (outcome.query) return outcome;
  const { catalog } = context.dataset;
  const { plan, proposed } = outcome;
  for (const each of proposed ? [proposed, plan] : [plan]) {
    const query = orFailure(() => raise(mustBind(each, catalog), catalog));
    if ('errors' in query) continue;
    const again = await examineQuery(
      query,
      { ...context, trace: new Trace() },
      { repair: proposed !== undefined },
    );
    if (again.ok && agree(...withoutDisplay(outcome, again.outcome)))
      return { ...outcome, query, reading: again.outcome.reading };
  }
  return outcome;
}

/** Both outcomes without what only the display decides: rounding, the labels of bins, and how a period is written. */
export function withoutDisplay(ofSql: Outcome, ofQuery: Outcome): [Outcome, Outcome] {
  const roundings = valuesOf(ofSql.plan).flatMap(({ expr }) =>
    expr.kind === 'call' && expr.fn === 'round' ? (expr.args[1] ?? []) : [],
  );
  const digits = Math.min(
    ...roundings.map((places) => (places.kind === 'literal' ? Number(places.value) : Infinity)),
  );
  function plain(outcome: Outcome): Outcome {
    const cases = collect(outcome.plan, 'case', { nested: true }).filter(
      ({ branches }) => branches.length > 1,
    );
    const labels = cases.flatMap(({ branches, otherwise }) => [
      otherwise,
      ...branches.map(({ then }) => then),
    ]);
    function cell(value: Cell): Cell {
      if (typeof value === 'number') return digits > 0 && digits < 20 ? Number(value.toFixed(digits)) : value;
      if (typeof value !== 'string') return value;
      if (labels.some((label) => label?.kind === 'literal' && label.value === value)) return 'bin';
      const short = value.replace(/^(\d{4}(?:-\d\d)*?)(?:-01)*(?: 00:00:00)?$/, '$1');
      return /^\d{1,4}$/.test(short) ? Number(short) : short;
    }
    return { ...outcome, rows: outcome.rows.map((row) => row.map(cell)) };
  }
  return [plain(ofSql), plain(ofQuery)];
}
