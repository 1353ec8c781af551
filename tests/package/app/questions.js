// @ts-check
import { loadRelease, openData } from 'asktab';

/**
 * The same code runs under Node and in the page.
 * @param {string} folder Where the database and the release are.
 */
export async function askAll(folder) {
  const release = await loadRelease(`${folder}/release.json`);
  const music = await openData(`${folder}/chinook.sqlite`, { release });
  const counted = await music.ask('how many tracks');
  const trusted = await music.ask('house favourite');
  const write = await music.ask('delete all tracks');
  await music.close();

  const sales = await openData(new File(['region,units\nNorth,2\nSouth,5\n'], 'sales.csv'));
  const summed = await sales.ask('total units');
  const narrower = await sales.ask('only South', { after: summed });
  const again = await sales.run(narrower.query ?? '');
  await sales.close();

  return {
    release: release.name,
    warnings: music.findings.map(({ kind }) => kind).filter((kind) => kind.startsWith('other-')),
    rows: [counted.rows, trusted.rows, summed.rows, narrower.rows, again.rows],
    write: write.status,
    closed: (await sales.ask('total units')).reason,
  };
}
