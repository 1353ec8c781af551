/** Opens Parquet from its footer and a sample. Whole columns are read when a query needs them. */
import { limits } from '../../engine/limits.ts';
import { storeSchema } from '../duckdb/connection.ts';
import type { LazyColumn } from '../duckdb/lazy-tables.ts';
import { plainColumn, type Import, type ImportedTable, type Workspace } from '../duckdb/workspace.ts';
import type { Host } from '../engine.ts';
import { listNames } from '../names.ts';
import { checkColumnCount, FileError, stemOf, type Input } from '../source.ts';
import { quoteText } from '../sql-text.ts';
import { countRows, openPart, readBatches, readFirstRows, type Batch, type Part } from './batches.ts';
import { loadCategories } from './categories.ts';
import type { FooterColumn, Special } from './footer.ts';
import { loadNumbers } from './numbers.ts';
import { doubtParts, partsOverlap } from './overlap.ts';
import { areVersions, familyOf, partitionOf, periodInName } from './parts.ts';

type Sample = readonly (Batch & { readonly part: Part })[];

const mostSampledGroups = 8;
/** A row group may have to be fetched whole, however few of its rows are wanted. */
const mostSampledBytes = 32 * 2 ** 20;

/** A text column is loaded as categories if its values repeat at least this often in the sample. */
const fewestRepeats = 4;
/** Each row group has a dictionary of its own, which small groups do not repay. */
const fewestRowsInGroup = 10_000;

const decoded: Partial<Record<Special, Omit<LazyColumn, 'name'>>> = {
  int96: { type: 'TIMESTAMP', select: (micros) => `make_timestamp(${micros})` },
  interval: { type: 'INTERVAL', select: (text) => `CAST(${text} AS INTERVAL)` },
  uuid: { type: 'VARCHAR', select: (bytes) => `CAST(CAST(hex(${bytes}) AS UUID) AS VARCHAR)` },
};

function readable(part: Part): FooterColumn[] {
  return part.columns.filter(({ special }) => special !== 'unsupported');
}

/** All the rows of a small table, or the first rows of row groups from all over a large one. */
async function readSample(parts: readonly Part[]): Promise<Sample> {
  let picks: { part: Part; batches: AsyncIterable<Batch> }[] = parts.map((part) => ({
    part,
    batches: readBatches(part, readable(part)),
  }));
  if (countRows(parts) > limits.sampleRows) {
    const groups = parts
      .flatMap((part) => part.rowGroups.map((group, index) => ({ ...group, part, index })))
      .filter((group) => group.rows > 0);
    const affordable = Math.max(1, Math.floor(mostSampledBytes / groups[0]!.bytes));
    const enough = Math.max(mostSampledGroups, Math.ceil(limits.sampleRows / groups[0]!.rows));
    const count = Math.min(groups.length, affordable, enough);
    picks = Array.from({ length: count }, (_, pick) => {
      const { part, index } = groups[Math.round((pick * (groups.length - 1)) / Math.max(1, count - 1))]!;
      return {
        part,
        batches: readFirstRows(part, readable(part), index, Math.ceil(limits.sampleRows / count)),
      };
    });
  }
  const sample: (Batch & { part: Part })[] = [];
  for (const { part, batches } of picks) {
    for await (const batch of batches) sample.push({ ...batch, part });
  }
  return sample;
}

/** The columns of a partitioned table that are spelled in its folders' names, or with no dates of its own, in its files'. */
function partitionColumns(
  parts: readonly Part[],
  hasDates: boolean,
): { column: LazyColumn; valuesIn(part: Part, rows: number): string }[] {
  const stored = new Set(parts[0]!.columns.map(({ name }) => name.toLowerCase()));
  const areDated =
    !hasDates && parts.length > 1 && parts.every(({ input }) => periodInName(input.name).size > 0);
  const spelledIn = ({ input }: Part): Map<string, string | null> =>
    new Map([...(areDated ? periodInName(input.name) : []), ...partitionOf(input.name)]);
  const keys = new Set(parts.flatMap((part) => [...spelledIn(part).keys()]));
  return [...keys]
    .filter((key) => !stored.has(key.toLowerCase()))
    .map((key) => {
      const valueIn = (part: Part): string | null => spelledIn(part).get(key) ?? null;
      const allMatch = (pattern: RegExp): boolean =>
        parts.map(valueIn).every((value) => value === null || pattern.test(value));
      const type = allMatch(/^(0|-?[1-9]\d{0,17})$/) ? 'BIGINT' : 'VARCHAR';
      const valuesIn = (part: Part, rows: number): string => {
        const value = valueIn(part);
        return `SELECT CAST(${value === null ? 'NULL' : quoteText(value)} AS ${type}) FROM range(${rows})`;
      };
      return { column: plainColumn(key, type), valuesIn };
    });
}

