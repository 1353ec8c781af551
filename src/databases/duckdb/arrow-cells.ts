/** Turns Arrow values into exact cells. A nested value becomes JSON text. */
import { tableFromIPC, Type, type DataType, type Field } from '@uwdata/flechette';
import type { Cell, Rows } from '../../engine/ports.ts';
import { blobCell, floatCell, integerCell } from '../cells.ts';

const exactly = { useBigInt: true, useBigIntTimestamp: true, useDecimalInt: true };
const msInDay = 86_400_000;
const nanosInSecond = 1_000_000_000n;
const nanosInDay = 86_400n * nanosInSecond;
const nanosInUnit = [nanosInSecond, 1_000_000n, 1_000n, 1n] as const;
/** The Gregorian calendar repeats after this many days. */
const daysIn400Years = 146_097;

export function decimalText(unscaled: bigint, scale: number): string {
  const digits = (unscaled < 0n ? -unscaled : unscaled).toString().padStart(scale + 1, '0');
  const point = digits.length - scale;
  const fraction = digits.slice(point).replace(/0+$/, '');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, point)}${fraction && '.'}${fraction}`;
}

function decimalCell(unscaled: bigint, scale: number): Cell {
  const text = decimalText(unscaled, scale);
  if (!text.includes('.')) return integerCell(BigInt(text));
  const significantDigits = text.replace(/^[-0.]+|\./g, '').length;
  return significantDigits <= 15 || String(Number(text)) === text ? Number(text) : text;
}

function dateText(days: number): string {
  if (Math.abs(days) === 2 ** 31 - 1) return days > 0 ? 'infinity' : '-infinity';
  // DuckDB's years reach further than a Date's.
  const cycles = Math.floor(days / daysIn400Years);
  const date = new Date((days - cycles * daysIn400Years) * msInDay);
  const year = date.getUTCFullYear() + cycles * 400;
  return `${year < 0 ? '-' : ''}${String(Math.abs(year)).padStart(4, '0')}${date.toISOString().slice(4, 10)}`;
}

function clockText(nanos: bigint): string {
  if (nanos < 0n) return `-${clockText(-nanos)}`;
  const seconds = nanos / nanosInSecond;
  const clock = [seconds / 3600n, (seconds / 60n) % 60n, seconds % 60n];
  const fraction = decimalText(nanos % nanosInSecond, 9).slice(1);
  return clock.map((part) => String(part).padStart(2, '0')).join(':') + fraction;
}

function timestampText(ticks: bigint, unit: 0 | 1 | 2 | 3): string {
  if (ticks === 2n ** 63n - 1n || ticks === 1n - 2n ** 63n) return ticks > 0n ? 'infinity' : '-infinity';
  const nanos = ticks * nanosInUnit[unit];
  const sinceMidnight = ((nanos % nanosInDay) + nanosInDay) % nanosInDay;
  return `${dateText(Number((nanos - sinceMidnight) / nanosInDay))} ${clockText(sinceMidnight)}`;
}

/** As DuckDB writes one: `1 year 2 months 3 days 04:05:06`. */
function intervalText([months = 0, days = 0, nanos = 0]: Iterable<number>): string {
  const counts = { year: Math.trunc(months / 12), month: months % 12, day: days };
  const parts = Object.entries(counts)
    .filter(([, count]) => count !== 0)
    .map(([unit, count]) => `${count} ${unit}${Math.abs(count) === 1 ? '' : 's'}`);
  // DuckDB keeps microseconds, so rounding to them undoes the error of a long span held in a double.
  if (nanos !== 0 || parts.length === 0) parts.push(clockText(BigInt(Math.round(nanos / 1000)) * 1000n));
  return parts.join(' ');
}

function jsonOf(value: unknown, type: DataType): string {
  const cell = toCell(value, type);
  if (cell === null) return 'null';
  const isNested = 'children' in type && type.typeId !== Type.Union;
  const isDigits = type.typeId === Type.Int || type.typeId === Type.Decimal;
  return isNested || isDigits ? String(cell) : JSON.stringify(cell);
}

function mapText(entries: Iterable<[unknown, unknown]>, [key, value]: readonly Field[]): string {
  const pairs = Array.from(entries, (entry) => {
    return `${JSON.stringify(String(toCell(entry[0], key!.type)))}:${jsonOf(entry[1], value!.type)}`;
  });
  return `{${pairs.join(',')}}`;
}

function toCell(value: unknown, type: DataType): Cell {
  if (value === null || value === undefined) return null;
  switch (type.typeId) {
    case Type.Dictionary:
      return toCell(value, type.dictionary);
    case Type.Decimal:
      return decimalCell(BigInt(value as bigint | number), type.scale);
    case Type.Date:
      return dateText(Math.round((value as number) / msInDay));
    case Type.Time:
      return clockText(BigInt(value as bigint | number) * nanosInUnit[type.unit]);
    case Type.Timestamp:
      return timestampText(value as bigint, type.unit);
    case Type.Interval:
      return intervalText(value as Float64Array);
    case Type.List:
    case Type.LargeList:
    case Type.FixedSizeList:
      return `[${Array.from(value as unknown[], (item) => jsonOf(item, type.children[0].type)).join(',')}]`;
    case Type.Struct: {
      const record = value as Record<string, unknown>;
      const pairs = type.children.map(
        (field) => `${JSON.stringify(field.name)}:${jsonOf(record[field.name], field.type)}`,
      );
      return `{${pairs.join(',')}}`;
    }
    case Type.Map: {
      const entry = type.children[0].type;
      return mapText(value as [unknown, unknown][], 'children' in entry ? entry.children : []);
    }
    default:
      if (typeof value === 'bigint') return integerCell(value);
      if (typeof value === 'number') return floatCell(value);
      if (typeof value === 'string' || typeof value === 'boolean') return value;
      return value instanceof Uint8Array ? blobCell(value) : String(value);
  }
}

/** Reads the messages of an Arrow IPC stream or file. */
export function arrowRows(messages: Uint8Array[] | Uint8Array): Omit<Rows, 'truncated'> {
  const table = tableFromIPC(messages, exactly);
  const rows = Array.from({ length: table.numRows }, (): Cell[] => []);
  for (const column of table.children) {
    const { type } = column;
    // Dates repeat, and are slow to spell.
    const days = type.typeId === Type.Date ? new Map<unknown, Cell>() : undefined;
    let row = 0;
    for (const batch of column.data) {
      for (let index = 0; index < batch.length; index++) {
        const value = batch.at(index);
        const cell = days?.get(value) ?? toCell(value, type);
        days?.set(value, cell);
        rows[row++]!.push(cell);
      }
    }
  }
  return { columns: table.names.map(String), rows };
}
