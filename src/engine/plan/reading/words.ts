/** Names, values and times as a person would say them. */
import pluralize from 'pluralize';
import type { Expr, LiteralExpr } from '../schema.ts';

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

const nouns = new Map<string, { one: string; many: string }>();

/** What one row of a table is called, and what several are. */
export function nounFor(table: string): { one: string; many: string } {
  const known = nouns.get(table);
  if (known) return known;
  const words = spoken(table);
  const isCountable = /(^| )[a-z]{3,}$/.test(words) && !/(data|info|ed| in| of)$/.test(words);
  const one = isCountable ? pluralize.singular(words) : words;
  const noun = { one, many: isCountable ? pluralize.plural(one) : `${words} rows` };
  nouns.set(table, noun);
  return noun;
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
