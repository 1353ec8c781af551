import { expect, it } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { link } from '../../src/engine/link/link.ts';
import { narrow } from '../../src/engine/link/narrow.ts';
import { CHINOOK, openFixture, openScript } from '../support/datasets.ts';

async function narrowed(question, dataset, maxColumns) {
  const catalog = narrow(dataset.catalog, await link(question, createContext(dataset)), { maxColumns });
  const columns = catalog.tables.flatMap((table) =>
    table.columns.map((column) => `${table.name}.${column.name}`),
  );
  expect(columns.length).toBeLessThanOrEqual(maxColumns);
  return { catalog, columns };
}

it('returns a catalog that fits as it is', async () => {
  const dataset = await openFixture(CHINOOK);
  expect((await narrowed('tracks', dataset, 500)).catalog).toBe(dataset.catalog);
});

it('keeps bridge tables, their keys and the naming columns', async () => {
  const { catalog, columns } = await narrowed('playlists with Metallica', await openFixture(CHINOOK), 20);
  expect(columns).toEqual(
    expect.arrayContaining([
      'Playlist.Name',
      'PlaylistTrack.TrackId',
      'Track.AlbumId',
      'Album.ArtistId',
      'Artist.Name',
    ]),
  );
  for (const end of catalog.joins.flatMap(({ from, to }) => [from, to])) {
    expect(columns).toContain(`${end.table}.${end.columns[0]}`);
  }
});

it('keeps the named columns and the date of one very wide table', async () => {
  const filler = Array.from({ length: 300 }, (_, at) => `q${at} INTEGER`).join();
  const dataset = await openScript(`CREATE TABLE survey (${filler}, household_income REAL, taken DATE)`);
  const { columns } = await narrowed('mean income and q250 last year', dataset, 12);
  expect(columns).toEqual(expect.arrayContaining(['survey.household_income', 'survey.q250', 'survey.taken']));
});

it('keeps something when nothing is linked', async () => {
  expect((await narrowed('zzz', await openFixture(CHINOOK), 10)).columns.length).toBeGreaterThan(0);
});
