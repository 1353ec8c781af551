/** Builds the databases that are not among the samples: build-databases.ts DATA_FOLDER OUT_FOLDER */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvParseRows } from 'd3-dsv';
import initSqlJs from 'sql.js';

const table = 'bechdel_movies';
const [dataFolder, outFolder] = process.argv.slice(2);
if (!dataFolder || !outFolder) throw new Error('Give the data folder and the folder to write to.');

const [header = [], ...lines] = csvParseRows(readFileSync(join(dataFolder, 'csv', `${table}.csv`), 'utf8'));
const rows = lines.map((line) => line.map((cell) => (cell === '' || cell === '#N/A' ? null : cell)));
const columns = header.map((name, index) => {
  const whole = rows.every((row) => /^\d+$/.test(row[index] ?? '0'));
  return `"${name}" ${whole ? 'INTEGER' : 'TEXT'}`;
});

const sqlite = await initSqlJs();
const database = new sqlite.Database();
database.run(`CREATE TABLE ${table} (${columns.join(', ')})`);
for (const row of rows) database.run(`INSERT INTO ${table} VALUES (${row.map(() => '?').join(', ')})`, row);
mkdirSync(outFolder, { recursive: true });
writeFileSync(join(outFolder, `${table}.sqlite`), database.export());

for (const name of ['freight', 'clinic', 'museum', 'deliveries']) {
  const scripted = new sqlite.Database().run(readFileSync(new URL(`${name}.sql`, import.meta.url), 'utf8'));
  writeFileSync(join(outFolder, `${name}.sqlite`), scripted.export());
}
