/** Tools that tell what the data holds. */
import { z } from 'zod';
import { findTable } from '../catalog/lookup.ts';
import { limits } from '../limits.ts';
import { link } from '../link/link.ts';
import { tableText, visibleCatalog } from '../planners/llm/schema-text.ts';
import { defineTool, failed, succeeded } from './tool.ts';

const MOST_PLACES = 8;
const MOST_VALUES = 5;

export const listTables = defineTool({
  name: 'list_tables',
  description: 'Lists the names of the tables.',
  input: z.object({}),
  run: (_, { dataset }) =>
    succeeded(
      visibleCatalog(dataset.catalog).tables.map(({ name }) => name),
      'Call describe_table for those that the question needs.',
    ),
});

export const describeTable = defineTool({
  name: 'describe_table',
  description: "Gives a table's columns, keys and sample values.",
  input: z.object({ table: z.string() }),
  run({ table: name }, { dataset }) {
    const catalog = visibleCatalog(dataset.catalog);
    const table = findTable(catalog, name);
    if (!table)
      return failed([{ kind: 'table', message: `There is no table "${name}".` }], 'Call list_tables.');
    return succeeded(tableText(table, catalog), 'Call search_values to learn how a value is spelt.');
  },
});

export const searchValues = defineTool({
  name: 'search_values',
  description: 'Finds the columns that store a text, and how they spell it.',
  input: z.object({ text: z.string().min(1).max(limits.questionLength) }),
  async run({ text }, context) {
    const { values } = await link(`"${text.replaceAll('"', ' ')}"`, context);
    const places = values
      .toSorted((a, b) => b.score - a.score)
      .slice(0, MOST_PLACES)
      .map(({ table, column, values, match }) => ({
        table,
        column,
        values: values.slice(0, MOST_VALUES),
        match,
      }));
    return succeeded(
      places,
      places.length > 0
        ? 'Use a value as it is stored.'
        : 'Nothing like it is stored. Do not put another in its place.',
    );
  },
});
