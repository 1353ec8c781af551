/** Since dbt 1.12 a model can be its own semantic model, with entities and dimensions on its columns. */
import { z } from 'zod';
import { listOf, maybe, maybeText, word } from '../loose.ts';
import type { SemanticModel } from './metrics.ts';

/** The type alone may stand for the whole. */
const role = maybe(
  z.preprocess(
    (value) => (typeof value === 'string' ? { type: value } : value),
    z.object({ type: maybeText, name: maybeText, description: maybeText }),
  ),
);
const derived = listOf(z.object({ name: word, type: maybeText, expr: maybeText }));

export const columnRoles = { entity: role, dimension: role };
export const modelSemantics = {
  semantic_model: maybe(z.union([z.boolean(), z.object({ enabled: maybe(z.boolean()) })])),
  derived_semantics: maybe(z.object({ entities: derived, dimensions: derived })),
};

type Named<Shape extends z.ZodRawShape> = z.infer<z.ZodObject<Shape>> & { readonly name: string };
type Model = Named<typeof modelSemantics> & { readonly columns: readonly Named<typeof columnRoles>[] };

export function inlineSemanticModel(model: Model): SemanticModel[] {
  const { name, semantic_model: switched, derived_semantics: derived, columns } = model;
  if ((typeof switched === 'object' ? switched.enabled : switched) === false) return [];
  const having = (kind: keyof typeof columnRoles): SemanticModel['entities'] =>
    columns.flatMap(({ name: column, [kind]: said }) =>
      said ? { ...said, name: said.name ?? column, expr: column } : [],
    );
  const entities = [...having('entity'), ...(derived?.entities ?? [])];
  const dimensions = [...having('dimension'), ...(derived?.dimensions ?? [])];
  if (entities.length + dimensions.length === 0) return [];
  return [{ name, model: `ref('${name}')`, entities, dimensions, measures: [] }];
}
