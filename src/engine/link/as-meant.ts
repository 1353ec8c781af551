/** What the words of a question mean, where a Query that takes them as they stand would say something else. */
import type { Catalog } from '../catalog/catalog.ts';
import { holdsDays } from '../catalog/contents.ts';
import { eventDates } from '../catalog/roles.ts';
import { sortOf } from '../query/sorts.ts';
import { textOf } from './spans.ts';
import { storedColumn, tableAt } from '../query/fields.ts';
import { membership, negated, normalise } from '../query/normal.ts';
import type { Expr, Node, Query } from '../query/query.ts';
import { collect, columnOf, is, literal, rewrite, stagesOf, type Part } from '../query/tree.ts';
import { fold } from '../text/spelling.ts';
import { ofItsWhole } from './part-of-whole.ts';
import type { Asked } from './readings.ts';
import { asTimeOfDay, hourOfDay, unitNamed, unitOfColumn } from './units.ts';

/** The Query that is run, and the one whose values are still those of the question. */
export function asMeant(given: Query, asked: Asked): { query: Query; said: Query } {
  const timed = onTheHour(onTheClock(given, asked), asked);
  const said = inUnitAsked(ofItsWhole(timed, asked.catalog), asked);
  return { said, query: amongItems(said, asked) };
}

/** A time of day bounds no price or length of time, but the hour at which a row happened. */
function onTheClock(query: Query, { catalog, links }: Asked): Query {
  const hours = links.numbers.filter(({ unit }) => unit === hourOfDay);
  if (hours.length === 0 || query.kind !== 'pipeline') return query;
  const dates = eventDates(tableAt(catalog, query), catalog).filter(
    (date) => !date.hidden && !holdsDays(date),
  );
  const date = dates.find(({ name }) => links.names.some(({ column }) => column === name)) ?? dates[0];
  if (!date) return query;
  const left: Expr = { kind: 'cycle', part: 'hour', of: columnOf(query.table, date.name) };
  const others = links.numbers.filter((number) => !hours.includes(number)).map(({ value }) => value);
  return rewrite(query, (part): Part => {
    if (!is(part, 'compare', 'between')) return part;
    const [of, ...bounds] =
      part.kind === 'compare' ? [part.left, part.right] : [part.of, part.low, part.high];
    const said = hours.filter((hour) =>
      bounds.some(
        (bound) =>
          is(bound, 'literal') &&
          (bound.value === textOf(links.question, links.words, hour) ||
            (bound.value === hour.value && !others.includes(hour.value))),
      ),
    );
    const isTimeless =
      is(of, 'duration') ||
      (is(of, 'column') && sortOf(catalog, of) === 'number' && !/hour|hr|time/i.test(of.column));
    if (!isTimeless || said.length !== bounds.length) return part;
    const [low, high] = said.map(({ value }) => literal(value));
    if (part.kind === 'compare') return { ...part, left, right: low! };
    return {
      kind: said[0]!.value > said[1]!.value ? 'or' : 'and',
      parts: [
        { kind: 'compare', op: '>=', left, right: low! },
        { kind: 'compare', op: '<', left, right: high! },
      ],
    };
  });
}

export function isList(value: Expr, catalog: Catalog): boolean {
  return is(value, 'column') && storedColumn(catalog, value).profile?.list !== undefined;
}

/** "Until 4am" ends as that hour starts, and "after 10pm" starts with its hour. */
function onTheHour(query: Query, { catalog, links }: Asked): Query {
  const isHour = (of: Expr, bound: Expr): boolean =>
    links.numbers.some(
      ({ unit, value }) =>
        unit === hourOfDay &&
        is(bound, 'literal') &&
        bound.value === value &&
        (is(of, 'cycle')
          ? of.part === 'hour'
          : is(of, 'column') &&
            /hour/i.test(of.column) &&
            asTimeOfDay(value, storedColumn(catalog, of)) === value),
    );
  const changed = rewrite(query, (part): Part => {
    if (part.kind === 'compare' && (part.op === '<=' || part.op === '>') && isHour(part.left, part.right))
      return { ...part, op: part.op === '>' ? '>=' : '<' };
    if (part.kind !== 'between' || !isHour(part.of, part.high)) return part;
    return {
      kind: 'and',
      parts: [
        { kind: 'compare', op: '>=', left: part.of, right: part.low },
        { kind: 'compare', op: '<', left: part.of, right: part.high },
      ],
    };
  });
  return normalise(changed, catalog);
}

