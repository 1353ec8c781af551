/** Tools that give the catalog as data, which is too long for a small model's context. */
import { z } from 'zod';
import type { Catalog, Definition } from '../catalog/catalog.ts';
import { keyName } from '../catalog/lookup.ts';
import { attempt } from '../knowledge/checked.ts';
import { requireTable } from '../knowledge/names.ts';
import { bind } from '../sql/plan/bind.ts';
import { select, table } from '../sql/plan/build.ts';
import { visibleCatalog } from '../planners/llm/schema-text.ts';
import { compile } from '../sql/compile.ts';
import { defineTool, failed, succeeded } from './tool.ts';
import { requireColumn } from '../query/fields.ts';

const MOST_COLUMNS = 1500;
const MOST_VALUES = 10;

function definitionOf(definition: Definition, catalog: Catalog, now: string): object {
  const { kind, name, description, synonyms } = definition;
  if (definition.kind === 'term') return { kind, name, description, synonyms };
  const checked = bind(select([definition.expr], { from: table(definition.table) }), catalog);
  const sql = checked.ok ? compile(checked.bound, 'sqlite', { now }).displaySql : undefined;
  return { kind, name, description, synonyms, table: definition.table, sql };
}

export const getSchema = defineTool({
  name: 'get_schema',
  description:
    'Gives the tables with their columns, the joins, and what words such as "revenue" mean here. Call it first.',
  input: z.object({}),
  run(_, { dataset, now }) {
    const catalog = visibleCatalog(dataset.catalog);
    const isWide = catalog.tables.reduce((sum, { columns }) => sum + columns.length, 0) > MOST_COLUMNS;
    const result = {
      tables: catalog.tables.map(({ name, description, rowCount, primaryKey, columns }) => ({
        name,
        description,
        rowCount,
        primaryKey,
        columns: isWide
          ? undefined
          : columns.map((column) => ({
              name: column.name,
              type: column.type,
              description: column.description,
            })),
      })),
      joins: catalog.joins.map(({ from, to, cardinality, origin }) => ({
        from: keyName(from),
        to: keyName(to),
        cardinality,
        origin,
      })),
      definitions: catalog.definitions.map((each) => definitionOf(each, catalog, now)),
      instructions: catalog.instructions,
    };
    return isWide
      ? succeeded(result, 'Call describe_table for those that the question needs.', [
          { kind: 'wide', message: `There are more than ${MOST_COLUMNS} columns, so they are not listed.` },
        ])
      : succeeded(result, 'Call ask with a question in plain words.');
  },
});

export const profileColumn = defineTool({
  name: 'profile_column',
  description: "Gives a column's share of NULLs, its distinct count, its range and its commonest values.",
  input: z.object({ table: z.string(), column: z.string() }),
  async run(input, { dataset }) {
    const found = await attempt(() =>
      requireColumn(requireTable(visibleCatalog(dataset.catalog), input.table), input.column),
    );
    if (!found.ok) return failed([{ kind: 'column', message: found.reason }], 'Call describe_table.');
    const { name, type, description, values, profile } = found.value;
    const notes = [
      !profile && ['no-profile', 'Its values were not read.'],
      profile?.sampled && ['sampled', 'These figures are estimated from a sample of the rows.'],
      profile?.nullShare && ['null-trap', 'It holds NULLs, which neither = nor <> matches.'],
      profile?.textHolds && ['text-holds', `It holds ${profile.textHolds}s as text.`],
      profile?.padded && ['padded', 'Some values start or end with spaces.'],
    ].flatMap((note) => (note ? { kind: note[0]!, message: note[1]! } : []));
    const result = {
      name,
      type,
      description,
      values,
      ...profile,
      frequent: profile?.frequent.slice(0, MOST_VALUES),
    };
    return succeeded(result, 'Use a value as it is stored. search_values finds the rarer ones.', notes);
  },
});
