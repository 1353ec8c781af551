/** Tools that teach the project, and tell how it stands. */
import { z } from 'zod';
import { fingerprint } from '../catalog/fingerprint.ts';
import { createDataset } from '../dataset.ts';
import { nameKey } from '../knowledge/merge.ts';
import { previewDraft } from '../knowledge/preview.ts';
import { limits } from '../limits.ts';
import { visibleCatalog } from '../planners/llm/schema-text.ts';
import type { ToolHost } from './host.ts';
import { defineTool, failed, succeeded, type Tool, type ToolReply } from './tool.ts';

const words = z.string().trim().min(1).max(limits.questionLength);

function unusable(message: string, next = 'Correct the definition, and call again.'): ToolReply {
  return failed([{ kind: 'definition', message }], next);
}

export function storeDefinition(host: ToolHost): Tool {
  return defineTool({
    name: 'store_definition',
    description:
      'Stores what a word means, for every later question: a measure (a number), a filter (a condition) or a term (plain words). Store only what the user has said or confirmed.',
    writes: true,
    input: z.object({
      kind: z.enum(['measure', 'filter', 'term']),
      name: words,
      table: words.optional().describe('For a measure or filter: the table that it is on'),
      sql: z
        .string()
        .trim()
        .min(1)
        .max(limits.sqlLength)
        .optional()
        .describe('For a measure or filter: one SQLite expression'),
      description: words.optional().describe('Required for a term'),
      synonyms: z.array(words).max(20).optional(),
      replace: z.boolean().default(false).describe('Whether it may replace a definition of this name'),
    }),
    async run({ kind, table, sql, replace, ...named }, context) {
      const { knowledge } = await host.project();
      const { database, catalog } = context.dataset;
      const claimed = [named.name, ...(named.synonyms ?? [])].map(nameKey);
      const isNamesake = ({ name, synonyms = [] }: { name: string; synonyms?: readonly string[] }): boolean =>
        [name, ...synonyms].some((each) => claimed.includes(nameKey(each)));
      const remove = {
        formulas: knowledge.formulas.filter(isNamesake),
        terms: knowledge.terms.filter(isNamesake),
      };
      const imported = catalog.definitions.filter((each) => each.kind !== 'term' && each.origin === 'source');
      const [taken] = [...remove.formulas, ...remove.terms, ...imported.filter(isNamesake)];
      if (taken && !replace) {
        return unusable(
          `"${taken.name}" is already defined.`,
          'Use it as it is. Only if the user wants it changed, call again with replace.',
        );
      }
      const next = `Ask a question that uses "${named.name}".`;
      if (kind === 'term') {
        if (!named.description) return unusable('A term needs a description.');
        const kept = await host.store({
          remove,
          add: { terms: [{ ...named, description: named.description }] },
        });
        return succeeded({ reading: named.description, kept }, next);
      }
      if (!table || !sql) return unusable(`A ${kind} needs table and sql.`);
      const item = { kind, table, sql, dialect: 'sqlite', ...named } as const;
      const dataset = createDataset(database, visibleCatalog(catalog));
      const checked = await previewDraft({ section: 'formulas', item }, knowledge, { ...context, dataset });
      if (!checked.ok) return unusable(checked.reason);
      const { reading, warnings } = checked.value;
      const kept = await host.store({ remove, add: { formulas: [item] } });
      return succeeded(
        { reading, kept },
        next,
        warnings.map((message) => ({ kind: 'definition', message })),
      );
    },
  });
}

export function checkHealth(host: ToolHost): Tool {
  return defineTool({
    name: 'check_health',
    description:
      'Tells whether the planners load, whether the tables have changed, and which definitions no longer fit.',
    input: z.object({}),
    async run(_, { dataset }) {
      const { broken, drift } = await host.project();
      const planners = await host.planners().catch((error: unknown) => String(error));
      const problems = [
        ...(typeof planners === 'string' ? [{ kind: 'planner', message: planners }] : []),
        ...drift.map(({ message }) => ({ kind: 'drift', message })),
        ...broken.map(({ label, reason }) => ({
          kind: 'knowledge',
          message: `${label} is not used. ${reason}`,
        })),
      ];
      const { network, model } = typeof planners === 'string' ? {} : planners;
      const result = {
        healthy: problems.length === 0,
        fingerprint: await fingerprint(dataset.catalog),
        tables: visibleCatalog(dataset.catalog).tables.length,
        hasRows: !dataset.database.warehouse,
        builtInPlanner: network !== undefined,
        model: model?.name ?? null,
      };
      const next =
        problems.length === 0 ? 'Call ask.' : 'Tell the user of these findings before you rely on an answer.';
      return succeeded(result, next, [...problems, ...dataset.findings]);
    },
  });
}
