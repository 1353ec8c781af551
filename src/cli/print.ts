/** Writes answers for people and for programs. */
import { stripVTControlCharacters } from 'node:util';
import type { Dataset } from '../engine/dataset.ts';
import type { Cell, Finding } from '../engine/ports.ts';
import { writtenQueries, type WrittenQueries } from '../engine/written-query.ts';
import type { PlainSplit, SplitAnswer } from '../report/why/ask.ts';

const SHOWN_ROWS = 50;
const SHOWN_CHARACTERS = 60;

/** Stored text must not move the cursor or colour the terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n]/gu, ' ');
}

function cellText(cell: Cell): string {
  const isFraction = typeof cell === 'number' && !Number.isInteger(cell);
  const text = String(isFraction ? Number(cell.toPrecision(12)) : (cell ?? 'NULL')).replace(/\s/g, ' ');
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS - 1)}…` : text;
}

function grid(columns: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const shown = rows.slice(0, SHOWN_ROWS);
  const laidOut = columns.map((name, index) => {
    const cells = shown.map((row) => row[index] ?? null);
    const texts = [name, ...cells.map(cellText)];
    const width = Math.max(...texts.map((text) => text.length));
    const numeric = cells.some((cell) => typeof cell === 'number');
    const padded = texts.map((text) => (numeric ? text.padStart(width) : text.padEnd(width)));
    return padded.toSpliced(1, 0, '-'.repeat(width));
  });
  const lines = Array.from({ length: shown.length + 2 }, (_, line) =>
    laidOut
      .map((column) => column[line])
      .join('  ')
      .trimEnd(),
  );
  const count = `${rows.length.toLocaleString('en')} ${rows.length === 1 ? 'row' : 'rows'}`;
  lines.push(
    rows.length > shown.length ? `(the first ${SHOWN_ROWS} of ${count}; --json prints all)` : `(${count})`,
  );
  return lines.join('\n');
}

export function findingLines(findings: readonly Finding[]): string {
  const linesOf = ({ kind, message, choices = [] }: Finding): string[] => [
    `! ${kind}: ${message}`,
    ...choices.map(({ label, read }) => `  ${label}: --read '${read.replaceAll("'", "'\\''")}'`),
  ];
  return findings.flatMap(linesOf).join('\n');
}

function splitLines([first, ...others]: readonly PlainSplit[]): string {
  if (!first) return '';
  const isRate = first.lines.some(({ mix }) => mix !== undefined);
  const fields = ['before', 'after', ...(isRate ? (['mix', 'rate'] as const) : []), 'change'] as const;
  const rows = first.lines.map((line) => [line.label, ...fields.map((field) => line[field] ?? null)]);
  return [
    'Where the change came from, which is not what caused it:',
    grid([first.by, ...fields], rows),
    ...(others.length > 0 ? [`--json also splits it by ${others.map(({ by }) => by).join(', ')}.`] : []),
  ].join('\n');
}

function describe(answer: Omit<SplitAnswer, keyof WrittenQueries> & WrittenQueries): string {
  const { status, reason, reading, columns, rows, findings, alternatives, clarification, displaySql } =
    answer;
  const options = clarification?.options.map(({ label, query }) => `- ${label}: ${query}`) ?? [];
  const others = alternatives.map((other) => `- ${other.reading}`);
  const parts = [
    status === 'refused' && `Not answered: ${reason}`,
    status === 'uncertain' && `Not sure${reason ? `: ${reason}` : '.'}`,
    reading,
    columns && rows && grid(columns, rows),
    splitLines(answer.splits ?? []),
    findingLines(findings),
    clarification &&
      [`${clarification.question} Run an option with the query command.`, ...options].join('\n'),
    others.length > 0 && ['Other readings:', ...others].join('\n'),
    displaySql,
  ];
  return printable(parts.filter(Boolean).join('\n\n'));
}

/** Adds what was noticed while the files were read. An answer that is an error is thrown. */
export function printAnswer(
  answer: SplitAnswer,
  { findings: opening, catalog }: Dataset,
  json: boolean,
): void {
  const unsaid = opening.filter(({ message }) => !answer.findings.some((own) => own.message === message));
  const written = writtenQueries(answer, catalog);
  const whole = {
    ...answer,
    ...written,
    alternatives: answer.alternatives.map((other, at) => ({ ...other, ...written.alternatives[at]! })),
    findings: [...answer.findings, ...unsaid.map(({ kind, message }) => ({ kind, message }))],
  };
  if (json) console.log(JSON.stringify(whole));
  if (answer.status === 'error') throw new Error(answer.reason ?? 'The query failed.');
  if (!json) console.log(describe(whole));
}
