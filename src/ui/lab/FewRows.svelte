<!-- The first rows of a result, to judge a query by. -->
<script lang="ts">
  import type { Rows } from '../../engine/ports.ts';
  import { counted, rounded } from '../grid/format.ts';

  interface Props extends Pick<Rows, 'columns' | 'rows'> {
    label: string;
    rowCount: number;
  }

  let { label, columns, rows, rowCount }: Props = $props();
  const longestShown = 80;
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
<div role="group" aria-label={label} tabindex="0">
  <table class="data-table">
    <caption class="muted">
      {rows.length < rowCount ? `The first ${rows.length} of ` : ''}{counted(rowCount, 'row')}
    </caption>
    <thead>
      <tr>
        {#each columns as name, at (at)}<th>{name}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as row, at (at)}
        <tr>
          {#each row as cell, column (column)}
            <td class={{ muted: cell === null }} title={String(cell ?? 'NULL').slice(0, 1000)}>
              {typeof cell === 'number' ? rounded(cell) : String(cell ?? 'NULL').slice(0, longestShown)}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    overflow-x: auto;
  }
  table :is(th, td) {
    padding: var(--space-1) var(--space-2);
    white-space: nowrap;
  }
  caption {
    padding: var(--space-1) var(--space-2) 0;
    font-size: var(--text-xs);
    text-align: start;
    caption-side: bottom;
  }
</style>
