/** What the linker knows of a question's words, as lines of a prompt: definitions, stored values and periods. */
import type { Catalog, Formula } from '../../catalog/catalog.ts';
import { findTable } from '../../catalog/lookup.ts';
import type { Context } from '../../context.ts';
import type { Links, PeriodLink, ValueLink } from '../../link/links.ts';
import { overlaps, textOf } from '../../link/spans.ts';
import { compile } from '../../sql/compile.ts';
import { bind } from '../../sql/plan/bind.ts';
import { output, table } from '../../sql/plan/build.ts';
import { sqlName, sqlValue } from './sql-names.ts';

const LIKELY = 0.6;
const PLACES_FOR_A_VALUE = 2;

/** `shown` is the part of the catalog that the prompt holds. */
export function hintsFor(links: Links, shown: Catalog, context: Context): string[] {
  const asksShare = links.cues.some(({ cue }) => cue === 'share');
  return [
    ...definitionLines(links, context),
    ...valueLines(links, shown),
    ...timeLines(links, context.now),
    ...(asksShare ? ['Give a rate or a share as a percentage, from 0 to 100.'] : []),
  ];
}

function definitionLines(links: Links, context: Context): string[] {
  return context.dataset.catalog.definitions.flatMap((definition) => {
    const { name } = definition;
    const isUsed =
      definition.kind === 'term'
        ? links.terms.some((term) => term.name === name)
        : links.names.some((link) => link.formula && link.column === name && link.match !== 'partial');
    const meaning =
      isUsed && (definition.kind === 'term' ? definition.description : formulaSql(definition, context));
    return meaning ? `"${name}" means: ${meaning}` : [];
  });
}

function formulaSql(formula: Formula, { dataset, now }: Context): string | undefined {
  const outputs = [output(formula.expr, formula.name)];
  const checked = bind({ kind: 'select', outputs, from: table(formula.table) }, dataset.catalog);
  return checked.ok ? compile(checked.bound, 'sqlite', { now }).displaySql : undefined;
}

/** For each run of words that spells a stored value, the columns that store it best. */
function valueLines({ values }: Links, shown: Catalog): string[] {
  const likely = values
    .filter(({ score, match, table }) => score >= LIKELY && match !== 'flag' && findTable(shown, table))
    .toSorted((a, b) => b.score - a.score || b.to - b.from - (a.to - a.from));
  const conditionOf = (link: ValueLink): string =>
    [link, ...(link.also ? [link.also] : [])]
      .map((part) => `${sqlName(link.table)}.${sqlName(part.column)} = ${sqlValue(part.values[0] ?? null)}`)
      .join(' AND ');
  const conditions = likely
    .filter((link) => link.values.length === 1 && likely.find((other) => overlaps(other, link)) === link)
    .map((best) =>
      likely
        .filter(({ from, to, score }) => from === best.from && to === best.to && score === best.score)
        .slice(0, PLACES_FOR_A_VALUE)
        .map(conditionOf)
        .join(' or '),
    );
  return conditions.length > 0 ? [`Stored values: ${conditions.join('; ')}`] : [];
}

/** A small model copies the condition that it is shown, so "before March" must not be shown as March. */
function boundsOf({ start, end }: PeriodLink, preposition = ''): string {
  if (preposition === 'after') return `>= '${end}'`;
  if (preposition === 'since') return `>= '${start}'`;
  if (preposition === 'before') return `< '${start}'`;
  return /^(until|till)$/.test(preposition) ? `< '${end}'` : `>= '${start}' and < '${end}'`;
}

/** "From March 1 to March 9" is one range, or the model copies two conditions that no date meets. */
function spanned({ periods, words }: Links): PeriodLink[] {
  const ranges: PeriodLink[] = [];
  for (const period of periods) {
    const first = ranges.at(-1);
    const between = first && first.to + 1 === period.from ? words[first.to]!.reads : '';
    const opening = words[(first?.from ?? 0) - 1]?.reads;
    const isRange =
      /^(to|through|until|till|-|–)$/.test(between) || (between === 'and' && opening === 'between');
    if (first && isRange) ranges[ranges.length - 1] = { ...first, to: period.to, end: period.end };
    else ranges.push(period);
  }
  return ranges;
}

/** A bare year needs no help. The reference time is given only when words point at it. */
function timeLines(links: Links, now: string): string[] {
  const lines = spanned(links).flatMap((period) => {
    const text = textOf(links.question, links.words, period);
    const before = links.words[period.from - 1]?.reads;
    return /^\d{4}$/.test(text) ? [] : `For "${text}", a date is ${boundsOf(period, before)}.`;
  });
  const isRelative =
    links.periods.some((period) => period.relative) || /\b(now|ago|current|since)/i.test(links.question);
  return isRelative ? [`Now is '${now.replace('T', ' ')}'.`, ...lines] : lines;
}
