import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { patchBetween, reverted } from '../../src/databases/change/patch.ts';
import { leadingTo } from '../../src/store/changes.ts';
import { temporaryFolder } from '../support/datasets.ts';
import { openChangeable, openChangeableScript, rowsAfter } from './support.ts';

const script = `
  CREATE TABLE teams (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL COLLATE NOCASE UNIQUE);
  CREATE TABLE players (id INTEGER PRIMARY KEY, team_id REFERENCES teams ON DELETE CASCADE, age CHECK (age > 0));
  CREATE TABLE kits (code TEXT PRIMARY KEY, player_id REFERENCES players ON DELETE SET NULL) WITHOUT ROWID;
  CREATE TABLE fines (player_id REFERENCES players DEFERRABLE INITIALLY DEFERRED);
  CREATE TABLE departures (player INTEGER);
  CREATE TABLE slots (rowid TEXT, code UNIQUE ON CONFLICT REPLACE, token DEFAULT (random()));
  CREATE VIRTUAL TABLE search USING fts4 (name);
  INSERT INTO teams (name) VALUES ('Reds'), ('Blues'), ('Greens');
  INSERT INTO players VALUES (1, 1, 20), (2, 1, 30), (3, 2, 40);
  WITH n (i) AS (SELECT 101 UNION ALL SELECT i + 1 FROM n WHERE i < 201) INSERT INTO players SELECT i, 3, 20 FROM n;
  INSERT INTO kits VALUES ('a', 1), ('b', 3);
  INSERT INTO fines VALUES (3), (999);
  INSERT INTO slots VALUES ('same', 'a', 1), ('same', 'b', 2);
  CREATE TRIGGER note AFTER DELETE ON players BEGIN INSERT INTO departures VALUES (old.id); END;
  CREATE TRIGGER guard BEFORE UPDATE ON players WHEN new.age > 99 BEGIN SELECT RAISE(ABORT, 'too old'); END;
  CREATE TRIGGER listed AFTER INSERT ON teams BEGIN INSERT INTO search VALUES (new.name); END;`;

let club;
beforeAll(async () => {
  club = await openChangeableScript(script);
});

const rowsOf = ({ tables }) => Object.fromEntries(tables.map(({ table, rows }) => [table, rows]));
const bytesOf = async (file: Blob) => Buffer.from(await file.arrayBuffer());

