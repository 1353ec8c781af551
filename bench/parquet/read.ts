/** Prints each Parquet file of a folder as AskTab reads it, a JSON line each, for compare.py. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { openPaths } from '../../src/databases/node.ts';
import { messageOf } from '../../src/databases/source.ts';
import { quoteName } from '../../src/databases/sql-text.ts';

const [folder = '.'] = process.argv.slice(2);

for (const file of readdirSync(folder).filter((name) => name.endsWith('.parquet'))) {
  try {
    const database = await openPaths([join(folder, file)]);
    const sql = `SELECT * FROM ${quoteName((await database.describe()).tables[0]!.name)}`;
    const read = await database.query({ sql, params: [] }).finally(database.close);
    console.log(JSON.stringify({ file, ...read }));
  } catch (error) {
    console.log(JSON.stringify({ file, refused: messageOf(error) }));
  }
}
