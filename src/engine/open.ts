/** From an open database to a dataset: profiles, joins and derived measures. */
import { createDataset, type Dataset } from './dataset.ts';
import type { Database } from './ports.ts';
import { declaredJoins } from './catalog/declared-joins.ts';
import { derivedMeasures } from './catalog/derived-measures.ts';
import { inferredJoins } from './catalog/inferred-joins.ts';
import { survey } from './catalog/survey.ts';

export async function openDataset(database: Database): Promise<Dataset> {
  const stored = await database.describe();
  const bare = stored.tables.map(({ foreignKeys, ...table }) => table);
  const surveyed = await survey(createDataset(database, { tables: bare, joins: [], definitions: [] }));
  const { tables } = surveyed;
  const declared = declaredJoins(stored.tables, tables);
  const joins = [...declared, ...inferredJoins(surveyed, declared, database.dialect === 'sqlite')];
  const catalog = { tables, joins, definitions: derivedMeasures(tables, joins) };
  return createDataset(database, catalog, [...stored.findings, ...surveyed.findings]);
}
