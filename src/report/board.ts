/** A board as it is stored and sent: questions and their layout, and never a number. */
import { z } from 'zod';
import { chartRequestSchema } from '../engine/answer.ts';
import { periodUnits } from '../engine/query/query.ts';
import { exprSchema, querySchema } from '../engine/query/schema.ts';
import { planSchema, timeUnits } from '../engine/sql/plan/schema.ts';

export const BOARD_VERSION = 1;

/** In twelfths of the board. */
export const tileWidths = [3, 4, 6, 8, 12] as const;
export const mostTiles = 100;

const frame = {
  id: z.string().min(1),
  title: z.string(),
  width: z.literal(tileWidths),
  tall: z.boolean().optional(),
};
/** Why the answer was unsure when it was pinned. It stays until a person says that the reading is right. */
const doubt = z.string().optional();

const chart = chartRequestSchema.optional();

const tileSchema = z.discriminatedUnion('kind', [
  z.object({ ...frame, kind: z.literal('text'), text: z.string() }),
  z.object({
    ...frame,
    kind: z.literal('answer'),
    query: querySchema,
    chart,
    doubt,
  }),
  z.object({ ...frame, kind: z.literal('sql'), plan: planSchema, chart, doubt }),
  z.object({ ...frame, kind: z.literal('why'), query: querySchema, doubt }),
  z.object({ ...frame, kind: z.literal('oddities'), table: z.string() }),
]);

const periodSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('dates'), start: z.iso.date(), end: z.iso.date() }),
  z.object({
    kind: z.literal('relative'),
    unit: z.enum(timeUnits),
    start: z.int(),
    end: z.int(),
    moving: z.boolean().optional(),
  }),
  z.object({ kind: z.literal('latest'), unit: z.enum(periodUnits), whole: z.boolean().optional() }),
]);

const filterSchema = z.object({ table: z.string(), test: exprSchema });

export const boardSchema = z
  .object({
    id: z.string().min(1),
    title: z.string(),
    period: periodSchema.optional(),
    filters: z.array(filterSchema),
    tiles: z
      .array(tileSchema)
      .max(mostTiles, `A board holds ${mostTiles} tiles at most`)
      .refine((tiles) => new Set(tiles.map(({ id }) => id)).size === tiles.length, 'Two tiles have one id'),
  })
  .meta({ id: 'board' });

export type Board = z.infer<typeof boardSchema>;
export type Tile = z.infer<typeof tileSchema>;
export type TileOf<Kind extends Tile['kind']> = Extract<Tile, { kind: Kind }>;
/** A `latest` period is the one in which the data ends, or the last `whole` one, so it moves on with each new file. */
export type BoardPeriod = z.infer<typeof periodSchema>;
/** A condition on the rows of `table`. */
export type Filter = z.infer<typeof filterSchema>;

export function newBoard(title: string, tiles: Tile[] = []): Board {
  return { id: crypto.randomUUID(), title, filters: [], tiles };
}
