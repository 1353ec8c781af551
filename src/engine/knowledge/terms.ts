/** Terms that say which part of the data a word means, as the answer to a clarification does. */
import type { Catalog, Definition } from '../catalog/catalog.ts';
import { formulaAt, requireColumn } from '../query/fields.ts';
import type { Field } from '../query/query.ts';
import { column, compare, literal } from '../sql/plan/build.ts';
import type { Scalar } from '../sql/plan/schema.ts';
import { compact } from '../sql/plan/walk.ts';
import type { Term, WrittenFormula } from './knowledge.ts';
import { distinctNames } from './merge.ts';
import { requireTable } from './names.ts';
import { withNote } from './notes.ts';

/** With a `value`, the words mean the rows whose column holds it. */
export interface Meaning {
  readonly words: string;
  readonly field: Field;
  readonly value?: Scalar;
  /** The formula of a new measure on the field's table. */
  readonly sql?: string;
}

/** In DuckDB's dialect, whose division is real. */
export function measureFor({ words, field }: Meaning, sql: string): WrittenFormula {
  return { kind: 'measure', name: words.trim(), table: field.table, sql, dialect: 'duckdb' };
}

export function termFor({ words, field, value }: Meaning): Term {
  const own = field.kind === 'column' ? `${field.table}.${field.column}` : field.table;
  const place = field.kind === 'named' ? `"${field.name}", as defined on ${own}` : own;
  const route = field.via ? `, by way of ${field.via.column}` : '';
  const description = value === undefined ? `Means ${place}${route}.` : `Means that ${place} is ${value}.`;
  return { name: words.trim(), description, means: field, ...(value !== undefined && { value }) };
}

/** A term with a meaning becomes another word for it. Any other stays a definition in plain words. */
export function withTerm(catalog: Catalog, { means, value, ...term }: Term): Catalog {
  const adding = (added: Definition): Catalog => ({
    ...catalog,
    definitions: [...catalog.definitions, added],
  });
  if (!means) return adding({ kind: 'term', ...term });
  const table = requireTable(catalog, means.table);
  const synonyms = [term.name, ...(term.synonyms ?? [])];
  if (means.kind === 'named') {
    const meant = formulaAt(catalog, { ...means, table: table.name });
    const known = { ...meant, synonyms: distinctNames([...(meant.synonyms ?? []), ...synonyms]) };
    return { ...catalog, definitions: catalog.definitions.map((each) => (each === meant ? known : each)) };
  }
  const name = means.kind === 'column' ? requireColumn(table, means.column).name : undefined;
  if (name !== undefined && value !== undefined) {
    const expr = compare(column(table.name, name), '=', literal(value));
    return adding(compact({ kind: 'filter', ...term, table: table.name, expr, origin: 'user' }));
  }
  const places = [{ table: table.name, column: name }, ...(means.via ? [means.via] : [])];
  return places.reduce((noted, place) => withNote(noted, { ...place, synonyms }), catalog);
}
