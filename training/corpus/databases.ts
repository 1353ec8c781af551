/** Makes a SQLite database from the tables that a corpus file describes. */
import { randomLcg } from 'd3-random';
import initSqlJs from 'sql.js';

export interface TableSpec {
  readonly name: string;
  readonly rows: number;
  readonly columns: Map<string, string>;
}

type Value = string | number | null;
type Row = Map<string, Value>;

const firstNames = 'Ada Ben Cleo Dev Elif Finn Gita Hugo Ines Jon Kira Luis Mina Noor Omar Pia'.split(' ');
const lastNames = 'Abara Berg Costa Dunn Egan Fuchs Gill Hara Ito Joshi Kovac Lund Mora Novak'.split(' ');
const [firstDay, days, dayLength] = [Date.UTC(2021, 0, 1), 1260, 86_400_000];
const sqlite = await initSqlJs();

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
const momentText = (time: number, length: number): string =>
  new Date(time).toISOString().replace('T', ' ').slice(0, length);

class Filler {
  readonly #random = randomLcg(1);
  readonly #keys = new Map<string, Value[]>();

  #pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.#random() * items.length)]!;
  }

  #cell(spec: string, at: number, row: Row, table: TableSpec): Value {
    if (spec.includes('|')) {
      const values = spec.split('|').map((value) => value.trim());
      const value = values.length >= table.rows ? values[at]! : this.#pick(values);
      return values.every((each) => /^-?(0|[1-9]\d*)(\.\d+)?$/.test(each)) ? Number(value) : value;
    }
    const [, kind, rest = ''] = /^(\S+) ?(.*)$/.exec(spec)!;
    if (kind === 'id') return at + 1;
    if (kind === 'code') return `${rest}${1000 + at}`;
    if (kind === 'person') return `${this.#pick(firstNames)} ${this.#pick(lastNames)}`;
    if (kind === '->') return this.#pick(this.#keys.get(rest) ?? fault(`no earlier table "${rest}"`)) ?? null;
    if (kind === 'date' || kind === 'datetime')
      return momentText(
        firstDay + Math.floor(this.#random() * days * 1440) * 60_000,
        kind === 'date' ? 10 : 19,
      );
    if (kind === 'repeat') {
      const [count, prefix] = rest.split(' ');
      const number = 5000 + Math.floor(this.#random() * Number(count));
      return prefix ? prefix + number : number;
    }
    const [, earlier, low, high] = /^(?:after (.+) )?(-?[\d.]+?)\.\.(-?[\d.]+)$/.exec(spec) ?? [];
    if (low === undefined) return kind === 'after' ? fault(`cannot read "${spec}"`) : spec;
    const [least, span] = [Number(low), Number(high) - Number(low)];
    const number = (low + high).includes('.')
      ? Number((least + this.#random() * span).toFixed(2))
      : least + Math.floor(this.#random() * (span + 1));
    if (earlier === undefined) return number;
    const base = row.has(earlier) ? row.get(earlier) : fault(`no earlier column "${earlier}"`);
    if (typeof base !== 'string') return base === null ? null : Number(base) + number;
    return momentText(
      Date.parse(base.length > 10 ? `${base.replace(' ', 'T')}Z` : base) + number * dayLength,
      base.length,
    );
  }

  /** `asked` gives the names and codes that the questions look for in a column, which its first rows then hold. */
  rows(table: TableSpec, asked: (column: string) => Value[]): Row[] {
    const rows: Row[] = [];
    this.#keys.set(table.name, []);
    const planted = new Map(
      [...table.columns].map(([name, spec]) => [
        name,
        /^(person|code|repeat)\b/.test(spec) ? asked(name) : [],
      ]),
    );
    for (let at = 0; at < table.rows; at++) {
      const row: Row = new Map();
      for (const [name, written] of table.columns) {
        const bare = written.replace(/ \?$/, '');
        const per = [...row.keys()].find((earlier) => bare.endsWith(` per ${earlier}`));
        const twin = per && rows.find((other) => other.get(per) === row.get(per));
        const isEmpty = bare !== written && at > 0 && this.#random() < 0.2;
        const made = (): Value =>
          this.#cell(per ? bare.slice(0, -` per ${per}`.length) : bare, at, row, table);
        const wanted = planted.get(name)!;
        let value = twin ? twin.get(name)! : (wanted[at] ?? (isEmpty ? null : made()));
        if (at >= wanted.length && bare.startsWith('code') && wanted.includes(value)) value = `${value}0`;
        row.set(name, value);
      }
      rows.push(row);
      this.#keys.get(table.name)!.push([...row.values()][0]!);
    }
    return rows;
  }
}

function fault(message: string): never {
  throw new Error(message);
}

export function sqliteBytes(tables: readonly TableSpec[], asked: (column: string) => Value[]): Uint8Array {
  const database = new sqlite.Database();
  const filler = new Filler();
  database.run('BEGIN');
  for (const table of tables) {
    const rows = filler.rows(table, asked);
    const columns = [...table.columns].map(([name, spec], at) => {
      const values = rows.map((row) => row.get(name)).filter((value) => value !== null);
      const type = values.some((value) => typeof value === 'string')
        ? 'TEXT'
        : values.every(Number.isInteger)
          ? 'INTEGER'
          : 'REAL';
      const parent = /^-> (.+?)( per .*)?( \?)?$/.exec(spec)?.[1];
      const isKey = at === 0 && tables.length > 1 && new Set(values).size === rows.length && !parent;
      return `${quoted(name)} ${type}${parent ? ` REFERENCES ${quoted(parent)}` : isKey ? ' PRIMARY KEY' : ''}`;
    });
    database.run(`CREATE TABLE ${quoted(table.name)} (${columns.join(', ')})`);
    const insert = database.prepare(
      `INSERT INTO ${quoted(table.name)} VALUES (${columns.map(() => '?').join()})`,
    );
    for (const row of rows) insert.run([...row.values()]);
    insert.free();
  }
  database.run('COMMIT');
  const bytes = database.export();
  database.close();
  return bytes;
}
