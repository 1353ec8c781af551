/** Reads the conditions of a change from its words. Where a question would be uncertain, a change fails. */
import type { Catalog, Table } from '../../catalog/catalog.ts';
import { holdsDates, holdsYears } from '../../catalog/contents.ts';
import { isKey } from '../../catalog/roles.ts';
import type { Cue, CueLink, Links, NameLink, PeriodLink, Span, ValueLink } from '../../link/links.ts';
import { overlaps, textOf } from '../../link/spans.ts';
import { inUnitOf } from '../../link/units.ts';
import { tableAt } from '../../query/fields.ts';
import { negated, oneOf } from '../../query/normal.ts';
import type { Expr, Field, Node } from '../../query/query.ts';
import { sortOf, type Sort } from '../../query/sorts.ts';
import { allOf, columnOf, literal, ownFields, rowsOf } from '../../query/tree.ts';
import { fail } from '../../sql/plan/fault.ts';
import { joinTrees } from '../../sql/plan/join-tree.ts';
import { same } from '../../sql/plan/walk.ts';

type Named = Span & { readonly field: Field };

export class Conditions {
  readonly tests: Expr[] = [];
  /** How many keys away each table is of which a row has one row. */
  readonly reach: Map<string, number>;
  readonly #used: Span[] = [];

  constructor(
    readonly table: Table,
    readonly links: Links,
    readonly catalog: Catalog,
  ) {
    this.reach = new Map([[table.name, 0]]);
    for (const [near, distance] of this.reach)
      for (const { from, to, cardinality } of catalog.joins)
        if (from.table === near && cardinality !== 'many-to-many' && !this.reach.has(to.table))
          this.reach.set(to.table, distance + 1);
  }

  use(...spans: (Span | undefined)[]): void {
    this.#used.push(...spans.flatMap((span) => span ?? []));
  }

  isFree(span: Span): boolean {
    return !this.#used.some((used) => overlaps(used, span));
  }

  free<Link extends Span>(links: readonly Link[]): Link[] {
    return links.filter((link) => this.isFree(link));
  }

  typed(span: Span): string {
    return textOf(this.links.question, this.links.words, span);
  }

