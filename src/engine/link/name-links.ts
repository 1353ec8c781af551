/** Finds the tables, columns, formulas and terms that a question names. */
import adjectives from './data/adjectives.json';
import synonyms from './data/synonyms.json';
import type { Links, NameLink, NumberLink, Span, Word } from './links.ts';
import { stem, type NameEntry, type NameIndex } from './name-index.ts';
import { nameWords, writtenOut } from '../text/name-words.ts';
import { encloses, fileUnder, findPhrases } from './spans.ts';
import { singular } from '../text/spelling.ts';
import { unitOfColumn } from './units.ts';
import { clippedSynonyms, clippings, isAcronym, otherForms } from './word-forms.ts';
import { isGrammarWord, isMark } from './words.ts';

/** Words of the question, and the stems that they may stand for. */
interface Mention extends Span {
  readonly stems: readonly string[];
  readonly synonym: boolean;
}

const stemsOf = (phrase: string): string[] => phrase.split(' ').map(stem);
const synonymWeight = 0.7;
/** Words that say what kind of column it is, and little of what it is about. */
const genericStems = new Set(stemsOf('id date time name code number count amount'));

const related = new Map<string, string[][]>();
for (const [word, others] of Object.entries(synonyms.pointsTo)) {
  for (const other of others) fileUnder(related, stem(word), stemsOf(other));
}
for (const group of synonyms.alike) {
  for (const phrase of group) {
    const others = group.filter((other) => other !== phrase);
    for (const other of others) fileUnder(related, stemsOf(phrase).join(' '), stemsOf(other));
  }
}
/** By the word as written: "customer" and "custom" share a stem, and so do "lighter" and "lighters". */
const attributes = new Map(
  adjectives.flatMap(({ forms, attributes }) =>
    forms.map((form) => [form, attributes.map(stemsOf)] as const),
  ),
);

const attributeStems = new Set([...attributes.values()].flat(2));

/** Whether the word lists know other words for this one, so that a column for it would probably have been found. */
export function hasSynonyms(word: string): boolean {
  return related.has(stem(word)) || attributeStems.has(stem(word));
}

export function findNames(
  words: readonly Word[],
  numbers: readonly NumberLink[],
  index: NameIndex,
): Pick<Links, 'names' | 'terms'> {
  const hits = new Map<NameEntry, Mention[]>();
  for (const mention of mentionsIn(words, index)) {
    for (const entry of index.byStem.get(mention.stems[0] ?? '') ?? []) {
      // Another word for another word for a thing is seldom that thing.
      if (mention.synonym && entry.source === 'synonym') continue;
      if (mention.stems.every((key) => entry.stems.includes(key))) fileUnder(hits, entry, mention);
    }
  }

  const names: NameLink[] = [];
  const terms: (Span & { name: string })[] = [];
  for (const [entry, mentions] of hits) {
    for (const run of runsOf(mentions, words)) {
      const rated = rate(entry, run, words);
      if (!rated) continue;
      if (!('term' in entry.target)) names.push({ ...entry.target, ...rated });
      else if (rated.match === 'exact')
        terms.push({ from: rated.from, to: rated.to, name: entry.target.term });
    }
  }
  return {
    names: bestOf([
      ...withRivalsWeakened(names),
      ...namedByUnit(numbers, index),
      ...reasonsAsked(words, names),
      ...rowsOfPeople(words, index),
    ]),
    terms,
  };
}

/** "Why" names a column of reasons, where another word names what they are the reasons for. */
function reasonsAsked(words: readonly Word[], names: readonly NameLink[]): NameLink[] {
  const from = words.findIndex(({ reads }) => reads === 'why');
  return names
    .filter(({ column = '' }) => from >= 0 && nameWords(column).includes('reason'))
    .map(({ table, column }) => ({ table, column, from, to: from + 1, match: 'partial', score: 0.5 }));
}

const persons = new Set(synonyms.persons.map(stem));

