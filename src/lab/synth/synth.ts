/** Drafts benchmark questions from the catalog, for a person to accept, edit or reject. */
import type { Outcome } from '../../engine/answer.ts';
import { isBlank } from '../../engine/checks/agreement.ts';
import type { Context } from '../../engine/context.ts';
import { examineQuery } from '../../engine/examine.ts';
import { collect } from '../../engine/sql/plan/walk.ts';
import { caller } from '../../engine/planners/llm/call.ts';
import { asData } from '../../engine/planners/llm/sql-names.ts';
import type { Model } from '../../engine/ports.ts';
import { draftKinds, draftQuestions } from '../../engine/suggest/drafts.ts';
import type { Question } from '../benchmark/question.ts';
import { sqlShape } from '../benchmark/twins.ts';
import type { Meter } from '../run/meter.ts';
import { shuffled } from '../seeded.ts';

export interface Draft extends Pick<Outcome, 'reading' | 'columns'> {
  readonly question: string;
  readonly sql: string;
  readonly shape: string;
  readonly rowCount: number;
  readonly firstRows: Outcome['rows'];
  /** Whether a model worded it. */
  readonly paraphrased: boolean;
}

interface SynthOptions {
  readonly count: number;
  readonly seed: number;
  /** Dev questions, whose queries are not made again. */
  readonly known: readonly Question[];
  readonly meter: Meter;
  readonly model?: Model;
}

const TRIES_FOR_EACH = 12;
const MOST_ROWS = 1000;
const CALL_SECONDS = 120;

/** Keeps only drafts that return rows, and that the checks find no fault in, such as a tie at the limit. */
export async function* synthesise(
  context: Context,
  { count, seed, known, meter, model }: SynthOptions,
): AsyncGenerator<Draft> {
  const drafts = shuffled(draftQuestions(context.dataset.catalog), seed);
  const piles = shuffled(draftKinds, seed).map((kind) => drafts.filter((draft) => draft.kind === kind));
  const seen = new Set(known.flatMap(({ sql }) => (sql ? sqlShape(sql) : [])));

  for (let turn = 0, made = 0; made < count && turn < count * TRIES_FOR_EACH && !meter.isSpent; turn++) {
    const draft = piles[turn % piles.length]!.pop();
    const examined =
      draft && (await examineQuery(draft.query, { ...context, rowCap: MOST_ROWS }, { repair: false }));
    if (!examined?.ok) continue;
    const { outcome } = examined;
    const { displaySql: sql, reading, columns, rows } = outcome;
    const isFaulty = outcome.findings.some(({ kind }) => kind !== 'partial-period');
    if (isBlank(outcome) || outcome.truncated || isFaulty || seen.has(sqlShape(sql))) continue;
    seen.add(sqlShape(sql));
    made++;
    const timed = { ...context, signal: meter.signal(context.signal) };
    const reworded =
      model && (await meter.inTime(paraphrase(draft!.question, outcome, meter.watch(model, seed), timed)));
    const question = reworded ?? draft!.question;
    yield {
      question,
      sql,
      shape: draft!.kind,
      reading,
      columns,
      rowCount: rows.length,
      firstRows: rows.slice(0, 3),
      paraphrased: reworded !== undefined,
    };
  }
}

/** Nothing when the model's wording loses one of the question's values or numbers. */
async function paraphrase(
  question: string,
  { plan }: Outcome,
  model: Model,
  context: Context,
): Promise<string | undefined> {
  const content = [
    'Reword this question as a colleague would ask it. Keep its meaning, and every name and number.',
    'Reply with the question only.',
    `Question: ${asData(question)}`,
  ].join('\n');
  const call = caller(model, context, CALL_SECONDS);
  const reply = await call('paraphrase', {
    messages: [{ role: 'user', content }],
    maxTokens: 80,
    temperature: 0.7,
  });
  const [line = ''] = reply.text.trim().split('\n');
  const reworded = line.replace(/^question:\s*/i, '').replace(/^"(.*)"$/, '$1');
  const values = collect(plan, 'literal', { nested: true }).map(({ value }) => String(value));
  const needed = [...values, String(plan.limit)].filter((value) => question.includes(value));
  const isWhole = needed.every((value) => reworded.toLowerCase().includes(value.toLowerCase()));
  const isQuestion =
    reply.finish === 'stop' && reworded.includes(' ') && !/^select\b.*\bfrom\b/i.test(reworded);
  return isWhole && isQuestion ? reworded : undefined;
}
