/** dbt's `manifest.json`, with the columns and types of a `catalog.json` that came with it. */
import { z } from 'zod';
import { listOf, maybe, maybeText, readJson, valuesOf, word } from '../loose.ts';
import { putColumn, type Importer, type SourceTable } from '../schema.ts';
import { addSemantics, metricShape, semanticModelShape } from './metrics.ts';
import { columnShape, constraintShape, Project, testArguments } from './project.ts';

const nodeShape = z.object({
  unique_id: word,
  resource_type: word,
  name: word,
  alias: maybeText,
  identifier: maybeText,
  source_name: maybeText,
  database: maybeText,
  schema: maybeText,
  description: maybeText,
  columns: valuesOf(columnShape),
  constraints: listOf(constraintShape),
  config: maybe(z.object({ materialized: maybeText, where: maybeText })),
  test_metadata: maybe(z.object({ name: word, kwargs: testArguments.extend({ model: maybeText }) })),
  attached_node: maybeText,
  depends_on: maybe(z.object({ nodes: listOf(word) })),
});

const manifestShape = z.object({
  metadata: z.object({ adapter_type: maybeText }),
  nodes: valuesOf(nodeShape),
  sources: valuesOf(nodeShape),
  semantic_models: valuesOf(semanticModelShape),
  metrics: valuesOf(metricShape),
});

const built = z
  .record(z.string(), z.object({ columns: valuesOf(z.object({ name: word, type: word })) }))
  .default({});
const catalogShape = z.object({ nodes: built, sources: built });

export const read: Importer = (files, schema) => {
  const isCatalog = ({ text }: { text: string }): boolean =>
    /getdbt\.com\/dbt\/catalog\//.test(text.slice(0, 1000));
  const manifests = files
    .filter((file) => !isCatalog(file))
    .flatMap((file) => readJson(file, manifestShape, schema) ?? []);
  const project = new Project(schema);
  schema.engine = manifests[0]?.metadata.adapter_type;
  const nodes = manifests.flatMap(({ nodes, sources }) => [...nodes, ...sources]);

  const tables = new Map<string, SourceTable>();
  for (const node of nodes.filter(({ resource_type }) =>
    /^(model|seed|snapshot|source)$/.test(resource_type),
  )) {
    const { name, description, source_name: source } = node;
    if (node.config?.materialized === 'ephemeral') {
      project.leaveOut(name);
      continue;
    }
    // Elsewhere the database is the one that the connection names.
    const namespace = [schema.engine === 'bigquery' ? node.database : undefined, node.schema].flatMap(
      (part) => part ?? [],
    );
    const table = { name: node.identifier ?? node.alias ?? name, namespace, description };
    tables.set(node.unique_id, project.add({ ...node, handle: source ? `${source}.${name}` : name, table }));
  }

  for (const { test_metadata: test, attached_node, depends_on, config } of nodes) {
    // A test of a source is attached to nothing. It depends on its own relation last.
    const table = tables.get(attached_node ?? depends_on?.nodes.at(-1) ?? '');
    if (test && table) project.addTest(table, test.name, { ...test.kwargs, config });
  }
  for (const catalog of files
    .filter(isCatalog)
    .flatMap((file) => readJson(file, catalogShape, schema) ?? [])) {
    for (const [id, { columns }] of Object.entries({ ...catalog.nodes, ...catalog.sources })) {
      const table = tables.get(id);
      if (table) for (const column of columns) putColumn(table, column);
    }
  }
  addSemantics(
    project,
    manifests.flatMap((each) => each.semantic_models),
    manifests.flatMap((each) => each.metrics),
  );
  project.finish();
  if (manifests.length === 0 && files.every(isCatalog))
    schema.skipped.push('Open manifest.json together with it.');
};
