/** Reads Query's text notation. */
import type { Catalog } from '../../catalog/catalog.ts';
import { findTable } from '../../catalog/lookup.ts';
import { limits } from '../../limits.ts';
import { fail } from '../../sql/plan/fault.ts';
import { timeUnits } from '../../sql/plan/schema.ts';
import { compact } from '../../sql/plan/walk.ts';
import { tableAt } from '../fields.ts';
import { datesNamed } from '../periods.ts';
import * as terms from '../query.ts';
import type { Expr, Field, Order, Pipeline, Query, Stage } from '../query.ts';
import { figure, isAmong, literal, rowsOf } from '../tree.ts';
import { bareField, qualifiedField } from './names.ts';
import { Tokens } from './tokens.ts';

/** Reads `{words}`, which labels of training questions use for periods. */
export type WordsReader = (words: string) => Expr;

/** Throws a `PlanFault` that names the mistake. */
export function parseQuery(text: string, catalog: Catalog, readWords?: WordsReader): Query {
  const parser = new Parser(new Tokens(text), catalog, readWords);
  return parser.whole(() => parser.query());
}

export function parseExpr(text: string, table: string, catalog: Catalog, readWords?: WordsReader): Expr {
  const parser = new Parser(new Tokens(text), catalog, readWords);
  return parser.whole(() => parser.about(table, () => parser.expr()));
}

export function numberLiteral(digits: string): Expr {
  const isTooLong = /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits));
  return isTooLong ? { kind: 'literal', value: digits, whole: true } : literal(Number(digits));
}

class Parser {
  #homes: readonly string[] = [];
  #depth = 0;

  constructor(
    readonly tokens: Tokens,
    readonly catalog: Catalog,
    readonly readWords?: WordsReader,
  ) {}

  whole<Result>(read: () => Result): Result {
    const result = read();
    return this.tokens.peek().kind === 'end' ? result : this.tokens.unexpected('the end');
  }

  about<Result>(table: string, read: () => Result): Result {
    const outer = this.#homes;
    this.#homes = [table];
    const result = read();
    this.#homes = outer;
    return result;
  }