/** "People" are the rows of the only table that is named for a kind of person. */
function rowsOfPeople(words: readonly Word[], index: NameIndex): NameLink[] {
  const from = words.findIndex(({ reads }) => /^(people|persons?|individuals?)$/.test(reads));
  const entries = from < 0 ? [] : [...persons].flatMap((key) => index.byStem.get(key) ?? []);
  const [table, another] = new Set(
    entries.flatMap(({ target, stems }) =>
      'table' in target && !target.column && stems.length === 1 ? target.table : [],
    ),
  );
  return table && !another ? [{ table, from, to: from + 1, match: 'synonym', score: synonymWeight }] : [];
}

/** Words that are a name in their own right seldom mean a part of that name, or another word for it. */
function withRivalsWeakened(names: readonly NameLink[]): NameLink[] {
  const exact = [
    ...new Map(
      names.filter(({ match }) => match === 'exact').map((link) => [`${link.from} ${link.to}`, link]),
    ).values(),
  ];
  return names.flatMap((link) => {
    const isInside = exact.some((other) => encloses(other, link));
    if (link.match !== 'synonym') return isInside ? { ...link, score: rounded(link.score * 0.7) } : link;
    if (isInside) return [];
    const isRivalled = exact.some((other) => other.from === link.from && other.to === link.to);
    return isRivalled ? { ...link, score: rounded(link.score * 0.6) } : link;
  });
}

function mentionsIn(words: readonly Word[], index: NameIndex): Mention[] {
  const mentions: Mention[] = [];
  const add = (span: Span, stems: readonly string[], synonym: boolean): void => {
    mentions.push({ from: span.from, to: span.to, stems, synonym });
  };
  words.forEach((word, at) => {
    const span = { from: at, to: at + 1 };
    // An opening "Show" or "List" is a command, whatever the tables are called.
    if (isMark(word) || (at === 0 && word.role === 'stop' && words.length > 1)) return;
    add(span, [stem(word.reads)], false);
    const parts = /^\p{Lu}?\p{Ll}+$/u.test(word.text) ? writtenOut(word.reads, true) : nameWords(word.text);
    const split = parts.length === 1 ? nameWords(word.reads) : parts;
    if (split.join() !== word.reads) add(span, split.map(stem), false);

    const next = words[at + 1]?.text === '-' ? at + 2 : at + 1;
    const following = words[next];
    if (following && !isMark(following) && word.role !== 'stop') {
      add({ from: at, to: next + 1 }, [stem(word.reads + following.reads)], false);
    }
    for (const stems of attributes.get(word.reads) ?? []) add(span, stems, true);
    if (word.role !== 'content') return;
    const contracted = index.contractions.get(singular(word.reads));
    if (contracted) add(span, contracted.map(stem), false);
    for (const form of clippings(word.reads, index)) add(span, [stem(form)], false);
    for (const form of otherForms(word.reads, index)) add(span, [stem(form)], true);
    for (const length of [3, 4]) {
      const run = words.slice(at, at + length);
      const initials = run.map(({ reads }) => reads[0]).join('');
      if (run.length === length && isAcronym(initials, index))
        add({ from: at, to: at + length }, [stem(initials)], true);
    }
  });

  const keys = words.map((word) => stem(word.reads.replace(/^fy\d+$/, 'fy')));
  for (const { found, ...span } of findPhrases(keys, related)) {
    const isFiller = span.to - span.from === 1 && words[span.from]?.role === 'stop';
    if (isFiller && !/^(called|named|titled|located|kinds?)$/.test(words[span.from]?.reads ?? '')) continue;
    for (const stems of found) {
      add(span, stems, true);
      if (stems.length === 1)
        for (const name of clippedSynonyms(stems[0]!, index)) add(span, [stem(name)], true);
    }
  }
  return mentions.sort((a, b) => a.from - b.from || Number(a.synonym) - Number(b.synonym) || b.to - a.to);
}

