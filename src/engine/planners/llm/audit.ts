/** What speaks against a model's plan: the coverage check where a Query can say it, and else a rougher audit of its shape. */
import type { Outcome } from '../../answer.ts';
import { isBlank } from '../../checks/agreement.ts';
import type { Links, NameLink } from '../../link/links.ts';
import type { Asked } from '../../link/readings.ts';
import { covers, overlaps, textOf } from '../../link/spans.ts';
import type { BoundPlan } from '../../sql/plan/bound.ts';
import type { Plan, Scalar } from '../../sql/plan/schema.ts';
import { sourcesOf, valuesOf } from '../../sql/plan/select-parts.ts';
import { collect, walk } from '../../sql/plan/walk.ts';
import { coverageOf, doubtsOf, quote, type Coverage } from '../coverage/coverage.ts';
import { asksFor, hasCue, isInQuestion, mentionsIn, standsFor, valueKey } from './mentions.ts';
import { sqlName } from './sql-names.ts';

export interface Objection {
  /** For the reader, and for a model that is shown its own query. */
  readonly message: string;
  /** The same as an instruction, for a model that starts afresh. */
  readonly advice?: string;
}

export function audit(bound: BoundPlan, outcome: Outcome, asked: Asked): Objection[] {
  const { links } = asked;
  const findsNothing = outcome.rows.length === 0 || (isBlank(outcome) && outcome.rows[0]?.[0] === null);
  return [
    ...(outcome.query
      ? coverageObjections(coverageOf(outcome.query, bound.edges, asked), links)
      : [...shapeObjections(bound, outcome, links), ...nameObjections(bound, links)]),
    ...literalObjections(bound, links, outcome.query !== undefined),
    ...(findsNothing ? [{ message: 'It finds nothing.' }] : []),
  ];
}

/** A model may know a word that matches no name, so only what the linker did find is held against it. */
function coverageObjections(coverage: Coverage, links: Links): Objection[] {
  const left = [...coverage.leftValues, ...coverage.leftNames, ...coverage.unmet];
  const advice = `The query must account for ${left.map((span) => quote(links, span)).join(', ')}.`;
  return doubtsOf({ ...coverage, unknown: [] }, links).map((message, at) => ({
    message,
    ...(at === 0 && left.length > 0 && { advice }),
  }));
}

function shapeObjections({ plan, outputs }: BoundPlan, outcome: Outcome, links: Links): Objection[] {
  const selects = collect(plan, 'select', { nested: true });
  const aggregates = collect(plan, 'aggregate', { nested: true });
  const uses = (...names: string[]): boolean => aggregates.some(({ fn }) => names.includes(fn));
  const shown = valuesOf(plan).map(({ expr }) => expr);
  const shows = (name: string): boolean =>
    shown.some((expr) => expr.kind === 'aggregate' && expr.fn === name);
  const showsNumber = outputs.some(({ type }) => type === 'integer' || type === 'real');
  const isGrouped =
    plan.kind !== 'select' || plan.groupBy !== undefined || !shown.some((expr) => expr.kind === 'aggregate');
  const isLimited = [plan, ...selects].some(({ orderBy, limit }) => orderBy && limit !== undefined);
  const isRanked = isLimited || collect(plan, 'window', { nested: true }).length > 0;
  const hasRepeats = new Set(outcome.rows.map((row) => JSON.stringify(row))).size < outcome.rows.length;
  const isComputed = hasCue(links, 'share', 'derivation');
  const saysEach = links.cues.some(
    (cue) => cue.cue === 'group' && /each|per/.test(links.words[cue.to - 1]?.reads ?? ''),
  );
  const mixesGrains = shown.some((expr) => expr.kind === 'column') && ['count', 'sum', 'avg'].some(shows);

  const rules: [broken: boolean, message: string, advice?: string][] = [
    [
      asksFor(links, 'count') && !uses('count', 'sum') && !showsNumber,
      'The question asks how many, and nothing is counted.',
      'Use COUNT.',
    ],
    [
      shows('count') && !hasCue(links, 'count', 'sum', 'group', 'rank', 'period') && !isComputed,
      'It gives a count, which the question does not ask for.',
      'Do not select a count.',
    ],
    [
      asksFor(links, 'average') && !uses('avg') && !isComputed,
      'The question asks for an average, and none is taken.',
      'Use AVG.',
    ],
    [
      shows('avg') && !hasCue(links, 'average', 'group') && !isComputed,
      'It takes an average, which the question does not ask for.',
      'Do not use AVG.',
    ],
    [
      asksFor(links, 'sum') && !uses('sum', 'count') && outcome.rows.length > 1,
      'The question asks for a total, and nothing is added up.',
      'Use SUM.',
    ],
    [
      asksFor(links, 'maximum', 'minimum') && !uses('max', 'min') && !isRanked,
      'The question asks for the highest or lowest, and nothing is ranked.',
      'Use ORDER BY and LIMIT.',
    ],
    [
      plan.limit !== undefined && !hasCue(links, 'maximum', 'minimum', 'rank') && links.numbers.length === 0,
      'It keeps only the first rows, which the question does not ask for.',
      'Do not use LIMIT.',
    ],
    [
      saysEach && uses('count', 'sum', 'avg', 'max', 'min') && !isGrouped,
      'The question asks for a figure for each, and nothing is grouped.',
      'Use GROUP BY.',
    ],
    [mixesGrains && !isGrouped, 'It shows a plain column beside a figure for all rows.', 'Use GROUP BY.'],
    [
      asksFor(links, 'either') && !offersChoice(plan),
      'The question allows either of two things, and the plan only one.',
      'Use OR.',
    ],
    [
      asksFor(links, 'order') && !plan.orderBy,
      'The question asks for an order, and the rows are not sorted.',
      'Use ORDER BY.',
    ],
    [
      asksFor(links, 'distinct') && hasRepeats,
      'The question asks for different values, and some repeat.',
      'Use DISTINCT.',
    ],
    [
      asksFor(links, 'negation') && !negates(plan),
      'The question leaves something out, and nothing is excluded.',
      'Use NOT IN, EXCEPT or !=.',
    ],
  ];
  return rules.filter(([broken]) => broken).map(([, message, advice]) => ({ message, advice }));
}

