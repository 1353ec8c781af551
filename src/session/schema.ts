/** What the schema browser shows beyond the catalog. It reads samples, so it never loads a large table whole. */
import { findColumn, findTable } from '../engine/catalog/lookup.ts';
import { limits } from '../engine/limits.ts';
import { column, select, table } from '../engine/sql/plan/build.ts';
import { histogram, type Bin, type Histograms } from './histogram.ts';
import type { Session } from './session.ts';

export interface SchemaService {
  /** For those of `columns` that hold numbers or dates. */
  histograms(table: string, columns: readonly string[], signal?: AbortSignal): Promise<Histograms>;
}

export function createService(session: Session): SchemaService {
  return {
    async histograms(name, names, signal) {
      const { dataset } = session;
      const stored = findTable(dataset.catalog, name);
      const spread = names
        .flatMap((columnName) => (stored && findColumn(stored, columnName)) ?? [])
        .filter(({ type }) => ['integer', 'real', 'date', 'timestamp'].includes(type));
      const found = new Map<string, Bin[]>();
      if (spread.length === 0) return found;

      const plan = select(
        spread.map((each) => column(name, each.name)),
        { from: table(name) },
      );
      const { rows } = await dataset.run(plan, { sample: true, rowCap: limits.sampleRows * 2, signal });
      spread.forEach((each, index) => {
        const cells = rows.map((row) => row[index] ?? null);
        const bins = histogram(cells, each.type === 'date' || each.type === 'timestamp');
        if (bins) found.set(each.name, bins);
      });
      return found;
    },
  };
}
