<!-- One table's rows before and after. The columns that change come first, after the one that tells the rows apart. -->
<script lang="ts">
  import type { RowChange, TableChanges } from '../../engine/writes/preview.ts';
  import { counted } from '../grid/format.ts';
  import Badge from '../kit/Badge.svelte';
  import CellText from './CellText.svelte';

  let { changes, isIndirect }: { changes: TableChanges; isIndirect: boolean } = $props();

  const kinds = { added: 'success', changed: 'warning', deleted: 'danger' } as const;

  const kindOf = ({ before, after }: RowChange): keyof typeof kinds =>
    !before ? 'added' : !after ? 'deleted' : 'changed';
  const differs = ({ before, after }: RowChange, at: number): boolean =>
    before !== null && after !== null && before[at] !== after[at];

  function sameEnds({ before, after }: RowChange, at: number): { start: number; end: number } {
    const [old, fresh] = [String(before?.[at] ?? ''), String(after?.[at] ?? '')];
    const shorter = Math.min(old.length, fresh.length);
    let [start, end] = [0, 0];
    while (start < shorter && old[start] === fresh[start]) start++;
    while (start + end < shorter && old.at(-1 - end) === fresh.at(-1 - end)) end++;
    return { start, end };
  }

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
                  {const same = $derived(sameEnds(row, at))}
                  <del><CellText cell={row.before?.[at]} {same} /></del>
                  <span class="muted">→</span>
                  <ins><CellText cell={row.after?.[at]} {same} /></ins>
                {:else}
                  <CellText cell={(row.after ?? row.before)?.[at]} />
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
    display: inline-block;
    padding: 0 var(--space-1);
    vertical-align: top;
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
</style>
