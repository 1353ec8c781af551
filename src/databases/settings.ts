/** What a person can say about how a file is read. Whatever is left out is worked out from the file. */
import { z } from 'zod';

const count = z.int().min(0);

const decimal = z.enum(['.', ',']);

const ofColumn = z.strictObject({
  decimal: decimal.optional(),
  /** Years of two digits fall in the hundred years from this one. */
  firstYear: z.int().min(1).max(9900).optional(),
  /** Whether a spreadsheet took the day for the month in the dates that it could read. */
  swapped: z.boolean().optional(),
  /** Whether an empty cell stands for the label above it. */
  fillDown: z.boolean().optional(),
  /** Which of a debit and a credit is below zero. */
  negative: z.enum(['CR', 'DR']).optional(),
  /** What the 3 in 3:45 counts. */
  clock: z.enum(['hours', 'minutes']).optional(),
});

const tableSettings = z.strictObject({
  /** Rows above the header. */
  skipRows: count.optional(),
  headerRows: count.max(2).optional(),
  footerRows: count.max(100).optional(),
  decimal: decimal.optional(),
  dateOrder: z.enum(['day-first', 'month-first', 'year-first']).optional(),
  columnTypes: z.record(z.string(), z.enum(['text', 'number', 'date'])).optional(),
  columns: z.record(z.string(), ofColumn).optional(),
  /** Which rows of totals are left out. */
  totals: z.enum(['keep', 'proven', 'suspected']).optional(),
  tables: z.enum(['one', 'apart']).optional(),
  headingRows: z.enum(['labels', 'data']).optional(),
  hiddenRows: z.enum(['keep', 'leave-out']).optional(),
  periods: z.enum(['rows', 'columns']).optional(),
  /** The losses that a person has seen, and that no longer put answers in doubt. */
  accept: z.array(z.string()).optional(),
});

export const readSettings = tableSettings.extend({
  encoding: z.string().optional(),
  delimiter: z.string().min(1).max(3).optional(),
  quote: z.enum(['"', "'", 'none']).optional(),
  /** Keeps a Parquet file out of the table that its fellow parts make. */
  ownTable: z.boolean().optional(),
  /** What the outer keys of a JSON object of objects are. */
  outerKeys: z.enum(['columns', 'rows']).optional(),
  /** Settings for one sheet of a workbook, one list in a JSON file, or one of the tables that share either. */
  sheets: z.record(z.string(), tableSettings).optional(),
});

export type TableSettings = z.infer<typeof tableSettings>;
export type ColumnSettings = z.infer<typeof ofColumn> & { readonly type?: 'text' | 'number' | 'date' };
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

/** Names come from files, so they may be those of an object's built-in properties. */
function own<Value>(record: Readonly<Record<string, Value>> = {}, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export function columnSettings({ columns, columnTypes }: TableSettings, name: string): ColumnSettings {
  return { ...own(columns, name), type: own(columnTypes, name) };
}

export function mergeSettings<Settings extends TableSettings>(base: Settings, over: TableSettings): Settings {
  const columns = Object.entries(over.columns ?? {}).map(([name, settings]) => [
    name,
    { ...own(base.columns, name), ...settings },
  ]);
  return {
    ...base,
    ...Object.fromEntries(Object.entries(over).filter(([, value]) => value !== undefined)),
    ...(over.columnTypes && { columnTypes: { ...base.columnTypes, ...over.columnTypes } }),
    ...(over.columns && { columns: { ...base.columns, ...Object.fromEntries(columns) } }),
    ...(over.accept && { accept: [...(base.accept ?? []), ...over.accept] }),
  };
}

/** The settings with one `KEY=VALUE` more, for the whole file or for one of its tables. */
export function withSetting(settings: ReadSettings, pair: string, sheet?: string): ReadSettings {
  const added = parseSettings([pair]);
  if (sheet === undefined) return mergeSettings(settings, added);
  const merged = mergeSettings(own(settings.sheets, sheet) ?? {}, added);
  return { ...settings, sheets: { ...settings.sheets, [sheet]: merged } };
}

function settingOf(pair: string): unknown {
  const [, key = pair, column, text = ''] = /^(\w+)(?:\.(.*))?=(.*)$/s.exec(pair) ?? [];
  const value = /^\d+$/.test(text) ? Number(text) : (own(spelledOut, text) ?? text);
  if (column === undefined) return { [key]: key === 'accept' ? [text] : value };
  return key === 'type' ? { columnTypes: { [column]: text } } : { columns: { [column]: { [key]: value } } };
}

/** Reads `KEY=VALUE` pairs, where a key such as `type.COLUMN` is for one column. */
export function parseSettings(pairs: readonly string[]): ReadSettings {
  return pairs.reduce<ReadSettings>((settings, pair) => {
    const parsed = readSettings.safeParse(settingOf(pair));
    if (parsed.success) return mergeSettings(settings, parsed.data);
    const [issue] = parsed.error.issues;
    throw new Error(`The read setting ${pair.replace(/=[^=]*$/, '')} cannot be used. ${issue?.message}.`);
  }, {});
}
