/** The same question on a schema without a column that it names, so that the right meaning is `missing`. */
import { nameOf, type Name } from '../../src/engine/query/fields.ts';
import { overlaps, covers } from '../../src/engine/link/spans.ts';
import type { Meaning } from '../../src/engine/planners/network/decide/query.ts';
import { Nodes } from '../../src/engine/planners/network/nodes.ts';
import type { Query } from '../../src/engine/query/query.ts';
import { isField, partsOf } from '../../src/engine/query/tree.ts';

export function withoutNamedColumn(
  { catalog, tables, links, now }: Nodes,
  query: Query,
): { nodes: Nodes; meaning: Meaning } | undefined {
  const used = partsOf(query).filter(isField).map(nameOf);
  const isKey = (table: string, column: string): boolean =>
    catalog.joins.some(({ from, to }) =>
      [from, to].some((end) => end.table === table && end.columns.includes(column)),
    );
  const named = links.names.find(
    (link) =>
      link.match === 'exact' &&
      link.column &&
      !link.formula &&
      !isKey(link.table, link.column) &&
      !/name|id$/i.test(link.column) &&
      used.some(({ table, column }) => table === link.table && column === link.column) &&
      !links.names.some((other) => other !== link && other.column && overlaps(other, link)),
  );
  const at = links.words.findLastIndex(
    ({ role }, place) => named && covers(named, place) && role === 'content',
  );
  if (!named || at < 0) return undefined;
  const stays = ({ table, column }: Name): boolean => table !== named.table || column !== named.column;
  const others = tables.map((table) => ({
    ...table,
    columns: table.columns.filter(({ name }) => stays({ table: table.name, column: name })),
  }));
  const fewer = { ...links, names: links.names.filter(stays), values: links.values.filter(stays) };
  return { nodes: new Nodes(catalog, others, fewer, now), meaning: { kind: 'missing', at } };
}
