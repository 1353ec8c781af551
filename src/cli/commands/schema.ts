import type { Catalog, Column, JoinEdge, Table } from '../../engine/catalog/catalog.ts';
import { fingerprint } from '../../engine/catalog/fingerprint.ts';
import { keyName } from '../../engine/catalog/lookup.ts';
import { roleOf } from '../../engine/catalog/roles.ts';
import type { Dataset } from '../../engine/dataset.ts';
import { defineCommand, twoColumns } from '../command.ts';
import { dataFlags, withDataset } from '../options.ts';
import { findingLines, printable } from '../print.ts';

function columnNotes(column: Column, table: Table, catalog: Catalog): string {
  const { name, type, profile, per } = column;
  const about = profile?.sampled ? 'about ' : '';
  const notes = [
    type,
    table.primaryKey.includes(name) ? 'key' : roleOf(table, column, catalog),
    per && `one for each ${per}`,
    profile && `${about}${profile.distinct} distinct`,
    profile?.nullShare && `${about}${Math.ceil(profile.nullShare * 100)}% NULL`,
    profile?.textHolds && `holds ${profile.textHolds}s`,
  ];
  return notes.filter(Boolean).join(', ');
}

function tableText(table: Table, catalog: Catalog): string {
  const size = table.rowCount === undefined ? table.kind : `${table.rowCount.toLocaleString('en')} rows`;
  const columns = table.columns.map((column) => [column.name, columnNotes(column, table, catalog)] as const);
  return `${table.name} (${size})\n${twoColumns(columns)}`;
}

function joinNotes({ from, to, origin, cardinality }: JoinEdge): [string, string] {
  return [`${keyName(from)} → ${keyName(to)}`, `${cardinality}, ${origin}`];
}

function describe({ catalog, findings }: Dataset): string {
  const { tables, joins, definitions } = catalog;
  const meanings = definitions.map(({ name, description = '' }) => [name, description] as const);
  const parts = [
    ...tables.map((table) => tableText(table, catalog)),
    joins.length > 0 && `Joins\n${twoColumns(joins.map(joinNotes))}`,
    meanings.length > 0 && `Definitions\n${twoColumns(meanings)}`,
    findingLines(findings),
  ];
  return printable(parts.filter(Boolean).join('\n\n'));
}

export const command = defineCommand({
  flags: dataFlags,
  run: (values) =>
    withDataset(values, async (dataset) => {
      if (!values.json) return console.log(describe(dataset));
      const { catalog, findings } = dataset;
      console.log(JSON.stringify({ ...catalog, findings, fingerprint: await fingerprint(catalog) }));
    }),
});
