<script lang="ts">
  import { untrack } from 'svelte';
  import type { Catalog } from '../../engine/catalog/catalog.ts';
  import { findTable } from '../../engine/catalog/lookup.ts';
  import Button from '../kit/Button.svelte';
  import ItemDialog from './ItemDialog.svelte';
  import TableSelect from './TableSelect.svelte';

  let { catalog, onclose }: { catalog: Catalog; onclose: () => void } = $props();

  function endOn(table: string, size: number): { table: string; columns: string[] } {
    return {
      table,
      columns: Array.from({ length: size }, () => findTable(catalog, table)?.columns[0]?.name ?? ''),
    };
  }

  const ends = $state(
    untrack(() => {
      const [first = '', second = first] = catalog.tables.map(({ name }) => name);
      return { from: endOn(first, 1), to: endOn(second, 1) };
    }),
  );
  const item = $derived({ ...$state.snapshot(ends), verdict: 'confirmed' as const });

  function resize(size: number): void {
    for (const end of [ends.from, ends.to]) {
      end.columns = endOn(end.table, size).columns.map((first, at) => end.columns[at] ?? first);
    }
  }
</script>

<ItemDialog section="joins" title="Add a join" {item} saved={undefined} {onclose}>
  <div class="sides">
    {#each [['from', 'From'], ['to', 'To']] as const as [side, label] (side)}
      {const end = $derived(ends[side])}
      <div class="stack">
        <TableSelect
          label="{label} table"
          {catalog}
          bind:value={() => end.table, (table) => (ends[side] = endOn(table, end.columns.length))}
        />
        {#each end.columns.keys() as at (at)}
          <select aria-label="{label} column {at + 1}" bind:value={ends[side].columns[at]}>
            {#each findTable(catalog, end.table)?.columns ?? [] as { name } (name)}<option value={name}>
                {name}
              </option>{/each}
          </select>
        {/each}
      </div>
    {/each}
  </div>
  <div class="row">
    <Button size="small" onclick={() => resize(ends.from.columns.length + 1)}>Another pair of columns</Button>
    {#if ends.from.columns.length > 1}
      <Button size="small" variant="ghost" onclick={() => resize(ends.from.columns.length - 1)}>
        One fewer
      </Button>
    {/if}
  </div>
</ItemDialog>

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-3);
  }
</style>
