/** Has the columns that a question seems to name loaded while it is typed and planned. A wrong guess costs only time. */
import type { Catalog, Column, ColumnId } from '../engine/catalog/catalog.ts';
import { nameWords } from '../engine/text/name-words.ts';
import { fold } from '../engine/text/spelling.ts';
import type { Session } from './session.ts';

const mostExpected = 6;
const shortestStart = 3;
const aboutTime = /\b(?:day|daily|week|month|quarter|year)|\b(?:19|20)\d\d\b/;

function wordsIn(text: string): string[] {
  return fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The linker is not asked: it searches the data for a word that it does not know, as every half-typed one is. */
export function likelyColumns(text: string, { tables }: Catalog): ColumnId[] {
  const words = wordsIn(text);
  const unfinished = /[\p{L}\p{N}]$/u.test(text) ? words.at(-1)! : '';
  const isTyped = (word: string): boolean =>
    words.some((typed) => typed === word || (word.length >= shortestStart && typed.startsWith(word))) ||
    (unfinished.length >= shortestStart && word.startsWith(unfinished));
  const isSpelled = (parts: readonly string[]): boolean => parts.length > 0 && parts.every(isTyped);
  const isLikely = ({ name, synonyms = [], type, profile }: Column): boolean =>
    [name, ...synonyms].some((each) => isSpelled(nameWords(each))) ||
    ((type === 'date' || type === 'timestamp') && aboutTime.test(words.join(' '))) ||
    (type === 'text' && (profile?.frequent ?? []).some(({ value }) => words.includes(fold(String(value)))));
  return tables
    .flatMap(({ name: table, columns }) =>
      columns
        .filter((column) => column.profile?.sampled && isLikely(column))
        .map(({ name }) => ({ table, column: name })),
    )
    .slice(0, mostExpected);
}

export function expectColumns(session: Session, text: string): void {
  const { files } = session;
  if (files?.dialect === 'duckdb') files.expect(likelyColumns(text, session.dataset.catalog));
}