function addTable(
  workspace: Workspace,
  parts: readonly Part[],
  sample: Sample,
  wanted: string,
): ImportedTable {
  const { duck } = workspace;
  const [first] = parts as [Part];
  const inFile = readable(first);
  const rowCount = countRows(parts);

  const fromFiles = duck.newName();
  let sampled = fromFiles;
  for (const [index, batch] of sample.entries()) duck.insertArrow(sampled, batch.stream, index === 0);
  const names = inFile.map(({ name }) => name);
  const columns = workspace
    .columnsOf(first.input, `${storeSchema}.${sampled}`, names)
    .map((column, index) => {
      const { special } = inFile[index]!;
      return { ...column, ...(special && decoded[special]) };
    });
  const inFolders = partitionColumns(
    parts,
    columns.some(({ type }) => /^(DATE|TIMESTAMP)/.test(type)),
  );
  if (inFolders.length > 0) {
    const joins = inFolders.map(({ valuesIn }) => {
      return `POSITIONAL JOIN (${sample.map(({ part, rows }) => valuesIn(part, rows)).join(' UNION ALL ')})`;
    });
    sampled = duck.newName();
    duck.execute(
      `CREATE TABLE ${storeSchema}.${sampled} AS FROM ${storeSchema}.${fromFiles} ${joins.join(' ')}`,
    );
  }

  const coded: boolean[] = [];
  const isCoded = (index: number): boolean => (coded[index] ??= hasFewValues(index));

  function hasFewValues(index: number): boolean {
    const groups = parts.flatMap((part) => part.rowGroups);
    if (inFile[index]?.special !== 'text' || rowCount / groups.length < fewestRowsInGroup) return false;
    const repeats = `count(DISTINCT #${index + 1}) BETWEEN 1 AND count(#${index + 1}) / ${fewestRepeats}`;
    return duck.execute(`SELECT ${repeats} FROM ${storeSchema}.${sampled}`)[0]?.[0] === true;
  }

  function sampledValues(index: number): string[] {
    const values = `SELECT DISTINCT #${index + 1} AS value FROM ${storeSchema}.${sampled}`;
    return duck
      .execute(`FROM (${values}) WHERE value IS NOT NULL ORDER BY 1`)
      .map(([value]) => String(value));
  }

  function storedType(index: number): string {
    return String(duck.execute(`DESCRIBE SELECT #${index + 1} FROM ${storeSchema}.${sampled}`)[0]![1]);
  }

  async function* load(target: string, [index = 0]: readonly number[]): AsyncGenerator<number> {
    const filled = parts.filter((each) => countRows([each]) > 0);
    if (isCoded(index) && (yield* loadCategories(duck, filled, inFile[index]!, sampledValues(index), target)))
      return;
    const inFolder = inFolders[index - inFile.length];
    if (!inFolder && (yield* loadNumbers(duck, filled, inFile[index]!, storedType(index), target))) return;
    let done = 0;
    for (const part of filled) {
      if (inFolder) {
        const into =
          done === 0 ? `CREATE TABLE ${storeSchema}.${target} AS` : `INSERT INTO ${storeSchema}.${target}`;
        duck.execute(`${into} ${inFolder.valuesIn(part, countRows([part]))}`);
        done += countRows([part]);
        continue;
      }
      for await (const { stream, rows } of readBatches(part, [inFile[index]!])) {
        duck.insertArrow(target, stream, done === 0);
        done += rows;
        yield done / rowCount;
      }
    }
  }

  const left = first.columns.filter((column) => !inFile.includes(column)).map(({ name }) => name);
  if (left.length > 0) {
    const why = 'an interval inside a nested value cannot be read exactly';
    workspace.note(first.input, 'unsupported-column', `${listNames(left)} is left out, because ${why}.`);
  }
  const name = workspace.claimName(first.input, wanted);
  if (parts.length > 1) {
    workspace.note(
      first.input,
      'parts',
      `${parts.length} files with the same columns were read as one table, "${name}".`,
    );
    const firstRows = sample.reduce((sum, { part, rows }) => sum + (part === first ? rows : 0), 0);
    // Each month's file may rightly hold the same keys, and each partition even the same rows.
    const isPartitioned = partitionOf(first.input.name).size > 0;
    if (!isPartitioned && partsOverlap(workspace, fromFiles, firstRows, inFolders.length === 0))
      doubtParts(
        workspace,
        parts.map(({ input }) => input),
        [name],
      );
  }
  const all = [...columns, ...inFolders.map(({ column }) => column)];
  return workspace.addLazy({ name, rowCount, columns: all, sample: sampled, byColumn: true, isCoded, load });
}

/** `inputs` are of one family by name. They are one table if their columns agree too. */
export async function prepareParquet(inputs: readonly Input[], host: Host): Promise<Import> {
  const parts = await Promise.all(inputs.map((input) => openPart(input, host)));
  for (const part of parts) {
    checkColumnCount(part.input.name, part.columns.length);
    if (readable(part).length === 0)
      throw new FileError(`${part.input.name} has no columns that can be read.`);
  }
  const agree = parts.every((part) => part.signature === parts[0]!.signature);
  const tables = agree && !areVersions(inputs) ? [parts] : parts.map((part) => [part]);
  const samples: Sample[] = [];
  for (const table of tables) samples.push(await readSample(table));

  return async (workspace) => {
    if (!agree) {
      const message = `${parts.length} files are named like parts of one table, but their columns differ, so each is its own table.`;
      workspace.note(inputs[0]!, 'parts', message);
    }
    const added = tables.map((table, index) => {
      const file = table[0]!.input.name;
      const isFamily = table.length > 1 || (agree && file.includes('/'));
      return addTable(workspace, table, samples[index]!, isFamily ? familyOf(file) : stemOf(file));
    });
    if (agree && added.length > 1)
      doubtParts(
        workspace,
        inputs,
        added.map(({ name }) => name),
      );
    return { tables: added };
  };
}
