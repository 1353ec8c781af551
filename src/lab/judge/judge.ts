/** A model's triage of a mismatch. It sorts the review queue, and never moves a figure. */
import type { Context } from '../../engine/context.ts';
import { caller } from '../../engine/planners/llm/call.ts';
import { asData } from '../../engine/planners/llm/sql-names.ts';
import type { Model } from '../../engine/ports.ts';
import { inFull, type Question } from '../benchmark/question.ts';
import { verdicts, type Result, type RunRecord } from '../run/run.ts';
import { sidesOf, type Side } from './mismatch.ts';

const CALL_SECONDS = 300;
const MOST_PRECEDENTS = 3;
const GRAMMAR = [
  `root ::= (${verdicts.map((verdict) => `"${verdict}"`).join(' | ')}) ": " reason "."`,
  'reason ::= [^.\\n]+',
].join('\n');

function sideText(label: string, { sql, reading, rows, rowCount }: Side): string {
  if (sql === null || rowCount === undefined) return `${label}: ${asData(reading)}`;
  const shown = rows.slice(0, 4).map((row) => asData(row.join(' | '), 160));
  return [`${label}: ${asData(sql)}`, `It returns ${rowCount} rows:`, ...shown].join('\n');
}

/** What a person ruled on other questions of the same run, so a test question never shapes a verdict on dev. */
function precedents({ run, results }: RunRecord, question: Question): string[] {
  const ruled = results.flatMap(({ override, mistake }, at) => {
    const other = run.questions[at]!;
    if (!override || !mistake || other.id === question.id) return [];
    return `- ${asData(inFull(other))} (${asData(mistake.detail)}): ${override === 'right' ? 'acceptable' : 'wrong'}`;
  });
  return ruled.length > 0 ? [['A person ruled on these:', ...ruled.slice(-MOST_PRECEDENTS)].join('\n')] : [];
}

/** Nothing when the reply names no verdict. */
export async function judge(
  record: RunRecord,
  at: number,
  model: Model,
  context: Context,
): Promise<Result['judgement']> {
  const question = record.run.questions[at]!;
  const { gold, answer } = await sidesOf(question, record.results[at]!, context);
  const content = [
    'An answer differs from the reference. Reply "wrong" if it does not answer the question, "acceptable" if it does, or "gold is wrong" if the reference is at fault. Then give a colon and one sentence that says why.',
    ...precedents(record, question),
    `Question: ${asData(inFull(question))}`,
    sideText('Reference', gold),
    sideText('Answer', answer),
  ].join('\n\n');
  const call = caller(model, context, CALL_SECONDS);
  const { text } = await call('judge', {
    messages: [{ role: 'user', content }],
    maxTokens: 80,
    grammar: GRAMMAR,
  });
  const said = text.replace(/^\W+/, '');
  const verdict = verdicts.find((each) => said.toLowerCase().startsWith(each));
  return (
    verdict && { verdict, why: said.slice(verdict.length).replace(/^\W+/, '').trim(), model: model.name }
  );
}
