/** Shapes for files that other tools own: a field that is absent or of another form reads as nothing. */
import { z } from 'zod';
import { skipFile, type Schema, type SourceFile } from './schema.ts';

export const word = z.union([z.string(), z.number(), z.boolean()]).transform(String);
export const maybeText = word.optional().catch(undefined);

export function maybe<Value>(shape: z.ZodType<Value>): z.ZodCatch<z.ZodOptional<z.ZodType<Value>>> {
  return shape.optional().catch(undefined);
}

/** One item may stand for a list of it. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess((value) => [value ?? []].flat(), z.array(item));
}

/** The values of an object, whose keys say no more than they do. */
export function valuesOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess((value) => Object.values(value ?? {}), z.array(item));
}

export function readJson<Value>(
  { path, text }: SourceFile,
  shape: z.ZodType<Value>,
  schema: Schema,
): Value | undefined {
  try {
    return shape.parse(JSON.parse(text));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const problem = issue ? `${issue.path.join('.')}: ${issue.message}` : (error as Error).message;
    skipFile(schema, path, undefined, problem);
    return undefined;
  }
}
