<!-- Two groupings as rows and columns with their totals, or cohorts as a shaded triangle. -->
<script lang="ts">
  import type { Cell } from '../../engine/ports.ts';
  import { numberIn } from '../../session/results/bars.ts';
  import type { Pivot } from '../../report/pivot.ts';
  import type { ResultColumn } from '../../session/results/columns.ts';
  import { percent, writerFor } from './figures.ts';
  import { blocksOf } from './pivot-blocks.ts';
  import { cornerName, lineNames, pivotCaption } from './pivot-words.ts';

  interface Props {
    pivot: Pivot;
    columns: readonly ResultColumn[];
    /** For cohorts: each cell as a part of its row's first. */
    relative?: boolean;
    /** On paper, where nothing scrolls: the columns that do not fit this width go on below. */
    fixedWidth?: number;
  }

  let { pivot, columns, relative = false, fixedWidth }: Props = $props();

  const { down, across, cells, total, cohortUnit } = $derived(pivot);
  const column = $derived(columns[pivot.measure]!);
  const write = $derived(writerFor(column, [...cells.flat(), total]));
  const rowNames = $derived(lineNames(pivot, 'down', columns));
  const columnNames = $derived(lineNames(pivot, 'across', columns));
  const blocks = $derived(
    blocksOf(
      columnNames.map((name, at) => [name, ...[across.totals ?? [], ...cells].map((row) => write(row[at]))]),
      [[cornerName(pivot), ...rowNames], down.totals ? [...down.totals, total].map(write) : []],
      fixedWidth ?? Infinity,
    ),
  );
  const isKept = $derived(Boolean(cohortUnit) && cells.every(([first]) => Number(first) > 0));
  const valueOf = (cell: Cell, row: readonly Cell[]): number | null =>
    relative && isKept && cell !== null ? Number(cell) / Number(row[0]) : numberIn(cell);
  // A cohort's first period is its whole, and would leave every other cell pale.
  const largest = $derived(
    Math.max(
      0,
      ...cells.map((row) =>
        Math.max(0, ...row.slice(cohortUnit ? 1 : 0).map((cell) => Math.abs(valueOf(cell, row) ?? 0))),
      ),
    ),
  );

  /** Never so deep that the text on it loses its contrast. */
  function shade(cell: Cell, row: readonly Cell[]): string | undefined {
    const value = valueOf(cell, row);
    if (value === null) return undefined;
    const depth = Math.min(1, Math.abs(value) / (largest || 1));
    return `${(cohortUnit ? 4 + 46 * depth : 22 * depth).toFixed(0)}%`;
  }
</script>

<div class="stack pivot">
  {#each blocks as block (block[0])}
    {const totals = $derived(block === blocks.at(-1) ? down.totals : undefined)}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div
      class={['frame', { scroll: !fixedWidth }]}
      tabindex={fixedWidth ? undefined : 0}
      role="group"
      aria-label="{column.name} by {down.name} and {across.name}"
    >
      <table aria-label={cohortUnit ? 'Cohorts' : 'Pivot'}>
        <thead>
          <tr>
            <th scope="col">{cornerName(pivot)}</th>
            {#each block as at (at)}<th scope="col">{columnNames[at]}</th>{/each}
            {#if totals}<th scope="col" class="total">All</th>{/if}
          </tr>
        </thead>
        <tbody>
          {#each cells as row, at (at)}
            <tr>
              <th scope="row">{rowNames[at]}</th>
              {#each block as index (index)}
                {const cell = $derived(row[index] ?? null)}
                <td class={{ shaded: cell !== null, muted: cell === null }} style:--shade={shade(cell, row)}>
                  {#if cell !== null || !cohortUnit}
                    {relative && isKept ? percent(valueOf(cell, row)!) : write(cell)}
                  {/if}
                </td>
              {/each}
              {#if totals}<td class="total">{write(totals[at])}</td>{/if}
            </tr>
          {/each}
        </tbody>
        {#if across.totals}
          <tfoot>
            <tr>
              <th scope="row">All</th>
              {#each block as at (at)}<td>{write(across.totals[at])}</td>{/each}
              {#if totals}<td class="total">{write(total)}</td>{/if}
            </tr>
          </tfoot>
        {/if}
      </table>
    </div>
  {/each}
  <p class="muted">{pivotCaption(pivot, columns)}</p>
</div>

<style>
  .pivot {
    --gap: var(--space-2);
  }
  p {
    font-size: var(--text-xs);
  }
  .frame {
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    isolation: isolate;
    break-inside: avoid;
  }
  table {
    width: 100%;
    border-spacing: 0;
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
    print-color-adjust: exact;
  }
  th,
  td {
    padding: 0.3rem var(--space-2);
    border-bottom: 1px solid var(--surface);
    font-weight: inherit;
    text-align: right;
    white-space: nowrap;
  }
  .shaded {
    background: color-mix(in srgb, var(--accent-solid) var(--shade), var(--surface));
  }
  tr > :first-child {
    text-align: left;
  }
  .frame:not(.scroll) tr > :first-child {
    min-width: 6rem;
    white-space: normal;
  }
  tbody th {
    background: var(--surface);
  }
  :is(thead, tfoot) :is(th, td),
  .total {
    background: var(--surface-sunken);
    font-weight: 600;
  }
  .total {
    border-left: 1px solid var(--border-strong);
  }
  /* On paper, what sticks would be printed over the cells. */
  @media screen {
    .scroll {
      max-height: var(--table-height, 26rem);
    }
    .scroll tr > :first-child {
      position: sticky;
      left: 0;
      max-width: min(14rem, 36vw);
      overflow: hidden;
      text-overflow: ellipsis;
    }
    .scroll :is(thead, tfoot) {
      position: sticky;
      z-index: 1;
      inset-block: 0;
    }
  }
  @media screen and (min-width: 721px) {
    .scroll .total {
      position: sticky;
      right: 0;
    }
  }
  @media print {
    tfoot {
      display: table-row-group;
    }
  }
</style>
