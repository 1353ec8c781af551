/** Reads a synonym that a person taught as the name that it stands for, so that planners see words they know. */
import pluralize from 'pluralize';
import type { Span, Word } from './links.ts';
import { stem, type NameEntry, type NameIndex } from './name-index.ts';
import { nameWords } from './names.ts';
import { findPhrases, overlaps } from './spans.ts';
import { valueWords, type ValueIndex } from './value-index.ts';
import { isGrammarWord } from './words.ts';

/** By the stems of a phrase: the words of the name that it is read as, or null where it is read as it is. */
type Readings = ReadonlyMap<string, readonly string[] | null>;

const LONGEST_VALUE = 4;
const known = new WeakMap<NameIndex, Readings>();

/** A phrase is left alone when it is a name itself, or a synonym of things with different names. */
function readingsOf(index: NameIndex): Readings {
  const entries = [...new Set([...index.byStem.values()].flat())];
  const keyOf = ({ words }: NameEntry): string => words.map(stem).join(' ');
  const readings = new Map<string, readonly string[] | null>();
  for (const entry of entries) {
    const { target, source } = entry;
    if (source !== 'synonym' || 'term' in target || target.formula) continue;
    const words = nameWords(target.column ?? target.table);
    const earlier = readings.get(keyOf(entry));
    readings.set(keyOf(entry), earlier === undefined || earlier?.join() === words.join() ? words : null);
  }
  if (readings.size === 0) return readings;
  for (const entry of entries) if (entry.source === 'name') readings.set(keyOf(entry), null);
  return readings;
}

function isInValue(span: Span, words: readonly Word[], values: ValueIndex): boolean {
  for (let from = Math.max(0, span.to - LONGEST_VALUE); from <= span.from; from++) {
    for (let to = span.to; to <= Math.min(words.length, from + LONGEST_VALUE); to++) {
      const said = words.slice(from, to).flatMap(({ reads }) => valueWords(reads));
      if (values.exactly(said).length > 0) return true;
    }
  }
  return false;
}

/** The new words all lie at the place of the phrase. There may be more or fewer, so the quotes' spans move too. */
export function readAsTaught<Quote extends Span>(
  words: readonly Word[],
  quotes: readonly Quote[],
  index: NameIndex,
  values: ValueIndex,
): { words: readonly Word[]; quotes: readonly Quote[] } {
  const readings = known.get(index) ?? readingsOf(index);
  known.set(index, readings);
  const keys = words.map(({ reads }) => (reads === '-' ? '' : stem(reads)));
  const phrases = findPhrases(keys, readings).sort((a, b) => a.from - b.from || b.to - a.to);

  const read: Word[] = [];
  const shifts: { at: number; by: number }[] = [];
  let next = 0;
  for (const { found, ...span } of phrases) {
    if (span.from < next) continue;
    const [first, last] = [words[span.from]!, words[span.to - 1]!];
    const isCommand = span.from === 0 && first.role === 'stop';
    const isKept =
      !found || isCommand || quotes.some((quote) => overlaps(quote, span)) || isInValue(span, words, values);
    read.push(...words.slice(next, isKept ? span.to : span.from));
    next = span.to;
    if (isKept) continue;
    const inflect = pluralize.isPlural(last.reads) ? pluralize.plural : pluralize.singular;
    found.forEach((word, at) => {
      const reads =
        at === found.length - 1 && word.length > 3 && stem(inflect(word)) === stem(word)
          ? inflect(word)
          : word;
      read.push({
        text: reads,
        reads,
        start: first.start,
        end: last.end,
        role: isGrammarWord(word) ? 'stop' : 'content',
      });
    });
    shifts.push({ at: span.from, by: found.length - (span.to - span.from) });
  }

  const moved = quotes.map((quote) => {
    const by = shifts.reduce((sum, shift) => sum + (shift.at < quote.from ? shift.by : 0), 0);
    return { ...quote, from: quote.from + by, to: quote.to + by };
  });
  return { words: [...read, ...words.slice(next)], quotes: moved };
}
