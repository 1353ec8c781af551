/** Deals a pivot's columns out into tables that each fit the width of a page. */

/** In pixels, and enough for the widest of the fonts that a saved page may fall back on. */
const width = { character: 8.6, padding: 17, mostForNames: 200 };

const widthOf = (texts: readonly string[]): number =>
  Math.max(0, ...texts.map(({ length }) => length)) * width.character + width.padding;

/** The places of the columns of each table. `margins` are the texts of the columns that stand beside them. */
export function blocksOf(
  columns: readonly (readonly string[])[],
  margins: readonly (readonly string[])[],
  page: number,
): number[][] {
  const room = margins.reduce((left, texts) => left - Math.min(width.mostForNames, widthOf(texts)), page);
  const blocks: number[][] = [];
  let used = 0;
  for (const [at, texts] of columns.entries()) {
    if (at === 0 || used + widthOf(texts) > room) {
      blocks.push([]);
      used = 0;
    }
    blocks.at(-1)!.push(at);
    used += widthOf(texts);
  }
  return blocks;
}
