/** A dbt project's YAML, with the docs blocks of its Markdown. No Jinja is run, and the models' SQL is not read. */
import { z } from 'zod';
import { ProjectError, readYaml } from '../../project/yaml-file.ts';
import { listOf, maybe, maybeText, word } from '../loose.ts';
import type { Importer, Schema, SourceFile, SourceTable } from '../schema.ts';
import { columnRoles, inlineSemanticModel, modelSemantics } from './inline-semantics.ts';
import { addSemantics, metricShape, semanticModelShape } from './metrics.ts';
import { columnShape, constraintShape, Project, testArguments } from './project.ts';

const tests = listOf(z.union([z.string(), z.record(z.string(), z.unknown())]));
const tested = { tests, data_tests: tests };

const relationShape = z.object({
  name: word,
  identifier: maybeText,
  description: maybeText,
  config: maybe(z.object({ alias: maybeText, materialized: maybeText, enabled: maybe(z.boolean()) })),
  columns: listOf(columnShape.extend({ ...tested, ...columnRoles })),
  constraints: listOf(constraintShape),
  metrics: listOf(z.object({ name: word })),
  ...tested,
  ...modelSemantics,
});

const fileShape = z.object({
  models: listOf(relationShape),
  seeds: listOf(relationShape),
  snapshots: listOf(relationShape),
  sources: listOf(z.object({ name: word, schema: maybeText, tables: listOf(relationShape) })),
  semantic_models: listOf(semanticModelShape),
  metrics: listOf(metricShape),
});

type Tested = z.infer<z.ZodObject<typeof tested>>;

function isBuilt({ config }: z.infer<typeof relationShape>): boolean {
  return config?.enabled !== false && config?.materialized !== 'ephemeral';
}

function parsed({ path, text }: SourceFile, schema: Schema): z.infer<typeof fileShape>[] {
  try {
    return [readYaml(path, text, fileShape).value];
  } catch (error) {
    if (!(error instanceof ProjectError)) throw error;
    schema.skipped.push(`${error.message} The file is left out.`);
    return [];
  }
}

function addTests(
  project: Project,
  table: SourceTable,
  { tests, data_tests }: Tested,
  column_name?: string,
): void {
  for (const test of [...tests, ...data_tests]) {
    const [name = '', given] =
      typeof test === 'string'
        ? [test]
        : test.test_name
          ? [String(test.test_name), test]
          : (Object.entries(test)[0] ?? []);
    // Since dbt 1.10 a test's arguments stand under `arguments`.
    const nested = z.looseObject({ arguments: z.looseObject({}).optional() }).safeParse(given).data;
    project.addTest(table, name, testArguments.parse({ column_name, ...nested, ...nested?.arguments }));
  }
}

function fillInDocs(files: readonly SourceFile[], { tables, formulas }: Schema): void {
  const blocks = files.flatMap(({ text }) => [
    ...text.matchAll(/\{%-?\s*docs\s+(\w+)\s*-?%\}([^]*?)\{%-?\s*enddocs/g),
  ]);
  const docs = new Map(blocks.map(([, name, text = '']) => [name, text.trim()]));
  for (const item of [...tables, ...tables.flatMap(({ columns }) => columns), ...formulas]) {
    item.description &&= item.description.replace(
      /\{\{[^}]*\}\}/g,
      (call) => docs.get(/(\w+)['"]\s*\)/.exec(call)?.[1]) ?? '',
    );
  }
}

export const read: Importer = (files, schema) => {
  const project = new Project(schema);
  // dbt_project.yml has `models` too, but they are settings.
  const described = files
    .filter(({ path }) => /(?<!dbt_project)\.ya?ml$/i.test(path))
    .flatMap((file) => parsed(file, schema));

  function add(relation: z.infer<typeof relationShape>, handle: string, namespace?: string[]): void {
    const { name, identifier, description, config, metrics } = relation;
    if (!isBuilt(relation)) return project.leaveOut(name);
    const stored = identifier ?? config?.alias ?? name;
    const table = project.add({
      ...relation,
      handle,
      table: { name: stored.includes('{{') ? name : stored, namespace, description },
    });
    addTests(project, table, relation);
    for (const column of relation.columns) addTests(project, table, column, column.name);
    for (const metric of metrics)
      schema.skipped.push(`The metric ${metric.name} is left out: it is written inside a model.`);
  }

  for (const model of described.flatMap(({ models, seeds, snapshots }) => [
    ...models,
    ...seeds,
    ...snapshots,
  ])) {
    add(model, model.name);
  }
  for (const { name, schema: place = name, tables } of described.flatMap(({ sources }) => sources)) {
    for (const table of tables) add(table, `${name}.${table.name}`, [place.includes('{{') ? name : place]);
  }
  addSemantics(
    project,
    described.flatMap((each) => [
      ...each.semantic_models,
      ...each.models.filter(isBuilt).flatMap(inlineSemanticModel),
    ]),
    described.flatMap((each) => each.metrics),
  );
  project.finish();
  fillInDocs(files, schema);
};
