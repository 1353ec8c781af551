/** A run as files: a Markdown report, Spider's `.sql`, and JSON lines. */
import { inFull } from '../benchmark/question.ts';
import { GENERATED, type Question } from '../benchmark/question.ts';
import { shareText, type Share } from '../score/statistics.ts';
import { summarise, type Summary } from '../score/summary.ts';
import type { Scoring } from '../score/same-result.ts';
import type { TraceStep } from '../../engine/trace.ts';
import { costText, durationText } from './meter.ts';
import { answeredBy, callsIn, isFinished, plannerName, type RunRecord } from './run.ts';

type Facts = [label: string, value: string][];

export function scoringText({ extraColumns, order, tolerance, looseValues }: Scoring): string {
  return [
    extraColumns ? 'extra columns allowed' : 'the same columns',
    order ? 'order where asked' : 'any order',
    `numbers within ${tolerance}`,
    ...(looseValues ? ['NULL as 0, digits as numbers'] : []),
  ].join('; ');
}

export function stampFacts(record: RunRecord): Facts {
  const { stamp } = record.run;
  return [
    ['Planner', plannerName(answeredBy(record))],
    ['Scoring', scoringText(stamp.scoring)],
    ['Clock', stamp.now],
    ['Repairs', stamp.fixes ? 'on' : 'off'],
    ['Seed', String(stamp.seed)],
    ['AskTab', stamp.appVersion],
    ['Schema', stamp.schema.slice(0, 12)],
    ['Knowledge', stamp.knowledge.slice(0, 12)],
  ];
}

export function summaryFacts(summary: Summary): Facts {
  const counted = (share: Share): string =>
    share.of ? `${shareText(share)}, ${share.count} of ${share.of}` : 'none';
  const facts: Facts = [
    ['Right', counted(summary.right)],
    ['Shown as sure', counted(summary.answered)],
    ['Right among the sure', counted(summary.rightAmongAnswered)],
    ['Refused', counted(summary.refused)],
    ['Right among the refused', counted(summary.rightAmongRefused)],
    ['Cost', `${costText(summary)}; median ${durationText(summary.medianMs)} a question`],
  ];
  if (summary.overridden) facts.push(["With a person's overrides", counted(summary.overridden)]);
  if (summary.unscored > 0) facts.push(['Left out, as the gold fails', String(summary.unscored)]);
  return facts;
}

export function stalenessText(changed: readonly string[]): string {
  return `Out of date: ${changed.join(' and ')} changed since.`;
}

export function generatedIn({ run }: RunRecord): number {
  return run.questions.filter(({ tags }) => tags?.includes(GENERATED)).length;
}

export function vettedIn({ results }: RunRecord): number {
  return results.filter(({ source }) => source === 'trusted').length;
}

/** What a reader must know before quoting the run's score. */
export function caveats(record: RunRecord): string[] {
  const { run, results } = record;
  const [generated, vetted] = [generatedIn(record), vettedIn(record)];
  const troubled = results.filter(({ modelFailed }) => modelFailed).length;
  const { made, failed } = callsIn(record);
  const outcome =
    failed === made
      ? 'so it had no part in this score'
      : `on ${troubled} of the questions, so this is not its whole score`;
  return [
    !isFinished(record) && `Unfinished: ${results.length} of ${run.questions.length} questions were asked.`,
    generated > 0 &&
      `${generated} of the questions were generated from the catalog, which flatters the score.`,
    vetted > 0 &&
      `${vetted} of the answers came from saved examples or trusted queries, so were not held out.`,
    failed > 0 && `${failed} of ${made} calls to ${run.stamp.model?.name} failed, ${outcome}.`,
  ].filter((note) => note !== false);
}

/** People's text must not turn into markup. */
function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&!#~]/g, '\\$&');
}

function tableOf(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  return [line(head), line(head.map(() => '---')), ...rows.map((row) => line(row.map(plain)))].join('\n');
}

/** A report on the test split lists no question, so that it can be passed around. */
export function markdownReport(record: RunRecord, notes: readonly string[] = []): string {
  const { run, results } = record;
  const summary = summarise(results);
  const misses = results.flatMap(({ right, status, mistake, sql }, at) => {
    const { sql: gold, ...asked } = run.questions[at]!;
    return right ? [] : [[inFull(asked), status, mistake?.kind ?? '', gold ?? 'unanswerable', sql ?? '']];
  });
  const kinds = summary.mistakes.map(({ kind, count }) => [kind, String(count)]);
  const parts = [
    `# AskTab run on the ${run.split} split`,
    `Started ${new Date(run.startedAt).toISOString()}. Brackets hold 95% Wilson intervals.`,
    ...caveats(record),
    ...notes,
    tableOf(['Figure', 'Value'], summaryFacts(summary)),
    '## Conditions',
    tableOf(['Part', 'Value'], stampFacts(record)),
    ...(kinds.length > 0 ? ['## Errors by kind', tableOf(['Kind', 'Questions'], kinds)] : []),
    ...(run.split === 'dev' && misses.length > 0
      ? ['## Misses', tableOf(['Question', 'Status', 'Kind', 'Gold', 'Answer'], misses)]
      : []),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function oneLine(sql: string): string {
  return sql.replace(/\s*[\n\t]\s*/g, ' ');
}

/** One line for each question of `order`, which is the benchmark's own. */
export function sqlLines({ run, results }: RunRecord, order: readonly { readonly id: string }[]): string {
  const byId = new Map(run.questions.map(({ id }, at) => [id, results[at]]));
  const lines = order.map(({ id }) => {
    const result = byId.get(id);
    return result?.sql ?? `-- ${result?.status ?? 'not asked'}`;
  });
  return lines.map((line) => `${oneLine(line)}\n`).join('');
}

/** What Spider's evaluator takes beside `sqlLines`: each gold query, a tab, and its database. */
export function goldLines(order: readonly Question[]): string {
  return order.map(({ sql, database }) => `${oneLine(sql ?? '-- refused')}\t${database ?? ''}\n`).join('');
}

export function traceLines({ run, results }: RunRecord, traces: readonly (readonly TraceStep[])[]): string {
  const lines = results.map(({ hearing, ...result }, at) => {
    const { id, question, database, sql: gold } = run.questions[at]!;
    return JSON.stringify({ run: run.id, id, database, question, gold, ...result, trace: traces[at] ?? [] });
  });
  return lines.map((line) => `${line}\n`).join('');
}
