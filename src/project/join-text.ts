/** A join's keys as sqbyl writes them: `orders.customer_id = customers.id`. */
import type { KeyEnd } from '../engine/catalog/catalog.ts';
import { sameName } from '../engine/sql/plan/names.ts';

interface Keys {
  readonly from: KeyEnd;
  readonly to: KeyEnd;
}

const name = String.raw`"(?:[^"]|"")+"|\`[^\`]+\`|[\p{L}\p{N}_$]+`.replaceAll('\\`', '`');
const column = String.raw`(?:(?:${name})\.)*?(?:(${name})\.)?(${name})`;
const equality = new RegExp(String.raw`\s*${column}\s*=\s*${column}(?:\s+AND\s+|\s*$)`, 'giuy');

function quoted(text: string): string {
  return /^[A-Za-z_]\w*$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`;
}

function unquoted(text: string): string {
  return /^["`]/.test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;
}

export function writeJoin({ from, to }: Keys): string {
  const side = ({ table, columns }: KeyEnd, at: number): string =>
    `${quoted(table)}.${quoted(columns[at] ?? '')}`;
  return from.columns.map((_, at) => `${side(from, at)} = ${side(to, at)}`).join(' AND ');
}

/** Nothing for a condition that is more than pairs of equal columns. Either table may come first. */
export function readJoin(on: string, table: string, other: string): Keys | undefined {
  const matches = [...on.matchAll(equality)];
  if (matches.length === 0 || matches.map(([text]) => text).join('') !== on) return undefined;
  // `kind = 1` compares with a number.
  if (matches.some(([, , left = '', , right = '']) => /^\d/.test(left) || /^\d/.test(right)))
    return undefined;
  const isCalled = (full: string, short: string | undefined): boolean =>
    short !== undefined &&
    [full, full.slice(full.lastIndexOf('.') + 1)].some((each) => sameName(each, unquoted(short)));
  const pairs = matches.map(([, leftTable, left = '', rightTable, right = '']) => {
    const isReversed =
      !isCalled(table, leftTable) && (isCalled(other, leftTable) || isCalled(table, rightTable));
    return (isReversed ? [right, left] : [left, right]).map(unquoted);
  });
  return {
    from: { table, columns: pairs.map(([own = '']) => own) },
    to: { table: other, columns: pairs.map(([, theirs = '']) => theirs) },
  };
}
