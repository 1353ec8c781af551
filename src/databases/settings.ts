/** What a person can say about how a file is read. Whatever is left out is worked out from the file. */
import { z } from 'zod';

const count = z.int().min(0);

const tableSettings = z.strictObject({
  /** Rows above the header. */
  skipRows: count.optional(),
  headerRows: count.max(2).optional(),
  footerRows: count.max(100).optional(),
  decimal: z.enum(['.', ',']).optional(),
  dateOrder: z.enum(['day-first', 'month-first', 'year-first']).optional(),
  columnTypes: z.record(z.string(), z.enum(['text', 'number', 'date'])).optional(),
});

export const readSettings = tableSettings.extend({
  encoding: z.string().optional(),
  delimiter: z.string().min(1).max(3).optional(),
  quote: z.enum(['"', "'", 'none']).optional(),
  /** Keeps a Parquet file out of the table that its fellow parts make. */
  ownTable: z.boolean().optional(),
  /** Settings for one sheet of a workbook, or one list in a JSON file. */
  sheets: z.record(z.string(), tableSettings).optional(),
});

export type TableSettings = z.infer<typeof tableSettings>;
export type ReadSettings = z.infer<typeof readSettings>;

/** By file name. */
export const fileSettings = z.record(z.string(), readSettings);
export type FileSettings = Readonly<z.infer<typeof fileSettings>>;

/** Only what a person said, with its keys in order. Undefined when that is nothing. */
export function givenSettings(settings: FileSettings): FileSettings | undefined {
  const pruned = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    const entries = Object.entries(value)
      .map(([key, part]) => [key, pruned(part)] as const)
      .filter(([, part]) => part !== undefined)
      .sort(([a], [b]) => (a < b ? -1 : 1));
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  return pruned(settings) as FileSettings | undefined;
}

const spelledOut: Readonly<Record<string, unknown>> = { true: true, false: false, tab: '\t' };

/** Reads `KEY=VALUE` pairs, where a key of `type.COLUMN` sets one column's type. */
export function parseSettings(pairs: readonly string[]): ReadSettings {
  const columnTypes: [string, string][] = [];
  const others: [string, unknown][] = [];
  for (const pair of pairs) {
    const [, key = pair, value = ''] = /^(.*?)=(.*)$/s.exec(pair) ?? [];
    if (key.startsWith('type.')) columnTypes.push([key.slice('type.'.length), value]);
    else others.push([key, /^\d+$/.test(value) ? Number(value) : (spelledOut[value] ?? value)]);
  }
  const parsed = readSettings.safeParse({
    ...Object.fromEntries(others),
    columnTypes: Object.fromEntries(columnTypes),
  });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Error(`The read setting ${issue?.path.join('.')} cannot be used. ${issue?.message}.`);
}
