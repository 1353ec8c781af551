/** Asks the model which column or formula a word means, and has the built-in planner go on from that. */
import type { Clarification } from '../../answer.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { createDataset } from '../../dataset.ts';
import { examine } from '../../examine.ts';
import { attempt } from '../../knowledge/checked.ts';
import { bindFormula } from '../../knowledge/formulas.ts';
import { measureFor, termFor, withTerm, type Meaning } from '../../knowledge/terms.ts';
import { link } from '../../link/link.ts';
import type { Network } from '../../ports.ts';
import { columnOf } from '../../query/tree.ts';
import { spoken } from '../../text/wording.ts';
import { proposeBuiltin } from '../network/propose.ts';
import type { Inquiry } from './consult.ts';
import { oneOf } from './grammar.ts';
import { attemptOf, type Attempt } from './reply.ts';
import { asData, sqlName } from './sql-names.ts';

const NOTHING = 'NONE';
const OR_NOTHING = ` If it is a product or difference of two, give that. If the tables hold no such thing, reply ${NOTHING}.`;
const REPLY_TOKENS = 40;

export async function define(
  asked: string,
  network: Network,
  { briefing, call, links, context, mayDecline }: Inquiry,
): Promise<{ attempt: Attempt; offer?: Clarification } | undefined> {
  const words = asked.toLowerCase();
  const columns = briefing.catalog.tables.flatMap((table) =>
    table.columns.map(({ name }) => ({ table, name, sql: `${sqlName(table.name)}.${sqlName(name)}` })),
  );
  const content = [
    briefing.schema,
    '',
    `Question: ${asData(links.question)}`,
    `Which column gives "${asData(asked)}"? Reply with table.column only.${mayDecline ? OR_NOTHING : ''}`,
  ].join('\n');
  const meanings = `column (" " [-+*/] " " column)?${mayDecline ? ` | "${NOTHING}"` : ''}`;
  const { text } = await call('definition', {
    messages: [{ role: 'user', content }],
    maxTokens: REPLY_TOKENS,
    grammar: `root ::= ${meanings}\ncolumn ::= ${oneOf(columns.map(({ sql }) => sql))}`,
  });

  const said = text.replace(/^[\s`]+|[\s`.;]+$/g, '');
  const left = columns.find(({ sql }) => said === sql || said.startsWith(`${sql} `));
  const [, op, rest] = /^ ([-+*/]) (.*)$/.exec(said.slice(left?.sql.length)) ?? [];
  const right = columns.find(({ sql }) => sql === rest);
  if (!left || (said !== left.sql && !right) || left === right) return undefined;
  // A formula across two tables is one of the table with more rows.
  const home = (right?.table.rowCount ?? 0) > (left.table.rowCount ?? 0) ? right!.table : left.table;
  const teaches: Meaning = right
    ? { words, field: { kind: 'named', table: home.name, name: words }, sql: said }
    : { words, field: columnOf(home.name, left.name) };

  const { database, catalog, findings } = context.dataset;
  const taught = await attempt(() => withMeaning(catalog, teaches));
  if (!taught.ok) return undefined;
  const knowing = { ...context, dataset: createDataset(database, taught.value, findings) };
  const [best] = (await proposeBuiltin(await link(links.question, knowing), knowing, network)).candidates;
  if (!best) return undefined;

  // The answer must stand without a measure that nobody has kept yet.
  const { outcome } = best;
  const again = right && (await examine(outcome.proposed ?? outcome.plan, context, { repair: true, links }));
  const result = await attemptOf(again ?? { ok: true, outcome }, context, true);
  const query = result.kind === 'ran' ? result.outcome.query : undefined;
  const meant = [spoken(left.name), ...(right ? [op!.replace('*', '×'), spoken(right.name)] : [])].join(' ');
  const question = `The model took “${words}” to mean ${meant}. Is that so?`;
  return {
    attempt: result,
    offer: query && { question, options: [{ label: 'Yes, keep it as a definition', query, teaches }] },
  };
}

async function withMeaning(catalog: Catalog, meaning: Meaning): Promise<Catalog> {
  if (!meaning.sql) return withTerm(catalog, termFor(meaning));
  const { formula } = await bindFormula(measureFor(meaning, meaning.sql), catalog, []);
  return { ...catalog, definitions: [...catalog.definitions, formula] };
}