/** Neighbouring mentions of different words of one name, as in "date of the hire". */
function runsOf(mentions: readonly Mention[], words: readonly Word[]): Mention[][] {
  const runs: Mention[][] = [];
  for (const mention of mentions) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    const isNew = run?.every(({ stems }) => mention.stems.some((key) => !stems.includes(key)));
    if (last && mention.from < last.to) {
      if (mention.stems.length > last.stems.length) runs.push([mention]);
    } else if (run && last && isNew && words.slice(last.to, mention.from).every(isConnective)) {
      run.push(mention);
    } else {
      runs.push([mention]);
    }
  }
  return runs;
}

function isConnective(word: Word): boolean {
  return /^(of|the|a|an|'s|-|_|\/|\(|in)$/.test(word.reads);
}

function rate(
  entry: NameEntry,
  run: readonly Mention[],
  words: readonly Word[],
): Pick<NameLink, 'from' | 'to' | 'match' | 'score'> | undefined {
  const span = { from: run[0]?.from ?? 0, to: run.at(-1)?.to ?? 0 };
  const said = words.slice(span.from, span.to);
  const matched = new Set(run.flatMap((mention) => mention.stems));
  const missing = entry.stems.filter((key) => !matched.has(key));
  const needed = missing.filter((key) => !entry.optional.has(key));
  if (said.every((word) => isGrammarWord(word.reads))) return undefined;
  if (missing.length > 0 && said.every((word) => /^\d+$/.test(word.reads))) return undefined;

  if (entry.source === 'description') {
    const isTelling = said.some((word) => word.role === 'content');
    return isTelling ? { ...span, match: 'synonym', score: Math.min(0.6, 0.25 * matched.size) } : undefined;
  }
  const onlyOptional = [...matched].every((key) => entry.optional.has(key));
  const weight = onlyOptional && missing.length > 0 ? 0.5 : 1;
  const generic = needed.filter((key) => genericStems.has(key)).length;
  const left = needed.length - 0.5 * generic + 0.15 * (missing.length - needed.length);
  const coverage = (weight * matched.size) / (matched.size + left);

  if (run.some((mention) => mention.synonym)) {
    return coverage < 0.3
      ? undefined
      : { ...span, match: 'synonym', score: rounded(coverage * synonymWeight) };
  }
  const forms = entry.words.map(singular);
  const sameForm = said.some((word) => forms.includes(singular(word.reads)));
  const score = rounded(coverage * (sameForm ? 1 : 0.9));
  const isWhole = missing.every((key) =>
    entry.words.some((word) => isGrammarWord(word) && stem(word) === key),
  );
  return { ...span, match: isWhole ? 'exact' : 'partial', score };
}

function rounded(score: number): number {
  return Math.round(score * 100) / 100;
}

/** "5 minutes" points at a column in milliseconds. */
function namedByUnit(numbers: readonly NumberLink[], index: NameIndex): NameLink[] {
  return numbers.flatMap(({ to, unit }) => {
    if (!unit || /^(year|month|week|day)$/.test(unit)) return [];
    return index.columns
      .filter(({ column }) => /integer|real/.test(column.type) && unitOfColumn(column.name, unit))
      .filter(({ column }) => !/^(year|month|week|day)$/.test(unitOfColumn(column.name, unit)?.name ?? ''))
      .map(({ table, column }): NameLink => {
        return { from: to - 1, to, table, column: column.name, match: 'synonym', score: synonymWeight };
      });
  });
}

/** One link for each target and place, the best first. */
function bestOf(links: readonly NameLink[]): NameLink[] {
  const kept = new Map<string, NameLink[]>();
  for (const link of links.toSorted((a, b) => b.score - a.score)) {
    const key = `${link.table}\n${link.column ?? ''}\n${link.formula ?? ''}`;
    const same = (other: NameLink): boolean => other.from === link.from && other.to === link.to;
    if (!kept.get(key)?.some((other) => same(other) || encloses(other, link))) fileUnder(kept, key, link);
  }
  return [...kept.values()].flat().sort((a, b) => a.from - b.from || b.score - a.score);
}
