/** One rendering of a domain: its names, its rows, and the things that it leaves out. */
import pluralize from 'pluralize';
import { withAbsences } from './absences.ts';
import type { Domain, Entity, Field } from './domain.ts';
import { chooseNaming, type Naming } from './naming.ts';
import type { Random } from './random.ts';
import { rowCount, valuesOf, type Cell } from './values.ts';

export interface Column extends Field {
  readonly name: string;
  readonly table: Table;
  readonly cells: readonly Cell[];
  /** Where a person's name takes two columns, this one holds the first name, and `surname` the last. */
  readonly surname?: Column;
}

export interface Table extends Omit<Entity, 'fields'> {
  readonly name: string;
  /** Exports and bridges may have no primary key. */
  readonly id?: string;
  readonly rowCount: number;
  readonly columns: Column[];
}

export interface Schema {
  readonly id: string;
  readonly tables: readonly Table[];
  /** The same tables with what the database lacks added, its words marked as absent. */
  readonly imagined: readonly Table[];
}

export function nameColumn(table: Table): Column | undefined {
  return table.columns.find((column) => column.kind === 'name' || column.kind === 'person');
}

export function holdsPeople(table: Table): boolean {
  return nameColumn(table)?.kind === 'person';
}

export function parentOf(tables: readonly Table[], key: Field): Table | undefined {
  return key.kind === 'key' ? tables.find((table) => table.nouns[0] === key.source[0]) : undefined;
}

function headerOf(random: Random, field: Field, entity: Entity): string {
  const usual = field.words[0] ?? '';
  if (field.kind === 'key') return `${usual} id`;
  if (field.kind === 'flag') return usual;
  if (usual === 'name' && random.chance(0.5)) return `${entity.nouns[0]} name`;
  const [verb] = field.notes.verb ?? [];
  if (verb && ['date', 'time'].includes(field.kind) && random.chance(0.25)) {
    return `${verb} ${random.pick(['at', 'on'])}`;
  }
  // The catalog derives revenue from columns with these plain names.
  const plain = ['quantity', 'price', 'unit price'].includes(usual);
  return !plain && random.chance(0.2) ? random.pick(field.words) : usual;
}

function columnsOf(random: Random, naming: Naming, entity: Entity, table: Table, sizes: Sizes): Column[] {
  const splitsNames = random.chance(0.65);
  return entity.fields.map((field) => {
    const cells = valuesOf(random, field, table.rowCount, sizes.get(field.source[0] ?? '') ?? 1);
    if (field.kind === 'derived') return { ...field, table, cells, name: 'revenue' };
    if (field.kind === 'person' && splitsNames) {
      const part = (words: string[], index: number): Column => ({
        ...field,
        words,
        table,
        name: naming.column(words[0] ?? ''),
        cells: cells.map((cell) => String(cell).split(' ')[index] ?? null),
      });
      return { ...part(['first name', 'given name'], 0), surname: part(['last name', 'surname'], 1) };
    }
    const name = naming.column(headerOf(random, field, entity), field.notes.unit?.[0]);
    return { ...field, table, cells, name };
  });
}

type Sizes = ReadonlyMap<string, number>;

export function renderSchema(random: Random, domain: Domain, variant: number): Schema {
  const wide = domain.entities.length === 1;
  const naming = chooseNaming(random, wide, variant);
  const { entities, absent } = withAbsences(random, domain);
  const sizes = new Map(entities.map((entity) => [entity.nouns[0] ?? '', rowCount(random, entity)]));

  const imagined = entities.map((entity) => {
    const noun = entity.nouns[0] ?? '';
    const bridge = entity.fields.every((field) => field.kind === 'key');
    const keyless = bridge || (wide && random.chance(0.4));
    const table: Table = {
      nouns: entity.nouns,
      ties: entity.ties,
      name: naming.table(random.chance(0.1) ? pluralize.singular(random.pick(entity.nouns)) : noun),
      id: keyless ? undefined : naming.column(naming.bareId ? 'id' : `${noun} id`),
      rowCount: sizes.get(noun) ?? 0,
      columns: [],
    };
    table.columns.push(...columnsOf(random, naming, entity, table, sizes));
    return table;
  });

  const tables = imagined
    .filter((table) => !absent.has(table.nouns))
    .map((source) => {
      const table: Table = { ...source, columns: [] };
      const kept = source.columns.filter((column) => !absent.has(column.words));
      table.columns.push(...kept.map((column) => ({ ...column, table })));
      return table;
    });
  return { id: `${domain.name}_${variant + 1}`, tables, imagined };
}
