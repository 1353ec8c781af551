/** SQL DDL, as pg_dump, mysqldump and SQLite write it. Several files are read in order, as migrations are. */
import { sameName } from '../../engine/sql/plan/names.ts';
import {
  columnOf,
  orSkip,
  pathOf,
  putColumn,
  unsupported,
  type Importer,
  type Schema,
  type SourceTable,
} from '../schema.ts';
import { alterTable } from './alter.ts';
import { commentIn, markUnique, readDefinition, readType, textsIn, type Script } from './definitions.ts';
import { Cursor, isWord, splitAtCommas, statementsOf } from './tokens.ts';
import { viewColumns } from './view.ts';

const engines: readonly (readonly [string, RegExp])[] = [
  ['postgres', /^-- PostgreSQL database dump/m],
  ['MySQL', /^-- (MySQL|MariaDB) dump|\bENGINE\s*=|\bAUTO_INCREMENT\b/im],
  ['sqlite', /\bAUTOINCREMENT\b|^PRAGMA |\bWITHOUT ROWID\b|\bsqlite_/im],
  ['bigquery', /\b(INT64|FLOAT64)\b/],
  ['redshift', /\b(DISTKEY|DISTSTYLE|SORTKEY)\b/i],
  ['SQL Server', /\[dbo\]|^GO\s*$/m],
  ['Oracle', /\bVARCHAR2\b/i],
  ['postgres', /\b((big)?serial|jsonb|timestamptz|bytea)\b|::|\bALTER TABLE ONLY\b/i],
];

/** These hold logic or rows, which someone may expect to count. Grants, sequences and the like pass unmentioned. */
const mentioned = ['function', 'procedure', 'trigger', 'rule', 'policy', 'aggregate'];
const created = [
  'table',
  'view',
  'type',
  'domain',
  'index',
  ...mentioned,
  'sequence',
  'schema',
  'publication',
];
const usualSchemas = ['public', 'main', 'dbo'];

class Reader {
  readonly script: Script = { references: [], types: new Map() };
  readonly passedOver = new Set<string>();
  readonly #schema: Schema;
  /** Their rows are their parent's. */
  readonly #partitions = new Set<SourceTable>();

  constructor(schema: Schema) {
    this.#schema = schema;
  }

  read(cursor: Cursor, isClosed: boolean): void {
    if (cursor.take('create')) {
      if (!isClosed) unsupported('a parenthesis is never closed');
      this.#create(cursor);
    } else if (cursor.take('alter table')) this.#alter(cursor);
    else if (cursor.take('do')) this.#block(textsIn(cursor.rest)[0] ?? '');
    else if (cursor.take('comment on')) this.#comment(cursor);
    else if (cursor.take('drop table') || cursor.take('drop view')) {
      cursor.take('if exists');
      for (const item of splitAtCommas(cursor.rest)) this.#remove(this.#find(new Cursor(item).path()));
    } else if (cursor.take('insert') || cursor.take('copy')) this.passedOver.add('rows');
  }

  finish(): void {
    const schema = this.#schema;
    for (const partition of this.#partitions) this.#remove(partition);
    for (const { table, columns, target, targetColumns } of this.script.references) {
      const parent = this.#find(target);
      if (parent)
        schema.joins.push({ from: { table, columns }, to: { table: parent, columns: targetColumns } });
      else
        schema.skipped.push(`The key from ${table.name} is left out: there is no table ${target.join('.')}.`);
    }
    if (this.passedOver.size > 0) schema.skipped.push(`Not read: ${[...this.passedOver].join(', ')}.`);
  }

  /** Migrations wrap a statement in `DO $$ … $$` to make it safe to run twice, so its condition is taken to hold. */
  #block(body: string): void {
    for (const { tokens, isClosed } of statementsOf(body, false)) {
      const start = tokens.findIndex((token) => isWord(token, 'create', 'alter'));
      if (start >= 0) this.read(new Cursor(tokens.slice(start)), isClosed);
    }
  }

