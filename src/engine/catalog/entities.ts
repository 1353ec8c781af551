/** What a table's rows prove: the things that repeat in it with the columns that describe them, and totals. */
import type { Cell } from '../ports.ts';
import { nameWords } from '../text/name-words.ts';
import type { Column, Table } from './catalog.ts';
import { holdsDates } from './contents.ts';
import vocabulary from './name-words.json' with { type: 'json' };
import { singularWords } from './names.ts';
import { roleOf } from './roles.ts';

/** The rows that were read of a table, and the names of their columns. */
export interface Sample {
  readonly names: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

export interface Entity {
  readonly key: Column;
  readonly columns: readonly Column[];
}

const mostKeys = 5;
const mostSiblings = 40;
/** How many pairs of rows would have differed by chance, before agreeing on all of them counts as proof. */
const leastEvidence = 8;
const noKeys = { joins: [] };

/** The things that repeat in a table without being its rows, such as the orders of a table of order lines. */
export function entitiesOf(table: Table): Entity[] {
  return table.columns
    .map((key) => ({ key, columns: table.columns.filter(({ per }) => per === key.name) }))
    .filter(({ key, columns }) => columns.length > 0 || isRepeatedCode(table, key));
}

/** What one of them is called: "order" for `order_no`. */
export function entityName({ name }: Column): string {
  const words = nameWords(name);
  return words.slice(0, words.findLastIndex((word) => !vocabulary.key.includes(word)) + 1).join(' ');
}

/** A postcode or a phone number repeats with a thing, and is none itself. */
function isRepeatedCode(table: Table, column: Column): boolean {
  const isAttribute = !column.role && nameWords(column.name).some((word) => vocabulary.code.includes(word));
  return Boolean(column.profile?.repeats) && !isAttribute && roleOf(table, column, noKeys) === 'identifier';
}

/** Each row whose key was seen before, with the first row that had it. */
function repeatsOf({ names, rows }: Sample, key: Column): (readonly Cell[])[][] {
  const at = names.indexOf(key.name);
  const first = new Map<Cell, readonly Cell[]>();
  return rows.flatMap((row) => {
    const earlier = first.get(row[at]!);
    if (!earlier && row[at] !== null) first.set(row[at]!, row);
    return earlier ? [[earlier, row]] : [];
  });
}

function chanceOfDiffering({ profile }: Column, rows: number): number {
  const shares = [profile!.nullShare, ...profile!.frequent.map(({ count }) => count / rows)];
  return 1 - shares.reduce((sum, share) => sum + share ** 2, 0);
}

function dependents(table: Table, sample: Sample, key: Column): Column[] {
  const pairs = repeatsOf(sample, key);
  const found = table.columns.filter((column) => {
    const at = sample.names.indexOf(column.name);
    // An order may be entered across the turn of a minute.
    const cell = (row: readonly Cell[]): Cell =>
      holdsDates(column) ? String(row[at]).slice(0, 10) : row[at]!;
    if (column === key || at < 0 || pairs.some(([a, b]) => cell(a!) !== cell(b!))) return false;
    return pairs.length * chanceOfDiffering(column, table.rowCount ?? sample.rows.length) >= leastEvidence;
  });
  // The same fee on each of a member's payments was paid each time. Lines of one order share their date too.
  const date = table.columns.find((column) => roleOf(table, column, noKeys) === 'date');
  const isOneEvent = date
    ? found.includes(date)
    : singularWords(key.name).some((word) => vocabulary.events.includes(word));
  return found.filter((column) => isOneEvent || roleOf(table, column, noKeys) !== 'amount');
}

/** Whether an amount is the sum of the two or more that stand right before it. */
function isTotal(amounts: readonly Column[], at: number, { names, rows }: Sample): boolean {
  const places = amounts.slice(0, at + 1).map(({ name }) => names.indexOf(name));
  const rest = (row: readonly Cell[], from: number): number =>
    places.slice(from, at).reduce((left, place) => left - Number(row[place]), Number(row[places[at]!]));
  const isZero = (row: readonly Cell[]): boolean => !Number(row[places[at]!]);
  return (
    !rows.every(isZero) &&
    places.slice(2).some((_, from) => rows.every((row) => Math.abs(rest(row, from)) < 0.011))
  );
}

export function withEntities(table: Table, sample: Sample): Table {
  // A customer's town is the same on all lines of an order too, so the coarsest thing has the first claim.
  const keys = table.columns
    .filter((column) => isRepeatedCode(table, column))
    .slice(0, mostKeys)
    .sort((a, b) => a.profile!.distinct - b.profile!.distinct)
    .map((key) => ({ key, columns: dependents(table, sample, key) }));
  const amounts = table.columns
    .filter((column) => column.profile && roleOf(table, column, noKeys) === 'amount')
    .slice(0, mostSiblings);
  const columns = table.columns.map((column): Column => {
    // Of two keys that fix each other, the first is the entity's.
    const own = keys.find(({ key }) => key === column);
    const owner = keys.find(({ columns }) => columns.includes(column));
    const isTwin = own && owner && own.columns.includes(owner.key) && keys.indexOf(own) < keys.indexOf(owner);
    const per = isTwin ? undefined : owner?.key.name;
    const isSum = amounts.includes(column) && isTotal(amounts, amounts.indexOf(column), sample);
    return { ...column, ...(per && { per }), ...(isSum && { role: 'total' }) };
  });
  return { ...table, columns };
}
