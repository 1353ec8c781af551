<!-- A result's first rows as a plain table, which also stands on paper. -->
<script lang="ts">
  import type { ResultView } from '../../session/results/reply.ts';
  import { writerFor } from '../analysis/figures.ts';
  import { cutCaption } from '../chart/caption.ts';

  let { result, label }: { result: ResultView; label: string } = $props();

  const { columns, firstRows } = $derived(result);
  const writers = $derived(
    columns.map((column, at) =>
      writerFor(
        column,
        firstRows.map((row) => row[at]),
      ),
    ),
  );
  const caption = $derived(
    firstRows.length === 0 ? 'No rows.' : cutCaption('first', firstRows.length, result),
  );
</script>

{#if firstRows.length > 0}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div tabindex="0" role="group" aria-label="Rows of {label}">
    <table class="data-table">
      <thead>
        <tr>
          {#each columns as { name, role }, at (at)}<th scope="col" class={role}>{name}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each firstRows as row, index (index)}
          <tr>
            {#each row as cell, at (at)}<td class={[columns[at]?.role, { muted: cell === null }]}>
                {writers[at]?.(cell)}
              </td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{/if}
{#if caption}<p class="muted small">{caption}</p>{/if}

<style>
  div {
    max-height: var(--table-height);
    overflow: auto;
  }
  table :is(th, td) {
    padding: 0.3rem var(--space-2);
  }
  th {
    position: sticky;
    top: 0;
    background: var(--surface);
  }
  table .measure {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  td:is(.measure, .time) {
    white-space: nowrap;
  }
  @media print {
    div {
      max-height: none;
      overflow: visible;
    }
    td {
      overflow-wrap: anywhere;
    }
  }
</style>
