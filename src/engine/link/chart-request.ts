/** Tells the words that ask for a chart from those that ask for its rows. */
import type { ChartRequest } from '../answer.ts';
import { compact } from '../sql/plan/walk.ts';
import charts from './data/charts.json' with { type: 'json' };
import type { Links, Span } from './links.ts';

export interface ChartWords {
  readonly chart: ChartRequest;
  /** The question for the rows. Empty where the last answer is only to be drawn anew. */
  readonly rest: string;
}

const kinds = new Map(
  Object.entries(charts.kinds).flatMap(([kind, names]) =>
    names.map((name) => [name, kind as ChartRequest['kind']] as const),
  ),
);
const anyOf = (words: Iterable<string>): string =>
  `(?:${[...words].sort((a, b) => b.length - a.length).join('|')})`;
const [kind, noun, filler] = [`(?<kind>${anyOf(kinds.keys())})`, anyOf(charts.nouns), anyOf(charts.fillers)];
const opening = `^(?:${filler}[\\s,]+)*`;
const closing = `(?:[\\s,]+${filler})*[\\s.?!]*$`;
const leadIn = `(?:${opening}|\\b(?:as|in|into|on|to|using|with)\\s+(?:an?\\s+)?|\\b)`;
const leadOut = `\\b(?:\\s+(?:of|for|showing)\\b|\\s*:)?`;

/** "Pie chart" can mean nothing else. The words of the others may name something in the data. */
const certain = new RegExp(`${leadIn}${kind}[\\s-]*${noun}${leadOut}`, 'di');
const doubtful = [
  `(?:${opening}(?:(?:in)?to\\s+(?:an?\\s+)?)?|\\bas\\s+(?:an?\\s+)?)(?<own>${kind}|${noun})${closing}`,
  `${opening}(?<own>(?<kind>pie|scatter|histogram))\\s+of\\b`,
  `${opening}(?<own>${anyOf(charts.verbs)})${leadOut}`,
].map((pattern) => new RegExp(pattern, 'di'));
const stacking = /\b(?<own>stack(?:ed)?)\s+(?:(?:it|that|them)\s+)?by\b/di;
const onlyFillers = new RegExp(`^[\\s,.?!]*(?:${filler}\\b[\\s,.?!]*)*$`, 'i');

const startOf = ({ words }: Links, { from }: Span): number => words[from]!.start;

function isAboutData(match: RegExpExecArray, links: Links): boolean {
  const [start, end] = match.indices!.groups!.own ?? match.indices!.groups!.kind!;
  const named = [...links.names, ...links.values].filter((link) => link.match === 'exact');
  const spans = [...links.texts.filter(({ quoted }) => quoted), ...(match.groups!.own ? named : [])];
  return spans.some((span) => startOf(links, span) < end && start < links.words[span.to - 1]!.end);
}

function found(pattern: RegExp, links: Links): RegExpExecArray | undefined {
  const match = pattern.exec(links.question);
  return match && !isAboutData(match, links) ? match : undefined;
}

function without(question: string, match: RegExpExecArray | undefined): string {
  const rest = match ? question.replace(match[0], ' ') : question;
  return onlyFillers.test(rest) ? '' : rest.replace(/^[\s,:]+|[\s,]+$/g, '').replace(/ +([ ,])/g, '$1');
}

/** "Stacked by region" is one more grouping, whose values are the parts of each bar. */
function stackedBy(stack: RegExpExecArray, text: string, links: Links): ChartWords {
  const [before = '', after = ''] = text
    .split(stack[0])
    .map((part) => part.replace(/^[\s,]+|[\s,.?!]+$/g, ''));
  const [name] = links.names
    .filter((link) => startOf(links, link) > stack.index)
    .sort((a, b) => a.from - b.from || b.to - a.to || b.score - a.score);
  const rest = onlyFillers.test(before)
    ? `split by ${after} too`
    : `${before} ${/\b(by|per|each)\b/i.test(before) ? 'and by' : 'by'} ${after}`;
  const by = name && compact({ table: name.table, column: name.column });
  return { chart: compact({ kind: 'stacked', by }), rest };
}

export function chartWords(links: Links): ChartWords | undefined {
  const match = [certain, ...doubtful].map((pattern) => found(pattern, links)).find(Boolean);
  const rest = without(links.question, match);
  const stack = found(stacking, links);
  if (stack && rest.includes(stack[0])) return stackedBy(stack, rest, links);
  if (!match) return undefined;
  const asked = kinds.get(match.groups!.kind?.toLowerCase() ?? '') ?? 'any';
  // That word also says to put the numbers in ranges.
  return { chart: { kind: asked }, rest: asked === 'histogram' && rest ? `histogram of ${rest}` : rest };
}
