import { expect, test } from 'vitest';
import { openScript } from '../support/datasets.ts';
import { sessionOn } from '../support/session.ts';
import { plantedSales } from './planted.ts';

test('a change planted in one segment is ranked first in at least 95 of 100 seeded trials', async () => {
  const misses: string[] = [];
  for (let seed = 1; seed <= 10; seed++) {
    const { script, trials } = plantedSales(seed / 11, 10);
    const { call, run } = await sessionOn(await openScript(script));
    for (const { measure, before, after, dimension, segment } of trials) {
      const { result } = await run(
        `sales; summarise ${measure} where sold in @${before}, ${measure} where sold in @${after}`,
      );
      const { splits } = await call(
        'analysis',
        'explain',
        await call('analysis', 'changeIn', result.id),
        true,
      );
      const [{ name, lines }] = splits;
      if (name !== dimension || lines[0].label !== segment)
        misses.push(`${measure}: ${lines[0].label} for ${segment}`);
    }
  }
  console.info(`Ranked first in ${100 - misses.length} of 100 trials.`, misses);
  expect(misses.length).toBeLessThanOrEqual(5);
}, 240_000);
