/** What dbt's YAML and its manifest have in common: relations, their constraints and their tests. */
import { z } from 'zod';
import { listOf, maybe, maybeText, word } from '../loose.ts';
import { orSkip, putColumn, unsupported, type Schema, type SourceTable } from '../schema.ts';

export const constraintShape = z.object({
  type: maybeText,
  columns: listOf(word),
  to: maybeText,
  to_columns: listOf(word),
  expression: maybeText,
});

export const testArguments = z.object({
  column_name: maybeText,
  to: maybeText,
  field: maybeText,
  values: maybe(z.array(word.nullable())),
  combination_of_columns: maybe(z.array(word)),
  where: maybeText,
  config: maybe(z.object({ where: maybeText })),
});

export const columnShape = z.object({
  name: word,
  description: maybeText,
  data_type: maybeText,
  constraints: listOf(constraintShape),
});

export interface Relation {
  /** The name that `ref` takes, or for a source the two that `source` takes, joined by a dot. */
  readonly handle: string;
  readonly table: Pick<SourceTable, 'name' | 'namespace' | 'description'>;
  readonly columns: readonly z.infer<typeof columnShape>[];
  readonly constraints: readonly z.infer<typeof constraintShape>[];
}

export class Project {
  readonly schema: Schema;
  readonly #tables = new Map<string, SourceTable>();
  readonly #unbuilt = new Set<string>();
  /** A key may point at a relation that is read later. */
  readonly #keys: (() => void)[] = [];

  constructor(schema: Schema) {
    this.schema = schema;
  }

  /** Takes `ref('orders')`, `source('shop', 'orders')`, or a relation as SQL names it. */
  find(reference: string): SourceTable {
    const names = [...reference.matchAll(/(?<!=\s*)['"]([^'",]+)['"](?=\s*[,)])/g)].map(([, name]) => name);
    const handle = /\bsource\s*\(/.test(reference) ? names.join('.') : names.at(-1);
    const last = reference.replace(/["`]/g, '').split('.').at(-1)?.trim();
    const table = handle ? this.#tables.get(handle) : this.schema.tables.find(({ name }) => name === last);
    if (table) return table;
    const isModel = handle && /\bref\s*\(/.test(reference) && !this.#unbuilt.has(handle);
    if (!isModel) unsupported(`${reference.trim()} is not described`);
    // A model needs only its SQL file to exist.
    return this.add({ handle, table: { name: handle }, columns: [], constraints: [] });
  }

  leaveOut(model: string): void {
    this.#unbuilt.add(model);
    this.schema.skipped.push(`The model ${model} is left out: it is not built in the warehouse.`);
  }

  add({ handle, columns, constraints, ...relation }: Relation): SourceTable {
    const synonyms = handle.includes('.') ? [] : [handle];
    const table: SourceTable = { ...relation.table, synonyms, columns: [], primaryKey: [] };
    this.#tables.set(handle, table);
    this.schema.tables.push(table);
    for (const { name, description, data_type: type } of columns)
      putColumn(table, { name, description, type });
    const ofColumns = columns.flatMap((column) =>
      column.constraints.map((each) => ({ ...each, columns: [column.name] })),
    );
    for (const { type, columns: names, to, to_columns, expression = '' } of [...constraints, ...ofColumns]) {
      if (type === 'primary_key') table.primaryKey = names;
      else if (type === 'foreign_key') {
        const [, target = '', listed = ''] = /^(.*)\(([^()]*)\)\s*$/.exec(expression) ?? [];
        this.addKey(
          table,
          names,
          to ?? target,
          to ? to_columns : listed.split(',').map((name) => name.trim()),
        );
      } else if (names.length === 1) this.addTest(table, type ?? '', { column_name: names[0] });
    }
    return table;
  }

  addKey(
    table: SourceTable,
    columns: readonly string[],
    target: string,
    targetColumns: readonly string[],
  ): void {
    this.#keys.push(() =>
      orSkip(this.schema, `The key from ${table.name}.${columns.join(', ')}`, () => {
        const parent = this.find(target);
        for (const name of targetColumns) putColumn(parent, { name });
        this.schema.joins.push({ from: { table, columns }, to: { table: parent, columns: targetColumns } });
      }),
    );
  }

  addTest(table: SourceTable, test: string, given: z.infer<typeof testArguments>): void {
    const { column_name: name, to, field, values, combination_of_columns: combination } = given;
    // A test of some rows says nothing of the whole table.
    const isWhole = !(given.where ?? given.config?.where);
    if (combination && isWhole && table.primaryKey.length === 0 && combination.every(isPlainName)) {
      for (const each of combination) putColumn(table, { name: each });
      table.primaryKey = combination;
    }
    if (name === undefined || !isPlainName(name)) return;
    const column = putColumn(table, { name });
    if (test === 'relationships' && to && field) this.addKey(table, [name], to, [field]);
    else if (test === 'unique' && isWhole) column.unique = true;
    else if (test === 'not_null' && isWhole) column.required = true;
    else if (test === 'accepted_values') column.values = values?.filter((value) => value !== null);
  }

  /** Call it once every relation is added. */
  finish(): void {
    for (const addKey of this.#keys) addKey();
    for (const table of this.schema.tables.filter(({ primaryKey }) => primaryKey.length === 0)) {
      const key = table.columns.find(({ unique, required }) => unique && required);
      if (key) table.primaryKey = [key.name];
    }
  }
}

/** Where dbt takes a column it also takes an expression. */
export function isPlainName(text: string): boolean {
  return /^[\p{L}_][\p{L}\p{N}_]*$/u.test(text);
}
