/** Where a schema is open without its data, a plan is compiled and nothing runs. */
import type { Answer, PlanFinding } from './answer.ts';
import { dialectLabel, type DialectName } from './sql/compile.ts';

const kind = 'not-run';

export function notRun(warehouse: DialectName): PlanFinding {
  const message = `Not run: only a schema is open. This SQL is for ${dialectLabel(warehouse)}, and no value in it was checked against data.`;
  return { kind, message, doubt: true };
}

/** Empty rows would read as "there are none", and what never ran is never sure. */
export function markedIfNotRun(answer: Answer): Answer {
  const finding = answer.findings.find((each) => each.kind === kind);
  if (!finding) return answer;
  return { ...answer, status: 'uncertain', reason: answer.reason ?? finding.message, rows: null };
}
