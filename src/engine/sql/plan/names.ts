/** Names in a plan: how they compare, and what an unnamed output is called. */
import type { Catalog, Table } from '../../catalog/catalog.ts';
import { functionNamed, templateFor } from './functions.ts';
import { percentageOf } from './percentage.ts';
import { formatWords, nounFor, pluralOf, spoken } from '../../text/wording.ts';
import type { Expr, Source } from './schema.ts';
import { valuesOf } from './select-parts.ts';
import { remembered } from '../../remembered.ts';

/** SQLite and DuckDB ignore the case of ASCII letters only, so "É" and "é" may be two columns. */
export function fold(name: string): string {
  return /^[ -~]*$/.test(name)
    ? name.toLowerCase()
    : name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

export function sameName(a: string, b: string): boolean {
  return a === b || (a.length === b.length && fold(a) === fold(b));
}

const tableIndex = remembered((tables: Catalog['tables']) => {
  const byPath = tables.flatMap((table) =>
    table.path ? [[fold(table.path.join('.')), table] as const] : [],
  );
  return new Map([...byPath, ...tables.map((table) => [fold(table.name), table] as const)]);
});

export function tableNamed(catalog: Catalog, name: string): Table | undefined {
  return tableIndex(catalog.tables).get(fold(name));
}

/** What columns call a source. */
export function sourceName(source: Source): string {
  return source.kind === 'table' ? (source.alias ?? source.table) : source.alias;
}

export function freshName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}_${number}`;
  return name;
}

/** For a column whose name an earlier output has: "artist name". */
export function ownedName(table: string, column: string): string {
  const [owner, words] = [nounFor(table).one, spoken(column)];
  return `${words} `.startsWith(`${owner} `) ? column : `${owner} ${words}`;
}

/** Functions that only tidy a value, which keeps its name. */
const tidying = ['round', 'coalesce', 'nullif', 'trim', 'nocase', 'numeric', 'unary_plus', 'datetime'];
const operatorWords = { '+': 'plus', '-': 'minus', '*': 'times', '/': 'per' };
/** A longer name would crowd the result, so only its first words are kept. */
const longestName = 40;

type IsDated = (expr: Expr) => boolean;

function countName({ args: [arg], distinct }: Extract<Expr, { kind: 'aggregate' }>): string {
  if (arg?.kind !== 'column') return 'count';
  const words = spoken(arg.name);
  // A count of ids is a count of rows.
  if (!distinct) return /\bID$/.test(words) ? 'count' : `${words} count`;
  return words === 'ID' ? 'count' : `number of ${pluralOf(words.replace(/ ID$/, ''))}`;
}

function functionName(
  expr: Extract<Expr, { kind: 'aggregate' | 'window' | 'call' }>,
  isDated: IsDated,
): string {
  const { fn, args } = expr;
  const [first] = args;
  if (fn === 'count') return expr.kind === 'aggregate' ? countName(expr) : 'count';
  const format = first?.kind === 'literal' ? String(first.value) : '';
  if (fn === 'strftime') return formatWords.get(format) ?? 'date';
  if (fn === 'date_trunc') return format;
  if (fn === 'date_diff') return `${format}s`;
  const isExtremeDate = first && (fn === 'min' || fn === 'max') && isDated(first);
  const english = isExtremeDate
    ? `the ${fn === 'min' ? 'earliest' : 'latest'} $1`
    : templateFor(functionNamed(fn)?.english ?? '', args.length);
  const [, words, of = ''] = /^(?:the|a) ([a-z ]+?)( of)?(?: \$1|$)/.exec(english) ?? [];
  if (!words) return first ? defaultName(first, isDated) : 'value';
  const lead = expr.kind === 'window' && fn === 'sum' && expr.orderBy?.length ? 'running total' : words;
  const subject = first && expr.kind !== 'call' ? spoken(defaultName(first, isDated)) : 'value';
  if (subject === 'value') return lead;
  const name = `${subject} `.startsWith(`${lead} `) ? subject : `${lead}${of} ${subject}`;
  return name.length > longestName ? lead : name;
}

/** A heading in plain words, such as "average unit price". */
export function defaultName(expr: Expr, isDated: IsDated = () => false): string {
  switch (expr.kind) {
    case 'column':
      return expr.name;
    case 'aggregate':
    case 'window':
    case 'call':
      return expr.args[0] && tidying.includes(expr.fn)
        ? defaultName(expr.args[0], isDated)
        : functionName(expr, isDated);
    case 'binary': {
      if (percentageOf(expr)) return 'percentage';
      const [left, right] = [expr.left, expr.right].map((side) => spoken(defaultName(side, isDated)));
      if (expr.op === '%' || expr.op === '||' || left === 'value' || right === 'value') return 'value';
      if (left === right) return expr.op === '-' ? 'difference' : expr.op === '/' ? 'ratio' : 'value';
      const name = `${left} ${operatorWords[expr.op]} ${right}`;
      return name.length > longestName ? 'value' : name;
    }
    case 'subquery':
      return valuesOf(expr.query)[0]?.name || 'value';
    case 'bucket':
      return expr.unit;
    case 'cast':
      return defaultName(expr.operand, isDated);
    default:
      return 'value';
  }
}