  #placed(path: readonly string[]): Pick<SourceTable, 'name' | 'namespace'> {
    // BigQuery quotes a whole path as one name.
    const parts = this.#schema.engine === 'bigquery' ? path.flatMap((part) => part.split('.')) : path;
    const namespace = parts.slice(0, -1);
    return { name: parts.at(-1)!, namespace: usualSchemas.includes(namespace.join('.')) ? [] : namespace };
  }

  #find(path: readonly string[], exactly = false): SourceTable | undefined {
    const { name, namespace = [] } = this.#placed(path);
    const named = this.#schema.tables.filter((table) => sameName(table.name, name));
    const exact = named.find((table) => sameName(pathOf(table).join('.'), [...namespace, name].join('.')));
    return exact ?? (exactly ? undefined : named[0]);
  }

  #remove(table: SourceTable | undefined): void {
    if (!table) return;
    this.#schema.tables = this.#schema.tables.filter((other) => other !== table);
    this.script.references = this.script.references.filter((each) => each.table !== table);
  }

  #create(cursor: Cursor): void {
    const modifiers = [];
    while (cursor.next && !isWord(cursor.next, ...created))
      modifiers.push(cursor.advance()!.text.toLowerCase());
    const what = cursor.advance()?.text.toLowerCase() ?? '';
    const keepsOld = cursor.take('if not exists');
    if (mentioned.includes(what)) this.passedOver.add(what === 'policy' ? 'policies' : `${what}s`);
    else if (what === 'type' || what === 'domain') this.#createType(cursor, what);
    else if (what === 'index' && modifiers.includes('unique')) this.#createIndex(cursor);
    else if ((what === 'table' || what === 'view') && !modifiers.some((word) => word.startsWith('temp'))) {
      const path = cursor.path();
      const old = this.#find(path, true);
      if ((old && keepsOld) || path.at(-1)!.startsWith('sqlite_')) return;
      if (modifiers.includes('virtual')) unsupported(`${path.join('.')} is a virtual table`);
      const table: SourceTable = {
        ...this.#placed(path),
        isView: what === 'view',
        columns: [],
        primaryKey: [],
      };
      this.#fill(cursor, table);
      this.#remove(old);
      this.#schema.tables.push(table);
    }
  }

  #fill(cursor: Cursor, table: SourceTable): void {
    const copyFrom = (path: readonly string[]): void => {
      for (const column of this.#find(path)?.columns ?? []) putColumn(table, { ...column });
    };
    if (cursor.take('partition of')) return void this.#partitions.add(table);
    if (cursor.take('like')) return copyFrom(cursor.path());
    const items = cursor.list() ?? [];
    if (table.isView || items.length === 0) {
      const names = items.map(([first]) => first!.text);
      if (cursor.seek('as')) table.columns = viewColumns(cursor.rest, names, this.#schema.tables);
    }
    const options = new Cursor(cursor.rest);
    if (options.seek('inherits'))
      for (const parent of options.list() ?? []) copyFrom(new Cursor(parent).path());
    if (table.isView) return;
    table.description = commentIn(cursor.rest);
    for (const item of items) {
      if (isWord(item[0], 'like')) copyFrom(new Cursor(item.slice(1)).path());
      else readDefinition(item, table, this.script);
    }
  }

  #createType(cursor: Cursor, what: string): void {
    const name = cursor.path().at(-1)!.toLowerCase();
    cursor.take('as');
    if (what === 'domain') this.script.types.set(name, readType(cursor, this.script));
    else if (cursor.take('enum')) this.script.types.set(name, { type: 'enum', values: textsIn(cursor.rest) });
    else this.script.types.set(name, { type: 'struct' });
  }

  #createIndex(cursor: Cursor): void {
    cursor.seek('on');
    cursor.take('only');
    const table = this.#find(cursor.path());
    if (cursor.take('using')) cursor.advance();
    const names = cursor.names();
    if (table && !cursor.seek('where')) markUnique(table, names);
  }

  #alter(cursor: Cursor): void {
    cursor.take('if exists');
    cursor.take('only');
    const table = this.#find(cursor.path());
    const partition = cursor.take('attach partition') && this.#find(cursor.path());
    if (partition) this.#partitions.add(partition);
    else if (table) for (const action of splitAtCommas(cursor.rest)) alterTable(action, table, this.script);
  }

  #comment(cursor: Cursor): void {
    cursor.take('materialized');
    const what = cursor.advance()?.text.toLowerCase() ?? '';
    if (!['table', 'view', 'column'].includes(what)) return;
    const path = cursor.path();
    const column = what === 'column' ? path.pop() : undefined;
    const table = path.length > 0 ? this.#find(path) : undefined;
    const target = table && column !== undefined ? columnOf(table, column) : table;
    if (target) target.description = textsIn(cursor.rest)[0];
  }
}

export const read: Importer = (files, schema) => {
  schema.engine = engines.find(([, sign]) => files.some(({ text }) => sign.test(text)))?.[0];
  const reader = new Reader(schema);
  for (const { path, text } of files.filter((file) => !/[._/]down\.sql$/i.test(file.path))) {
    let [line, counted] = [1, 0];
    for (const { tokens, offset, isClosed } of statementsOf(text, schema.engine === 'MySQL')) {
      for (; counted < offset; counted++) if (text[counted] === '\n') line++;
      orSkip(schema, `The statement at line ${line} of ${path}`, () =>
        reader.read(new Cursor(tokens), isClosed),
      );
    }
  }
  reader.finish();
};
