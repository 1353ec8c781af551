/** The columns of a view, from its select list. */
import { columnOf, unsupported, type SourceColumn, type SourceTable } from '../schema.ts';
import { Cursor, isMark, isWord, splitAtCommas, type Token } from './tokens.ts';

function isName(token: Token | undefined): token is Token {
  return token?.kind === 'name' || (token?.kind === 'word' && !/^(\d|end$|null$)/i.test(token.text));
}

function flattened(tokens: readonly Token[]): Token[] {
  return tokens.flatMap((token) => [token, ...flattened(token.inside)]);
}

function outputOf(
  item: readonly Token[],
  read: readonly SourceTable[],
  given: string | undefined,
): SourceColumn {
  const [before, last] = [item.at(-2), item.at(-1)];
  const isBare = !before || isMark(before, '.');
  const isNamed = isName(last) && (isBare || before.kind !== 'mark');
  const name = given ?? (isNamed ? last.text : unsupported('one of its columns has no name'));
  const value = isBare || !isNamed ? item : item.slice(0, isWord(before, 'as') ? -2 : -1);
  if (isWord(value[0], 'count')) return { name, type: 'bigint' };
  if (isWord(value[0], 'sum', 'avg')) return { name, type: 'numeric' };
  const isColumn = value.every((token, at) => (at % 2 === 0 ? isName(token) : isMark(token, '.')));
  const [origin] = isColumn ? read.flatMap((table) => columnOf(table, value.at(-1)!.text) ?? []) : [];
  return { name, type: origin?.type, values: origin?.values };
}

/** `names` are those that the view lists before its query, if it does. */
export function viewColumns(
  query: readonly Token[],
  names: readonly string[],
  tables: readonly SourceTable[],
): SourceColumn[] {
  const cursor = new Cursor(query.length === 1 ? query[0]!.inside : query);
  if (!cursor.seek('select')) unsupported('its query is not a SELECT');
  if (cursor.take('distinct on')) cursor.list();
  else cursor.take('distinct');
  const { rest } = cursor;
  const from = rest.findIndex((token) => isWord(token, 'from'));
  const sources = from < 0 ? [] : rest.slice(from + 1);
  const mentioned = new Set(flattened(sources).map(({ text }) => text.toLowerCase()));
  const read = tables.filter(({ name }) => mentioned.has(name.toLowerCase()));

  return splitAtCommas(from < 0 ? rest : rest.slice(0, from)).flatMap(
    (item, at): SourceColumn | SourceColumn[] => {
      if (!isMark(item.at(-1), '*')) return outputOf(item, read, names[at]);
      const isPlain = read.length === 1 && names.length === 0 && !isWord(query[0], 'with');
      if (!isPlain || sources[0]?.kind === 'group') unsupported('its columns are given as *');
      return read[0]!.columns.map(({ name, type, values }) => ({ name, type, values }));
    },
  );
}
