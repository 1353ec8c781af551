<!-- One table's rows before and after. The columns that change come first, after the one that tells the rows apart. -->
<script lang="ts">
  import type { RowChange, TableChanges } from '../../engine/writes/preview.ts';
  import type { Cell } from '../../engine/ports.ts';
  import { counted } from '../grid/format.ts';
  import Badge from '../kit/Badge.svelte';

  let { changes, isIndirect }: { changes: TableChanges; isIndirect: boolean } = $props();

  const longestShown = 300;
  const kinds = { added: 'success', changed: 'warning', deleted: 'danger' } as const;

  const kindOf = ({ before, after }: RowChange): keyof typeof kinds =>
    !before ? 'added' : !after ? 'deleted' : 'changed';
  const differs = ({ before, after }: RowChange, at: number): boolean =>
    before !== null && after !== null && before[at] !== after[at];

  const order = $derived.by(() => {
    const all = changes.columns.map((_, at) => at);
    return [...new Set([0, ...all.filter((at) => changes.rows.some((row) => differs(row, at))), ...all])];
  });
  const summary = $derived(
    Object.keys(kinds)
      .map((kind) => ({ kind, count: changes.rows.filter((row) => kindOf(row) === kind).length }))
      .flatMap(({ kind, count }) => (count > 0 ? `${counted(count, 'row')} ${kind}` : []))
      .join(', '),
  );
</script>

{#snippet value(cell: Cell | undefined)}
  {#if cell === null || cell === ''}<span class="absent">{cell === null ? 'NULL' : 'empty'}</span>
  {:else}{String(cell).slice(0, longestShown)}{String(cell).length > longestShown ? '…' : ''}{/if}
{/snippet}

<div class="stack part">
  <div class="row">
    <h3 class="truncate">{changes.table}</h3>
    <span class="muted small">{summary}</span>
    {#if isIndirect}<Badge tone="info">By a cascade or a trigger</Badge>{/if}
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="scroll" tabindex="0" role="group" aria-label="Rows of {changes.table}">
    <table class="data-table" aria-label="Changes to {changes.table}">
      <thead>
        <tr>
          <th scope="col"><span class="visually-hidden">Change</span></th>
          {#each order as at (at)}<th scope="col">{changes.columns[at]}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each changes.rows as row, index (index)}
          <tr>
            <th scope="row"><Badge tone={kinds[kindOf(row)]}>{kindOf(row)}</Badge></th>
            {#each order as at (at)}
              <td>
                {#if differs(row, at)}
                  <del>{@render value(row.before?.[at])}</del>
                  <span class="muted">→</span>
                  <ins>{@render value(row.after?.[at])}</ins>
                {:else}
                  {@render value((row.after ?? row.before)?.[at])}
                {/if}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
</div>

<style>
  .part {
    --gap: var(--space-2);
  }
  .scroll {
    position: relative;
    max-height: 21rem;
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  th,
  td {
    white-space: nowrap;
  }
  th:first-child {
    width: 1%;
  }
  thead th {
    position: sticky;
    top: 0;
    background: var(--surface-sunken);
  }
  tbody tr:last-child > * {
    border-bottom: 0;
  }
  del,
  ins {
    padding: 2px var(--space-1);
    border-radius: var(--radius-sm);
    white-space: pre;
  }
  del {
    background: var(--danger-soft);
    color: var(--danger);
  }
  ins {
    background: var(--success-soft);
    color: var(--success);
    font-weight: 600;
    text-decoration: none;
  }
  .absent {
    font-size: 0.85em;
    font-style: italic;
  }
  td > .absent {
    color: var(--text-muted);
  }
</style>
