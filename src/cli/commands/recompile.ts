import { writeFileSync } from 'node:fs';
import { z } from 'zod';
import type { Catalog } from '../../engine/catalog/catalog.ts';
import { bind } from '../../engine/sql/plan/bind.ts';
import type { Plan } from '../../engine/sql/plan/schema.ts';
import { compile, dialectNames } from '../../engine/sql/compile.ts';
import { lift } from '../../engine/sql/lift.ts';
import { defineCommand } from '../command.ts';
import { contextFlags, contextOptions, oneOf } from '../options.ts';
import { DatabaseFolder, prepareOutputs, questionSetFlags, readQuestions } from '../question-set.ts';

const entrySchema = z.object({ db_id: z.string(), query: z.string().nullable() });

interface Line {
  readonly status: 'answered' | 'refused' | 'error';
  readonly plan: Plan | null;
  readonly sql: string | null;
  readonly reason?: string;
  readonly lints?: readonly string[];
}

function without(status: Line['status'], reason: string): Line {
  return { status, plan: null, sql: null, reason };
}

export const command = defineCommand({
  flags: {
    ...questionSetFlags,
    dialect: { value: 'D', help: `The SQL to write: ${dialectNames.join(', ')} (default sqlite)` },
    now: contextFlags.now,
  },
  async run(values) {
    const dialect = oneOf('dialect', values.dialect ?? 'sqlite', dialectNames);
    const { now } = contextOptions({ now: values.now, 'no-fixes': true });
    const ownClock = values.now === undefined && dialect === 'sqlite';
    const entries = readQuestions(values);
    const folder = new DatabaseFolder(values.databases);
    prepareOutputs(values.questions, values.out);
    const catalogs = new Map<string, Catalog>();

    async function recompile(entry: unknown): Promise<Line> {
      const { db_id: id, query } = entrySchema.safeParse(entry).data ?? {};
      if (id === undefined)
        return without('error', 'The entry needs "db_id" as text, and "query" as text or null.');
      if (typeof query !== 'string') return without('refused', 'The entry has no query.');
      const catalog = catalogs.get(id) ?? (await folder.dataset(id)).catalog;
      catalogs.set(id, catalog);
      const lifted = await lift(query, catalog, 'sqlite', { quotedText: true, ownClock });
      const result = lifted.ok ? bind(lifted.plan, catalog) : lifted;
      if (!result.ok) return without('refused', result.errors.map(({ message }) => message).join(' '));
      const { displaySql, lints } = compile(result.bound, dialect, { now });
      return { status: 'answered', plan: result.bound.plan, sql: displaySql, lints };
    }

    const lines: Line[] = [];
    for (const entry of entries)
      lines.push(await recompile(entry).catch((error: Error) => without('error', error.message)));
    await folder.close();
    writeFileSync(values.out, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
    console.error(
      `Compiled ${lines.filter(({ status }) => status === 'answered').length} of ${lines.length}.`,
    );
  },
});
