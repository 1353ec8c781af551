/** Grounds a new row: "a product called Mug with price 7 and category Kitchen". */
import type { Column, Table } from '../../catalog/catalog.ts';
import { findTable } from '../../catalog/lookup.ts';
import { squashed } from '../../catalog/names.ts';
import { link } from '../../link/link.ts';
import { fail } from '../../sql/plan/fault.ts';
import type { Assignment, Insert, ChangeContext } from '../plan.ts';
import { columnsCalled, tableMentions } from './names.ts';
import { AND, cuts, unquoted } from './sentence.ts';
import { nameAssignments } from './update.ts';
import { valueFor } from './values.ts';

const longestName = 4;
const separator = new RegExp(`${AND.source}|,? with `, 'gi');
/** In "a supplier Acme in Germany", the name ends before one of these. */
const place = /\s(in|into|to|at|on|under|as)\s/;

interface Field {
  readonly column: Column | 'name';
  readonly text: string;
}

/** "price 7", "a unit price of 7", "city: Cork": the longest run of first words that names a column. */
async function labelled(part: string, table: Table, context: ChangeContext): Promise<Field | undefined> {
  const splits = cuts(part.replace(/^(the|an?) /i, ''), /\s*[:=]\s*|\s+/g)
    .slice(0, longestName)
    .reverse();
  for (const [words, rest] of splits) {
    if (/[:=\d]/.test(words) && !table.columns.some(({ name }) => squashed(name) === squashed(words)))
      continue;
    const [column, other] = await columnsCalled(words, table, context);
    if (column && other) fail('column', `"${words}" could be ${column.name} or ${other.name}. Say which.`);
    if (column) return { column, text: rest.replace(/^(of|is) /i, '') };
  }
  return undefined;
}

async function fieldsIn(text: string, table: Table, context: ChangeContext): Promise<Field[]> {
  const [part = text, rest] = cuts(text, separator)[0] ?? [];
  const name = /^(?:called|named|titled) (.+)$/is.exec(part)?.[1];
  const field = name ? undefined : await labelled(part, table, context);
  const more = rest ? await fieldsIn(rest, table, context) : [];
  if (more[0]?.column === 'name' && !/^(called|named|titled) /i.test(rest ?? '')) {
    fail(
      'column',
      `"${more[0].text}" starts with no column of ${table.name}. If it is part of a value, put the value in quotes.`,
    );
  }
  if (!field && unquoted(name ?? part) === undefined && place.test(name ?? part)) {
    fail(
      'column',
      `If all of "${name ?? part}" is the name, put it in quotes. If not, give each other value after "with" and its column.`,
    );
  }
  return [field ?? { column: 'name', text: name ?? part }, ...more];
}

export async function insertOf(row: string, context: ChangeContext): Promise<Insert> {
  const text = row.replace(/^(into |to )?(the |an? |one )?(new )?/i, '');
  const links = await link(text, context);
  const mention = tableMentions(links, context).find(({ from }) => from === 0);
  const table = mention && findTable(context.dataset.catalog, mention.table);
  if (!table)
    return fail('table', 'Start with what to add, as in "add a customer called …, with country …".');
  const rest = text.slice(links.words[mention.to - 1]!.end).replace(/^\s*[:,]?\s*/, '');
  if (!rest) fail('shape', `Say what the new row of ${table.name} holds: "with" a column and its value.`);

  const fields = await fieldsIn(rest.replace(/^with /i, ''), table, context);
  if (/^with /i.test(rest) && fields[0]?.column === 'name') {
    fail('column', `"${fields[0].text}" starts with no column of ${table.name}.`);
  }
  const set: Assignment[] = [];
  for (const { column, text: value } of fields) {
    if (column === 'name') set.push(...(await nameAssignments(value, table, context)));
    else set.push({ column: column.name, value: await valueFor(value, { table, column }, context) });
  }
  return {
    kind: 'insert',
    table: table.name,
    columns: set.map(({ column }) => column),
    rows: [set.map(({ value }) => value)],
  };
}
