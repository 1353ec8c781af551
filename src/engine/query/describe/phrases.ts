/** One template for each node of a Query. */
import type { Catalog } from '../../catalog/catalog.ts';
import { findColumn } from '../../catalog/lookup.ts';
import { same, type Path } from '../../sql/plan/walk.ts';
import { nounFor, pluralOf, spoken, spokenLiteral } from '../../text/wording.ts';
import { binWidth } from '../lower/bins.ts';
import { nameOfDates } from '../periods.ts';
import type { Expr, Field, Node, Order, Query } from '../query.ts';
import { sidesOf } from '../sides.ts';
import { sortOf } from '../sorts.ts';
import { conjuncts, is } from '../tree.ts';
import { isOneDay, spokenPeriod } from './period-words.ts';
import { listed, say, tagged, textOf, type Words } from './spans.ts';
import words from './words.json' with { type: 'json' };

export interface Setting {
  readonly catalog: Catalog;
  /** The table that the sentence has named, whose columns need no owner. */
  readonly home: string;
  /** Whether `home` goes unsaid, so that a column which other tables have too needs its owner after all. */
  readonly isUnsaid?: boolean;
  /** What the figures stand for, written out. */
  readonly meanings: readonly Expr[];
  /** The periods or values that the first figures stand for, where the summary compares some. */
  readonly sides?: readonly string[];
  /** The unit of the summary's periods. */
  readonly unit?: string;
  inner(query: Query, path: Path): Words;
}

const longestRepeated = 40;
const ordinals = new Intl.PluralRules('en', { type: 'ordinal' });
const ordinal = (n: number): string =>
  n + ({ one: 'st', two: 'nd', few: 'rd' }[ordinals.select(n) as string] ?? 'th');

/** "Monday" for weekday 1. */
export function cycleName({ part }: Pick<Node<'cycle'>, 'part'>, value: unknown): string | undefined {
  const names = part === 'hour' || part === 'day' ? [] : words.cycleNames[part];
  return (typeof value === 'number' && names[value]) || undefined;
}

export class Phrases {
  constructor(readonly setting: Setting) {}

  text(expr: Expr): string {
    return textOf(this.of(expr, []));
  }