/** "In minutes", of a figure that is kept in seconds. A bound on that figure is in the stored unit, so it then stays. */
function inUnitAsked(query: Query, { links: { words } }: Asked): Query {
  const [wanted] = words.flatMap(({ reads }, at) => {
    const unit = unitNamed(reads);
    // "In week 3" and "in second place" name none.
    return unit &&
      words[at - 1]?.reads === 'in' &&
      reads !== unit.name &&
      !/^\d/.test(words[at + 1]?.reads ?? '')
      ? unit
      : [];
  });
  if (!wanted || query.kind !== 'pipeline' || collect(query, 'arithmetic').length > 0) return query;
  const [summary] = stagesOf(query, 'summarise');
  if (!summary || query.stages.slice(query.stages.indexOf(summary)).some(({ kind }) => kind === 'keep'))
    return query;
  const measures = summary.measures.map((measure): Expr => {
    if (!is(measure, 'aggregate') || measure.fn === 'distinct' || !is(measure.of, 'column')) return measure;
    const kept = unitOfColumn(measure.of.column, wanted.name);
    // A rate, such as cost per mile, turns the other way, and an area by the square.
    if (!kept || kept === wanted || /per|sq|cub|[/23²³]/i.test(measure.of.column)) return measure;
    const ratio = Math.max(wanted.size / kept.size, kept.size / wanted.size);
    const right = literal(Number(ratio.toPrecision(12)));
    return { kind: 'arithmetic', op: wanted.size > kept.size ? '/' : '*', left: measure, right };
  });
  return {
    ...query,
    stages: query.stages.map((stage) => (stage === summary ? { ...summary, measures } : stage)),
  };
}

/** A cell that lists several values has each of them. */
function amongItems(query: Query, { catalog, links }: Asked): Query {
  function holding(of: Node<'column'>, text: string): Expr | undefined {
    const { list } = storedColumn(catalog, of).profile ?? {};
    if (!list || text.includes(list.mark) || (list.open && text.startsWith(list.open))) return undefined;
    const { mark, open, close, items } = list;
    const like = (how: Node<'like'>['how'], part: string): Expr => ({ kind: 'like', of, how, text: part });
    // "Art" is also part of "Martial arts".
    const isPart =
      items?.some((item) => fold(item) !== fold(text) && fold(item).includes(fold(text))) ?? true;
    if (!isPart || /^["']/.test(text)) return like('contains', text);
    return {
      kind: 'or',
      parts: [
        { kind: 'compare', op: '=', left: of, right: literal(open + text + close) },
        like('starts', open + text + mark),
        like('contains', mark + text + mark),
        like('ends', mark + text + close),
      ],
    };
  }
  const saysBoth = links.words.some(({ reads }) => reads === 'both');
  const changed = rewrite(query, (part): Part => {
    if (!is(part, 'compare', 'in')) return part;
    const isDenied = part.kind === 'compare' && part.op === '<>';
    const { of, values = [] } = membership(isDenied ? negated(part) : part) ?? {};
    if (!is(of, 'column')) return part;
    const parts = values.flatMap((value) => (is(value, 'literal') && holding(of, String(value.value))) || []);
    if (parts.length < values.length) return part;
    const test: Expr = { kind: saysBoth ? 'and' : 'or', parts };
    return isDenied ? negated(test) : test;
  });
  return normalise(changed, catalog);
}
