/**
 * How much Query can say. For the analysts' questions: the share whose label gives the gold rows, and the share whose
 * gold SQL raises. For Spider train: the share that raises. The labels are model-labelled, and never train the network.
 * usage: tsx bench/language.ts DATA [--sample N] [--list]
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DatabaseFolder } from '../src/cli/question-set.ts';
import type { Outcome } from '../src/engine/answer.ts';
import { createContext, type Context } from '../src/engine/context.ts';
import { examineQuery, execute } from '../src/engine/examine.ts';
import { sameRows } from '../src/engine/checks/agreement.ts';
import type { Cell } from '../src/engine/ports.ts';
import { lower } from '../src/engine/query/lower/lower.ts';
import { parseQuery } from '../src/engine/query/notation/parse.ts';
import { printQuery } from '../src/engine/query/notation/print.ts';
import { raise } from '../src/engine/query/raise/raise.ts';
import { withoutDisplay } from '../src/engine/raised.ts';
import { lift } from '../src/engine/sql/lift.ts';
import { bind } from '../src/engine/sql/plan/bind.ts';
import { orFailure } from '../src/engine/sql/plan/fault.ts';
import labels from './analysts-labels.json' with { type: 'json' };

interface Question {
  readonly db_id: string;
  readonly query: string | null;
  readonly alternatives?: readonly string[];
}

type Answerable = Question & { readonly query: string; readonly position: number };
/** Says what is wrong; nothing for a question that passes. */
type Trial = (question: Answerable, context: Context) => Promise<string | undefined>;

const { values, positionals } = parseArgs({
  options: { sample: { type: 'string' }, list: { type: 'boolean' } },
  allowPositionals: true,
});
const [data] = positionals;
const sample = Number(values.sample ?? Infinity);
if (!data || !(sample >= 0)) throw new Error('usage: language.ts DATA [--sample N] [--list]');

/** Extra columns pass, the order of rows is ignored, NULL equals 0, and '2021' equals 2021. */
function holdsRows(gold: Outcome['rows'], found: Outcome['rows']): boolean {
  function plain(cell: Cell): string {
    const value = typeof cell === 'string' && /^-?\d+(\.\d+)?$/.test(cell) ? Number(cell) : (cell ?? 0);
    return JSON.stringify(
      typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(9)) : value,
    );
  }
  const lines = (rows: Outcome['rows'], columns: readonly number[]): string =>
    rows
      .map((row) => columns.map((at) => plain(row[at]!)).join())
      .sort()
      .join('\n');
  function fits(picked: readonly number[]): boolean {
    if (lines(gold, [...picked.keys()]) !== lines(found, picked)) return false;
    return (
      picked.length === (gold[0]?.length ?? 0) ||
      found[0]!.some((_, at) => !picked.includes(at) && fits([...picked, at]))
    );
  }
  return gold.length === found.length && fits([]);
}

const labelGivesGold: Trial = async ({ position, query, alternatives = [] }, context) => {
  const { catalog, database } = context.dataset;
  const label = (labels as Record<string, string>)[position] ?? '';
  const parsed = orFailure(() => parseQuery(label, catalog));
  const found =
    'errors' in parsed ? parsed : await examineQuery(parsed, context, { repair: true, complete: true });
  if (!found.ok) return `${label}: ${found.errors[0]!.message}`;
  for (const sql of [query, ...alternatives]) {
    const gold = await database.query({ sql, params: [] }, { rowCap: context.rowCap });
    if (holdsRows(gold.rows, found.outcome.rows)) return undefined;
  }
  return `other rows from ${label}`;
};

const goldRaises: Trial = async ({ query: sql }, context) => {
  const { catalog } = context.dataset;
  const lifted = await lift(sql, catalog);
  const checked = lifted.ok ? bind(lifted.plan, catalog) : lifted;
  if (!checked.ok) return checked.errors[0]!.message;
  const raised = orFailure(() => {
    const query = raise(checked.bound, catalog);
    return { query, ...lower(query, catalog) };
  });
  if ('errors' in raised) return raised.errors[0]!.message;
  const [gold, found] = [await execute(checked.bound.plan, context), await execute(raised.plan, context)];
  const [a, b] = gold.ok && found.ok ? withoutDisplay(gold.outcome, found.outcome) : [];
  return a && b && sameRows(a.rows, b.rows, false)
    ? undefined
    : `other rows from ${printQuery(raised.query, catalog)}`;
};

/** Takes `most` questions at even steps. */
async function report(
  title: string,
  file: string,
  databases: string,
  trial: Trial,
  most = Infinity,
): Promise<void> {
  const all = (JSON.parse(readFileSync(join(data!, file), 'utf8')) as Question[]).flatMap(
    (question, position) => (question.query === null ? [] : { ...question, query: question.query, position }),
  );
  const count = Math.min(most, all.length);
  const folder = new DatabaseFolder(join(data!, databases));
  let passed = 0;
  for (let at = 0; at < count; at++) {
    const question = all[Math.floor((at * all.length) / count)]!;
    const context = createContext(await folder.dataset(question.db_id), {
      now: '2024-06-15T12:00:00',
      rowCap: 100_000,
    });
    const problem = await trial(question, context);
    if (!problem) passed++;
    else if (values.list) console.log(`  ${question.position}: ${problem}\n    ${question.query}`);
  }
  await folder.close();
  if (count > 0) console.log(`${title}: ${passed} of ${count} (${((100 * passed) / count).toFixed(1)}%)`);
}

await report(
  'Analysts, the label gives the gold rows',
  'analysts/questions.json',
  'analysts',
  labelGivesGold,
);
await report('Analysts, the gold SQL raises', 'analysts/questions.json', 'analysts', goldRaises);
await report('Spider train, the gold SQL raises', 'spider/train.json', 'spider/database', goldRaises, sample);