  query(): Query {
    const first = this.#pipeline();
    const op = this.tokens.take(...terms.setOperators);
    return op ? { kind: 'combined', op, first, second: this.#pipeline() } : first;
  }

  #pipeline(): Pipeline {
    const table = tableAt(this.catalog, { table: this.tokens.name() }).name;
    const stages: Stage[] = [];
    while (this.tokens.take(';')) stages.push(this.about(table, () => this.#stage()));
    return { kind: 'pipeline', table, stages };
  }

  #stage(): Stage {
    const { tokens } = this;
    const kind = tokens.expect('keep', 'summarise', 'derive', 'top', 'sort', 'show');
    switch (kind) {
      case 'keep':
        return { kind, test: this.expr() };
      case 'summarise':
        return { kind, measures: this.#exprs(), by: this.#after('by') };
      case 'derive':
        return { kind, of: this.expr() };
      case 'sort':
        return { kind, order: tokens.list(() => this.#order()) };
      case 'show':
        return { kind, ...(tokens.peek(1).text !== '(' && this.#flag('distinct')), values: this.#exprs() };
      case 'top': {
        const count = tokens.number();
        const isBare = ['', ';', ')', 'skip', 'within', ...terms.setOperators].includes(tokens.peek().text);
        const order = isBare ? [] : tokens.list(() => this.#order());
        const skip = tokens.take('skip') && { skip: tokens.number() };
        return { kind, count, order, ...skip, within: this.#after('within') };
      }
    }
  }

  #flag(word: string): object | undefined {
    return this.tokens.take(word) ? { [word]: true } : undefined;
  }

  #exprs(): Expr[] {
    return this.tokens.list(() => this.expr());
  }

  #after(word: string): Expr[] {
    return this.tokens.take(word) ? this.#exprs() : [];
  }

  #order(): Order {
    return { of: this.expr(), ...(this.tokens.take('up', 'down') === 'down' && { down: true }) };
  }

  expr(): Expr {
    let of = this.#joined('or');
    while (this.tokens.take('where')) of = { kind: 'where', of, test: this.#joined('or') };
    return of;
  }

  #joined(kind: 'and' | 'or'): Expr {
    const parts: Expr[] = [];
    do parts.push(kind === 'or' ? this.#joined('and') : this.#negated());
    while (this.tokens.take(kind));
    return parts.length > 1 ? { kind, parts } : parts[0]!;
  }

  #negated(): Expr {
    if (++this.#depth > limits.planDepth) fail('syntax', 'The query nests too deeply.');
    const expr: Expr = this.tokens.take('not') ? { kind: 'not', of: this.#negated() } : this.#tested();
    this.#depth--;
    return expr;
  }

  #tested(): Expr {
    const of = this.#arithmetic('+', '-');
    return this.tokens.take('not') ? { kind: 'not', of: this.#test(of) } : this.#test(of);
  }

  #test(of: Expr): Expr {
    const { tokens } = this;
    const value = (): Expr => this.#arithmetic('+', '-');
    const word = tokens.take(...terms.comparisons, ...terms.patterns, '!=', 'between', 'in');
    if (!word) return of;
    if (isAmong(terms.patterns, word)) return { kind: 'like', of, how: word, text: tokens.text() };
    if (word === 'between') return { kind: word, of, low: value(), high: (tokens.expect('and'), value()) };
    if (word !== 'in') return { kind: 'compare', op: word === '!=' ? '<>' : word, left: of, right: value() };
    if (!tokens.take('(')) return { kind: 'compare', op: '=', left: of, right: value() };
    const test: Expr =
      tokens.peek(1).text === ';'
        ? { kind: 'among', of, query: this.query() }
        : { kind: 'in', of, values: this.#exprs() };
    tokens.expect(')');
    return test;
  }

  #arithmetic(...ops: ['+', '-'] | ['*', '/']): Expr {
    const operand = (): Expr => (ops[0] === '+' ? this.#arithmetic('*', '/') : this.#atom());
    let left = operand();
    for (let op; (op = this.tokens.take(...ops));) left = { kind: 'arithmetic', op, left, right: operand() };
    return left;
  }

  #atom(): Expr {
    const { tokens } = this;
    const { kind, text } = tokens.peek();
    if (kind === 'text') return literal(tokens.text());
    if (kind === 'dates') return datesNamed(tokens.next().text.slice(1));
    if (kind === 'words' && this.readWords) return this.readWords(tokens.next().text.slice(1, -1));
    if (kind === 'number' || (text === '-' && tokens.peek(1).kind === 'number'))
      return numberLiteral((tokens.take('-') ?? '') + tokens.next().text);
    if (tokens.take('#')) return figure(tokens.number());
    if (tokens.take('now')) return { kind: 'now' };
    if (tokens.take('true', 'false')) return literal(text === 'true');
    if (tokens.take('@')) {
      const moving = this.#flag('moving');
      const unit = tokens.expect(...timeUnits);
      const [start, end] = this.#enclosed(() => [tokens.number(), this.#then(() => tokens.number())]);
      return { kind: 'relative', unit, start: start!, end: end!, ...moving };
    }
    if (text === '(') return this.#enclosed(() => this.expr());
    if (kind !== 'word' || tokens.peek(1).text !== '(') return this.#field();
    tokens.next();
    return this.#enclosed(() => this.#call(text));
  }

  #enclosed<Result>(read: () => Result): Result {
    this.tokens.expect('(');
    const result = read();
    this.tokens.expect(')');
    return result;
  }

  #then<Result>(read: () => Result): Result {
    this.tokens.expect(',');
    return read();
  }

  #field(prefersTable = false): Field {
    const { tokens, catalog } = this;
    const name = tokens.name();
    const table = prefersTable && findTable(catalog, name);
    let field: Field;
    if (!tokens.take('.')) field = table ? rowsOf(table.name) : bareField(catalog, this.#homes, name);
    else if (tokens.take('*')) field = { ...rowsOf(tableAt(catalog, { table: name }).name), whole: true };
    else field = qualifiedField(catalog, name, tokens.name());
    if (!tokens.take('->')) return field;
    if (field.kind !== 'column') fail('syntax', 'A key column stands before "->".');
    const reached = this.#field(true);
    if (reached.via) fail('syntax', 'A field is reached by one key at most.');
    return { ...reached, via: { table: field.table, column: field.column } };
  }

  #call(name: string): Expr {
    const { tokens } = this;
    const next = (): Expr => this.#then(() => this.expr());
    const number = (): number => this.#then(() => tokens.number());
    if (isAmong(terms.aggregates, name)) return { kind: 'aggregate', fn: name, of: this.expr() };
    switch (name) {
      case 'count':
        return tokens.peek().text === ')' ? { kind: name } : { kind: name, of: this.#field(true) };
      case 'has': {
        const of = this.#field(true);
        return compact({ kind: name, of, test: tokens.take(',') && this.about(of.table, () => this.expr()) });
      }
      case 'empty':
      case 'yes':
      case 'running':
        return { kind: name, of: this.expr() };
      case 'correlation':
      case 'growth':
        return { kind: name, left: this.expr(), right: next() };
      case 'duration':
        return { kind: name, unit: tokens.expect(...terms.durationUnits), left: next(), right: next() };
      case 'period':
        return { kind: name, unit: tokens.expect(...terms.periodUnits), of: next() };
      case 'cycle':
        return { kind: name, part: tokens.expect(...terms.cycleParts), of: next() };
      case 'bins':
        return {
          kind: name,
          of: this.expr(),
          edges: tokens.take(',') ? tokens.list(() => tokens.number()) : [],
        };
      case 'percentile':
        return { kind: name, of: this.expr(), percent: number() };
      case 'rate':
        return { kind: name, of: this.expr(), test: next() };
      case 'overall':
      case 'share':
        return { kind: name, of: this.expr(), within: this.#after('within') };
      case 'rank':
        return { kind: name, ...this.#order(), within: this.#after('within') };
      case 'rolling':
        return { kind: name, fn: tokens.expect('sum', 'avg'), of: next(), periods: number() };
      case 'one':
        return { kind: name, query: this.query() };
      case 'change':
      case 'previous': {
        const of = this.expr();
        const hasLag = tokens.peek(1).kind === 'number' && tokens.take(',') && tokens.expect('1');
        const lag = hasLag && { lag: tokens.expect(...terms.periodUnits) };
        const as = name === 'previous' ? name : this.#then(() => tokens.expect('amount', 'percent'));
        return { kind: 'change', of, as, ...lag };
      }
      default:
        return fail('function', `The notation has no "${name}(…)".`);
    }
  }
}