describe('a preview', () => {
  it('shows cascades and trigger effects, and leaves the open data alone', async () => {
    const preview = await club.preview('delete the team Reds');
    expect(preview).toMatchObject({ direct: 1, tables: { 0: { table: 'teams', columns: ['id', 'name'] } } });
    expect(rowsOf(preview)).toEqual({
      teams: [{ before: [1, 'Reds'], after: null }],
      players: [
        { before: [1, 1, 20], after: null },
        { before: [2, 1, 30], after: null },
      ],
      kits: [{ before: ['a', 1], after: ['a', null] }],
      departures: [
        { before: null, after: [1] },
        { before: null, after: [2] },
      ],
    });
    expect(await rowsAfter(preview.file, 'SELECT count(*) FROM teams')).toEqual([[2]]);
    expect(await rowsAfter(preview.file, 'PRAGMA integrity_check')).toEqual([['ok']]);
    const open = await club.dataset.database.query({ sql: 'SELECT count(*) FROM teams', params: [] });
    expect(open.rows).toEqual([[3]]);
  });

  it('shows a change of letter case, in a column that ignores it', async () => {
    const preview = await club.preview('rename the team Reds to REDS');
    expect(rowsOf(preview)).toEqual({ teams: [{ before: [1, 'Reds'], after: [1, 'REDS'] }] });
  });

  it('shows a row that a conflict replaces, and the very value that a random default gets', async () => {
    const preview = await club.preview("INSERT INTO slots (code) VALUES ('a')");
    const [[token]] = await rowsAfter(preview.file, "SELECT CAST(token AS TEXT) FROM slots WHERE code = 'a'");
    expect(rowsOf(preview).slots).toEqual([
      { before: ['same', 'a', 1], after: null },
      { before: null, after: [null, 'a', expect.toSatisfy((shown) => String(shown) === token)] },
    ]);
  });

  it('says when a trigger writes to a full-text index', async () => {
    const preview = await club.preview('add a team called Golds');
    expect(preview.notes).toEqual([expect.stringContaining('virtual table')]);
    expect(await rowsAfter(preview.file, "SELECT name FROM search WHERE name MATCH 'golds'")).toEqual([
      ['Golds'],
    ]);
  });

  it('allows 100 rows and refuses 101, counting cascades and triggers', async () => {
    const hundred = await club.preview('UPDATE players SET age = 21 WHERE id > 101');
    expect(hundred.tables[0].rows).toHaveLength(100);
    expect((await club.preview('UPDATE players SET age = 21 WHERE id > 100')).reason).toMatch(
      /update 101 players.*at most 100/,
    );
    expect((await club.preview('DELETE FROM players WHERE id > 150')).reason).toContain(
      '51 in players, 51 in departures',
    );
    expect((await club.preview('delete the team Greens')).reason).toContain('more than 100 in players');
  });

  it.each([
    [
      'delete the team Blues',
      '1 row of fines would point at no row of players. A foreign key forbids this change.',
    ],
    ['UPDATE players SET team_id = 9 WHERE id < 3', '2 rows of players would point at no row of teams'],
    ['rename the team Reds to blues', 'Another row already has this teams.name'],
    ['UPDATE teams SET name = NULL WHERE id = 1', 'teams.name must have a value'],
    ['UPDATE players SET age = 0 WHERE id = 1', 'break a CHECK rule: age > 0'],
    ['UPDATE players SET age = 100 WHERE id = 1', 'too old'],
    ['UPDATE players SET age = 20 WHERE id = 1', 'leave every row as it is'],
    ["INSERT INTO search VALUES ('x')", 'virtual table'],
  ])('refuses %s', async (request, reason) => {
    expect(await club.preview(request)).toMatchObject({ ok: false, reason: expect.stringContaining(reason) });
  });

  it('keeps the rows of a write-ahead log, and warns when the log is missing', async () => {
    const path = join(temporaryFolder(), 'live.sqlite');
    for (const end of ['', '-wal']) copyFileSync(`tests/fixtures/cases/files/live.sqlite${end}`, path + end);
    const request = 'DELETE FROM notes WHERE rowid = 1';
    const whole = await (await openChangeable(path, `${path}-wal`)).preview(request);
    expect(await rowsAfter(whole.file, 'SELECT count(*) FROM notes')).toEqual([[4]]);
    expect(await rowsAfter(await reverted(whole.file, whole.undo), 'SELECT count(*) FROM notes')).toEqual([
      [5],
    ]);
    expect((await (await openChangeable(path)).preview(request)).notes).toEqual([
      expect.stringContaining('WAL mode'),
    ]);
  });
});

describe('undo', () => {
  it('gives back the same bytes, and only from the file that the change left', async () => {
    const [preview, other] = [
      await club.preview('delete the team Reds'),
      await club.preview('add a team called Golds'),
    ];
    expect((await bytesOf(await reverted(preview.file, preview.undo))).equals(club.bytes())).toBe(true);
    await expect(reverted(other.file, preview.undo)).rejects.toThrow('has changed since');
    const damaged = { ...preview.undo, blocks: preview.undo.blocks.slice(1) };
    await expect(reverted(preview.file, damaged)).rejects.toThrow('damaged');
  });

  it('restores a file that grew, shrank or changed anywhere', async () => {
    const size = fc.integer({ min: 0, max: 20_000 });
    await fc.assert(
      fc.asyncProperty(size, size, fc.array(size), async (oldSize, newSize, flips) => {
        const [before, after] = [oldSize, newSize].map((length) =>
          Uint8Array.from({ length }, (_, at) => at % 251),
        );
        for (const at of flips) after[at] = 255;
        const restored = await reverted(new Blob([after]), await patchBetween(before, after));
        expect((await bytesOf(restored)).equals(before)).toBe(true);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it('offers only the changes that led to the database, and none that a crash cut short', () => {
    const [first, lost, second] = ['ab', 'bx', 'bc'].map(([before, after]) => ({ undo: { before, after } }));
    expect(leadingTo('c', [first, lost, second])).toEqual([second, first]);
    expect(leadingTo('b', [first, lost])).toEqual([first]);
    expect(leadingTo('z', [first, lost, second])).toEqual([]);
  });
});
