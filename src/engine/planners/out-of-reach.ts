/** Questions that no planner could answer, and what to say of them. */
import type { Catalog } from '../catalog/catalog.ts';
import { holdsDates } from '../catalog/contents.ts';
import type { Context } from '../context.ts';
import type { Cue, Links } from '../link/links.ts';
import { nameIndexOf } from '../link/name-index.ts';
import { findNames } from '../link/name-links.ts';
import { quote } from '../link/spans.ts';
import { remembered } from '../remembered.ts';

const reasons: Partial<Record<Cue, string>> = {
  change: 'This asks to change the data, and a question only ever reads it.',
  forecast: 'This asks for a forecast. The data holds only what has been recorded: ask for the trend so far.',
  why: 'The data can show what happened, but not why. Ask for a count or a breakdown that bears on it.',
  opinion: 'This asks for advice or an opinion, which the data does not hold. Ask for the figures behind it.',
};

/** "Will" with a coming period is a forecast, unless some dates reach that far, as due dates do. */
function looksAhead({ words, periods }: Links, { now, dataset }: Context): boolean {
  const coming = periods.find(({ start }) => start > now);
  if (!coming || !words.some(({ reads }) => /^(will|'ll|expect|expected)$/.test(reads))) return false;
  return dataset.catalog.tables
    .flatMap(({ columns }) => columns.filter(holdsDates))
    .every(({ profile }) => profile && String(profile.max ?? '') < coming.start);
}

/** What is hidden, as if it were all that is shown. */
const inverseOf = remembered((catalog: Catalog): Catalog => {
  const tables = catalog.tables.flatMap((table) => {
    const columns = table.columns
      .filter(({ hidden }) => hidden || table.hidden)
      .map((column) => ({ ...column, hidden: false }));
    return columns.length > 0 ? [{ ...table, hidden: false, columns }] : [];
  });
  return { tables, joins: [], definitions: [] };
});

/** Words that name something hidden better than anything that is shown would be given another column in its place. */
function namesHidden(links: Links, catalog: Catalog): string | undefined {
  const shown = [...links.names, ...links.values.filter(({ match }) => match === 'exact')];
  const hidden = findNames(links.words, [], nameIndexOf(inverseOf(catalog))).names.find(
    ({ from, to, score, match }) =>
      (match === 'exact' || score >= 0.6) &&
      links.words.slice(from, to).some(({ role }) => role === 'content') &&
      !shown.some((link) => link.from <= from && to <= link.to && link.score >= score),
  );
  const kind = hidden?.column === undefined ? 'table' : 'column';
  return hidden && `${quote(links, hidden)} is a hidden ${kind}, so no question can use it.`;
}

/** In a follow-up these change the last question, and not the data. */
const refiningVerbs = /^(add|remove|drop|change|replace|set|raise|increase|decrease)$/;

export function outOfReach(links: Links, context: Context, followsUp = false): string | undefined {
  if (looksAhead(links, context)) return reasons.forecast;
  const cues = links.cues.filter(({ from }) => !followsUp || !refiningVerbs.test(links.words[from]!.reads));
  return cues.map(({ cue }) => reasons[cue]).find(Boolean) ?? namesHidden(links, context.dataset.catalog);
}
