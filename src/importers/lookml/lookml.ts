/** LookML: views become tables, measures and yes/no dimensions become formulas, and explores give the joins. */
import {
  orSkip,
  putColumn,
  unsupported,
  type Importer,
  type Schema,
  type SourceKey,
  type SourceTable,
} from '../schema.ts';
import { readBlocks, type Explore, type Field, type View } from './blocks.ts';
import { columnsRead, fieldSql, storedColumn, type StoredView } from './fields.ts';

type Views = ReadonlyMap<string, StoredView>;

const sqlTypes = new Map(
  Object.entries({
    number: 'numeric',
    int: 'integer',
    yesno: 'boolean',
    time: 'timestamp',
    date_time: 'timestamp',
    date: 'date',
    string: 'varchar',
    zipcode: 'varchar',
  }),
);

function typeOf({ type, datatype }: Field): string | undefined {
  if (datatype === 'epoch' || datatype === 'yyyymmdd') return 'bigint';
  return datatype ?? sqlTypes.get(type ?? '');
}

/** Views of one table, such as those that extend another, share it. */
function tableOf(view: View, schema: Schema): SourceTable {
  const { $name, label, sql_table_name: written = $name } = view;
  if (view.derived_table) unsupported('it is a derived table, which the warehouse does not hold');
  const path = written
    .replace(/["`[\]]/g, '')
    .trim()
    .split('.');
  const name = path.pop()!;
  if (!/^[\p{L}\p{N}_ $-]+$/u.test(name) || /\{[{%]|\$\{/.test(written))
    unsupported('its table is not a plain name');
  // A constant of the project's manifest stands for a place that only the deployment knows.
  const namespace = written.includes('@{') ? [] : path;
  let table = schema.tables.find((each) => each.name === name && each.namespace?.join() === namespace.join());
  if (!table)
    schema.tables.push(
      (table = { name, namespace, synonyms: [$name, label ?? $name], columns: [], primaryKey: [] }),
    );

  for (const field of [...view.dimension, ...view.dimension_group, ...view.measure]) {
    const stored = view.measure.includes(field) ? undefined : storedColumn(field);
    const isSummed =
      /^(sum|average|median)$/.test(field.type ?? '') && field.sql !== undefined && storedColumn(field);
    for (const read of columnsRead(field)) {
      const column = putColumn(table, { name: read });
      if (isSummed) column.type ??= 'numeric';
    }
    if (!stored || !(field.sql ?? typeOf(field) ?? !field.type)) continue;
    const synonyms = [field.$name, field.label ?? field.$name];
    const typed = { type: typeOf(field), isTypeAssumed: !field.datatype };
    putColumn(table, { name: stored, ...typed, description: field.description, synonyms });
    if (field.primary_key) table.primaryKey = [stored];
  }
  return table;
}

function addFormulas(view: StoredView, views: Views, schema: Schema): void {
  const computed = [...view.dimension, ...view.dimension_group].filter((field) => !storedColumn(field));
  // Counting a table needs no definition, and one named "count" would capture the word.
  const measures = view.measure.filter(
    ({ $name, type, filters }) => type !== 'count' || $name !== 'count' || filters.length > 0,
  );
  for (const field of [...computed, ...measures]) {
    const { $name: name, label, description, type } = field;
    const isMeasure = measures.includes(field);
    orSkip(schema, `The ${isMeasure ? 'measure' : 'dimension'} ${view.$name}.${name}`, () => {
      if (!isMeasure && type !== 'yesno') unsupported('it is computed, and neither a column nor a yes or no');
      const sql = fieldSql(field, view, views);
      const kind = isMeasure ? 'measure' : 'filter';
      schema.formulas.push({
        kind,
        name,
        description,
        synonyms: label ? [label] : [],
        table: view.table,
        sql,
      });
    });
  }
}

function addJoins(explore: Explore, views: Views, schema: Schema): void {
  const baseName = explore.view_name ?? explore.$name;
  const aliases = new Map([
    [baseName, explore.from ?? baseName],
    ...explore.join.map(({ $name, from }) => [$name, from ?? $name] as const),
  ]);
  function sideOf(reference: string): { alias: string; table: SourceTable; column: string } {
    const [, alias = '', inside, outside] =
      /^\$\{(\w+)(?:\.(\w+)\}|\}\.(\w+))$/.exec(reference.trim()) ??
      unsupported('it is on more than equal columns');
    const view = views.get(aliases.get(alias) ?? alias) ?? unsupported(`${alias} is not a stored table`);
    const field = [...view.dimension, ...view.dimension_group].find(({ $name }) =>
      [$name, `${$name}_raw`].includes(inside ?? ''),
    );
    const column =
      outside ?? (field && storedColumn(field)) ?? unsupported(`${alias}.${inside} is not a column`);
    return { alias, table: view.table, column };
  }

  for (const { $name: name, sql_on, foreign_key, relationship = 'many_to_one' } of explore.join) {
    orSkip(schema, `The join of ${name} to ${explore.$name}`, () => {
      const joined = views.get(aliases.get(name)!)?.table ?? unsupported(`${name} is not a stored table`);
      const keyed = foreign_key?.includes('.') ? foreign_key : foreign_key && `${baseName}.${foreign_key}`;
      const on =
        sql_on ??
        (keyed && `\${${keyed}} = \${${name}}.${joined.primaryKey[0]}`) ??
        unsupported('it has no sql_on');
      const pairs = on.split(/\s+and\s+/i).map((part) => {
        const sides = part.replace(/[()]/g, '').split('=').map(sideOf);
        const [own, other] = [
          sides.find(({ alias }) => alias === name),
          sides.find(({ alias }) => alias !== name),
        ];
        return own && other && sides.length === 2
          ? { own, other }
          : unsupported('it is on more than equal columns');
      });
      const { table, alias } = pairs[0]!.other;
      if (pairs.some(({ other }) => other.alias !== alias)) unsupported('it is on several tables');
      const near: SourceKey = { table, columns: pairs.map(({ other }) => other.column) };
      const far: SourceKey = { table: joined, columns: pairs.map(({ own }) => own.column) };
      const ends = relationship === 'one_to_many' ? { from: far, to: near } : { from: near, to: far };
      schema.joins.push({ ...ends, manyToMany: relationship === 'many_to_many' });
    });
  }
  if (explore.sql_always_where)
    schema.skipped.push(`The sql_always_where of ${explore.$name} is not applied to questions.`);
}

export const read: Importer = (files, schema) => {
  const blocks = readBlocks(files, schema);
  const views = new Map<string, StoredView>();
  for (const view of blocks.views) {
    orSkip(schema, `The view ${view.$name}`, () =>
      views.set(view.$name, { ...view, table: tableOf(view, schema) }),
    );
  }
  for (const view of views.values()) addFormulas(view, views, schema);
  for (const explore of blocks.explores) addJoins(explore, views, schema);
};
