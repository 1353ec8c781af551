/** Words that only name rows, and hold no condition: "all payments", "orders 2 and 9", "all products but Stool". */
import pluralize from 'pluralize';
import type { Table } from '../../catalog/catalog.ts';
import { namingColumns } from '../../catalog/naming.ts';
import type { Links, NameLink, ValueLink } from '../../link/links.ts';
import { covers, textOf } from '../../link/spans.ts';
import { negated, oneOf } from '../../query/normal.ts';
import { numberLiteral } from '../../query/notation/parse.ts';
import type { Expr } from '../../query/query.ts';
import { allOf, columnOf, literal } from '../../query/tree.ts';
import { fail } from '../../sql/plan/fault.ts';
import phrases from './phrases.json';

export function isCertain({ match, score }: ValueLink): boolean {
  return match !== 'typo' && match !== 'partial' && score > 0.5;
}

const keyList = /^(ids? |number |no\.? |# ?)?(\d+(?:(?:,? and |,? or |, )\d+)*)$/i;

/** The conditions that pick them. Nothing if the words say anything more. */
export function namedRows(links: Links, table: Table, head?: NameLink): Expr[] | undefined {
  const { words } = links;
  const isArticle = ({ reads }: Links['words'][number]): boolean => [...phrases.every, 'the'].includes(reads);
  if (head && !words.slice(0, head.from).every(isArticle)) return undefined;
  const from = head?.to ?? words.findIndex((word) => !isArticle(word));
  if (head && from === words.length) return [];
  const isException =
    head && phrases.every.includes(words[0]!.reads) && phrases.except.includes(words[from]!.reads);
  if (!isException) return namedFrom(from, links, table, head);
  const start = from + (words[from + 1]?.reads === 'for' ? 2 : 1);
  const spared = start < words.length ? namedFrom(start, links, table, head, true) : undefined;
  return spared && [negated(allOf(spared)!)];
}

function namedFrom(
  from: number,
  links: Links,
  table: Table,
  head?: NameLink,
  isException = false,
): Expr[] | undefined {
  const { question, words, values } = links;
  const isWhole = (value: ValueLink): boolean =>
    words.every(({ text }, at) => at < from || covers(value, at) || /^["'“”‘’]$/.test(text));
  const stored = values.filter((value) => value.table === table.name && isCertain(value) && isWhole(value));
  const names = stored.filter(({ column }) => namingColumns(table).some(({ name }) => name === column));
  const [value, other] =
    names.length > 0 || (head && !isException) ? names : stored.filter(({ match }) => match !== 'flag');
  if (value && other)
    fail(
      'column',
      `"${textOf(question, words, value)}" could be ${value.column} or ${other.column}. Name the column.`,
    );
  if (value)
    return [value, ...(value.also ? [value.also] : [])].map((each) =>
      oneOf(columnOf(table.name, each.column), each.values.map(literal)),
    );

  const [key, ...more] = table.primaryKey;
  const [, label, list] = (head && keyList.exec(question.slice(words[from]!.start))) ?? [];
  const keys = list?.match(/\d+/g);
  if (!head || !key || more.length > 0 || !keys) return undefined;
  // "Orders 2023" is a year.
  const mayBeYear = !isException || /^(19|20)\d\d$/.test(keys[0]!);
  if (!label && keys.length === 1 && mayBeYear && !pluralize.isSingular(textOf(question, words, head)))
    return undefined;
  return [oneOf(columnOf(table.name, key), keys.map(numberLiteral))];
}
