/** Follows an ALTER TABLE: pg_dump adds every key with one, and a folder of migrations is little else. */
import { sameName } from '../../engine/sql/plan/names.ts';
import { columnOf, type SourceTable } from '../schema.ts';
import { readColumn, readDefinition, readType, type Script } from './definitions.ts';
import { Cursor, isWord, type Token } from './tokens.ts';

function renameColumn(table: SourceTable, old: string, name: string, { references }: Script): void {
  const keys = references.flatMap((reference) => [
    ...(reference.table === table ? [reference.columns] : []),
    ...(sameName(reference.target.at(-1)!, table.name) ? [reference.targetColumns] : []),
  ]);
  for (const key of [table.primaryKey, ...keys]) {
    key.forEach((each, at) => (key[at] = sameName(each, old) ? name : each));
  }
  const column = columnOf(table, old);
  if (column) column.name = name;
}

function renameTable(table: SourceTable, name: string, script: Script): void {
  script.references = script.references.map((reference) =>
    sameName(reference.target.at(-1)!, table.name)
      ? { ...reference, target: reference.target.with(-1, name) }
      : reference,
  );
  table.name = name;
}

function drop(cursor: Cursor, table: SourceTable, script: Script): void {
  const isKey = cursor.take('constraint') || cursor.take('foreign key');
  if (!isKey && isWord(cursor.next, 'index', 'key', 'primary', 'check')) return;
  cursor.take('column');
  cursor.take('if exists');
  const name = cursor.advance()?.text ?? '';
  if (!isKey) table.columns = table.columns.filter((column) => !sameName(column.name, name));
  script.references = script.references.filter(
    (each) => each.table !== table || !(isKey ? each.name === name : each.columns.includes(name)),
  );
}

export function alterTable(action: readonly Token[], table: SourceTable, script: Script): void {
  const cursor = new Cursor(action);
  if (!cursor.take('with check')) cursor.take('with nocheck');
  const verb = cursor.advance()?.text.toLowerCase();
  if (verb === 'drop') return drop(cursor, table, script);
  const isColumn = cursor.take('column');
  cursor.take('if not exists');
  if (verb === 'add' && !isColumn) {
    for (const item of cursor.list() ?? [cursor.rest]) readDefinition(item, table, script);
  } else if (verb === 'add' || verb === 'modify') {
    readColumn(cursor.rest, table, script);
  } else if (verb === 'change') {
    renameColumn(table, cursor.advance()?.text ?? '', cursor.next?.text ?? '', script);
    readColumn(cursor.rest, table, script);
  } else if (verb === 'rename' && cursor.take('to')) {
    renameTable(table, cursor.path().at(-1)!, script);
  } else if (verb === 'rename' || verb === 'alter') {
    const column = columnOf(table, cursor.advance()?.text ?? '');
    if (!column) return;
    if (cursor.take('to')) renameColumn(table, column.name, cursor.advance()?.text ?? '', script);
    else if (cursor.take('type') || cursor.take('set data type'))
      Object.assign(column, readType(cursor, script));
    else if (cursor.take('set not null')) column.required = true;
    else if (cursor.take('drop not null')) column.required = false;
  }
}
