/**
 * "Why did sales fall in March?" The words of change and the periods are taken out, a planner reads the rest as a trend,
 * and the answer is that figure in the two periods.
 */
import { withoutRows, type Answer, type Last } from '../../engine/answer.ts';
import type { Context } from '../../engine/context.ts';
import { limits } from '../../engine/limits.ts';
import { link } from '../../engine/link/link.ts';
import type { Links, PeriodLink, Span } from '../../engine/link/links.ts';
import { covers, findPhrases } from '../../engine/link/spans.ts';
import { answerTrusted } from '../../engine/planners/saved/answer.ts';
import {
  datesNamed,
  periodAround,
  periodBefore,
  periodMoved,
  type Period,
} from '../../engine/query/periods.ts';
import type { Query } from '../../engine/query/query.ts';
import { PlanFault } from '../../engine/sql/plan/fault.ts';
import { compact, same } from '../../engine/sql/plan/walk.ts';
import { answerOf, orError } from '../../engine/status.ts';
import { clockOf, datesOf, latestPeriod } from '../clock.ts';
import { outcomeOf } from '../run.ts';
import { changeIn, comparison } from './change.ts';
import { byOwnDate, otherChanges } from './trend.ts';
import words from './words.json' with { type: 'json' };

interface Asked {
  readonly links: Links;
  /** What is left to plan. Empty for "why did it change?". */
  readonly subject: string;
  readonly periods: readonly Period[];
  /** Months named without a year, from 1. */
  readonly months: readonly number[];
  readonly isYearOnYear: boolean;
  /** Whether a word sets one period against another. */
  readonly compares: boolean;
  /** The direction that the question takes for granted. */
  readonly assumes?: 'fell' | 'rose';
}

const opener = new RegExp(`^\\s*(?:(?:and|but|so)\\s+)?(?:${words.openers.join('|')})\\b`, 'i');
const yearBefore = new Map(words.yearBefore.map((phrase) => [phrase, true]));

function periodOf({ start, end, unit, relative }: PeriodLink): Period {
  if (!relative) return { kind: 'dates', start, end };
  return compact({
    kind: 'relative',
    unit,
    start: relative.startOffset,
    end: relative.endOffset,
    moving: !relative.start,
  });
}

/** "From 2022 to 2023" is one stretch to the linker, and here it is two sides. */
async function periodsIn({ question, words: all, periods }: Links, context: Context): Promise<Period[]> {
  const [only, other] = periods;
  const text = only && !other ? question.slice(all[only.from]!.start, all[only.to - 1]!.end) : '';
  const ends = text.replace(/^(from|between)\s+/i, '').split(/\s+(?:to|and)\s+/i);
  const sides = ends.length === 2 ? (await link(`${ends[0]} versus ${ends[1]}`, context)).periods : [];
  return (sides.length === 2 ? sides : periods).map(periodOf);
}

