/** How the tables differ from the ones that the knowledge was last checked against. */
import { z } from 'zod';
import type { Catalog } from '../catalog/catalog.ts';
import { fingerprint } from '../catalog/fingerprint.ts';
import { keyName } from '../catalog/lookup.ts';

export const outlineSchema = z.object({
  fingerprint: z.string(),
  tables: z.array(
    z.object({
      name: z.string(),
      columns: z.array(z.object({ name: z.string(), type: z.string() })),
      /** The primary key and each declared foreign key, in words. */
      keys: z.array(z.string()),
    }),
  ),
});

/** A catalog's names, types and declared keys, and none of its values. */
export type Outline = z.infer<typeof outlineSchema>;
type TableOutline = Outline['tables'][number];

export interface Drift {
  readonly kind: 'added' | 'removed' | 'changed';
  readonly part: 'table' | 'column' | 'key';
  readonly message: string;
}

export async function outlineOf(catalog: Catalog): Promise<Outline> {
  const declared = catalog.joins.filter(({ origin }) => origin === 'foreign-key');
  const tables = catalog.tables.map(({ name, columns, primaryKey }) => ({
    name,
    columns: columns.map((column) => ({ name: column.name, type: column.declaredType })),
    keys: [
      ...(primaryKey.length > 0 ? [`primary key ${keyName({ table: name, columns: primaryKey })}`] : []),
      ...declared
        .filter(({ from }) => from.table === name)
        .map(({ from, to }) => `key from ${keyName(from)} to ${keyName(to)}`),
    ],
  }));
  return { fingerprint: await fingerprint(catalog), tables };
}

function comingsAndGoings(part: Drift['part'], before: readonly string[], after: readonly string[]): Drift[] {
  const [was, is] = [new Set(before), new Set(after)];
  return [
    ...before
      .filter((name) => !is.has(name))
      .map((name): Drift => ({ kind: 'removed', part, message: `The ${name} is gone.` })),
    ...after
      .filter((name) => !was.has(name))
      .map((name): Drift => ({ kind: 'added', part, message: `The ${name} is new.` })),
  ];
}

function tableDrift(before: TableOutline, after: TableOutline): Drift[] {
  const columnsOf = ({ name: table, columns }: TableOutline): string[] =>
    columns.map(({ name }) => `column ${table}.${name}`);
  const types = new Map(before.columns.map(({ name, type }) => [name, type]));
  const retyped = after.columns.flatMap(({ name, type }): Drift[] => {
    const was = types.get(name) ?? type;
    const message = `The column ${after.name}.${name} was ${was || 'untyped'}, and is now ${type || 'untyped'}.`;
    return was === type ? [] : [{ kind: 'changed', part: 'column', message }];
  });
  return [
    ...comingsAndGoings('column', columnsOf(before), columnsOf(after)),
    ...retyped,
    ...comingsAndGoings('key', before.keys, after.keys),
  ];
}

export function driftBetween(before: Outline, after: Outline): Drift[] {
  const tablesOf = ({ tables }: Outline): string[] => tables.map(({ name }) => `table ${name}`);
  const earlier = new Map(before.tables.map((table) => [table.name, table]));
  return [
    ...comingsAndGoings('table', tablesOf(before), tablesOf(after)),
    ...after.tables.flatMap((table) => tableDrift(earlier.get(table.name) ?? table, table)),
  ];
}
