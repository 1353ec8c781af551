/** A Prisma schema, in one file or several. */
import type * as Ast from '@loancrate/prisma-schema-parser';
// The package's index would patch the global Error.
import { parsePrismaSchema } from '@loancrate/prisma-schema-parser/dist/parse.js';
import {
  skipFile,
  type Importer,
  type Schema,
  type SourceColumn,
  type SourceFile,
  type SourceTable,
} from './schema.ts';

const sqlTypes = new Map(
  Object.entries({
    String: 'text',
    Boolean: 'boolean',
    Int: 'integer',
    BigInt: 'bigint',
    Float: 'double precision',
    Decimal: 'decimal',
    DateTime: 'timestamp',
    Json: 'json',
    Bytes: 'bytea',
  }),
);

interface Model {
  readonly name: string;
  readonly table: SourceTable;
  readonly fields: readonly Ast.FieldDeclaration[];
}

type Attributes = readonly (Ast.SchemaAttribute | Ast.ModelDeclarationMember | Ast.EnumDeclarationMember)[];

function attribute(among: Attributes | undefined, name: string): Ast.SchemaAttribute | undefined {
  return among?.find(
    (each): each is Ast.SchemaAttribute => 'path' in each && each.path.value.join('.') === name,
  );
}

/** The texts or names that an argument gives. The first argument of some attributes may go without its name. */
function argument(of: Ast.SchemaAttribute | undefined, name: string, mayBeFirst = true): string[] {
  const found = of?.args?.find((each, at) =>
    each.kind === 'namedArgument' ? each.name.value === name : mayBeFirst && at === 0,
  );
  const textsOf = (value: Ast.SchemaArgument): string[] => {
    if (value.kind === 'namedArgument') return textsOf(value.expression);
    if (value.kind === 'array') return value.items.flatMap(textsOf);
    return [value.kind === 'functionCall' ? value.path.value.join('.') : String(value.value)];
  };
  return found ? textsOf(found) : [];
}

function storedName({ name }: { name: Ast.NameNode }, attributes: Attributes | undefined): string {
  return argument(attribute(attributes, 'map'), 'name')[0] ?? name.value;
}

function typeName({ type }: Ast.FieldDeclaration): string {
  const base = type.kind === 'typeId' || type.kind === 'unsupported' ? type : type.type;
  return base.kind === 'typeId' ? base.name.value : base.type.value;
}

/** `///` comments are documentation, and `//` comments are not. */
function documentation(
  above: Ast.PrismaDeclaration | Ast.BlockAttribute | undefined,
  beside?: Ast.TrailingComment | null,
): string | undefined {
  const comments = [...(above?.kind === 'commentBlock' ? above.comments : []), ...(beside ? [beside] : [])];
  const lines = comments.filter(({ kind, text }) => kind === 'docComment' && !text.trim().startsWith('@'));
  return lines.map(({ text }) => text.trim()).join(' ') || undefined;
}

function parsed({ path, text }: SourceFile, schema: Schema): Ast.SchemaDeclaration[] {
  try {
    const { declarations } = parsePrismaSchema(text);
    const members = declarations.flatMap((each) =>
      each.kind === 'model' || each.kind === 'view' ? each.members : [],
    );
    // The parser lets this pass, though its types say otherwise.
    const untyped = members.find((each) => each.kind === 'field' && !(each.type as unknown));
    if (untyped?.kind !== 'field') return declarations;
    skipFile(schema, path, untyped.location?.start.line, `${untyped.name.value} has no type`);
    return [];
  } catch (error) {
    const { message, location } = error as Error & { location?: Ast.SourceRange };
    skipFile(schema, path, location?.start.line, message);
    return [];
  }
}

function columnOf(field: Ast.FieldDeclaration, enums: ReadonlyMap<string, string[]>): SourceColumn {
  const values = enums.get(typeName(field));
  const native = field.attributes?.find(({ path }) => path.value.length === 2)?.path.value[1];
  // A native type tells a date from a timestamp; for the rest Prisma's own type says enough.
  const dated = typeName(field) === 'DateTime' ? native?.toLowerCase() : undefined;
  const type = values ? 'enum' : (dated ?? sqlTypes.get(typeName(field)) ?? 'struct');
  return {
    name: storedName(field, field.attributes),
    type: field.type.kind === 'list' ? `${type}[]` : type,
    required: field.type.kind !== 'optional',
    unique: attribute(field.attributes, 'unique') !== undefined,
    synonyms: [field.name.value],
    values,
  };
}

