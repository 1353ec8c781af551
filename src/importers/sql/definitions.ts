/** Reads one item of a CREATE TABLE: a column, or a constraint. */
import { columnOf, putColumn, type SourceColumn, type SourceTable } from '../schema.ts';
import { Cursor, isWord, textOf, type Token } from './tokens.ts';

/** Its target may be created later in the script. */
export interface Reference {
  readonly name?: string;
  readonly table: SourceTable;
  readonly columns: string[];
  readonly target: readonly string[];
  readonly targetColumns: string[];
}

export interface Script {
  references: Reference[];
  /** Enums and domains, by their name in lower case. */
  readonly types: Map<string, Pick<SourceColumn, 'type' | 'values'>>;
}

const optionWords = `not null default primary unique references check constraint comment collate generated as
  auto_increment autoincrement identity on options encode distkey sortkey using after first`.split(/\s+/);

export function textsIn(tokens: readonly Token[]): string[] {
  return tokens.flatMap(({ kind, text, inside }) => (kind === 'text' ? text : textsIn(inside)));
}

export function readType(cursor: Cursor, { types }: Script): Pick<SourceColumn, 'type' | 'values'> {
  const tokens: Token[] = [];
  while (cursor.next && !isWord(cursor.next, ...optionWords) && !cursor.take('character set')) {
    tokens.push(cursor.advance()!);
  }
  if (isWord(tokens[0], 'enum')) return { type: 'enum', values: textsIn(tokens) };
  const type = textOf(tokens) || undefined;
  return types.get(type?.toLowerCase().replace(/^.*\./, '') ?? '') ?? { type };
}

/** MySQL and Snowflake say COMMENT, and BigQuery OPTIONS(description = …). */
export function commentIn(tokens: readonly Token[]): string | undefined {
  const cursor = new Cursor(tokens);
  const options = cursor.seek('options') ? (cursor.next?.inside ?? []) : tokens;
  const at = options.findIndex((token) => isWord(token, 'comment', 'description'));
  return at < 0
    ? undefined
    : options.slice(at + 1, at + 3).find(({ kind }) => kind === 'text' || kind === 'name')?.text;
}

/** `CHECK (size IN ('S', 'M'))`, and pg_dump's spelling of it, `= ANY (ARRAY[…])`. */
function readCheck(condition: readonly Token[], table: SourceTable): void {
  const leaves = (tokens: readonly Token[]): Token[] =>
    tokens.flatMap((token) => (token.kind === 'group' ? leaves(token.inside) : token));
  const all = leaves(condition);
  const column = all[0] && columnOf(table, all[0].text);
  const isList = all.some((token) => isWord(token, 'in', 'any'));
  const saysMore = all.some((token) => isWord(token, 'not', 'or', 'and', 'like'));
  const values = textsIn(condition);
  if (column && isList && !saysMore && values.length > 0) column.values = values;
}

function readReference(
  cursor: Cursor,
  from: Omit<Reference, 'target' | 'targetColumns'>,
  script: Script,
): void {
  if (cursor.seek('references')) {
    script.references.push({ ...from, target: cursor.path(), targetColumns: cursor.names() });
  }
}

export function markUnique(table: SourceTable, names: readonly string[]): void {
  const column = names.length === 1 ? columnOf(table, names[0]!) : undefined;
  if (column) column.unique = true;
}

export function readColumn(tokens: readonly Token[], table: SourceTable, script: Script): void {
  const cursor = new Cursor(tokens);
  const name = cursor.advance()?.text ?? '';
  const type = readType(cursor, script);
  const options = cursor.rest;
  const has = (phrase: string): boolean => new Cursor(options).seek(phrase);
  putColumn(table, { name, ...type, required: has('not null'), description: commentIn(options) });
  if (has('primary key')) table.primaryKey = [name];
  if (has('unique')) markUnique(table, [name]);
  readReference(new Cursor(options), { table, columns: [name] }, script);
  if (cursor.seek('check')) readCheck(cursor.next?.inside ?? [], table);
}

/** `KEY name (a, b)` is an index of MySQL's, where `key varchar(10)` is a column. */
function isIndex([first, ...rest]: readonly Token[]): boolean {
  const listed = rest.slice(0, 3).find(({ kind }) => kind === 'group')?.inside[0];
  const isListed =
    listed !== undefined && !/^(\d+|max)$/i.test(listed.text) && !isWord(rest[1], 'check', 'default');
  return (
    isWord(first, 'key', 'index', 'fulltext', 'spatial', 'exclude') && (isListed || isWord(rest[0], 'using'))
  );
}

export function readDefinition(tokens: readonly Token[], table: SourceTable, script: Script): void {
  const cursor = new Cursor(tokens);
  const isNamed = cursor.take('constraint');
  const name =
    isNamed && !isWord(cursor.next, 'primary', 'foreign', 'unique', 'check')
      ? cursor.advance()?.text
      : undefined;
  const keyColumns = (): string[] => {
    while (cursor.next && cursor.next.kind !== 'group') cursor.advance();
    return cursor.names();
  };
  if (cursor.take('primary key')) table.primaryKey = keyColumns();
  else if (cursor.take('foreign key')) readReference(cursor, { name, table, columns: keyColumns() }, script);
  else if (cursor.take('unique')) markUnique(table, keyColumns());
  else if (cursor.take('check')) readCheck(cursor.next?.inside ?? [], table);
  else if (!isNamed && !isIndex(tokens)) readColumn(tokens, table, script);
}
