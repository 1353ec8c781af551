/** Which table or column some words of a request name. */
import type { Column, Table } from '../../catalog/catalog.ts';
import { findColumn, findTable } from '../../catalog/lookup.ts';
import { squashed } from '../../catalog/names.ts';
import type { Context } from '../../context.ts';
import { link } from '../../link/link.ts';
import type { Links, NameLink } from '../../link/links.ts';
import { covers } from '../../link/spans.ts';
import { fail, failUnknown } from '../../sql/plan/fault.ts';
import { nounFor } from '../../text/wording.ts';
import phrases from './phrases.json';

const withoutArticle = (words: string): string => words.replace(/^(the|its|their|his|her|an?) /i, '');

/** The tables that the words name outright, in their order, the longest name first. */
export function tableMentions({ names }: Links, { dataset }: Context): NameLink[] {
  return names
    .filter(({ column, table, match, score }) => {
      const isStored = findTable(dataset.catalog, table)?.kind === 'table';
      return column === undefined && isStored && match !== 'partial' && score >= 0.7;
    })
    .sort((a, b) => a.from - b.from || b.to - a.to || b.score - a.score);
}

/** The columns of `table` that all of the words name equally well. */
export async function columnsCalled(words: string, table: Table, context: Context): Promise<Column[]> {
  const bare = withoutArticle(words);
  const visible = table.columns.filter(({ hidden }) => !hidden);
  const spelt = visible.filter(({ name }) => squashed(name) === squashed(bare));
  if (spelt.length > 0) return spelt;

  const links = await link(bare, context);
  const needed = links.words.flatMap(({ reads }, at) => (phrases.glue.includes(reads) ? [] : at));
  const whole = links.names.filter(
    (name) => name.table === table.name && name.score >= 0.4 && needed.every((at) => covers(name, at)),
  );
  const named = whole.filter(({ column, formula }) => column !== undefined && !formula);
  const best = Math.max(...named.map(({ score }) => score));
  const columns = named.flatMap(
    ({ column = '', score }) => (score > best - 0.15 && findColumn(table, column)) || [],
  );
  return [...new Set(columns)];
}

export async function columnCalled(words: string, table: Table, context: Context): Promise<Column> {
  const [column, other] = await columnsCalled(words, table, context);
  if (column && other) fail('column', `"${words}" could be ${column.name} or ${other.name}. Say which.`);
  if (column) return column;

  const problem = `${table.name} has no column called "${withoutArticle(words)}"`;
  const { catalog } = context.dataset;
  for (const { from } of catalog.joins.filter(({ to }) => to.table === table.name)) {
    const child = findTable(catalog, from.table);
    if (child?.kind !== 'table' || (await columnsCalled(words, child, context)).length === 0) continue;
    fail('column', `${problem}. ${child.name} has one: say "the ${nounFor(child.name).many} of …".`);
  }
  const names = table.columns.filter(({ hidden }) => !hidden).map(({ name }) => name);
  return failUnknown('column', problem, withoutArticle(words), names);
}
