/** Fits a question to the trusted queries: by one of a query's own questions, or by its name and its values. */
import type { Catalog } from '../../catalog/catalog.ts';
import { attempt } from '../../knowledge/checked.ts';
import { fillQuery, type Arguments } from '../../knowledge/parameters.ts';
import { placeholdersOf } from '../../knowledge/placeholders.ts';
import type { VettedQuery } from '../../knowledge/vetted.ts';
import type { Links, NumberLink } from '../../link/links.ts';
import { readWords } from '../../link/words.ts';
import type { Plan } from '../../sql/plan/schema.ts';
import { isOne, sameColumn, surePeriods, sureValues, valuesForColumn } from './mentions.ts';
import { fit, opening, withPeriodGap, wordParts, type Gap, type Part } from './pattern.ts';
import phrases from './phrases.json' with { type: 'json' };

export interface QueryMatch {
  readonly query: VettedQuery;
  readonly plan: Plan;
  readonly values: Arguments;
}

type Parameter = VettedQuery['parameters'][number];
type Values = readonly (readonly [string, string | number])[];

/** A date called `month` takes a month, and gets its first day. Any other length of time would be read wrongly. */
function unitOf({ name }: Parameter): 'year' | 'quarter' | 'month' | 'week' | 'day' {
  return (
    (['year', 'quarter', 'month', 'week'] as const).find((unit) => name.toLowerCase().includes(unit)) ?? 'day'
  );
}

function isYear(parameter: Parameter): boolean {
  return parameter.type === 'number' && /(^|_)year$/i.test(parameter.name);
}

function isTime(parameter: Parameter): boolean {
  return parameter.type === 'date' || parameter.type === 'period' || isYear(parameter);
}

/** The mentions that can be its value, each with a value for every placeholder. */
export function offers(
  parameter: Parameter,
  links: Links,
): { from: number; to: number; values: (string | number)[] }[] {
  const { type, column } = parameter;
  if (isTime(parameter)) {
    return surePeriods(links)
      .filter((period) => (type === 'period' ? period.start.length === 10 : isOne(unitOf(parameter), period)))
      .map(({ from, to, start, end }) => ({
        from,
        to,
        values: type === 'number' ? [Number(start.slice(0, 4))] : [start, end],
      }));
  }
  if (type === 'number') {
    const plain = links.numbers.filter(
      ({ from, unit, ordinal }) =>
        !unit && !ordinal && links.numbers.filter((other) => other.from === from).length === 1,
    );
    // The linker takes the digits of "30 days" or "$30" with their unit, which the query's own words then match.
    const written = links.words.flatMap(({ reads }, from): NumberLink | [] =>
      /^\d{1,15}(\.\d\d?)?$/.test(reads) ? { from, to: from + 1, value: Number(reads) } : [],
    );
    return [...plain, ...written].map((link) => ({
      from: link.from,
      to: link.to,
      values: [link.digits ?? link.value],
    }));
  }
  // A query takes one text, so a value that is stored in several spellings cannot be given to it.
  const stored = (column ? valuesForColumn(links) : sureValues(links)).filter(
    (link) => !link.also && link.values.length === 1 && (!column || sameColumn(link, column)),
  );
  return [
    ...stored.map(({ from, to, values }) => ({ from, to, values: values.map(String) })),
    ...links.texts.filter(({ quoted }) => quoted).map(({ from, to, text }) => ({ from, to, values: [text] })),
  ];
}

function withGap(parts: readonly Part<Values>[], parameter: Parameter): Part<Values>[] {
  const gap: Gap<Values> = (links, at) =>
    offers(parameter, links)
      .filter(({ from }) => from === at)
      .map(({ to, values }) => ({
        to,
        filling: placeholdersOf(parameter).map((name, index) => [name, values[index]!] as const),
      }));
  return isTime(parameter) ? withPeriodGap(parts, { gap }) : [...parts, { gap }];
}

function questionPattern(question: string, parameters: readonly Parameter[]): Part<Values>[] {
  let parts: Part<Values>[] = [];
  question.split(/\{([^{}]*)\}/).forEach((piece, at) => {
    const parameter = at % 2 === 1 ? parameters.find(({ name }) => name === piece) : undefined;
    const { words } = readWords(piece);
    if (parameter) parts = withGap(parts, parameter);
    else parts.push(...wordParts(words.slice(at === 0 ? opening({ words, names: [], values: [] }) : 0)));
  });
  return parts;
}

/** After the bare name, only a value's kind can tell what it is for: so at most one text and one time. */
function namePatterns({ name, parameters }: VettedQuery): Part<Values>[][] {
  const [texts, times] = [parameters.filter(({ type }) => type === 'text'), parameters.filter(isTime)];
  if (texts.length > 1 || times.length > 1 || texts.length + times.length < parameters.length) return [];
  return [parameters, parameters.toReversed()].map((order) =>
    order.reduce<Part<Values>[]>(
      (parts, parameter) =>
        withGap(isTime(parameter) ? parts : [...parts, { maybe: phrases.beforeValue }], parameter),
      wordParts(readWords(name.replaceAll('_', ' ')).words),
    ),
  );
}

export async function matchQueries(
  queries: readonly VettedQuery[],
  links: Links,
  catalog: Catalog,
): Promise<QueryMatch[]> {
  const matches: QueryMatch[] = [];
  for (const query of queries) {
    const own = (query.questions ?? []).map((question) => questionPattern(question, query.parameters));
    const found = [...own, ...namePatterns(query)]
      .map((parts) => fit(parts, links))
      .find((fillings) => fillings !== undefined);
    const values = found && new Map(found.flat());
    // A value may not suit its place, as 2.5 does not suit a LIMIT.
    const filled = values && (await attempt(() => fillQuery(query, values, catalog)));
    if (values && filled?.ok) matches.push({ query, values, plan: filled.value });
  }
  return matches;
}