function columnNames({ fields }: Pick<Model, 'fields'>, names: readonly string[]): string[] {
  return names.map((name) => {
    const field = fields.find((each) => each.name.value === name);
    return field ? storedName(field, field.attributes) : name;
  });
}

/** Two list fields that face each other make a table that the schema never shows. */
function addLinkTable(model: Model, field: Ast.FieldDeclaration, other: Model, schema: Schema): void {
  const relationOf = (each: Ast.FieldDeclaration): string | undefined =>
    argument(attribute(each.attributes, 'relation'), 'name')[0];
  const facing = other.fields.find(
    (each) => each !== field && typeName(each) === model.name && relationOf(each) === relationOf(field),
  );
  const name = `_${relationOf(field) ?? `${model.name}To${other.name}`}`;
  if (facing?.type.kind !== 'list' || model.name > other.name) return;
  if (schema.tables.some((table) => table.name === name)) return;
  const table: SourceTable = { name, namespace: model.table.namespace, columns: [], primaryKey: ['A', 'B'] };
  for (const [column, { table: parent }] of [
    ['A', model],
    ['B', other],
  ] as const) {
    const key = parent.columns.find((each) => each.name === parent.primaryKey[0]);
    table.columns.push({ name: column, type: key?.type, required: true });
    schema.joins.push({ from: { table, columns: [column] }, to: { table: parent, columns: [] } });
  }
  schema.tables.push(table);
}

function addRelations(models: ReadonlyMap<string, Model>, schema: Schema): void {
  for (const model of models.values()) {
    for (const field of model.fields) {
      const other = models.get(typeName(field));
      const relation = attribute(field.attributes, 'relation');
      const own = columnNames(model, argument(relation, 'fields', false));
      if (other && own.length > 0) {
        const columns = columnNames(other, argument(relation, 'references', false));
        schema.joins.push({
          from: { table: model.table, columns: own },
          to: { table: other.table, columns },
        });
      } else if (other && field.type.kind === 'list') addLinkTable(model, field, other, schema);
    }
  }
}

export const read: Importer = (files, schema) => {
  const declarations = files.flatMap((file) => parsed(file, schema));
  const enums = new Map<string, string[]>();
  const modelNames = new Set<string>();
  for (const each of declarations) {
    if (each.kind === 'model' || each.kind === 'view') modelNames.add(each.name.value);
    if (each.kind === 'enum') {
      const members = each.members.filter((member) => member.kind === 'enumValue');
      enums.set(
        each.name.value,
        members.map((member) => storedName(member, member.attributes)),
      );
    }
    if (each.kind === 'datasource') {
      const provider = each.members
        .filter((member) => member.kind === 'config')
        .find(({ name }) => name.value === 'provider');
      if (provider?.value.kind === 'literal') schema.engine = String(provider.value.value);
    }
  }

  const models = new Map<string, Model>();
  declarations.forEach((declaration, at) => {
    if (declaration.kind !== 'model' && declaration.kind !== 'view') return;
    const { members, name } = declaration;
    const fields = members.filter((member) => member.kind === 'field');
    const stored = fields.filter((field) => !modelNames.has(typeName(field)));
    const keyFields = stored
      .filter((field) => attribute(field.attributes, 'id'))
      .map((field) => field.name.value);
    const table: SourceTable = {
      name: storedName(declaration, members),
      namespace: argument(attribute(members, 'schema'), 'name'),
      isView: declaration.kind === 'view',
      description: documentation(declarations[at - 1]),
      synonyms: [name.value],
      columns: stored.map((field) => ({
        ...columnOf(field, enums),
        description: documentation(members[members.indexOf(field) - 1], field.comment),
      })),
      primaryKey: columnNames({ fields }, [...keyFields, ...argument(attribute(members, 'id'), 'fields')]),
    };
    schema.tables.push(table);
    models.set(name.value, { name: name.value, table, fields });
  });
  addRelations(models, schema);
};
