import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { freeBuffers } from '../../src/cli/tuning.ts';
import { identify } from '../../src/databases/identify.ts';
import { openPaths } from '../../src/databases/node.ts';
import { limits } from '../../src/engine/limits.ts';
import { fixture, open, readOne } from './read.ts';

const half = (path) => fixture(path).subarray(0, fixture(path).length >> 1);
const noise = Uint8Array.from({ length: 4096 }, (_, at) => (at * at * 31 + 7) % 251);
const wide = Array.from({ length: limits.columnsInTable + 1 }, (_, at) => `c${at}`).join();

test.each([
  ['empty.csv', '', /is empty/],
  ['blank.csv', '\r\n \r\n', /is empty/],
  ['empty.sqlite', '', /is empty/],
  ['none.json', '[]', /holds no records/],
  ['comments.sql', '-- nothing\n', /has no tables/],
  ['photo.png', noise, /not in a format that can be opened/],
  ['noise.csv', noise, /is not text/],
  ['sales.csv.gz', gzipSync('a,b'), /compressed archive/],
  ['locked.db', noise, /encrypted, damaged or not a database/],
  ['locked.parquet', 'PARE....PARE', /encrypted Parquet/],
  ['locked.xlsx', fixture('files/encrypted.xlsx'), /encrypted with a password/],
  ['cut.sqlite', half('cases/shop.sqlite'), /damaged/],
  ['cut.parquet', half('files/types.parquet'), /damaged/],
  ['cut.xlsx', half('files/orders.xlsx'), /damaged/],
  ['cut.feather', half('files/types.feather'), /damaged/],
  ['cut.duckdb', half('files/types.duckdb'), /damaged/],
  ['cut.jsonl', '{"a":1}\n{"a":', /not valid JSON in line 2/],
  ['quote.csv', 'a,b\n1,x\n2,"open\n3,y\n', /quote in line 3/],
  ['ragged.csv', 'a,b\n1,x\n2,y\n3,y,z\n4,w\n', /more cells in row 4/],
  ['postgres.sql', 'SET client_encoding = 1;', /Only SQL for SQLite/],
  ['live.sqlite-wal', fixture('cases/files/live.sqlite-wal'), /only part of a database/],
  ['wide.csv', `${wide}\n`, /2001 columns.*at most 2000/],
])('%s is refused by name, with the cause', async (name, content, cause) => {
  const error = await readOne(name, content).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'FileError', message: expect.stringMatching(cause) });
  expect(error.message.startsWith(`${name} `)).toBe(true);
  expect(error.message).not.toContain('\n');
});

test('a file past the limit is refused from its size alone', async () => {
  const blob = { size: limits.fileBytes.csv + 1, slice: () => new Blob(['a,b']) };
  await expect(identify([{ name: 'huge.csv', content: '', settings: {} }], async () => blob)).rejects.toThrow(
    /501 MB, and the limit for this format is 500 MB. Split it/,
  );
});

test('a file that crashes its reader, after another was refused, leaves the next opening sound', async () => {
  const good = fixture('cases/faults/orders.parquet');
  const files = {
    'cut.parquet': half('files/types.parquet'),
    'bad.parquet': Buffer.from(good).fill(255, 4, 60),
  };
  await expect(open({ ...files, 'good.parquet': good })).rejects.toThrow(/damaged/);
  await setTimeout(300);
  expect((await readOne('good.parquet', good)).rows.length).toBeGreaterThan(0);
});

test('a worker that is kept for the next files outlasts a garbage collection', async () => {
  await readOne('first.csv', 'a\n1');
  freeBuffers();
  await setTimeout(100);
  expect((await readOne('next.csv', 'a\n2')).rows).toEqual([[2]]);
});

test('a damaged log is not ignored', async () => {
  const files = { 'live.sqlite': fixture('cases/files/live.sqlite'), 'live.sqlite-wal': noise };
  await expect(open(files)).rejects.toThrow(/live.sqlite-wal is damaged/);
});

test('a missing file and an unknown setting are named', async () => {
  await expect(openPaths(['nowhere.csv'])).rejects.toThrow(/nowhere.csv does not exist/);
  await expect(openPaths([], { read: ['dateOrder=sideways'] })).rejects.toThrow(/dateOrder cannot be used/);
});

test('opening can be cancelled', async () => {
  const controller = new AbortController();
  const opening = open(
    { 'endless.sql': 'WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT count(*) FROM c;' },
    {
      signal: controller.signal,
      onProgress: ({ label }) => label.startsWith('Running') && controller.abort(),
    },
  );
  await expect(opening).rejects.toMatchObject({ name: 'AbortError' });
});
