/** Has a model draft descriptions for a table. They are drafts: a person accepts each one. */
import type { Column, Table } from '../../catalog/catalog.ts';
import type { Context } from '../../context.ts';
import { caller } from './call.ts';
import { tableText } from './schema-text.ts';
import { asData, sqlName } from './sql-names.ts';
import type { Model } from '../../ports.ts';
import type { Note } from '../../knowledge/knowledge.ts';

/** A wide table goes in parts, so that each prompt fits a small model. */
const COLUMNS_IN_PROMPT = 24;
const SECONDS_EACH = 120;
const ONE_LINE = String.raw`root ::= [A-Z] [^\n.]+ "."`;
const task =
  'You write a data dictionary. Reply with one short, plain sentence. Say only what the schema shows: guess no units, currencies or business rules.';

/** One short call for each table or column that has no description, so that drafts arrive one by one. */
export async function* draftDescriptions(table: Table, model: Model, context: Context): AsyncGenerator<Note> {
  const call = caller(model, context, SECONDS_EACH);
  const visible = table.columns.filter(({ hidden }) => !hidden);

  async function* draft(column: Column | undefined, at: number): AsyncGenerator<Note> {
    const first = at - (at % COLUMNS_IN_PROMPT);
    const part = { ...table, columns: visible.slice(first, first + COLUMNS_IN_PROMPT) };
    const question = column
      ? `What does the column ${sqlName(column.name)} hold?`
      : `What is one row of ${sqlName(table.name)}?`;
    const { text, finish } = await call('describe', {
      messages: [
        { role: 'system', content: task },
        { role: 'user', content: `${tableText(part, context.dataset.catalog)}\n\n${asData(question)}` },
      ],
      maxTokens: 48,
      temperature: 0,
      grammar: ONE_LINE,
    });
    const description = asData(text);
    if (finish === 'stop' && description) yield { table: table.name, column: column?.name, description };
  }

  if (!table.description) yield* draft(undefined, 0);
  for (const [at, column] of visible.entries()) {
    if (!column.description) yield* draft(column, at);
  }
}
