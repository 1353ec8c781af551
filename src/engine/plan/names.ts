/** Names in a plan: how they compare, and what an unnamed output is called. */
import type { Catalog, Table } from '../catalog/catalog.ts';
import type { Expr, Source } from './schema.ts';

/** SQLite and DuckDB ignore the case of ASCII letters only, so "É" and "é" may be two columns. */
export function fold(name: string): string {
  return /^[ -~]*$/.test(name)
    ? name.toLowerCase()
    : name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

export function sameName(a: string, b: string): boolean {
  return a === b || (a.length === b.length && fold(a) === fold(b));
}

const tableIndexes = new WeakMap<Catalog['tables'], Map<string, Table>>();

export function tableNamed(catalog: Catalog, name: string): Table | undefined {
  let index = tableIndexes.get(catalog.tables);
  if (!index) {
    const byPath = catalog.tables.flatMap((table) => (table.path ? [[fold(table.path.join('.')), table] as const] : []));
    index = new Map([...byPath, ...catalog.tables.map((table) => [fold(table.name), table] as const)]);
    tableIndexes.set(catalog.tables, index);
  }
  return index.get(fold(name));
}

/** What columns call a source. */
export function sourceName(source: Source): string {
  return source.kind === 'table' ? (source.alias ?? source.table) : source.alias;
}

export function freshName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}_${number}`;
  return name;
}

export function defaultName(expr: Expr): string {
  switch (expr.kind) {
    case 'column':
      return expr.name;
    case 'aggregate':
    case 'window':
    case 'call': {
      const [first] = expr.args;
      if (first && ['round', 'coalesce', 'nullif', 'trim', 'nocase'].includes(expr.fn)) return defaultName(first);
      // A count of ids is a count of rows.
      const isId = first?.kind === 'column' && /(^|[_ ])(id|Id|ID)$|[a-z](Id|ID)$/.test(first.name);
      if (expr.kind === 'aggregate' && expr.fn === 'count' && !expr.distinct && isId) return 'count';
      return first?.kind === 'column' && expr.kind !== 'call' ? `${expr.fn}_${first.name}` : expr.fn;
    }
    case 'bucket':
      return expr.unit;
    case 'cast':
      return defaultName(expr.operand);
    default:
      return 'value';
  }
}
