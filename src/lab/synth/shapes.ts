/** The kinds of question that synth makes. Each builds a plan and words it, or gives up if the table does not suit. */
import { aggregate, column, compare, literal, select, table } from '../../engine/sql/plan/build.ts';
import type { Expr, Plan, Select } from '../../engine/sql/plan/schema.ts';
import type { Part, Subject } from './subject.ts';

export type Picker = <Item>(items: readonly Item[]) => Item | undefined;
export type Shape = (
  subject: Subject,
  pick: Picker,
) => { readonly question: string; readonly plan: Plan } | undefined;

const COUNT = aggregate('count');
const FIGURES = [
  ['sum', 'total'],
  ['avg', 'average'],
  ['max', 'highest'],
  ['min', 'lowest'],
] as const;

function from(subject: Subject, exprs: readonly Expr[], clauses: Partial<Select> = {}): Select {
  return select(exprs, { from: table(subject.table), ...clauses });
}

function figureOf({ quantities }: Subject, pick: Picker): Part | undefined {
  const quantity = pick(quantities);
  const [fn, word] = pick(FIGURES)!;
  return quantity && { words: `${word} ${quantity.words}`, expr: aggregate(fn, quantity.expr) };
}

const exprsOf = (parts: readonly Part[]): Expr[] => parts.map(({ expr }) => expr);
const listed = (parts: readonly Part[]): string => parts.map(({ words }) => words).join(' and ');

export const shapes: Readonly<Record<string, Shape>> = {
  count(subject, pick) {
    const condition = pick(subject.conditions);
    return (
      condition && {
        question: `How many ${subject.many} are there ${condition.words}?`,
        plan: from(subject, [COUNT], { where: condition.expr }),
      }
    );
  },

  list(subject, pick) {
    const condition = pick(subject.conditions);
    if (!condition || subject.names.length === 0) return undefined;
    return {
      question: `List the ${listed(subject.names)} of the ${subject.many} ${condition.words}.`,
      plan: from(subject, exprsOf(subject.names), { where: condition.expr }),
    };
  },

  figure(subject, pick) {
    const [figure, condition] = [figureOf(subject, pick), pick(subject.conditions)];
    return (
      figure &&
      condition && {
        question: `What is the ${figure.words} of the ${subject.many} ${condition.words}?`,
        plan: from(subject, [figure.expr], { where: condition.expr }),
      }
    );
  },

  'count by group'(subject, pick) {
    const group = pick(subject.categories);
    return (
      group && {
        question: `How many ${subject.many} are there for each ${group.words}?`,
        plan: from(subject, [group.expr, COUNT], { groupBy: [group.expr] }),
      }
    );
  },

  'figure by group'(subject, pick) {
    const [figure, group] = [figureOf(subject, pick), pick(subject.categories)];
    return (
      figure &&
      group && {
        question: `Show the ${figure.words} of ${subject.many} by ${group.words}.`,
        plan: from(subject, [group.expr, figure.expr], { groupBy: [group.expr] }),
      }
    );
  },

  trend(subject, pick) {
    const date = pick(subject.dates);
    if (!date) return undefined;
    const figure = figureOf(subject, pick) ?? { words: `number of ${subject.many}`, expr: COUNT };
    const unit = pick(['year', 'quarter', 'month'] as const)!;
    const period: Expr = { kind: 'bucket', unit, operand: date.expr };
    return {
      question: `What is the ${figure.words} per ${unit} of ${date.words}?`,
      plan: from(subject, [period, figure.expr], { groupBy: [period] }),
    };
  },

  ranking(subject, pick) {
    const [quantity, limit, descending] = [pick(subject.quantities), pick([3, 5, 10])!, pick([true, false])!];
    if (!quantity || subject.names.length === 0) return undefined;
    const where: Expr = { kind: 'isNull', operand: quantity.expr, negated: true };
    return {
      question: `Which ${limit} ${subject.many} have the ${descending ? 'highest' : 'lowest'} ${quantity.words}?`,
      plan: from(subject, exprsOf(subject.names), {
        where,
        orderBy: [{ expr: quantity.expr, descending }],
        limit,
      }),
    };
  },

  most(subject, pick) {
    const parent = pick(subject.parents.filter(({ names }) => names.length > 0));
    if (!parent) return undefined;
    const groupBy = [...parent.key, ...exprsOf(parent.names)];
    return {
      question: `Which ${parent.one} has the most ${subject.many}?`,
      plan: from(subject, exprsOf(parent.names), {
        groupBy,
        orderBy: [{ expr: COUNT, descending: true }],
        limit: 1,
      }),
    };
  },

  threshold(subject, pick) {
    const [group, least] = [pick(subject.categories), pick([2, 3, 5, 10])!];
    return (
      group && {
        question: `List each ${group.words} that has at least ${least} ${subject.many}.`,
        plan: from(subject, [group.expr], {
          groupBy: [group.expr],
          having: compare(COUNT, '>=', literal(least)),
        }),
      }
    );
  },

  distinct(subject, pick) {
    const group = pick(subject.categories);
    return (
      group && {
        question: `How many different values of ${group.words} do ${subject.many} have?`,
        plan: from(subject, [{ ...aggregate('count', group.expr), distinct: true }]),
      }
    );
  },

  'above average'(subject, pick) {
    const quantity = pick(subject.quantities);
    if (quantity?.expr.kind !== 'column') return undefined;
    const average = select([aggregate('avg', column('every', quantity.expr.name))], {
      from: table(subject.table, 'every'),
    });
    return {
      question: `How many ${subject.many} are above the average ${quantity.words}?`,
      plan: from(subject, [COUNT], {
        where: compare(quantity.expr, '>', { kind: 'subquery', query: average }),
      }),
    };
  },

  without(subject, pick) {
    const parent = pick(subject.parents.filter(({ key }) => key.length === 1));
    if (!parent) return undefined;
    const query = from(subject, [parent.by], {
      where: compare(parent.by, '=', parent.key[0]!),
    });
    return {
      question: `How many ${parent.many} have no ${subject.many}?`,
      plan: select([COUNT], { from: table(parent.table), where: { kind: 'exists', query, negated: true } }),
    };
  },
};
