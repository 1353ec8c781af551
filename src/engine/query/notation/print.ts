/** Writes Query's text notation, which parses back to the same tree. */
import type { Catalog } from '../../catalog/catalog.ts';
import { findTable } from '../../catalog/lookup.ts';
import { orFailure } from '../../sql/plan/fault.ts';
import { same } from '../../sql/plan/walk.ts';
import { nameOfDates } from '../periods.ts';
import type { Expr, Field, Order, Query, Stage } from '../query.ts';
import { columnOf, is } from '../tree.ts';
import { bareField } from './names.ts';

const keywords =
  /^(and|or|not|in|between|contains|starts|ends|where|within|by|up|down|skip|distinct|now|true|false|union|intersect|except)$/;

export function printName(name: string): string {
  const isPlain = /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) && !keywords.test(name);
  return isPlain ? name : `[${name.replaceAll(']', ']]')}]`;
}

function tightness(expr: Expr): number {
  if (expr.kind === 'arithmetic') return expr.op === '+' || expr.op === '-' ? 5 : 6;
  if (is(expr, 'compare', 'between', 'in', 'among', 'like')) return 4;
  const loose = ['where', 'or', 'and', 'not'].indexOf(expr.kind);
  return loose < 0 ? 7 : loose;
}

export function printQuery(query: Query, catalog: Catalog): string {
  if (query.kind === 'combined')
    return `${printQuery(query.first, catalog)} ${query.op} ${printQuery(query.second, catalog)}`;
  const printer = new Printer(catalog, query.table);
  return [printName(query.table), ...query.stages.map((stage) => printer.stage(stage))].join('; ');
}

export function printExpr(expr: Expr, table: string, catalog: Catalog): string {
  return new Printer(catalog, table).expr(expr);
}

class Printer {
  constructor(
    readonly catalog: Catalog,
    readonly home: string,
  ) {}

  stage(stage: Stage): string {
    const orders = (order: readonly Order[]): string => order.map((each) => this.#order(each)).join(', ');
    switch (stage.kind) {
      case 'keep':
        return `keep ${this.expr(stage.test)}`;
      case 'summarise':
        return `summarise ${this.#list(stage.measures)}${this.#after('by', stage.by)}`;
      case 'derive':
        return `derive ${this.expr(stage.of)}`;
      case 'sort':
        return `sort ${orders(stage.order)}`;
      case 'show':
        return `show ${stage.distinct ? 'distinct ' : ''}${this.#list(stage.values)}`;
      case 'top': {
        const words = ['top', String(stage.count), orders(stage.order), stage.skip && `skip ${stage.skip}`];
        return words.filter(Boolean).join(' ') + this.#after('within', stage.within);
      }
    }
  }

  #list(exprs: readonly Expr[]): string {
    return exprs.map((expr) => this.expr(expr)).join(', ');
  }

  #after(word: string, exprs: readonly Expr[]): string {
    return exprs.length > 0 ? ` ${word} ${this.#list(exprs)}` : '';
  }

  #order({ of, down }: Order): string {
    return `${this.expr(of)} ${down ? 'down' : 'up'}`;
  }

  #field(field: Field): string {
    const key = field.via ? `${this.#field(columnOf(field.via.table, field.via.column))}->` : '';
    if (field.kind === 'rows') return key + printName(field.table) + (field.whole ? '.*' : '');
    const name = field.kind === 'column' ? field.column : field.name;
    const bare = orFailure(() => bareField(this.catalog, [this.home], name));
    const isClear = same(bare, field) && !findTable(this.catalog, name);
    return isClear ? printName(name) : `${key}${printName(field.table)}.${printName(name)}`;
  }

  expr(expr: Expr): string {
    const inner = (child: Expr, least = tightness(expr) + 1): string =>
      tightness(child) < least ? `(${this.expr(child)})` : this.expr(child);
    const call = (name: string, ...args: (Expr | string | number | undefined)[]): string => {
      const given = args.filter((arg) => arg !== undefined);
      return `${name}(${given.map((arg) => (typeof arg === 'object' ? this.expr(arg) : arg)).join(', ')})`;
    };
    switch (expr.kind) {
      case 'column':
      case 'rows':
      case 'named':
        return this.#field(expr);
      case 'figure':
        return `#${expr.n}`;
      case 'literal':
        return expr.whole ? String(expr.value) : JSON.stringify(expr.value);
      case 'dates':
        return `@${nameOfDates(expr)}`;
      case 'relative':
        return call(`@${expr.moving ? 'moving ' : ''}${expr.unit}`, expr.start, expr.end);
      case 'now':
        return 'now';
      case 'arithmetic':
        return `${inner(expr.left, tightness(expr))} ${expr.op} ${inner(expr.right)}`;
      case 'duration':
        return call(expr.kind, expr.unit, expr.left, expr.right);
      case 'overall':
      case 'share':
        return call(expr.kind, this.expr(expr.of) + this.#after('within', expr.within));
      case 'rank':
        return call(expr.kind, this.#order(expr) + this.#after('within', expr.within));
      case 'one':
        return call(expr.kind, printQuery(expr.query, this.catalog));
      case 'period':
        return call(expr.kind, expr.unit, expr.of);
      case 'cycle':
        return call(expr.kind, expr.part, expr.of);
      case 'bins':
        return call(expr.kind, expr.of, ...expr.edges);
      case 'aggregate':
        return call(expr.fn, expr.of);
      case 'percentile':
        return call(expr.kind, expr.of, expr.percent);
      case 'count':
      case 'running':
      case 'empty':
      case 'yes':
        return call(expr.kind, expr.of);
      case 'correlation':
      case 'growth':
        return call(expr.kind, expr.left, expr.right);
      case 'where':
        return `${inner(expr.of)} where ${inner(expr.test)}`;
      case 'rate':
        return call(expr.kind, expr.of, expr.test);
      case 'change': {
        const lag = expr.lag && `1 ${expr.lag}`;
        return expr.as === 'previous' ? call(expr.as, expr.of, lag) : call(expr.kind, expr.of, lag, expr.as);
      }
      case 'rolling':
        return call(expr.kind, expr.fn, expr.of, expr.periods);
      case 'compare': {
        const op = expr.op === '=' && is(expr.right, 'dates', 'relative') ? 'in' : expr.op;
        return `${inner(expr.left)} ${op} ${inner(expr.right)}`;
      }
      case 'between':
        return `${inner(expr.of)} between ${inner(expr.low)} and ${inner(expr.high)}`;
      case 'in':
        return `${inner(expr.of)} in (${this.#list(expr.values)})`;
      case 'among':
        return `${inner(expr.of)} in (${printQuery(expr.query, this.catalog)})`;
      case 'like':
        return `${inner(expr.of)} ${expr.how} ${JSON.stringify(expr.text)}`;
      case 'has':
        return call(
          expr.kind,
          expr.of,
          expr.test && printExpr(expr.test, (expr.of as Field).table, this.catalog),
        );
      case 'not':
        return `not ${inner(expr.of)}`;
      case 'and':
      case 'or':
        return expr.parts.map((part) => inner(part)).join(` ${expr.kind} `);
    }
  }
}
