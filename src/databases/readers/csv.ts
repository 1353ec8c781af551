/** Reads CSV, TSV and pasted cells. */
import type { Reader } from '../duckdb/workspace.ts';
import { bytesOf } from '../engine.ts';
import { loadGrid } from '../grid/load.ts';
import { stemOf } from '../source.ts';
import { firstLinesOf, readDirectly } from './csv-direct.ts';
import { csvGrid, dialectsOf, prepareText, QuoteError } from './csv-grid.ts';
import { decodeText } from './text.ts';

export const read: Reader = async (input, workspace) => {
  const bytes = await bytesOf(workspace.host, input);
  const direct = readDirectly(bytes, input, workspace);
  if (direct) return direct;

  const { encoding, ...decoded } = decodeText(bytes, input);
  const { text, declared } = prepareText(decoded.text);
  let firstError: QuoteError | undefined;
  for (const dialect of dialectsOf(text, input, declared)) {
    const { delimiter, quote } = dialect;
    try {
      const grid = csvGrid(text, dialect, input.name);
      // Where the comma is the decimal mark, spreadsheets separate with semicolons.
      const likelyDecimal = delimiter.startsWith(';') ? ',' : '.';
      const table = loadGrid(workspace, { input, grid, name: stemOf(input.name), likelyDecimal });
      return { tables: [table], used: { encoding, delimiter, quote }, firstLines: firstLinesOf(text) };
    } catch (error) {
      if (!(error instanceof QuoteError)) throw error;
      firstError ??= error;
    }
  }
  throw firstError;
};