  #name(field: Field): string {
    const { catalog, home, isUnsaid } = this.setting;
    const role = field.via && spoken(field.via.column).replace(/ (ID|key|code|no)$/, '');
    const { one } = nounFor(field.table);
    if (field.kind === 'rows') return role && !role.includes(one) ? `${one} (by ${role})` : (role ?? one);
    const name = field.kind === 'named' ? field.name : spoken(field.column);
    if (role) return `${role}’s ${name}`;
    if (field.kind === 'named' || catalog.tables.length === 1 || name.includes(one)) return name;
    const isShared = (): boolean =>
      name === 'total' || catalog.tables.filter((table) => findColumn(table, field.column)).length > 1;
    return field.table !== home || (isUnsaid && isShared()) ? `${one} ${name}` : name;
  }

  /** A figure goes by its meaning, or by its place where that would be long to repeat. */
  #figure(n: number): string {
    const side = this.setting.sides?.[n - 1];
    if (side) return `figure for ${side}`;
    const meaning = this.setting.meanings[n - 1];
    const said = meaning ? this.text(meaning) : '';
    if (said && said.length <= longestRepeated) return said;
    if (meaning && this.setting.meanings.length === 1) return is(meaning, 'rate') ? 'percentage' : 'figure';
    return words.places[n - 1] ? `${words.places[n - 1]} figure` : `figure ${n}`;
  }

  /** The value of each measure, where they differ in nothing else. `path` leads to their list. */
  sides(measures: readonly Expr[], path: Path): Words[] | undefined {
    const sides = sidesOf(measures);
    return sides?.values.map((_, at) =>
      this.of(measures[at]!, [...path, at]).filter((span) => same(span.path, [...path, at, ...sides.path])),
    );
  }

  /** One figure, and " where date is in 2023 versus 2022". What the sides share is said once, as the first's. */
  comparison(measures: readonly Expr[], path: Path): { measure: Words; sides: Words } | undefined {
    const [[first], values] = [measures, this.sides(measures, path)];
    if (!values || !is(first, 'where')) return undefined;
    const [own, ...others] = values;
    const test = this.of(first.test, [...path, 0, 'test']).flatMap((span) =>
      same(span, own![0]) ? [span, ...others.flatMap((other) => say` versus ${other}`)] : span,
    );
    return { measure: this.of(first.of, [...path, 0, 'of']), sides: say` where ${test}` };
  }

  /** A calculation on two sides of a comparison, which go by their values. */
  #contrast(expr: Node<'arithmetic' | 'growth'>, path: Path): Words | undefined {
    const { meanings, sides = [] } = this.setting;
    const [left, right] = (['left', 'right'] as const).map((field) => {
      const part = expr[field];
      const side = sides[is(part, 'figure') ? part.n - 1 : meanings.findIndex((each) => same(each, part))];
      return side && tagged([...path, field], side);
    });
    if (!left || !right) return undefined;
    if (expr.kind === 'growth') return say`${tagged(path, 'percentage change')} from ${right} to ${left}`;
    if (expr.op === '/') return say`${tagged(path, 'ratio')} of ${left} to ${right}`;
    if (expr.op !== '-')
      return say`${tagged(path, expr.op === '+' ? 'sum' : 'product')} of ${left} and ${right}`;
    return is(sidesOf(meanings.slice(0, sides.length))?.values[0], 'dates', 'relative')
      ? say`${tagged(path, 'change')} from ${right} to ${left}`
      : say`${tagged(path, 'difference')} (${left} minus ${right})`;
  }

  /** Several of a thing: "customers", "billing cities". */
  many(expr: Expr, path: Path): Words {
    if (is(expr, 'rows') && !expr.via) return tagged(path, nounFor(expr.table).many);
    return is(expr, 'rows', 'column') ? tagged(path, pluralOf(this.#name(expr))) : this.of(expr, path);
  }

  all(exprs: readonly Expr[], path: Path, conjunction?: string): Words {
    return listed(
      exprs.map((expr, at) => this.value(expr, [...path, at])),
      conjunction,
    );
  }

  /** Where a condition stands as a value, it is a yes or a no. */
  value(expr: Expr, path: Path): Words {
    return say`${sortOf(this.setting.catalog, expr) === 'test' && 'whether '}${this.of(expr, path)}`;
  }

  within({ within }: { readonly within: readonly Expr[] }, path: Path, lead = 'in each'): Words {
    return within.length > 0 ? say` ${lead} ${this.all(within, [...path, 'within'])}` : [];
  }

  #sort(expr: Expr): string {
    const { catalog, meanings } = this.setting;
    return sortOf(catalog, (expr.kind === 'figure' && meanings[expr.n - 1]) || expr);
  }

  /** "highest", "earliest". */
  end({ of, down }: Order): string {
    const sort = this.#sort(of);
    if (sort === 'text' || sort === 'rows') return `alphabetically ${down ? 'last' : 'first'}`;
    if (sort === 'date' || of.kind === 'period') return down ? 'latest' : 'earliest';
    return down ? 'highest' : 'lowest';
  }

  /** `isAttached` says that it follows the name of the rows which it tests. */
  clause(test: Expr, path: Path, isAttached = false): Words {
    const parts = conjuncts(test);
    const isHaving = (part: Expr): boolean => is(part.kind === 'not' ? part.of : part, 'has');
    if (!isAttached || !parts.every(isHaving)) return say`where ${this.of(test, path)}`;
    const pathOf = (at: number): Path => (test.kind === 'and' ? [...path, 'parts', at] : path);
    return say`that ${listed(parts.map((part, at) => this.#test(part, pathOf(at), true)))}`;
  }

  of(expr: Expr, path: Path): Words {
    const { catalog, unit = 'period' } = this.setting;
    const own = (text: string): Words => tagged(path, text);
    const held = (field: string, text: string | number): Words => tagged([...path, field], text);
    const child = (field: 'of' | 'left' | 'right' | 'test'): Words => {
      const part = (expr as unknown as Record<string, Expr>)[field]!;
      const isLoose = part.kind === 'arithmetic' && !(part.op === '/' && part.right.kind === 'count');
      const said = this.of(part, [...path, field]);
      return isLoose ? say`(${said})` : said;
    };
    if (sortOf(catalog, expr) === 'test') return this.#test(expr, path);
    const contrast = is(expr, 'arithmetic', 'growth') && this.#contrast(expr, path);
    if (contrast) return contrast;
    switch (expr.kind) {
      case 'column':
      case 'named':
        return own(this.#name(expr));
      case 'rows':
        return own(this.#name(expr) + (expr.whole ? ' in full' : ''));
      case 'figure':
        return own(this.#figure(expr.n));
      case 'literal':
        return own(expr.whole ? String(expr.value) : spokenLiteral({ kind: 'literal', value: expr.value }));
      case 'dates':
      case 'relative':
        return own(spokenPeriod(expr));
      case 'now':
        return own('now');
      case 'arithmetic':
        if (expr.op === '/' && expr.right.kind === 'count' && expr.right.of)
          return say`${child('left')} ${own('per')} ${this.of(expr.right.of, [...path, 'right', 'of'])}`;
        return say`${child('left')} ${own(words.operators[expr.op])} ${is(expr.right, 'figure') && 'the '}${child('right')}`;
      case 'duration':
        return say`${own(`${expr.unit}s`)} from ${child('left')} to ${child('right')}`;
      case 'overall':
        if (expr.within.length === 0) return say`the ${own('overall')} ${child('of')}`;
        return say`the ${child('of')} ${own('for the same')}${this.within(expr, path, '').slice(1)}`;
      case 'one':
        return say`(${this.setting.inner(expr.query, [...path, 'query'])})`;
      case 'period':
        return say`${own(expr.unit)} of ${child('of')}`;
      case 'cycle':
        return say`${own(words.cycles[expr.part])} of ${child('of')}`;
      case 'bins': {
        const cut = expr.edges.length > 1 ? 'split at' : 'in steps of';
        const edges = expr.edges.length > 1 ? expr.edges.join(', ') : binWidth(expr, catalog);
        return say`${own('range')} of ${child('of')} ${cut} ${held('edges', edges)}`;
      }
      case 'count':
        return expr.of ? say`${own('number of')} ${this.many(expr.of, [...path, 'of'])}` : own('count');
      case 'aggregate': {
        const { fn, of } = expr;
        if (fn === 'distinct') return say`${own(words.aggregates[fn])} ${this.many(of, [...path, 'of'])}`;
        const isEnd = fn === 'min' || fn === 'max';
        const lead = isEnd ? this.end({ of, down: fn === 'max' }) : words.aggregates[fn];
        const stutters = of.kind === 'figure' || textOf(child('of')).split(' ').includes(lead);
        const noun = `${fn === 'sum' ? 'sum' : lead.replace(/ of$/, '')} of`;
        return say`${own(stutters ? noun : lead)} ${of.kind === 'figure' && 'the '}${child('of')}`;
      }
      case 'percentile':
        return say`${held('percent', ordinal(expr.percent))} ${own('percentile')} of ${child('of')}`;
      case 'correlation':
        return say`${own('correlation')} between ${child('left')} and ${child('right')}`;
      case 'where':
        return say`${child('of')} (where ${child('test')})`;
      case 'rate': {
        const { of } = expr;
        const isCount = of.kind === 'count' || (of.kind === 'aggregate' && of.fn === 'distinct');
        const whole = isCount && of.of ? this.many(of.of, [...path, 'of', 'of']) : child('of');
        const subject = of.kind === 'count' && !of.of ? 'them' : whole;
        const isHome = of.kind === 'count' && is(of.of, 'rows') && of.of.table === this.setting.home;
        return say`${own('percentage')} of ${subject} ${this.clause(expr.test, [...path, 'test'], isHome)}`;
      }
      case 'share':
        return say`${own('percentage share')} of the ${child('of')}${this.within(expr, path)}`;
      case 'change': {
        const before = held('lag', expr.lag ? `a ${expr.lag} before` : `the ${unit} before`);
        const link = expr.as === 'previous' ? 'of' : 'in';
        return say`${own(words.changes[expr.as])} ${link} ${child('of')} from ${before}`;
      }
      case 'growth':
        return say`${own('percentage change')} from the ${child('right')} to the ${child('left')}`;
      case 'running':
        return say`${own('running total')} of the ${child('of')}`;
      case 'rolling': {
        const lead = own(`rolling ${words.aggregates[expr.fn]}`);
        return say`${lead} of the ${child('of')} over ${held('periods', expr.periods)} ${unit}s`;
      }
      case 'rank':
        return say`${own(`rank from the ${this.end(expr)}`)} ${child('of')}${this.within(expr, path)}`;
      default:
        return [];
    }
  }

  /** The verb stands for the whole condition, with its `not`. */
  #test(whole: Expr, outer: Path, isAttached = false): Words {
    const isNot = whole.kind === 'not';
    const [test, path] = isNot ? [whole.of, [...outer, 'of']] : [whole, outer];
    const verb = (yes: string, no = yes.replace(/^is/, 'is not')): Words => tagged(outer, isNot ? no : yes);
    const subject = test.kind === 'compare' ? test.left : 'of' in test ? test.of : undefined;
    const lead = subject && this.of(subject, [...path, test.kind === 'compare' ? 'left' : 'of']);
    const value = (expr: Expr, ...at: Path): Words => {
      const name = is(subject, 'cycle') && is(expr, 'literal') && cycleName(subject, expr.value);
      return name ? tagged([...path, ...at], name) : this.of(expr, [...path, ...at]);
    };
    const row = `the ${nounFor(is(test, 'named') ? test.table : this.setting.home).one}`;
    switch (test.kind) {
      case 'compare': {
        const { op, right } = test;
        const said = (this.#sort(test.left) === 'date' ? words.dateComparisons : words.comparisons)[op];
        const isLong = is(right, 'dates', 'relative') && !isOneDay(right);
        const isNamed = right.kind === 'relative' && !spokenPeriod(right).startsWith('the ');
        const isRange = right.kind === 'dates' && nameOfDates(right).includes('..');
        const fitted = said.replace(/ in$/, isRange ? ' within' : isNamed ? '' : ' in');
        return say`${lead} ${verb(isLong ? fitted : fitted.replace(' in', ' on'))} ${value(right, 'right')}`;
      }
      case 'between':
        return say`${lead} ${verb('is from')} ${value(test.low, 'low')} through ${value(test.high, 'high')}`;
      case 'in': {
        const values = test.values.map((each, at) => value(each, 'values', at));
        return say`${lead} ${verb(is(test.values[0], 'dates', 'relative') ? 'is in' : 'is')} ${listed(values, 'or')}`;
      }
      case 'among':
        return say`${lead} ${verb('is among')} (${this.setting.inner(test.query, [...path, 'query'])})`;
      case 'like': {
        const [yes, no] = words.patterns[test.how];
        return say`${lead} ${verb(yes!, no)} ${tagged([...path, 'text'], `“${test.text}”`)}`;
      }
      case 'empty':
        return say`${lead} ${verb('is empty')}`;
      case 'yes':
        return say`${lead} ${verb('is yes', 'is no')}`;
      case 'named':
        return say`${row} ${verb(`counts as “${test.name}”`, `does not count as “${test.name}”`)}`;
      case 'has': {
        const of = test.of as Field;
        const inner = new Phrases({ ...this.setting, home: of.table, isUnsaid: false });
        const which = test.test && say` (${inner.clause(test.test, [...path, 'test'], true)})`;
        const has = isAttached ? 'have' : `${row} has`;
        const rows = of.kind === 'rows' ? this.many(of, [...path, 'of']) : say`rows with the same ${lead}`;
        return say`${has} ${verb('some', 'no')} ${rows}${which}`;
      }
      case 'and':
      case 'or': {
        const parts = test.parts.flatMap((part, at) => {
          const said = this.#test(part, [...path, 'parts', at]);
          const link = at > 0 && say` ${tagged(path, test.kind)} `;
          return is(part, 'and', 'or') ? say`${link}(${said})` : say`${link}${said}`;
        });
        return isNot ? say`${tagged(outer, 'not')} (${parts})` : parts;
      }
      default:
        return say`${verb('', 'not')} ${this.of(test, path)}`;
    }
  }
}
