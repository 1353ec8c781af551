/** Questions that a person would ask of a catalog, each with its Query. Suggestions and the Lab both draw on them. */
import type { Catalog } from '../catalog/catalog.ts';
import { normalise } from '../query/normal.ts';
import { datesNamed } from '../query/periods.ts';
import type { Expr, Query, Stage } from '../query/query.ts';
import { figure, keeping, literal, rowsOf } from '../query/tree.ts';
import { capitalised, pluralOf } from '../text/wording.ts';
import { subjectsOf, type Subject } from './subjects.ts';

/** Those that show most of what the data holds come first. */
export const draftKinds = [
  'trend',
  'top',
  'figure by group',
  'rate',
  'growth',
  'most',
  'average per thing',
  'share',
  'count by group',
  'two periods',
  'running total',
  'extreme',
  'figure where',
  'count where',
  'without',
  'above average',
  'distinct',
  'count',
] as const;

export interface Draft {
  /** Questions of one kind differ only in their names. */
  readonly kind: (typeof draftKinds)[number];
  readonly question: string;
  readonly table: string;
  readonly query: Query;
}

type Add = (kind: Draft['kind'], question: string, stages: readonly Stage[], table?: string) => void;

const mostTables = 12;
const summary = (measure: Expr, ...by: Expr[]): Stage => ({ kind: 'summarise', measures: [measure], by });
const derive = (of: Expr): Stage => ({ kind: 'derive', of });
const top = (count: number, of: Expr): Stage => ({
  kind: 'top',
  count,
  order: [{ of, down: true }],
  within: [],
});
const equal = (left: Expr, right: Expr): Expr => ({ kind: 'compare', op: '=', left, right });

function aboutTime({ date, figures: [first], counted }: Subject, add: Add): void {
  if (!date) return;
  const unit = date.last - date.first < 3 ? 'month' : 'year';
  const by = `by ${unit}${date.words && ` of ${date.words}`}`;
  const period: Expr = { kind: 'period', unit, of: date.of };
  const within = (year: number): Expr => equal(date.of, datesNamed(String(year)));
  const dated = date.words ? `with ${date.words} in` : 'in';
  if (first) add('trend', `${first.said} ${by}`, [summary(first.measure, period)]);
  if (counted) {
    const count: Expr = { kind: 'count', of: counted.of };
    add('trend', `Number of ${counted.many} ${by}`, [summary(count, period)]);
    if (date.last > date.first)
      add('count where', `How many ${counted.many} ${dated} ${date.last}?`, [
        ...keeping([within(date.last)]),
        summary(count),
      ]);
  }
  if (!first?.adds) return;
  const trend = summary(first.measure, period);
  add('growth', `Percent change in ${first.said} ${by}`, [
    trend,
    derive({ kind: 'change', of: figure(1), as: 'percent' }),
  ]);
  add('running total', `Running total of ${first.words} ${by}`, [
    trend,
    derive({ kind: 'running', of: figure(1) }),
  ]);
  // The last year is seldom whole.
  const years = [date.last - 1, date.last - 2];
  if (years[1]! >= date.first && !date.words)
    add('two periods', `${first.said} in ${years.join(' vs ')}`, [
      {
        kind: 'summarise',
        measures: years.map((year) => ({ kind: 'where', of: first.measure, test: within(year) })),
        by: [],
      },
      derive({ kind: 'arithmetic', op: '-', left: figure(1), right: figure(2) }),
    ]);
}

function aboutGroups({ groups, figures, counted }: Subject, add: Add): void {
  for (const { words, of, value } of groups) {
    const test = value && equal(of, literal(value));
    for (const { said, measure, adds } of figures.slice(0, 2)) {
      add('figure by group', `${said} by ${words}`, [summary(measure, of)]);
      if (test)
        add('figure where', `What is the ${said} for ${words} ${value}?`, [
          ...keeping([test]),
          summary(measure),
        ]);
      if (adds)
        add('share', `Share of ${said} by ${words}`, [
          summary(measure, of),
          derive({ kind: 'share', of: figure(1), within: [] }),
        ]);
    }
    if (!counted) continue;
    const count: Expr = { kind: 'count', of: counted.of };
    add('count by group', `Number of ${counted.many} by ${words}`, [summary(count, of)]);
    if (!test) continue;
    const have = `${counted.many} have ${words} ${value}?`;
    add('rate', `What percentage of ${have}`, [summary({ kind: 'rate', of: count, test })]);
    add('count where', `How many ${have}`, [...keeping([test]), summary(count)]);
    if (of.table === counted.of.table)
      add('distinct', `How many different ${pluralOf(words)} do ${counted.many} have?`, [
        summary({ kind: 'aggregate', fn: 'distinct', of }),
      ]);
  }
}

function aboutOwners({ table, size: rows, owners, figures, counted }: Subject, add: Add): void {
  const amount = figures.find(({ adds }) => adds);
  for (const { one, many, of, size, isNamed } of owners) {
    if (amount && isNamed && size > 5)
      add('top', `Top 5 ${many} by ${amount.said}`, [summary(amount.measure, of), top(5, figure(1))]);
    if (amount?.isOfRow && !isNamed && 1.5 * size < rows)
      add('average per thing', `Average ${amount.words} per ${one}`, [
        summary(amount.measure, of),
        summary({ kind: 'aggregate', fn: 'avg', of: figure(1) }),
      ]);
    if (!counted || !isNamed) continue;
    add('most', `Which ${one} has the most ${counted.many}?`, [
      summary({ kind: 'count', of: counted.of }, of),
      top(1, figure(1)),
    ]);
    const lacking = keeping([{ kind: 'not', of: { kind: 'has', of: rowsOf(table) } }]);
    if (of.kind === 'rows') add('without', `Which ${many} have no ${counted.many}?`, lacking, of.table);
  }
}

function aboutRows({ counted, figures }: Subject, add: Add): void {
  if (!counted) return;
  const { one, many, isNamed } = counted;
  const count = summary({ kind: 'count', of: counted.of });
  add('count', `How many ${many} are there?`, [count]);
  if (counted.of.kind !== 'rows') return;
  for (const { words, of } of figures.filter(({ isOfRow }) => isOfRow).slice(0, 2)) {
    const show: Stage = { kind: 'show', values: [counted.of, of] };
    if (isNamed) add('extreme', `Which ${one} has the highest ${words}?`, [top(1, of), show]);
    if (isNamed && counted.size > 10) add('top', `Top 10 ${many} by ${words}`, [top(10, of), show]);
    const right: Expr = { kind: 'overall', of: { kind: 'aggregate', fn: 'avg', of }, within: [] };
    add('above average', `How many ${many} are above the average ${words}?`, [
      ...keeping([{ kind: 'compare', op: '>', left: of, right }]),
      count,
    ]);
  }
}

/** The most telling tables come first. Nothing has been run: a draft may find no rows. */
export function draftQuestions(catalog: Catalog): Draft[] {
  const drafts = new Map<string, Draft | null>();
  for (const subject of subjectsOf(catalog).slice(0, mostTables)) {
    const add: Add = (kind, words, stages, table = subject.table) => {
      const [question, query] = [capitalised(words), normalise({ kind: 'pipeline', table, stages }, catalog)];
      // Words that two tables would answer differently are no fair question.
      drafts.set(question, drafts.has(question) ? null : { kind, question, table: subject.table, query });
    };
    for (const about of [aboutTime, aboutOwners, aboutGroups, aboutRows]) about(subject, add);
  }
  return [...drafts.values()].filter((draft) => draft !== null);
}
