/** Reads CSV, TSV and pasted cells. */
import type { Import, Imported, Workspace } from '../duckdb/workspace.ts';
import { bytesOf, type Host } from '../engine.ts';
import { loadGrid } from '../grid/load.ts';
import { stemOf, type Input } from '../source.ts';
import { planDirectLoad } from '../csv/direct.ts';
import {
  csvGrid,
  dialectsOf,
  firstLinesOf,
  likelyDecimalFor,
  prepareText,
  QuoteError,
  withRowNames,
} from '../csv/grid.ts';
import { readText } from './text.ts';

export function readByRow(bytes: Uint8Array, input: Input, workspace: Workspace): Imported {
  const { encoding, ...decoded } = readText(bytes, input, workspace.findingsOf(input));
  const { text, declared } = prepareText(decoded.text);
  let firstError: QuoteError | undefined;
  for (const dialect of dialectsOf(text, input, declared)) {
    const { delimiter, quote } = dialect;
    try {
      const grid = csvGrid(withRowNames(text, dialect), dialect, input.name);
      const likelyDecimal = likelyDecimalFor(dialect);
      const tables = loadGrid(workspace, { input, grid, name: stemOf(input.name), likelyDecimal });
      return { tables, used: { encoding, delimiter, quote }, firstLines: firstLinesOf(text) };
    } catch (error) {
      if (!(error instanceof QuoteError)) throw error;
      firstError ??= error;
    }
  }
  throw firstError;
}

export async function prepareCsv(input: Input, host: Host): Promise<Import> {
  const bytes = await bytesOf(host, input);
  const loadDirectly = planDirectLoad(bytes, input, (share) =>
    host.report({ label: `Reading ${input.name}`, share }),
  );
  return async (workspace) => loadDirectly?.(workspace) ?? readByRow(bytes, input, workspace);
}
