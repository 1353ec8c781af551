/** A Boyce snapshot: entities, fields and joins that refer to each other by id. */
import { z } from 'zod';
import { listOf, maybe, maybeText, readJson, valuesOf, word } from './loose.ts';
import { orSkip, unsupported, type Importer, type SourceKey, type SourceTable } from './schema.ts';

const snapshotShape = z.object({
  entities: valuesOf(
    z.object({
      id: z.string(),
      name: z.string().min(1),
      schema: maybeText,
      schema_name: maybeText,
      description: maybeText,
      object_type: maybeText,
    }),
  ),
  fields: valuesOf(
    z.object({
      id: z.string(),
      entity_id: z.string(),
      name: z.string().min(1),
      data_type: maybeText,
      nullable: maybe(z.boolean()),
      primary_key: maybe(z.boolean()),
      description: maybeText,
      business_description: maybeText,
      valid_values: maybe(z.array(word)),
      sample_values: maybe(z.array(word)),
    }),
  ),
  joins: listOf(z.object({ id: z.string(), source_field_id: z.string(), target_field_id: z.string() })),
});

export const read: Importer = (files, schema) => {
  for (const snapshot of files.flatMap((file) => readJson(file, snapshotShape, schema) ?? [])) {
    const tables = new Map<string, SourceTable>();
    for (const { id, name, description, object_type, ...entity } of snapshot.entities) {
      const namespace = [entity.schema ?? entity.schema_name ?? []].flat();
      tables.set(id, {
        name,
        namespace,
        description,
        isView: object_type?.endsWith('view'),
        columns: [],
        primaryKey: [],
      });
    }
    schema.tables.push(...tables.values());

    const keys = new Map<string, SourceKey>();
    for (const { id, name, ...field } of snapshot.fields) {
      orSkip(schema, `The field ${id}`, () => {
        const table = tables.get(field.entity_id) ?? unsupported(`there is no ${field.entity_id}`);
        table.columns.push({
          name,
          type: field.data_type,
          required: field.nullable === false,
          description: field.business_description ?? field.description,
          values: field.valid_values ?? field.sample_values,
        });
        if (field.primary_key) table.primaryKey.push(name);
        keys.set(id, { table, columns: [name] });
      });
    }

    const keyOf = (id: string): SourceKey => keys.get(id) ?? unsupported(`there is no ${id}`);
    const isPrimary = ({ table, columns }: SourceKey): boolean => table.primaryKey.join() === columns.join();
    for (const join of snapshot.joins) {
      orSkip(schema, `The join ${join.id}`, () => {
        const [from, to] = [keyOf(join.source_field_id), keyOf(join.target_field_id)];
        schema.joins.push(isPrimary(from) && !isPrimary(to) ? { from: to, to: from } : { from, to });
      });
    }
  }
};
