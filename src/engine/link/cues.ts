/** Words that say what to compute, or that the question is none for the data to answer. */
import adjectives from './data/adjectives.json';
import cueLists from './data/cues.json';
import type { Cue, CueLink, Span, Word } from './links.ts';
import { encloses, fileUnder, findPhrases, overlaps } from './spans.ts';

const phrases = new Map<string, Cue[]>();
for (const [cue, list] of Object.entries(cueLists satisfies Record<Cue, string[]>)) {
  for (const phrase of list) fileUnder(phrases, phrase, cue as Cue);
}

/** "Longest" is a cue, and also names an attribute that the answer must account for. */
const gradedForms = new Set<string>();
for (const { forms, more } of adjectives) {
  for (const form of forms) {
    gradedForms.add(form);
    if (form.endsWith('est')) fileUnder(phrases, form, more ? 'maximum' : 'minimum');
    if (!form.endsWith('er')) continue;
    fileUnder(phrases, form, more ? 'above' : 'below');
    for (const denial of ['no', 'not']) fileUnder(phrases, `${denial} ${form}`, more ? 'below' : 'above');
  }
}

const refusing: readonly Cue[] = ['forecast', 'why', 'opinion', 'change'];
const politeOpening = /^(please|kindly|now|can|could|would|you|i|want|need|like|to|'d|let|'s|,)$/;

export function isCueWord(word: string): boolean {
  return phrases.has(word);
}

export function cueWords(): string[] {
  return [...phrases.keys()].filter((phrase) => /^[a-z]+$/.test(phrase));
}

export function namesAttribute(word: Word): boolean {
  return gradedForms.has(word.reads);
}

/** `literals` are spans that hold no cue; `names` are spans that hold no cue for a refusal. */
export function findCues(
  words: readonly Word[],
  literals: readonly Span[],
  names: readonly Span[],
): CueLink[] {
  const keys = words.map((word) => word.reads);
  const matches = findPhrases(keys, phrases);
  const cues = matches
    .filter((match) => !matches.some((other) => encloses(other, match)))
    .flatMap(({ from, to, found }) => found.map((cue) => ({ from, to, cue })));

  return cues.filter((link) => {
    if (literals.some((span) => span.from <= link.from && link.to <= span.to)) return false;
    if (link.cue === 'rank' && /^names?$/.test(keys[link.to] ?? '')) return false;
    if (keys[link.from] === 'but' && !leavesOut(keys, link, literals)) return false;
    if (link.cue === 'count' && endsNoun(words, link, names)) return false;
    if (link.cue === 'change' && !isCommand(keys, link)) return false;
    return !refusing.includes(link.cue) || !names.some((span) => overlaps(span, link));
  });
}

/** "All towns but York" denies something, where "small but dear" does not. */
function leavesOut(keys: readonly string[], but: Span, literals: readonly Span[]): boolean {
  const isOfAll = keys.slice(0, but.from).some((key) => /^(all|any|every)(one|thing|where|body)?$/.test(key));
  const next = but.to + Number(keys[but.to] === 'the');
  return isOfAll && literals.some(({ from }) => from === next);
}

/** In "fax number" the second word adds nothing. */
export function endsContactNoun(words: readonly Word[], at: number): boolean {
  return /^(phone|telephone|mobile|fax|id) numbers?$/.test(`${words[at - 1]?.reads} ${words[at]?.reads}`);
}

/** "The room number of Ann" counts nothing. */
function endsNoun(words: readonly Word[], { from }: Span, names: readonly Span[]): boolean {
  const isNamed = names.some((name) => name.from < from && name.to === from + 1);
  return endsContactNoun(words, from) || (isNamed && /^numbers?$/.test(words[from]?.reads ?? ''));
}

/** "Change the price" is a command; "change in price" and "price change" are not. */
function isCommand(keys: readonly string[], verb: Span): boolean {
  const opens = keys.slice(0, verb.from).every((key) => politeOpening.test(key));
  return opens && !/^(in|of|by|per|up|over|from|since|between|rate|off|-|'s)$/.test(keys[verb.to] ?? '');
}
