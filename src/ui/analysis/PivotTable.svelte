<!-- Two groupings as rows and columns with their totals, or cohorts as a shaded triangle. -->
<script lang="ts">
  import type { Cell } from '../../engine/ports.ts';
  import { numberIn } from '../../session/results/bars.ts';
  import type { Pivot } from '../../report/pivot.ts';
  import type { ResultColumn } from '../../session/results/columns.ts';
  import { percent, writerFor } from './figures.ts';
  import { axisName, lineNames, pivotCaption } from './pivot-words.ts';

  interface Props {
    pivot: Pivot;
    columns: readonly ResultColumn[];
    /** For cohorts: each cell as a part of its row's first. */
    relative?: boolean;
  }

  let { pivot, columns, relative = false }: Props = $props();

  const { down, across, cells, total, cohortUnit } = $derived(pivot);
  const column = $derived(columns[pivot.measure]!);
  const write = $derived(writerFor(column, [...cells.flat(), total]));
  const rowNames = $derived(lineNames(pivot, 'down', columns));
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
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div
    class="scroll"
    tabindex="0"
    role="group"
    aria-label="{column.name} by {axisName(pivot, 'down', columns)} and {axisName(pivot, 'across', columns)}"
  >
    <table aria-label={cohortUnit ? 'Cohorts' : 'Pivot'}>
      <thead>
        <tr>
          <th scope="col">{axisName(pivot, 'down', columns)}</th>
          {#each lineNames(pivot, 'across', columns) as name, at (at)}<th scope="col">{name}</th>{/each}
          {#if down.totals}<th scope="col" class="total">All</th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each cells as row, at (at)}
          <tr>
            <th scope="row">{rowNames[at]}</th>
            {#each row as cell, index (index)}
              <td class={{ shaded: cell !== null, muted: cell === null }} style:--shade={shade(cell, row)}>
                {#if cell !== null || !cohortUnit}
                  {relative && isKept ? percent(valueOf(cell, row)!) : write(cell)}
                {/if}
              </td>
            {/each}
            {#if down.totals}<td class="total">{write(down.totals[at])}</td>{/if}
          </tr>
        {/each}
      </tbody>
      {#if across.totals}
        <tfoot>
          <tr>
            <th scope="row">All</th>
            {#each across.totals as cell, at (at)}<td>{write(cell)}</td>{/each}
            {#if down.totals}<td class="total">{write(total)}</td>{/if}
          </tr>
        </tfoot>
      {/if}
    </table>
  </div>
  <p class="muted">{pivotCaption(pivot, columns)}</p>
</div>

<style>
  .pivot {
    --gap: var(--space-2);
  }
  p {
    font-size: var(--text-xs);
  }
  .scroll {
    max-height: var(--table-height, 26rem);
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    isolation: isolate;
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
    position: sticky;
    left: 0;
    max-width: min(14rem, 36vw);
    overflow: hidden;
    text-align: left;
    text-overflow: ellipsis;
  }
  .total {
    position: sticky;
    right: 0;
  }
  tbody th {
    background: var(--surface);
  }
  thead,
  tfoot {
    position: sticky;
    z-index: 1;
    inset-block: 0;
  }
  :is(thead, tfoot) :is(th, td),
  .total {
    background: var(--surface-sunken);
    font-weight: 600;
  }
  @media print {
    .scroll {
      max-height: none;
      overflow: visible;
    }
    table {
      font-size: 0.625rem;
    }
    th,
    td {
      padding-inline: 3px;
    }
  }
</style>
