/** Read settings travel with a project and a release, so that a colleague gets the same numbers. */
import 'fake-indexeddb/auto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { command as ask } from '../../src/cli/commands/ask.ts';
import { command as sql } from '../../src/cli/commands/sql.ts';
import { openPaths } from '../../src/databases/node.ts';
import { loadNetwork } from '../../src/models/network-node.ts';
import { loadRelease, openData } from '../../src/runtime/node.ts';
import { auditLogOf } from '../../src/session/audit.ts';
import { createDispatch } from '../../src/session/dispatch.ts';
import { projectOf } from '../../src/session/project.ts';
import { Session } from '../../src/session/session.ts';
import { temporaryFolder } from '../support/datasets.ts';

const folder = temporaryFolder();
const [data, project, release] = ['visits.csv', 'project.zip', 'release.json'].map((name) =>
  join(folder, name),
);
const settings = { 'visits.csv': { dateOrder: 'day-first', columnTypes: { code: 'text' } } };
const question = 'the first visit';
const firstVisit = 'SELECT day, code FROM visits';
writeFileSync(data, 'day,code\n01/02/2024,7\n');

const session = new Session(loadNetwork);
const call = createDispatch(session);
await session.open(await openPaths([data], { settings }));
await call('knowledge', 'enter', crypto.randomUUID(), ['visits.csv']);
await call('knowledge', 'change', { add: { examples: [{ question, sql: firstVisit, dialect: 'duckdb' }] } });
const zip = new File([await call('projectFiles', 'export', 'Visits', [], false)], 'project.zip');
writeFileSync(project, new Uint8Array(await zip.arrayBuffer()));
writeFileSync(release, JSON.stringify(await call('publish', 'make', 'Visits')));

afterAll(async () => {
  projectOf(session).close();
  await auditLogOf(session).flush();
  await session.setDataset(null);
});

async function rowsFrom(command, ...args) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await command.run(['--db', data, '--json', ...args]);
  const [[printed]] = log.mock.calls;
  log.mockRestore();
  return JSON.parse(printed).rows;
}

test('a project holds them, and --read wins over it', async () => {
  expect(await call('projectFiles', 'import', zip, 'merge')).toEqual(settings);
  expect(await rowsFrom(sql, '--project', project, firstVisit)).toEqual([['2024-02-01', '7']]);
  expect(await rowsFrom(sql, '--project', project, '--read', 'dateOrder=month-first', firstVisit)).toEqual([
    ['2024-01-02', '7'],
  ]);
});

test('a release holds them, for the command line and the package', async () => {
  expect(await rowsFrom(ask, '--release', release, question)).toEqual([['2024-02-01', '7']]);
  const opened = await openData(data, { release: await loadRelease(release) });
  expect((await opened.ask(question)).rows).toEqual([['2024-02-01', '7']]);
  await opened.close();
});