function offersChoice(plan: Plan): boolean {
  return (['or', 'in', 'set', 'between', 'case'] as const).some(
    (kind) => collect(plan, kind, { nested: true }).length > 0,
  );
}

function negates(plan: Plan): boolean {
  let found = false;
  walk(plan, (node) => {
    const isOpposite =
      node.kind === 'not' || node.kind === 'isNull' || ('negated' in node && node.negated === true);
    const excludes = 'op' in node && ['<>', 'is not', 'except'].includes(node.op);
    const isNo = node.kind === 'literal' && /^(0|false|f|no?)$/i.test(String(node.value));
    found ||= isOpposite || excludes || isNo;
  });
  return found;
}

export function literalsOf(plan: Plan): Scalar[] {
  const queries = [...collect(plan, 'select', { nested: true }), ...collect(plan, 'set', { nested: true })];
  const counts = queries.flatMap(({ limit, offset }) =>
    [limit ?? [], offset === undefined ? [] : offset + 1].flat(),
  );
  return [...collect(plan, 'literal', { nested: true }).map(({ value }) => value), ...counts];
}

function literalObjections({ plan }: BoundPlan, links: Links, isCovered: boolean): Objection[] {
  const literals = literalsOf(plan);
  const keys = literals.map((value) => ` ${valueKey(value)} `);
  const mentions = mentionsIn(links);
  const isUsed = (text: string | number): boolean =>
    literals.includes(text) || keys.some((key) => key.includes(` ${valueKey(text)} `));
  const isDated = collect(plan, 'relativeTime', { nested: true }).length > 0;

  const unused = [
    ...mentions.filter((mention) => mention.required && !literals.some((value) => standsFor(value, mention))),
    ...links.texts.filter(
      (text) => text.quoted && !isUsed(text.text) && !mentions.some((other) => overlaps(other, text)),
    ),
    // "One" is as often a pronoun, and "at least one" is said by a join.
    ...links.numbers.filter(
      (number) =>
        number.value !== 1 &&
        !number.unit &&
        !isUsed(number.value) &&
        ![...mentions, ...links.names, ...links.periods].some((span) => overlaps(span, number)),
    ),
    ...links.periods.filter(
      (period) => !isDated && ![period.start, period.end].some((date) => isUsed(date.slice(0, 4))),
    ),
  ].map((span) => textOf(links.question, links.words, span));

  const invented = collect(plan, 'compare', { nested: true }).flatMap(({ right }) => {
    const value = right.kind === 'literal' ? right.value : null;
    const isFree = typeof value === 'number' && value > 1 && !links.numbers.some(({ unit }) => unit);
    return isFree && links.periods.length + links.cycles.length === 0 && !isInQuestion(value, links)
      ? value
      : [];
  });
  return [
    ...[...new Set(isCovered ? [] : unused)].map((text) => ({
      message: `It leaves out "${text}".`,
      advice: `The query must use "${text}".`,
    })),
    ...invented.map((value) => ({ message: `It compares with ${value}, which is not in the question.` })),
  ];
}

/** Each word that is the whole name of a table or column must lead to something that the plan reads. */
function nameObjections({ reads, plan }: BoundPlan, links: Links): Objection[] {
  const sources = collect(plan, 'select', { nested: true }).flatMap(sourcesOf);
  const tables = sources.flatMap((source) => (source.kind === 'table' ? source.table : []));
  const isRead = ({ table, column, formula }: NameLink): boolean =>
    column === undefined || formula
      ? tables.includes(table)
      : reads.some((read) => read.table === table && read.column === column);
  const mentions = mentionsIn(links);

  const left = new Map<string, NameLink>();
  for (const name of links.names.filter(({ match, score }) => match === 'exact' && score >= 0.9)) {
    const words = links.words.slice(name.from, name.to);
    const isAccounted = (_: unknown, offset: number): boolean =>
      links.names.some((other) => covers(other, name.from + offset) && other.score >= 0.4 && isRead(other));
    // "The city Kabul" names the column only to say what Kabul is.
    const isLabel = mentions.some((mention) => mention.from <= name.to && name.from <= mention.to);
    if (isLabel || words.some(isAccounted) || words.every(({ role }) => role !== 'content')) continue;
    const text = textOf(links.question, links.words, name);
    if (!left.has(text)) left.set(text, name);
  }
  return [...left].map(([text, { table, column }]) => ({
    message: `It leaves out "${text}".`,
    advice: `The query must use ${[table, column ?? []].flat().map(sqlName).join('.')}.`,
  }));
}
