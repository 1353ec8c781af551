/** Where a schema is open without its data, a plan is compiled and nothing runs. */
import type { PlanFinding } from './answer.ts';
import { dialectLabel, type DialectName } from './sql/compile.ts';

const kind = 'not-run';

export function notRun(warehouse: DialectName): PlanFinding {
  const message = `Not run: only a schema is open. This SQL is for ${dialectLabel(warehouse)}, and no value in it was checked against data.`;
  return { kind, message, doubt: true };
}

export function isNotRun(finding: PlanFinding): boolean {
  return finding.kind === kind;
}
