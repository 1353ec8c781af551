/** Offers a trusted query to a question that nearly asks for it, and says how the two differ. */
import { withoutRows, type Answer } from '../../answer.ts';
import type { Context } from '../../context.ts';
import { examine } from '../../examine.ts';
import { attempt } from '../../knowledge/checked.ts';
import { fillQuery } from '../../knowledge/parameters.ts';
import { placeholdersOf } from '../../knowledge/placeholders.ts';
import { vettedOf, type VettedQuery } from '../../knowledge/vetted.ts';
import type { Links, Span, Word } from '../../link/links.ts';
import { covers, overlaps, textOf } from '../../link/spans.ts';
import { readWords } from '../../link/words.ts';
import { withQuery } from '../../raised.ts';
import { answerOf } from '../../status.ts';
import { singular } from '../../text/spelling.ts';
import { list } from '../../text/wording.ts';
import { isIdle, opening } from './pattern.ts';
import phrases from './phrases.json' with { type: 'json' };
import { offers } from './queries.ts';

interface NearMiss {
  readonly query: VettedQuery;
  /** Nothing while the question lacks one. */
  readonly values?: ReadonlyMap<string, string | number>;
  readonly message: string;
  readonly closeness: number;
  /** Whether the two share a word that nothing in the data has, so that no planner could have read it. */
  readonly hasOwnWord: boolean;
}

const mostAdded = 3;
const keyOf = ({ reads }: Word): string => singular(reads);
const isTelling = ({ role, reads }: Word): boolean => role !== 'stop' && !isIdle(reads);

/** Neighbouring words are quoted together. */
function quoted(text: string, words: readonly Word[], marked: readonly Word[]): string {
  const starts = marked.filter((word) => !marked.includes(words[words.indexOf(word) - 1]!));
  const ends = marked.filter((word) => !marked.includes(words[words.indexOf(word) + 1]!));
  return list(starts.map(({ start }, at) => `“${text.slice(start, ends[at]!.end)}”`));
}

function compare(query: VettedQuery, wording: string, links: Links): NearMiss | undefined {
  const text = wording.replace(/\{[^{}]*\}/g, ',');
  const own = readWords(text).words;
  const isOwn = (word: Word): boolean => own.some((each) => keyOf(each) === keyOf(word));
  const taken: Span[] = [];
  const values = new Map<string, string | number>();
  let filled = wording;
  const needed = query.parameters.filter((parameter) => {
    const offer = offers(parameter, links).find(
      (span) =>
        !taken.some((other) => overlaps(other, span)) && !links.words.slice(span.from, span.to).every(isOwn),
    );
    if (!offer) return true;
    taken.push(offer);
    placeholdersOf(parameter).forEach((name, at) => values.set(name, offer.values[at]!));
    filled = filled.replace(`{${parameter.name}}`, () => textOf(links.question, links.words, offer));
    return false;
  });

  const leadsToValue = (word: Word, at: number): boolean =>
    [...phrases.beforePeriod, ...phrases.beforeValue].includes(word.reads) &&
    taken.some(({ from }) => from === at + 1);
  const asked = links.words.filter(
    (word, at) => at >= opening(links) && !taken.some((span) => covers(span, at)) && !leadsToValue(word, at),
  );
  const shared = asked.filter((word) => isTelling(word) && isOwn(word));
  const added = asked.filter((word) => !isOwn(word) && !isIdle(word.reads));
  const lacking = own.filter(
    (word) => !isIdle(word.reads) && !links.words.some((each) => keyOf(each) === keyOf(word)),
  );
  const [more, fewer] = [added.filter(isTelling).length, lacking.filter(isTelling).length];
  const known = [...links.names.filter(({ score }) => score >= 0.5), ...links.values, ...links.terms];
  const hasOwnWord = shared.some(
    (word) => word.role === 'content' && !known.some((span) => covers(span, links.words.indexOf(word))),
  );
  if (shared.length < (hasOwnWord ? 1 : 2) * Math.max(1, fewer) || more > mostAdded) return undefined;

  const differences = [
    added.length > 0 && `adds ${quoted(links.question, links.words, added)}`,
    lacking.length > 0 && needed.length === 0 && `leaves out ${quoted(text, own, lacking)}`,
    needed.length > 0 &&
      `gives no ${list(
        needed.map(({ name }) => name),
        'or',
      )}`,
  ].filter((difference) => difference !== false);
  const message = `The trusted query "${query.name}" answers “${filled}”. Your question ${list(differences) || 'puts it another way'}.`;
  const closeness = shared.length - more - fewer - needed.length;
  return { query, values: needed.length > 0 ? undefined : values, message, closeness, hasOwnWord };
}

function wordingsOf({ name, questions = [], parameters }: VettedQuery): string[] {
  const gaps = parameters.map((parameter) => `{${parameter.name}}`);
  return [...questions, [name.replaceAll('_', ' '), ...gaps].join(', ')];
}

/**
 * Takes the planners' answer to a question that no saved query fits. Where they could not read it, the nearest
 * trusted query takes their place, as uncertain. Otherwise it becomes the first alternative.
 */
export async function withNearMiss(answer: Answer, links: Links, context: Context): Promise<Answer> {
  const { catalog } = context.dataset;
  const [near] = (vettedOf(catalog)?.queries ?? [])
    .flatMap((query) => wordingsOf(query).flatMap((wording) => compare(query, wording, links) ?? []))
    .sort((a, b) => b.closeness - a.closeness);
  if (!near || answer.followsUp) return answer;
  const { query, values, message, hasOwnWord } = near;
  context.trace.begin('near miss')({ input: links.question, output: message });
  const plan = values && (await attempt(() => fillQuery(query, values, catalog)));
  const examined = plan?.ok ? await examine(plan.value, context, { repair: false }) : undefined;
  const outcome = examined?.ok ? await withQuery(examined.outcome, context) : undefined;
  const finding = { kind: 'near-miss', message };

  const isUnderstood = !hasOwnWord || (answer.status === 'answered' && answer.source !== 'model');
  if (answer.plan && isUnderstood) {
    const offered = outcome ? [{ reading: outcome.reading, query: outcome.query, plan: outcome.plan }] : [];
    return {
      ...answer,
      findings: [...answer.findings, finding],
      alternatives: [...offered, ...answer.alternatives],
    };
  }
  if (!outcome) return withoutRows('refused', message, context.trace.steps);
  const { reading, plan: planned, proposed } = answer;
  return {
    ...answerOf(outcome, {
      source: 'trusted',
      confidence: 0.5,
      doubts: [message],
      trace: context.trace.steps,
    }),
    alternatives: planned && reading ? [{ reading, query: answer.query, plan: proposed ?? planned }] : [],
  };
}
