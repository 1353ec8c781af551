/** Tools that take SQL. It is lifted into a plan or refused: the text itself never runs. */
import { z } from 'zod';
import type { Catalog } from '../catalog/catalog.ts';
import { examine } from '../examine.ts';
import { limits } from '../limits.ts';
import { bind } from '../sql/plan/bind.ts';
import type { Bound } from '../sql/plan/bound.ts';
import { readPlan } from '../sql/plan/reading.ts';
import { visibleCatalog } from '../planners/llm/schema-text.ts';
import { lift } from '../sql/lift.ts';
import { defineTool, failed, firstRows, succeeded } from './tool.ts';

const sql = z.string().max(limits.sqlLength).describe('One SQLite SELECT');
const MEND = 'Correct the query. describe_table gives the names.';

async function liftAndBind(text: string, whole: Catalog): Promise<Bound> {
  const catalog = visibleCatalog(whole);
  const lifted = await lift(text, catalog);
  return lifted.ok ? bind(lifted.plan, catalog) : lifted;
}

export const checkSql = defineTool({
  name: 'check_sql',
  description: 'Checks a query without running it, and reads it back in English.',
  input: z.object({ sql }),
  async run(input, { dataset: { catalog } }) {
    const checked = await liftAndBind(input.sql, catalog);
    if (!checked.ok) return failed(checked.errors, MEND);
    const result = { reading: readPlan(checked.bound), columns: checked.bound.outputs };
    return succeeded(result, 'If the reading is what was asked, call run_query.');
  },
});

export const runQuery = defineTool({
  name: 'run_query',
  description: 'Runs a query read-only, and gives its first rows.',
  input: z.object({ sql, rows: z.int().min(1).max(1000).default(5).describe('How many rows to give') }),
  async run(input, context) {
    const checked = await liftAndBind(input.sql, context.dataset.catalog);
    const examined = checked.ok ? await examine(checked.bound.plan, context, { repair: true }) : checked;
    if (!examined.ok) return failed(examined.errors, MEND);
    const { reading, columns, rows, truncated, findings, displaySql } = examined.outcome;
    if (context.dataset.database.warehouse) {
      return succeeded(
        { sql: displaySql, reading },
        'There are no rows to run it on. If it reads well, answer.',
        findings,
      );
    }
    const result = { rowCount: rows.length, truncated, columns, rows: firstRows(rows, input.rows), reading };
    if (findings.some(({ doubt }) => doubt))
      return succeeded(
        result,
        'The findings leave these rows in doubt. Correct the query, or say so.',
        findings,
      );
    const next =
      rows.length > 0 ? 'If these rows fit the question, answer.' : 'Check each value with search_values.';
    return succeeded(result, next, findings);
  },
});
