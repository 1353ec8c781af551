/** Tells a lesson that teaches the data from one that stores a benchmark's answer. */
import type { Catalog } from '../../engine/catalog/catalog.ts';
import { findTable } from '../../engine/catalog/lookup.ts';
import { phraseOf, type Lesson } from './lesson.ts';
import { LONGEST_PHRASE, stemsOf } from './phrases.ts';

/** Why the coach refuses the lesson; nothing when it does not. */
export function whyMemorising(
  lesson: Lesson,
  questions: readonly string[],
  catalog: Catalog,
): string | undefined {
  const phrase = phraseOf(lesson);
  if (phrase === undefined) return undefined;
  const stems = stemsOf(phrase);
  if (stems.length > LONGEST_PHRASE) return 'Its name is a piece of a question, not a term.';
  if (/\d/.test(phrase)) return "Its name holds one question's number.";
  if (questions.some((question) => stemsOf(question).join() === stems.join()) && stems.length > 1) {
    return 'Its name is a whole question.';
  }
  if (lesson.kind === 'term' && /\bselect\b[^]*\bfrom\b/i.test(lesson.term.description))
    return 'It holds a whole query.';
  if (lesson.kind !== 'formula' || lesson.formula.kind !== 'filter') return undefined;
  const { table, sql } = lesson.formula;
  const matched = [...sql.matchAll(/(?:"([^"]+)"|(\w+))\s*(?:=|IN\b)/g)].map(
    ([, quoted, bare]) => quoted ?? bare,
  );
  const picksRows = findTable(catalog, table)?.primaryKey.some((key) => matched.includes(key));
  return picksRows ? 'It picks rows by their key, which is an answer and not a rule.' : undefined;
}
