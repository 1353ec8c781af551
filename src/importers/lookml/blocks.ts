/** LookML's views and explores, with refinements and `extends` applied. */
// The package's index needs Node's file system.
import parser from 'lookml-parser/lib/parse/parser.generated.js';
import { z } from 'zod';
import { listOf, maybe, maybeText, valuesOf, word } from '../loose.ts';
import { skipFile, type Schema, type SourceFile } from '../schema.ts';

type Block = Record<string, unknown>;

/** `filters: [status: "new"]`, or the older `filters: { field: status value: "new" }`. */
const filterShape = z.union([
  z
    .object({ field: z.string(), value: z.unknown(), $type: z.string() })
    .transform(({ field, value }) => ({ [field]: value })),
  z.record(z.string(), z.unknown()),
]);

const fieldShape = z.object({
  $name: word,
  type: maybeText,
  sql: maybeText,
  label: maybeText,
  description: maybeText,
  datatype: maybeText,
  primary_key: maybe(z.boolean()),
  filters: listOf(filterShape),
});

const viewShape = z.object({
  $name: word,
  label: maybeText,
  sql_table_name: maybeText,
  derived_table: z.unknown().optional(),
  dimension: valuesOf(fieldShape),
  dimension_group: valuesOf(fieldShape),
  measure: valuesOf(fieldShape),
});

const aliased = { $name: word, from: maybeText, view_name: maybeText };
const exploreShape = z.object({
  ...aliased,
  sql_always_where: maybeText,
  join: valuesOf(
    z.object({ ...aliased, sql_on: maybeText, foreign_key: maybeText, relationship: maybeText }),
  ),
});

export type Field = z.infer<typeof fieldShape>;
export type View = z.infer<typeof viewShape>;
export type Explore = z.infer<typeof exploreShape>;

function isBlock(value: unknown): value is Block {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function laidOver(base: Block, over: Block): Block {
  const merged = Object.entries(over).map(([key, value]) => {
    const under = base[key];
    return [key, isBlock(under) && isBlock(value) ? laidOver(under, value) : value];
  });
  return { ...base, ...Object.fromEntries(merged) };
}

function resolved<Value>(
  files: readonly Block[],
  kind: string,
  shape: z.ZodType<Value>,
  schema: Schema,
): Value[] {
  const entries = files.flatMap((file) => Object.entries(isBlock(file[kind]) ? file[kind] : {}));
  const blocks = new Map(entries.filter((entry): entry is [string, Block] => isBlock(entry[1])));
  for (const [name, refinements] of entries.filter(([name]) => name.startsWith('+'))) {
    const base = blocks.get(name.slice(1));
    if (base) blocks.set(name.slice(1), [refinements].flat().filter(isBlock).reduce(laidOver, base));
  }
  function whole(name: string, within: readonly string[]): Block {
    const block = (!within.includes(name) && blocks.get(name)) || {};
    const bases = [block.extends ?? []].flat().map((base) => whole(String(base), [...within, name]));
    return [...bases, block].reduce(laidOver, {});
  }
  return [...blocks].flatMap(([name, block]) => {
    if (block.extension === 'required') return [];
    const { data } = shape.safeParse({ ...whole(name, []), $name: name });
    if (!data) schema.skipped.push(`The ${kind} ${name} is left out: it is not valid LookML.`);
    return data ? [data] : [];
  });
}

export function readBlocks(
  files: readonly SourceFile[],
  schema: Schema,
): { views: View[]; explores: Explore[] } {
  const parsed = files.flatMap(({ path, text }): Block[] => {
    try {
      return [parser.parse(text)];
    } catch (error) {
      const { message, location } = error as Error & { location?: { start: { line: number } } };
      skipFile(schema, path, location?.start.line, message);
      return [];
    }
  });
  return {
    views: resolved(parsed, 'view', viewShape, schema),
    explores: resolved(parsed, 'explore', exploreShape, schema),
  };
}
