/**
 * Runs the checks over gold SQL, as if a planner had proposed it, and counts what they find and change.
 * usage: tsx bench/checks.ts QUESTIONS.json DATABASES [--every N] [--list]
 */
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { DatabaseFolder } from '../src/cli/question-set.ts';
import type { PlanFinding } from '../src/engine/answer.ts';
import { createContext } from '../src/engine/context.ts';
import { examine, execute } from '../src/engine/examine.ts';
import { link } from '../src/engine/link/link.ts';
import { lift } from '../src/engine/sql/lift.ts';

interface Question {
  readonly db_id: string;
  readonly question: string;
  readonly query: string | null;
}

const { values, positionals } = parseArgs({
  options: { every: { type: 'string', default: '1' }, list: { type: 'boolean' } },
  allowPositionals: true,
});
const [questionsPath, databases] = positionals;
if (!questionsPath || !databases)
  throw new Error('usage: checks.ts QUESTIONS.json DATABASES [--every N] [--list]');

function fate({ repaired, doubt }: PlanFinding): 'repaired' | 'doubt' | 'noted' {
  return repaired ? 'repaired' : doubt ? 'doubt' : 'noted';
}

function median(numbers: readonly number[]): string {
  return (numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0).toFixed(1);
}

const all: Question[] = JSON.parse(readFileSync(questionsPath, 'utf8'));
const folder = new DatabaseFolder(databases);
const counts: Record<string, Record<ReturnType<typeof fate>, number>> = {};
const times = { bare: [] as number[], checked: [] as number[] };
let silent = 0;
let broken = 0;

for (const { db_id, question, query } of all.filter((_, index) => index % Number(values.every) === 0)) {
  const context = createContext(await folder.dataset(db_id));
  const lifted = query && (await lift(query, context.dataset.catalog));
  if (!lifted || !lifted.ok) continue;
  const links = await link(question, context);
  const started = performance.now();
  if (!(await execute(lifted.plan, context)).ok) continue;
  const executed = performance.now();
  const result = await examine(lifted.plan, context, { repair: true, links });
  times.bare.push(executed - started);
  times.checked.push(performance.now() - executed);
  if (!result.ok) {
    broken += 1;
    console.error(`${db_id}: ${query}\n  ${result.errors[0]?.message}`);
    continue;
  }
  const { findings } = result.outcome;
  if (findings.length === 0) silent += 1;
  for (const finding of findings) {
    (counts[finding.kind] ??= { repaired: 0, doubt: 0, noted: 0 })[fate(finding)] += 1;
    if (values.list)
      console.log([finding.kind, fate(finding), db_id, question, query, finding.message].join('\t'));
  }
}
await folder.close();

console.table(counts);
console.log(`${times.bare.length} queries: ${silent} with no finding, ${broken} broken by the checks.`);
console.log(`Median ms: ${median(times.bare)} to compile and run, ${median(times.checked)} with checks.`);