async function read(question: string, context: Context): Promise<Asked | undefined> {
  const opening = question.length <= limits.questionLength && opener.exec(question.replace('’', "'"))?.[0];
  if (!opening) return undefined;
  const links = await link(question, context);
  const texts = links.words.map(({ text }) => text.toLowerCase());
  const isIn = (spans: readonly Span[], at: number): boolean => spans.some((span) => covers(span, at));
  const named = [...links.names, ...links.values].filter(({ match }) => match === 'exact');
  const lags = findPhrases(
    texts.map((text) => (text === '-' ? '' : text)),
    yearBefore,
  );
  const months = links.cycles.filter(({ part }) => part === 'month');
  const dated = [...links.periods, ...months, ...lags];
  // The last one, as in "why did high earners fall".
  const moves = [...words.falls, ...words.rises, ...words.changes];
  const isMove = (text: string, at: number): boolean => moves.includes(text) && !isIn(dated, at);
  const free = texts.findLastIndex((text, at) => isMove(text, at) && !isIn(named, at));
  const move = free >= 0 ? free : texts.findLastIndex(isMove);

  // "Why is one higher than the other" and "why is it so low" are about no change in time.
  const isOfTime = (at: number): boolean =>
    isIn(dated, at) || ([...words.joiners, ...words.fillers].includes(texts[at] ?? '') && isOfTime(at + 1));
  if (texts.some((text, at) => words.comparers.includes(text) && !isOfTime(at + 1))) return undefined;
  if (words.states.includes(texts[move] ?? '') && dated.length === 0) return undefined;

  const sizes = links.numbers.flatMap(({ from, to }) =>
    from === move + 2 && texts[move + 1] === 'by'
      ? { from: move + 1, to: to + Number(texts[to] === '%') }
      : [],
  );
  const isIdle = (text: string): boolean => words.fillers.includes(text) || /^[?.!,]$/.test(text);
  const isOut = texts.map(
    (text, at) =>
      links.words[at]!.start < opening.length ||
      at === move ||
      words.comparers.includes(text) ||
      isIn([...dated, ...sizes], at) ||
      (isIdle(text) && !isIn([...named, ...links.texts.filter(({ quoted }) => quoted)], at)),
  );
  for (let at = texts.length - 1; at >= 0; at--) {
    const leadsNowhere =
      isIn(dated, at + 1) ||
      isOut.slice(at + 1).every(Boolean) ||
      (words.joiners.includes(texts[at + 1] ?? '') && isOut[at + 1]);
    if (words.joiners.includes(texts[at]!) && (leadsNowhere || isOut.slice(0, at).every(Boolean)))
      isOut[at] = true;
  }
  const subject = links.words
    .reduceRight(
      (text, { start, end }, at) => (isOut[at] ? `${text.slice(0, start)} ${text.slice(end)}` : text),
      question,
    )
    .replace(/\s+/g, ' ')
    .trim();
  if (move < 0 && (subject !== '' || !/why|how come/i.test(opening))) return undefined;
  const said = texts[move] ?? '';
  return {
    links,
    subject: said === 'fewer' && subject ? `number of ${subject}` : subject,
    periods: await periodsIn(
      { ...links, periods: links.periods.filter((period) => !isIn(lags, period.from)) },
      context,
    ),
    months: months.map(({ value }) => value),
    isYearOnYear: lags.length > 0,
    compares: texts.some((text) => [...words.comparers, ...words.contrasts].includes(text)),
    assumes: words.falls.includes(said) ? 'fell' : words.rises.includes(said) ? 'rose' : undefined,
  };
}

function isYear(period: Period, now: string): boolean {
  const dates = datesOf(period, now);
  return same(dates, periodAround(dates.start, 'year'));
}

/**
 * A month with no year is the last of that name in the data or, beside another period, the one nearest before that. A
 * part of a year that is set against a year, as in “October compared to last year”, is set against the same part of it.
 */
async function sidesOf(
  { periods, months, isYearOnYear, compares }: Asked,
  query: Query,
  context: Context,
): Promise<Period[]> {
  const { now } = context;
  const [year, otherYear] = periods.filter((period) => isYear(period, now));
  const isMixed = year && !otherYear && periods.length + months.length === 2;
  const own = isMixed && compares ? periods.filter((period) => period !== year) : periods;
  const clock = query.kind === 'pipeline' && clockOf(query, context.dataset.catalog);
  const needsEnd = own.length === 0 && (months.length > 0 || isYearOnYear);
  const latest = needsEnd && clock ? (await latestPeriod(clock, 'month', context))?.period : undefined;
  const end = (own[0] ?? latest) && datesOf((own[0] ?? latest)!, now).end;
  const named = (end ? months : []).map((month) => {
    const inYear = (each: number): string => `${each}-${String(month).padStart(2, '0')}`;
    const last = parseInt(end!);
    return datesNamed(`${inYear(last)}-01` < end! ? inYear(last) : inYear(last - 1));
  });
  const sides = [...own, ...named];
  const [one = latest, other] = isMixed && named.length > 0 ? named : sides;
  if (isMixed && compares && one) {
    const part = datesOf(one, now);
    const years = parseInt(datesOf(year, now).start) - parseInt(part.start);
    return [periodMoved(part, 'year', years || -1), part];
  }
  if (isYearOnYear && one && !other) return [periodBefore(one, 'year'), one];
  return isMixed && named.length > 0 ? named : sides;
}

