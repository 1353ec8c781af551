import { describe, expect, it } from 'vitest';
import { histogram } from '../../src/session/histogram.ts';
import { sortRows } from '../../src/session/results/sort.ts';
import { cellWriter, digitGroups } from '../../src/ui/grid/format.ts';

describe('sorting', () => {
  const sorted = (type, cells, descending = false) =>
    sortRows(
      cells.map((cell) => [cell]),
      [{ type }],
      { column: 0, descending },
    ).flat();

  it('puts NULL last in both directions', () => {
    expect(sorted('integer', [2, null, 10])).toEqual([2, 10, null]);
    expect(sorted('integer', [2, null, 10], true)).toEqual([10, 2, null]);
  });

  it('orders integers that a double cannot tell apart', () => {
    const cells = ['9007199254740993', 5, '-9007199254740993', '9007199254740992'];
    expect(sorted('integer', cells)).toEqual([
      '-9007199254740993',
      5,
      '9007199254740992',
      '9007199254740993',
    ]);
  });

  it('orders text as a person would', () => {
    expect(sorted('text', ['item 10', 'Zoe', 'item 2', 'Émile'])).toEqual([
      'Émile',
      'item 2',
      'item 10',
      'Zoe',
    ]);
  });
});

describe('cells', () => {
  const written = (column, cells) => cells.map(cellWriter(column, cells));

  it('rounds computed numbers, and keeps stored ones', () => {
    expect(written({ aggregated: true }, [523.0600000000003, 12])).toEqual(['523.06', '12.00']);
    expect(written({ aggregated: false }, [51.507351, 2.5])).toEqual(['51.507351', '2.500000']);
  });

  it('never shows a small number as zero, or a fraction as whole', () => {
    expect(written({ aggregated: true }, [100.123, 0.00012])).toEqual(['100.12', '0.00012']);
    expect(cellWriter({ aggregated: false }, [1, 2])(2.5)).toBe('2.50');
  });

  it('groups digits without changing them', () => {
    expect(digitGroups('-1234567.8912')).toEqual(['-1', '234', '567.8912']);
    expect(digitGroups('n/a')).toEqual(['n/a']);
  });
});

describe('histograms', () => {
  it('gives evenly spread whole numbers even bars', () => {
    const cells = Array.from({ length: 30 }, (_, index) => index);
    expect(histogram([...cells, null, 'n/a'], false).map(({ count }) => count)).toEqual(Array(15).fill(2));
  });

  it('bins dates, the last one included', () => {
    const bins = histogram(['2024-01-01 10:00:00', '2024-12-31'], true);
    expect([bins[0], bins.at(-1).count]).toEqual([{ from: '2024-01-01', count: 1 }, 1]);
  });

  it('has nothing to show for one value', () => {
    expect(histogram([3, 3], false)).toBeUndefined();
  });
});
