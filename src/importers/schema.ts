/** What a schema source says, whatever its kind. An importer fills one in, and executes nothing. */
import { sameName } from '../engine/sql/plan/names.ts';

export interface SourceFile {
  /** Within the folder that it came in, with that folder's name first. */
  readonly path: string;
  readonly text: string;
}

export interface Described {
  description?: string;
  synonyms?: string[];
}

export interface SourceColumn extends Described {
  name: string;
  /** As SQL spells it. Absent when the source does not say. */
  type?: string;
  /** The source says only what kind of value it is, and `type` is the usual one for that. */
  isTypeAssumed?: boolean;
  required?: boolean;
  unique?: boolean;
  /** All that it may hold, as an enum or a test lists them. */
  values?: string[];
}

export interface SourceTable extends Described {
  name: string;
  /** The database and schema that SQL must name before it. */
  namespace?: string[];
  /** The source knows only how the name ends, as `order` for `shop_order`. */
  lacksPrefix?: boolean;
  isView?: boolean;
  columns: SourceColumn[];
  primaryKey: string[];
}

export interface SourceKey {
  readonly table: SourceTable;
  readonly columns: readonly string[];
}

export interface SourceJoin {
  readonly from: SourceKey;
  /** With no columns, its table's primary key. */
  readonly to: SourceKey;
  readonly manyToMany?: boolean;
}

export interface SourceFormula extends Described {
  readonly kind: 'measure' | 'filter';
  readonly name: string;
  readonly table: SourceTable;
  /** A table that qualifies a column is written in double quotes, so that it can be renamed. */
  readonly sql: string;
}

export interface Schema {
  /** The database that it was written for, in the source's own word. */
  engine?: string;
  tables: SourceTable[];
  joins: SourceJoin[];
  readonly formulas: SourceFormula[];
  /** A sentence for each thing that was left out, or read loosely. */
  readonly skipped: string[];
}

export type Importer = (files: readonly SourceFile[], schema: Schema) => void;

/** Thrown for one item that cannot be carried over, with the reason as a clause. */
export class Unsupported extends Error {}

/** Lists the item as left out if `work` finds it unsupported. */
export function orSkip(schema: Schema, label: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    schema.skipped.push(`${label} is left out: ${error.message}.`);
  }
}

export function unsupported(reason: string): never {
  throw new Unsupported(reason);
}

export function skipFile(schema: Schema, path: string, line: number | undefined, problem: string): void {
  const place = line === undefined ? path : `${path}, line ${line}`;
  schema.skipped.push(`${place}: ${problem.replace(/\.?\s*$/, '')}. The file is left out.`);
}

export function columnOf(table: SourceTable, name: string): SourceColumn | undefined {
  return table.columns.find((column) => sameName(column.name, name));
}

/** Adds the column, or lays what is now said of it over what was said before. */
export function putColumn(table: SourceTable, said: SourceColumn): SourceColumn {
  const known = columnOf(table, said.name);
  if (!known) {
    table.columns.push(said);
    return said;
  }
  const { name, ...more } = said;
  return Object.assign(
    known,
    Object.fromEntries(Object.entries(more).filter(([, value]) => value !== undefined)),
  );
}

export function pathOf({ namespace = [], name }: SourceTable): string[] {
  return [...namespace, name];
}
