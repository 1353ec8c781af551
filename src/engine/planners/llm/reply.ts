/** From a model's reply to its rows: read, mend, check, compile afresh, run. The text itself never runs. */
import type { Outcome } from '../../answer.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import type { Context } from '../../context.ts';
import { examine, examineQuery, type Examined } from '../../examine.ts';
import type { Links } from '../../link/links.ts';
import type { Completion } from '../../ports.ts';
import { printName } from '../../query/notation/print.ts';
import { readQuery } from '../../query/notation/read.ts';
import { withQuery } from '../../raised.ts';
import { lift } from '../../sql/lift.ts';
import { bind } from '../../sql/plan/bind.ts';
import type { Bound } from '../../sql/plan/bound.ts';
import { DECLINE } from './grammar.ts';
import { mendNames, type Mending } from './mend-names.ts';
import { visibleCatalog } from './schema-text.ts';
import { asData } from './sql-names.ts';
import { statementIn, withNamesQuoted } from './sql-text.ts';

export type Attempt =
  | { readonly kind: 'ran'; readonly outcome: Outcome; readonly repaired: boolean }
  | { readonly kind: 'failed'; readonly errors: readonly string[] }
  | { readonly kind: 'declined'; readonly reason: string };

const LONGEST_REASON = 200;

export async function readReply(
  reply: Pick<Completion, 'text' | 'finish'>,
  links: Links,
  context: Context,
): Promise<Attempt> {
  const text = reply.text.trim();
  const [opening, reason] = text.split(DECLINE);
  if (reason !== undefined && !/\bselect\b/i.test(opening!)) {
    const said = asData(reason, LONGEST_REASON);
    return { kind: 'declined', reason: `The model found no answer in the data: “${said}”` };
  }
  const catalog = visibleCatalog(context.dataset.catalog);
  const notation = notationIn(text, catalog);
  const { sql, whole } = statementIn(text);
  // A query that was cut off may still parse, with half of its conditions.
  if (reply.finish === 'length' && (notation || !whole))
    return { kind: 'failed', errors: ['The query was too long.'] };

  if (notation) {
    const query = readQuery(notation, catalog);
    const options = { repair: true, complete: true, links };
    return attemptOf('errors' in query ? query : await examineQuery(query, context, options), context);
  }
  const record = context.trace.begin('lift and repair');
  const repairs: string[] = [];
  const checked = await boundSql(sql, { catalog, links, note: (what) => repairs.push(what) });
  record({ input: sql, output: checked.ok ? { repairs } : { repairs, errors: checked.errors } });
  const examined = checked.ok ? await examine(checked.bound.plan, context, { repair: true, links }) : checked;
  return attemptOf(examined, context, repairs.length > 0);
}

export async function attemptOf(examined: Examined, context: Context, repaired = false): Promise<Attempt> {
  return examined.ok
    ? { kind: 'ran', outcome: await withQuery(examined.outcome, context), repaired }
    : { kind: 'failed', errors: examined.errors.map(({ message }) => message) };
}

function notationIn(text: string, { tables }: Catalog): string | undefined {
  const lines = text.split('\n').map((line) => line.replace(/^[\s`]+|[\s`;]+$/g, ''));
  return lines.find((line) => tables.some(({ name }) => line.startsWith(`${printName(name)}; `)));
}

/** A model that is asked for SQLite often writes the standard's `EXTRACT`, `INTERVAL` or `::`, which DuckDB has. */
async function boundSql(written: string, mending: Mending): Promise<Bound> {
  const sql = withNamesQuoted(written, mending.catalog);
  async function read(dialect: 'sqlite' | 'duckdb'): Promise<Bound> {
    const lifted = await lift(sql, mending.catalog, dialect);
    return lifted.ok ? bind(mendNames(lifted.plan, mending), mending.catalog) : lifted;
  }
  const own = await read('sqlite');
  const other = own.ok ? own : await read('duckdb');
  return other.ok ? other : own;
}