/** February against January is fair, and a quarter against a month is not. */
function differInLength(sides: readonly Period[], now: string): boolean {
  const lengths = sides
    .map((side) => datesOf(side, now))
    .map(({ start, end }) => Date.parse(end) - Date.parse(start));
  return Math.max(...lengths) > 1.15 * Math.min(...lengths);
}

function picksGroups(query: Query): boolean {
  const stages = query.kind === 'pipeline' ? query.stages : [];
  const summary = stages.findIndex(({ kind }) => kind === 'summarise');
  return stages.slice(summary).some(({ kind }) => kind === 'top' || kind === 'keep');
}

/** Whether `answerWhy` would take it for a change to split. */
export async function asksWhy(question: string, context: Context): Promise<boolean> {
  const asked = await read(question, context);
  return asked !== undefined && !(await answerTrusted(asked.links, context));
}

/** Nothing for a question that does not ask why a figure changed. `plan` answers an ordinary question. */
export async function answerWhy(
  question: string,
  last: Last | undefined,
  context: Context,
  plan: (question: string) => Promise<Answer>,
): Promise<Answer | undefined> {
  const asked = await read(question, context);
  if (!asked) return undefined;
  const trusted = await answerTrusted(asked.links, context);
  if (trusted) return trusted;
  const refused = (reason: string): Answer => withoutRows('refused', reason, context.trace.steps);
  return orError(context, async () => {
    const sides = [...asked.periods, ...asked.months];
    if (sides.length > 2) return refused('A change lies between two periods, and this names more.');
    const isYearly =
      asked.months.length === 0 &&
      asked.periods.length > 0 &&
      asked.periods.every((period) => isYear(period, context.now));
    const trend = asked.subject
      ? await plan(`${asked.subject} by ${isYearly ? 'year' : 'month'}`)
      : undefined;
    if (trend && !trend.query)
      return trend.plan ? refused('This figure cannot be split. Ask for it by month first.') : trend;
    const dated = (planned: Query): Query => byOwnDate(planned, asked.links, context.dataset.catalog);
    const query = trend?.query ? dated(trend.query) : last?.query;
    if (!query) return refused('Say which figure changed, as in “why did the total fall last month?”.');

    try {
      const periods = await sidesOf(asked, query, context);
      const change = await changeIn(query, periods, context);
      const compared = comparison(change, [], context.dataset.catalog);
      const outcome = await outcomeOf(compared, context);
      const rivals = trend?.alternatives.flatMap((other) => (other.query ? dated(other.query) : [])) ?? [];
      const alternatives = await otherChanges(rivals, periods, compared, context);
      // The planner's reason may point to readings that are gone.
      const reason =
        alternatives.length > 0
          ? trend?.reason
          : trend?.reason?.replace('compare the readings', 'check the reading');
      const moved = Number(outcome.rows[0]?.at(-1) ?? 0);
      const went = moved < 0 ? 'fell' : 'rose';
      const contrary =
        asked.assumes && moved !== 0 && asked.assumes !== went
          ? [
              {
                kind: 'premise',
                message: `It did not ${went === 'fell' ? 'rise' : 'fall'} between these periods: it ${went}.`,
              },
            ]
          : [];
      const isSure = trend ? trend.status === 'answered' : last!.sure;
      const answer = answerOf(
        { ...outcome, findings: [...contrary, ...outcome.findings] },
        {
          source: trend?.source ?? 'builtin',
          confidence: trend?.confidence,
          doubts: [
            ...(isSure ? [] : [reason ?? 'The answer that this follows was unsure. Check the reading.']),
            ...(differInLength(periods, context.now) ? ['The two periods differ in length.'] : []),
            ...(picksGroups(query)
              ? ['This is the change over all groups, and not only over those that were picked.']
              : []),
          ],
          trace: context.trace.steps,
        },
      );
      return { ...answer, alternatives, asksWhy: true, followsUp: !trend };
    } catch (error) {
      if (error instanceof PlanFault) return refused(error.message);
      throw error;
    }
  });
}
