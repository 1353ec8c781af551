/** Lets the built-in planner use definitions in plain words, and keeps it from being sure of a question that has one. */
import pluralize from 'pluralize';
import type { Context } from '../context.ts';
import { link } from '../link/link.ts';
import type { Links, Span } from '../link/links.ts';
import { textOf } from '../link/spans.ts';
import type { Proposal } from './proposal.ts';

const MOST_WORDS = 20;

/** "An order that is late." can take the place of its term, as "orders that is late". "Runs from April" cannot. */
async function standIn(said: string, meaning: string, context: Context): Promise<string | undefined> {
  const phrase = meaning.trim().replace(/^(an?|any|the)\s+|\.$/gi, '');
  if (/[.;:]\s|\n/.test(phrase)) return undefined;
  const { words, names } = await link(phrase, context);
  const named = names.filter(({ match }) => match === 'exact');
  const head = named.find(({ from, column }) => from <= 1 && column === undefined);
  const opensWell = head ?? (named.some(({ from }) => from === 0) || (words[0]?.role === 'cue' && named[0]));
  if (!opensWell || words.length > MOST_WORDS) return undefined;
  if (!head || !pluralize.isPlural(said)) return phrase;
  const { end } = words[head.to - 1]!;
  return pluralize.plural(phrase.slice(0, end)) + phrase.slice(end);
}

/** Of terms that overlap, the longest. */
function usesIn({ terms }: Links): (Span & { readonly name: string })[] {
  let end = 0;
  return terms
    .toSorted((a, b) => a.from - b.from || b.to - a.to)
    .filter(({ from, to }) => from >= end && (end = to));
}

export async function proposeWithTerms(
  links: Links,
  context: Context,
  propose: (links: Links) => Promise<Proposal>,
): Promise<Proposal> {
  const { question, words } = links;
  const doubts: string[] = [];
  let reworded = question;
  for (const use of usesIn(links).reverse()) {
    const term = context.dataset.catalog.definitions.find(
      ({ kind, name }) => kind === 'term' && name === use.name,
    );
    const said = textOf(question, words, use);
    const phrase = await standIn(said, term?.description ?? '', context);
    if (phrase)
      reworded = reworded.slice(0, words[use.from]!.start) + phrase + reworded.slice(words[use.to - 1]!.end);
    doubts.unshift(
      phrase
        ? `“${said}” was taken as “${phrase}”: check the reading.`
        : `The built-in planner cannot apply your definition of “${use.name}”. A model can, or make it a measure or a filter.`,
    );
  }
  if (doubts.length === 0) return propose(links);
  if (reworded !== question) context.trace.begin('terms')({ input: question, output: reworded });
  const { candidates, refusal } = await propose(await link(reworded, context));
  return {
    candidates: candidates.map((each) => ({ ...each, doubts: [...doubts, ...each.doubts] })),
    refusal: refusal && { ...refusal, reason: [...doubts, refusal.reason].join(' ') },
  };
}
