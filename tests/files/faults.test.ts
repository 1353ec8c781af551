/** Small files that once gave a wrong number, or that guard against a careless fix, asked as a user would. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openPaths } from '../../src/databases/node.ts';
import { ask } from '../../src/engine/ask.ts';
import { openDataset } from '../../src/engine/open.ts';
import { createContext } from '../../src/engine/context.ts';
import { runTypedSql } from '../../src/engine/typed-sql.ts';
import { sameResult, scorings } from '../../src/lab/score/same-result.ts';
import { loadNetwork } from '../../src/models/network-node.ts';
import cases from '../fixtures/cases/faults/reading.json' with { type: 'json' };
import { NOW } from '../support/datasets.ts';

const folder = join(import.meta.dirname, '../fixtures/cases/faults');
const network = await loadNetwork();

test.each(cases.map((each) => [each.kind, each.files.join(' '), each]))('%s: %s', async (_, __, each) => {
  const database = await openPaths(each.files.map((name) => join(folder, name)));
  try {
    const context = createContext(await openDataset(database), { now: NOW });
    const answer = await (each.ask ? ask(each.ask, context, { network }) : runTypedSql(each.sql, context));
    const isFileInDoubt = answer.findings.some(({ message }) =>
      context.dataset.findings.some(
        (finding) => finding.doubts && finding.choices && finding.message === message,
      ),
    );
    if (each.status === 'or-doubt' && isFileInDoubt) return expect(answer.status).toBe('uncertain');
    expect(isFileInDoubt).toBe(false);
    if (each.status === 'sure') expect(answer.status).toBe('answered');
    expect(answer.rows).toSatisfy((rows) => sameResult(each.rows, rows ?? [], false, scorings.lenient));
  } finally {
    await database.close();
  }
});
