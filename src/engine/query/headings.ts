/** Short names for the columns of a result. */
import type { Catalog } from '../catalog/catalog.ts';
import { nounFor, pluralOf, spoken } from '../text/wording.ts';
import { writtenOut } from './outputs.ts';
import { nameOfDates } from './periods.ts';
import type { Expr } from './query.ts';
import { sortOf } from './sorts.ts';
import { is, isField } from './tree.ts';

const leads = {
  sum: 'total',
  avg: 'average',
  min: 'lowest',
  max: 'highest',
  median: 'median',
  deviation: 'deviation of',
};
const operatorWords = { '+': 'plus', '-': 'minus', '*': 'times', '/': 'per' };
/** A longer name would crowd the result. */
const longest = 48;

export function headingOf(expr: Expr, catalog: Catalog, meanings: readonly Expr[] = []): string {
  const whole = writtenOut(expr, meanings);
  return whole.kind === 'column' ? whole.column : words(whole, catalog);
}

function words(expr: Expr, catalog: Catalog): string {
  const of = (child: Expr): string => words(child, catalog);
  const fitting = (name: string, short: string): string => (name.length > longest ? short : name);
  const led = (lead: string, child: Expr): string =>
    `${of(child)} `.startsWith(`${lead} `)
      ? of(child)
      : fitting(`${lead} ${of(child)}`, lead.replace(/ (of|in)$/, ''));
  switch (expr.kind) {
    case 'column':
      return spoken(expr.column);
    case 'rows':
      return nounFor(expr.table).one;
    case 'named':
      return expr.name;
    case 'literal':
      return String(expr.value);
    case 'dates':
      return nameOfDates(expr);
    case 'relative': {
      const near = ['last', 'this', 'next'][expr.start + 1];
      if (expr.end - expr.start === 1 && !expr.moving)
        return near ? `${near} ${expr.unit}` : `${-expr.start} ${expr.unit}s ago`;
      return `${expr.start < 0 ? 'last' : 'next'} ${expr.end - expr.start} ${expr.unit}s`;
    }
    case 'count':
      return 'count';
    case 'aggregate': {
      if (expr.fn === 'distinct') return `number of ${pluralOf(of(expr.of).replace(/ (ID|no|number)$/, ''))}`;
      if (expr.fn === 'sum' && expr.of.kind === 'named') return expr.of.name;
      const isDate = isField(expr.of) && sortOf(catalog, expr.of) === 'date';
      return led(isDate ? (expr.fn === 'min' ? 'earliest' : 'latest') : leads[expr.fn], expr.of);
    }
    case 'percentile':
      return led(`percentile ${expr.percent} of`, expr.of);
    case 'arithmetic': {
      const unit = is(expr.right, 'count') && expr.right.of && expr.op === '/' ? expr.right.of : expr.right;
      const short = expr.op === '-' ? 'difference' : expr.op === '/' ? 'ratio' : 'value';
      return expr.left.kind === 'where'
        ? short
        : fitting(`${of(expr.left)} ${operatorWords[expr.op]} ${of(unit)}`, short);
    }
    case 'duration':
      return `${expr.unit}s`;
    case 'period':
      return expr.unit;
    case 'cycle':
      return expr.part;
    case 'bins':
      return expr.edges.length > 1 ? of(expr.of) : `${of(expr.of)} from`;
    case 'where':
      return fitting(`${of(expr.of)}, ${of(expr.test)}`, of(expr.test));
    case 'rate':
    case 'share':
      return 'percentage';
    case 'change':
      return expr.as === 'previous' ? led('previous', expr.of) : expr.as === 'amount' ? 'change' : 'change %';
    case 'growth':
      return 'change %';
    case 'running':
      return 'running total';
    case 'rolling':
      return `rolling ${leads[expr.fn]}`;
    case 'overall':
      return led('overall', expr.of);
    case 'compare':
      return expr.op === '=' ? of(expr.right) : `${of(expr.left)} ${expr.op} ${of(expr.right)}`;
    case 'yes':
      return of(expr.of);
    case 'empty':
      return `no ${of(expr.of)}`;
    case 'not':
      return expr.of.kind === 'empty' ? `with ${of(expr.of.of)}` : `not ${of(expr.of)}`;
    case 'has':
      return `has ${of(expr.of)}`;
    case 'in':
      return fitting(expr.values.map(of).join(' or '), of(expr.of));
    case 'and':
    case 'or':
      return fitting(expr.parts.map(of).join(` ${expr.kind} `), 'matching');
    case 'between':
      return `${of(expr.low)} to ${of(expr.high)}`;
    case 'like':
      return `${expr.how} ${expr.text}`;
    case 'among':
    case 'one':
    case 'figure':
      return 'value';
    case 'now':
    case 'rank':
    case 'correlation':
      return expr.kind;
  }
}
