/** Columns that hold several values in a cell, as `red, blue`, `red|blue` or `['red', 'blue']`. */
import type { ListForm } from './catalog.ts';

const marks = [' | ', '|', '; ', ';', ', ', ','];
const cellsJudged = 500;
const mostItems = 300;

/** With their quotation marks, where they are written with any. */
export function itemsIn(cell: string, { mark, open, close }: ListForm): string[] {
  const isWrapped = cell.startsWith(open) && cell.endsWith(close);
  return (isWrapped ? cell.slice(open.length, cell.length - close.length) : cell)
    .split(mark)
    .map((item) => item.trim())
    .filter(Boolean);
}

/** An item of a list may also come first, where the second half of "Lee, Ann" or "Leeds, England" never does. */
function isListed(cells: readonly string[], form: ListForm): boolean {
  const lists = cells.map((cell) => itemsIn(cell, form));
  const longer = lists.filter(({ length }) => length > 1);
  const firsts = new Set(lists.map(([first]) => first));
  const mixed = longer.filter(([first, ...rest]) =>
    rest.some((item) => item !== first && firsts.has(item) && /\p{L}/u.test(item)),
  );
  const arePairs = !form.open && lists.every(({ length }) => length === 2);
  // Among thousands of names few come round again, but neither a bar nor a bracket is part of a name.
  const isPlain =
    form.open === '[' || (form.mark === '|' && new Set(lists.map(({ length }) => length)).size > 2);
  return (
    longer.length * 20 > lists.length &&
    !arePairs &&
    (mixed.length * 2 > longer.length || isPlain) &&
    !lists.flat().some((item) => /^[{[]|["']:/.test(item))
  );
}

/** From the different texts of a column. */
export function listFormOf(cells: readonly string[]): ListForm | undefined {
  const some = cells.slice(0, cellsJudged);
  const [open = '', close = ''] =
    ['[]', '{}'].find((pair) => some.every((cell) => cell[0] === pair[0] && cell.at(-1) === pair[1])) ?? '';
  const form = marks
    .filter((mark) => some.some((cell) => cell.includes(mark)))
    .map((mark) => ({ mark, open, close }))
    .find((each) => isListed(some, each));
  if (!form) return undefined;
  const items = new Set<string>();
  for (const cell of cells) {
    for (const item of itemsIn(cell, form)) items.add(item);
    if (items.size > mostItems) return form;
  }
  return { ...form, items: [...items] };
}
