/** Names, values and times as a person would say them. */
import pluralize from 'pluralize';
import type { Expr, LiteralExpr } from '../sql/plan/schema.ts';

/** `UnitPrice` and `unit_price` are "unit price". A short name in capitals, such as GDP, stays as it is. */
export function spoken(name: string): string {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1 $2');
  const words = spaced.split(/[\s_]+/).filter(Boolean);
  const isAcronym = (word: string): boolean =>
    /^\p{Lu}{2,3}$/u.test(word) && (words.length === 1 || /\p{Ll}/u.test(name));
  return (
    words
      .map((word) => (/^id$/i.test(word) ? 'ID' : isAcronym(word) ? word : word.toLowerCase()))
      .join(' ') || name
  );
}

function isCountable(words: string): boolean {
  return /(^| )[a-z]{3,}$/.test(words) && !/(data|info|ed)$|(^| )(has|is|in|of|at|by|to)( |$)/.test(words);
}

/** Several values of a column: "billing cities", "customer IDs". */
export function pluralOf(words: string): string {
  if (/\bID$/.test(words)) return `${words}s`;
  return isCountable(words) ? pluralize.plural(words) : `${words} values`;
}

const nouns = new Map<string, { one: string; many: string }>();

/** What one row of a table is called, and what several are. */
export function nounFor(table: string): { one: string; many: string } {
  const known = nouns.get(table);
  if (known) return known;
  const words = spoken(table);
  const one = isCountable(words) ? pluralize.singular(words) : words;
  const noun = { one, many: isCountable(words) ? pluralize.plural(one) : `${words} rows` };
  nouns.set(table, noun);
  return noun;
}

/** `a, b and c`. */
export function list(items: readonly string[], conjunction = 'and'): string {
  return items.length <= 1
    ? (items[0] ?? '')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function spokenLiteral({ value, type }: LiteralExpr): string {
  if (value === null) return 'nothing';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  // Only a large round number is surely an amount, and not a year or a code.
  if (typeof value === 'number') {
    return Math.abs(value) >= 10_000 && value % 1000 === 0 ? value.toLocaleString('en-US') : String(value);
  }
  const isBare = (type !== undefined && type !== 'text') || /^\d{4}-\d\d-\d\d([ T][\d:.]+)?$/.test(value);
  return isBare ? value : `“${value}”`;
}

/** What a date is cut down to by the commonest formats of `strftime`. */
export const formatWords: ReadonlyMap<string, string> = new Map([
  ['%Y', 'year'],
  ['%m', 'month number'],
  ['%d', 'day of the month'],
  ['%w', 'weekday number'],
  ['%H', 'hour'],
  ['%Y-%m', 'month'],
  ['%Y-%m-%d', 'date'],
]);

export function spokenTime({ unit, offset, start }: Extract<Expr, { kind: 'relativeTime' }>): string {
  const distance = pluralize(unit, Math.abs(offset), true);
  const moved = offset < 0 ? `${distance} ago` : `${distance} from now`;
  if (!start) return offset === 0 ? 'now' : moved;
  const near =
    unit === 'day'
      ? ['yesterday', 'today', 'tomorrow']
      : ['last', 'this', 'next'].map((word) => `${word} ${unit}`);
  return `the start of ${near[offset + 1] ?? `the ${unit} ${moved}`}`;
}