  #reads(from: number, to: number): string {
    return this.links.words
      .slice(from, to)
      .map(({ reads }) => reads)
      .join(' ')
      .trim();
  }

  /** Whether only stop words stand between two places. */
  #adjoins(from: number, to: number): boolean {
    return from <= to && this.links.words.slice(from, to).every(({ role }) => role === 'stop');
  }

  #cueBefore(at: number, ...kinds: Cue[]): CueLink | undefined {
    const isNear = (to: number): boolean => this.#adjoins(to, at) && !this.#reads(to, at).includes(',');
    return this.free(this.links.cues).find(({ cue, to }) => kinds.includes(cue) && isNear(to));
  }

  takeNegation(at: number): boolean {
    const negation = this.#cueBefore(at, 'negation');
    this.use(negation);
    return negation !== undefined;
  }

  /** A condition on a table of which each row has many holds where one of those meets it. */
  add(test: Expr, isNot: boolean): void {
    const table = ownFields(test)[0]?.table ?? this.table.name;
    const whole: Expr =
      test.kind === 'has' || this.reach.has(table) ? test : { kind: 'has', of: rowsOf(table), test };
    const added = isNot ? negated(whole) : whole;
    const side = (each: Expr): string | undefined =>
      each.kind === 'compare' && /^[<>]=?$/.test(each.op) ? each.op[0] : undefined;
    const clashes = (other: Expr): boolean =>
      test.kind !== 'has' &&
      other.kind !== 'has' &&
      same(ownFields(other)[0], ownFields(test)[0]) &&
      [other, test].every(
        (each) => each.kind !== 'like' && !('left' in each && each.left.kind === 'cycle'),
      ) &&
      (!side(other) || !side(test) || side(other) === side(test));
    if (this.tests.some(clashes))
      fail('shape', 'Two of the conditions are on the same column, and may not both be meant.');
    this.tests.push(added);
  }

  /** The best fitting and nearest of some links. */
  #likeliest<Link extends NameLink | ValueLink>(
    links: readonly Link[],
    bonus = (_link: Link): number => 0,
  ): Link | undefined {
    const ranked = links.flatMap((link) => {
      const distance =
        this.reach.get(link.table) ?? joinTrees(this.catalog, [this.table.name, link.table])[0]?.length;
      const table = tableAt(this.catalog, link);
      const column = table.columns.find(({ name }) => name === link.column);
      const isBareKey = column !== undefined && link.score < 1 && isKey(table, column, this.catalog);
      const fit = link.score + 0.3 * (link.to - link.from) + bonus(link) - (isBareKey ? 0.5 : 0);
      return distance === undefined
        ? []
        : { link, rank: fit - 0.15 * distance - (this.reach.has(link.table) ? 0 : 0.4) };
    });
    const [best, next] = ranked.sort((a, b) => b.rank - a.rank);
    if (!best || !next || best.rank - next.rank >= 0.04) return best?.link;
    const [one, other] = [best, next].map(({ link }) => `${link.table}.${link.column}`);
    return fail('column', `"${this.typed(best.link)}" could be ${one} or ${other}. Name the column.`);
  }

  /** The column or definition that free words name, of one of `sorts`. */
  #named(isPlaced: (name: Span) => boolean, ...sorts: Sort[]): Named | undefined {
    const fieldOf = ({ table, column = '', formula }: NameLink): Field =>
      formula ? { kind: 'named', table, name: column } : columnOf(table, column);
    const link = this.#likeliest(
      this.free(this.links.names).filter(
        (name) =>
          name.column &&
          name.score >= 0.3 &&
          isPlaced(name) &&
          sorts.includes(sortOf(this.catalog, fieldOf(name))),
      ),
    );
    return link && { from: link.from, to: link.to, field: fieldOf(link) };
  }

  readonly #before = (at: number, ...sorts: Sort[]): Named | undefined =>
    this.#named(({ to }) => this.#adjoins(to, at), ...sorts);
  readonly #after = (at: number, ...sorts: Sort[]): Named | undefined =>
    this.#named(({ from }) => this.#adjoins(at, from), ...sorts);

  /** The links from `first` on that are joined to it by "and", "or" and commas. */
  #takeList<Link extends Span>(first: Link, candidates: readonly Link[]): Link[] {
    const list = [first];
    for (const next of candidates) {
      const from = list.at(-1)!.to;
      if (from <= next.from && /^((and|or|,|nor|the|in|from) ?)+$/.test(this.#reads(from, next.from)))
        list.push(next);
    }
    this.use({ from: first.from, to: list.at(-1)!.to });
    return list;
  }

  /** The one date of the table, or else of the tables that it points at. A birthday is never meant unnamed. */
  #ownDate(): Field {
    const dates = (distance: number, holds: typeof holdsDates): Field[] =>
      [...this.reach].flatMap(([table, away]) =>
        tableAt(this.catalog, { table })
          .columns.filter(
            (column) =>
              away === distance &&
              holds(column) &&
              !column.hidden &&
              !/birth|dob|updat|modif/i.test(column.name),
          )
          .map(({ name }) => columnOf(table, name)),
      );
    const [found = []] = [dates(0, holdsDates), dates(0, holdsYears), dates(1, holdsDates)].filter(
      ({ length }) => length > 0,
    );
    const own = found.filter(
      (field) =>
        'column' in field && field.column.toLowerCase().startsWith(field.table.toLowerCase().slice(0, 4)),
    );
    const [date, other] = own.length === 1 ? own : found;
    return date && !other ? date : fail('column', 'It is not clear which date is meant. Name the column.');
  }

  readAll(): void {
    for (const period of this.links.periods) if (this.isFree(period)) this.#period(period);
    for (const cycle of this.links.cycles) {
      if (
        !this.isFree(cycle) ||
        this.links.values.some((value) => overlaps(value, cycle) && /month|day/i.test(value.column))
      )
        continue;
      const list = this.#takeList(
        cycle,
        this.links.cycles.filter(({ part }) => part === cycle.part),
      );
      const of: Expr = { kind: 'cycle', part: cycle.part, of: this.#ownDate() };
      this.add(
        oneOf(
          of,
          list.map(({ value }) => literal(value)),
        ),
        this.takeNegation(cycle.from),
      );
    }
    for (const cue of this.links.cues) if (cue.cue === 'pattern' && this.isFree(cue)) this.#pattern(cue);
    this.links.words.forEach((_, at) => this.#values(at));
    this.links.words.forEach((_, at) => this.#presence(at));
    for (const number of this.links.numbers) if (this.isFree(number)) this.#threshold(number);
  }

  #period(first: PeriodLink): void {
    const second = this.free(this.links.periods).find((other) => other !== first);
    const edge = this.#cueBefore(first.from, 'above', 'below', 'between');
    const word = edge && edge.cue !== 'between' ? this.#reads(edge.from, edge.to) : '';
    const op = (
      {
        '': '=',
        after: '>',
        since: '>=',
        before: '<',
        'prior to': '<',
        until: '<=',
        till: '<=',
        'up to': '<=',
      } as const
    )[word];
    if (!op) return;
    if (second && overlaps(first, second))
      fail('column', `"${this.typed(first)}" could be ${first.start} or ${second.start}.`);
    const named = this.#before((edge ?? first).from, 'date');
    const left = named?.field ?? this.#ownDate();
    const valueOf = ({ start, end, unit }: PeriodLink): Expr => {
      if (sortOf(this.catalog, left) === 'date') return { kind: 'dates', start, end };
      return unit === 'year' && parseInt(end) - parseInt(start) === 1
        ? literal(parseInt(start))
        : fail('type', 'These rows go by single years only.');
    };
    const isRange =
      second &&
      (edge?.cue === 'between' || /^(to|through|until|-)$/.test(this.#reads(first.to, second.from)));
    if (edge?.cue === 'between' && !isRange) return;
    const test: Expr = isRange
      ? { kind: 'between', of: left, low: valueOf(first), high: valueOf(second) }
      : word
        ? { kind: 'compare', op, left, right: valueOf(first) }
        : oneOf(left, this.#takeList(first, this.links.periods).map(valueOf));
    this.use(edge, named, { from: first.from, to: (isRange ? second : first).to });
    this.add(test, this.takeNegation((edge ?? first).from) || this.takeNegation((named ?? first).from));
  }

  #pattern(cue: CueLink): void {
    const text = this.free(this.links.texts).find(({ from }) => this.#adjoins(cue.to, from));
    if (!text) return;
    const negation = this.#cueBefore(cue.from, 'negation');
    const named =
      this.#before((negation ?? cue).from, 'text') ??
      fail('column', `Say which column holds "${text.text}".`);
    const words = this.#reads(cue.from, cue.to);
    const how = /^(start|begin)/.test(words) ? 'starts' : words.startsWith('end') ? 'ends' : 'contains';
    this.use(cue, text, named, negation);
    this.add({ kind: 'like', of: named.field, how, text: text.text }, negation !== undefined);
  }

  #values(at: number): void {
    const labelsOf = (link: ValueLink): NameLink[] =>
      this.links.names.filter(
        (name) =>
          name.table === link.table && (name.column ?? link.column) === link.column && !overlaps(name, link),
      );
    const found = this.free(this.links.values).filter(
      ({ from, to }) => from === at && !this.#adjoins(from, to),
    );
    const link = this.#likeliest(found, (each) => (labelsOf(each).length > 0 ? 0.8 : 0));
    if (!link) return;
    const alike = this.free(this.links.values).filter(
      ({ table, column }) => table === link.table && column === link.column,
    );
    const list = this.#takeList(link, alike);
    const negation = this.#cueBefore(link.from, 'negation');
    const labels = this.free(labelsOf(link)).filter(
      ({ from, to }) => this.#adjoins(to, (negation ?? link).from) || from === list.at(-1)!.to,
    );
    const among = ({ column, values }: Pick<ValueLink, 'column' | 'values'>): Expr =>
      oneOf(columnOf(link.table, column), values.map(literal));
    const people = list.map((each) => allOf([each, ...(each.also ? [each.also] : [])].map(among))!);
    const test: Expr = !link.also
      ? among({ ...link, values: list.flatMap(({ values }) => values) })
      : list.length > 1
        ? { kind: 'or', parts: people }
        : people[0]!;
    this.add(
      test,
      this.takeNegation(link.from) ||
        this.takeNegation(Math.min(link.from, ...labels.map(({ from }) => from))),
    );
    this.use(...labels);
  }

  /** A filter of the catalog, or "with no company". */
  #presence(at: number): void {
    const filter = this.#named(({ from }) => from === at, 'test');
    this.use(filter);
    if (filter) return this.add(filter.field, this.takeNegation(at));
    const cue = this.free(this.links.cues).find(({ cue, from }) => cue === 'missing' && from === at);
    const words = { from: at, to: at + 2 };
    const missing =
      cue ?? (/^((with|have) no|without an?)$/.test(this.#reads(at, at + 2)) && this.isFree(words) && words);
    const named =
      missing &&
      (this.#after(missing.to, 'text', 'number', 'date') ?? this.#before(at, 'text', 'number', 'date'));
    if (!named) return;
    this.use(missing, named);
    this.add({ kind: 'empty', of: named.field }, this.takeNegation(at));
  }

  #threshold(number: Links['numbers'][number]): void {
    const trailing = this.free(this.links.cues).find(
      ({ from, cue }) => from === number.to && /above|below/.test(cue),
    );
    const cue = this.#cueBefore(number.from, 'above', 'below', 'between') ?? trailing;
    const high =
      cue?.cue === 'between'
        ? this.free(this.links.numbers).find(({ from }) => from > number.from)
        : undefined;
    const start = Math.min(cue?.from ?? Infinity, number.from);
    const negation = this.#cueBefore(start, 'negation');
    const named =
      (cue && this.#named((name) => overlaps(name, cue), 'number')) ??
      this.#before((negation ?? { from: start }).from, 'number') ??
      this.#after((high ?? number).to - Number(Boolean(number.unit)), 'number');
    // In "over 5 and under 100", the second bound is on the column of the first.
    const last = this.tests.at(-1);
    const left =
      named?.field ??
      (last?.kind === 'compare' &&
        /[<>]/.test(last.op) &&
        sortOf(this.catalog, last.left) === 'number' &&
        last.left);
    if (!left || (cue?.cue === 'between' && !high)) return;
    const name = left.kind === 'column' ? left.column : '';
    const valueOf = (each: typeof number): Node<'literal'> =>
      each.digits ? { kind: 'literal', value: each.digits, whole: true } : literal(inUnitOf(each, name));
    const isInclusive = cue && /^(at|or|no|not|up) |=|≥|≤/.test(this.#reads(cue.from, cue.to));
    const op = !cue ? '=' : (`${cue.cue === 'above' ? '>' : '<'}${isInclusive ? '=' : ''}` as const);
    const right = valueOf(number);
    this.use(cue, number, high, named, negation);
    this.add(
      high
        ? { kind: 'between', of: left, low: right, high: valueOf(high) }
        : { kind: 'compare', op, left, right },
      negation !== undefined,
    );
  }
}
